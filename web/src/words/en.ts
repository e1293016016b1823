import type {
  Action,
  Area,
  BestMove,
  Detail,
  Ending,
  Foul,
  Purpose,
  Reason,
  Refusal,
  Score,
  Side,
  Size,
  StandardOpening,
  Step,
  Tactic,
  TriedMove,
  TurningPoint,
} from "wuzi/core";
import type { Namer } from "../board/points";
import { other, type Run, runsOf } from "../engine/terms";

const sides = { black: "Black", white: "White" };
const fouls: Record<Foul, string> = {
  "double three": "a double three",
  "double four": "a double four",
  overline: "an overline",
};
const tactics: Record<Tactic["kind"], string> = {
  five: "a five",
  open_four: "an open four",
  double_four: "a double four",
  four_three: "a four-three",
  double_three: "a double three",
  foul_trap: "a win by forcing a foul",
  vcf: "a win by fours",
  vct: "a win by threats",
  deep: "a forced win",
};
const illegalities = {
  occupied: "is on a stone",
  "off-board": "is off the board",
  "out-of-turn": "is out of turn",
  "after-the-end": "comes after the end of the game",
};
const stores = {
  settings: "settings",
  boards: "choice of open games",
  unsaved: "latest edits",
  game: "game",
  study: "analysis",
};
const notStored: Record<string, string> = {
  QuotaExceededError: "The browser's storage is full",
  VersionError: "A later version of wuzi stored your games, and they are left as they are",
};
type Store = keyof typeof stores;

function count(number: number, noun: string): string {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

function tactic(it: Tactic, name: Namer): string {
  return tactics[it.kind] + ("point" in it ? ` at ${name(it.point)}` : "");
}

function area(it: Area): string {
  if (it.kind === "anywhere") return "anywhere";
  return it.side === 1 ? "on the centre" : `${it.kind} the central ${it.side}×${it.side}`;
}

function scoreText(it: Score): string {
  const moves = it.movesToFive;
  if (moves === null) return `${it.percent}%`;
  return moves > 0 ? `wins in ${moves}` : `loses in ${-moves}`;
}

function run({ verb, points, count: named }: Run, name: Namer): string {
  const names = points.map(name).join(", ");
  return {
    place: `place ${names}`,
    swap: "swap colours",
    stay: "keep the colours",
    "add-two": "add two stones",
    "offer-ten": "offer ten fifth moves",
    count: `name ${count(named, "fifth move")}`,
    offer: `offer ${names}`,
    keep: `keep ${names}`,
  }[verb];
}

function actions(done: Action[], name: Namer): string {
  return runsOf(done)
    .map((it) => run(it, name))
    .join(", then ");
}

function instruction(step: Step, offered: number): string {
  switch (step.kind) {
    case "place":
      return `Place stone ${step.stone}, a ${step.stone % 2 ? "black" : "white"} one, ${area(step.area)}.`;
    case "choose":
      return "Choose your colour.";
    case "choose-or-add-two":
      return "Choose your colour, or add two stones and let your opponent choose.";
    case "choose-or-offer-ten":
      return "Choose your colour, or stay black and offer ten fifth moves, with no further swap.";
    case "count":
      return "Name how many fifth moves black must offer. White will keep one of them.";
    case "offer":
      return `Offer fifth move ${offered + 1} of ${step.count}. No two may be alike by symmetry.`;
    case "keep":
      return "Keep one of the offered fifth moves. The others are taken off.";
  }
}

function detail(it: Detail, name: Namer): string {
  switch (it.kind) {
    case "forbidden":
      return `${name(it.point)} is forbidden to black: it makes ${fouls[it.foul]}.`;
    case "occupied":
      return `${name(it.point)} is occupied.`;
    case "already-offered":
      return `${name(it.point)} is offered already.`;
    case "not-offered":
      return `${name(it.point)} was not offered.`;
    case "outside-area":
      return `${name(it.point)} is not ${area(it.area)}.`;
    case "symmetric":
      return `${name(it.point)} is the same as ${name(it.offered)} by symmetry.`;
    case "not-due":
      return `No stone is due yet. ${instruction(it.step, 0)}`;
    case "bad-board":
      return `${it.title} needs a square board with an odd side of 9 or more.`;
    case "illegal":
      return `Move ${it.number} ${illegalities[it.cause]}.`;
    case "broken": {
      const remedy = it.remedy ? ` You can choose the ${it.remedy} under Open.` : "";
      return `${it.line ? `Line ${it.line}: ` : ""}${it.fault.message}.${remedy}`;
    }
    case "off-board":
      return `${it.written} is off the ${it.size} board.`;
    case "too-long":
      return `It is longer than the limit of ${it.mebibytes} MiB.`;
    case "over":
      return "The game is over.";
    case "empty":
      return "It holds no game.";
    case "compressed":
      return "It is compressed: unpack it first.";
    case "picture":
      return "It is a picture, and a board cannot be read from one. Give the moves, or a game file.";
    case "binary":
      return "It is a file of another program, and no game file that wuzi knows.";
    case "cut-short":
      return "It is cut short.";
    case "only-moves":
      return "This format holds only alternating moves. SGF holds any position.";
  }
}

function reason(it: Reason, side: Side, name: Namer): string {
  const opponent = other(side);
  switch (it.kind) {
    case "foul":
      return `It is ${fouls[it.foul]}, which is forbidden.`;
    case "allows":
      return `It allows ${tactic(it.allowed, name)}.`;
    case "misses":
      return `It misses ${tactic(it.missed, name)}.`;
    case "reverses":
      return `It misses ${tactic(it.missed, name)}, and allows ${tactic(it.allowed, name)}.`;
    case "key_point":
      return `It leaves ${opponent} the key point ${name(it.point)}.`;
    case "initiative":
      return `It lets ${opponent} take the initiative at ${name(it.point)}.`;
    case "slow":
      return `It gives ${opponent} time for ${name(it.point)}.`;
    case "draws":
      return "It ends the game in a draw.";
  }
}

function purpose(it: Purpose, name: Namer): string {
  switch (it.kind) {
    case "wins":
      return it.tactic.kind === "five" ? "It makes five" : `It leads to ${tactic(it.tactic, name)}`;
    case "stops":
      return `It stops ${tactic(it.tactic, name)}`;
    case "threatens":
      return `It threatens ${tactic(it.tactic, name)}`;
    case "resists":
      return "It holds out longest";
    case "builds":
      return "It has the best chances";
  }
}

function ending(it: Ending): string {
  if (!it.winner) return "The game is drawn.";
  const wins = `${sides[it.winner]} wins`;
  if (it.kind === "foul") return `${wins}: black made ${fouls[it.foul]}.`;
  return { five: `${wins} with five in a row.`, resigned: `${wins} by resignation.`, declared: `${wins}.` }[it.kind];
}

function isLost({ movesToFive }: Score): boolean {
  return (movesToFive ?? 0) < 0;
}

function merit(point: string, { merit, score, best }: TriedMove, why: string): string {
  const outlook = isLost(best.line.score) ? "Nothing saves the game" : "No move holds";
  switch (merit) {
    case "wins":
      return `${point} ${score.movesToFive === 1 ? "makes five" : "wins by force"}. Well done!`;
    case "holds":
      return `${point} holds (${scoreText(score)}). Well done!`;
    case "best_resistance":
      return `${outlook}, but ${point} resists as well as any (${scoreText(score)}).`;
    case "weak_resistance":
      return `${outlook}, but another move resists better than ${point} (${scoreText(score)}). ${why}`;
    case "fails":
      return `${point} does not hold. ${why} Try another.`;
  }
}

export const en = {
  tag: "en",
  title: "wuzi: five in a row",
  tabs: { play: "Play", analyse: "Analyse", review: "Review" },
  sides,
  close: "Close",
  undo: "Undo",
  redo: "Redo",
  takeBack: "Undo",
  retry: "Try once more",

  // The board
  board: ({ width, height }: Size) => `Board, ${width} by ${height}`,
  stone: (side: Side) => `${side} stone`,
  ghost: (side: Side, number: number | null) => `${side} would play here${number ? `, move ${number}` : ""}`,
  lastMove: "last move",
  winningRow: "winning row",
  markedRow: "in the marked row",
  voidRow: (isOverline: boolean): string =>
    isOverline
      ? "The marked row does not win: under this rule it must be exactly five long."
      : "The marked five does not win: it is blocked at both ends.",
  allowed: "allowed",
  forbidden: (foul: Foul) => `forbidden: ${fouls[foul]}`,
  placeAt: (point: string) => `Place at ${point}`,
  played: (side: Side, point: string) => `${sides[side]} ${point}.`,
  toMove: (side: Side) => `${sides[side]} to move`,
  ending,
  score: scoreText,
  shortScore: (it: Score) => {
    const moves = it.movesToFive;
    return moves === null ? String(it.percent) : `${moves > 0 ? "W" : "L"}${Math.abs(moves)}`;
  },

  // Play
  you: "You",
  human: "Human",
  players: { opener: "Player 1", responder: "Player 2" },
  yourTurn: "Your turn.",
  turnOf: (player: string) => `${player}'s turn.`,
  thinking: "wuzi is thinking…",
  stalled: "wuzi could not move.",
  youWin: "You win!",
  hint: "Hint",
  seekingHint: "Looking for a hint…",
  hintAt: (point: string, why: Purpose, score: Score, name: Namer) =>
    `Hint: ${point}. ${purpose(why, name)} (${scoreText(score)}).`,
  hintTo: (done: Action[], name: Namer) => `Hint: ${actions(done, name)}.`,
  resign: "Resign",
  newGame: "New game",
  playAgain: "Play again",
  reviewGame: "Review the game",
  analyseGame: "Analyse the game",
  level: "Level",
  levels: {
    random: "Random",
    beginner: "Beginner",
    easy: "Easy",
    normal: "Normal",
    hard: "Hard",
    hell: "Hell",
    dial: "Dial (0 to 100)",
  },
  strength: (level: number) => `Strength ${level}`,
  thinkingTime: "Time for a move",
  seconds: (seconds: number) => `up to ${count(seconds, "second")}`,
  rule: "Rule",
  rules: { freestyle: "Freestyle", standard: "Standard", renju: "Renju", caro: "Caro", "caro-exact": "Caro, exact" },
  ruleSummaries: {
    freestyle: "Five or more stones in a row win.",
    standard: "Exactly five stones in a row win.",
    renju: "Five in a row win. Black may not make a double three, a double four or a row of six.",
    caro: "Five or more in a row win, unless a five is blocked at both ends.",
    "caro-exact": "Exactly five in a row win, unless they are blocked at both ends.",
  },
  size: "Board",
  columns: "Columns",
  rows: "Rows",
  otherSize: "Other…",
  seat: "You play",
  seats: { opener: "Black, first", responder: "White, second", both: "Both: two people" },
  ruledSeats: { opener: "First, and open", responder: "Second", both: "Both: two people" },
  start: "Start",

  // Opening rules
  openingRule: "Opening rule",
  noOpeningRule: "None",
  openingSummaries: {
    none: "Black moves first, and both play anywhere.",
    pro: "Black starts on the centre, and puts the third stone outside the central 5×5.",
    "long-pro": "Black starts on the centre, and puts the third stone outside the central 7×7.",
    swap: "One player places three stones, and the other chooses a colour.",
    swap2: "One player places three stones. The other chooses a colour, or adds two and lets the first choose.",
    rif: "After three central stones white may swap. Black then offers two fifth moves, and white keeps one.",
    yamaguchi: "As RIF, but the opener says how many fifth moves will be offered.",
    "soosyrv-8": "A swap after the third and the fourth stone. Whoever places the fourth names up to 8 fifth moves.",
    "taraguchi-10": "A swap after each of the first five stones, unless black offers ten fifth moves.",
  },
  openingTitle: (title: string) => title,
  standardOpening: ({ name, code }: StandardOpening) => `${name} (${code})`,
  instruction,
  chose: (player: string, done: Action[], name: Namer) => `${player} decided to ${actions(done, name)}.`,
  namedCount: (named: number) => `Black is to offer ${count(named, "fifth move")}.`,
  freePlay: "The opening is over, and play is free.",
  stay: (side: Side) => `Stay ${side}`,
  swapTo: (side: Side) => `Swap to ${side}`,
  addTwo: "Add two stones",
  offerTen: "Offer ten moves",

  // Analysis
  directions: {
    start: "To the start",
    back: "Back",
    forward: "Forward",
    end: "To the end",
  },
  stop: "Stop",
  analyse: "Analyse",
  effort: (depth: number, nodes: number) =>
    `Depth ${depth} · ${nodes.toLocaleString("en", { notation: "compact" })} nodes`,
  balance: (black: number) => `Black's win chance: ${black}%`,
  bestLines: "Best lines",
  drawChance: (percent: number) => `draw ${percent}%`,
  twins: (move: string, twins: string[]) => [move, ...twins].join(" = "),
  addLine: "Add the line to the tree",
  moves: "Moves",
  noMoves: "Play on the board, or open a game.",
  largeTree: "This tree is large, so only one line is listed. The board marks the other moves.",
  pass: "Pass",
  setup: "Setup",
  variation: "in the tree",
  hasComment: "has a comment",
  comment: "Comment",
  promote: "Make main line",
  remove: "Delete from here",
  whichRule: "This record names no rule. Which is it played under?",
  setUp: "Set up",
  setUpHelp: "Put stones anywhere. A stone of the same colour is taken off again.",
  erase: "Erase",
  firstMover: "To move",
  done: "Done",
  newBoard: "New board",
  playOn: "Play from here",
  takeGame: "Load the game",

  // Proofs
  findWin: "Find a win",
  seekingWin: (side: Side) => `Looking for a forced win for ${side}…`,
  noWin: (side: Side) => `${sides[side]} has no win by fours and threes here: every such attack fails.`,
  undecided: (side: Side) => `Found no forced win for ${side} within the limits. There may still be one.`,
  hasWin: (side: Side, it: Tactic, name: Namer) => `${sides[side]} has ${tactic(it, name)}.`,
  defendNow: (side: Side, point: string, moves: number) =>
    `After ${point}, five comes within ${count(moves, "move")}. Try any defence for ${side}.`,
  trapped: (point: string, foul: Foul) => `Black needs ${point}, but it is forbidden: ${fouls[foul]}.`,
  defence: "a defence",
  bestDefence: "Best defence",
  backToProof: "Back to the proof",

  // Review
  nothingToReview: "There are no moves to review yet. Play a game, or open one.",
  reviewing: "Reviewing the game…",
  reviewFailed: "The review failed.",
  graph: "Black's win chance after each move",
  graphValue: (number: number, black: number) => `Move ${number}: black ${black}%`,
  lostAfter: ({ number, loser, wasLost }: TurningPoint, point: string) =>
    `${wasLost ? "Before" : "After"} move ${number}, ${point}, ${loser} was lost by force.`,
  unfinished: "The game is unfinished.",
  lostHere: "Decided by:",
  toLosingMove: "To the move that lost",
  five: "Five in a row",
  neverLost: "The search found no forced win at the end of the game.",
  mistakes: "Mistakes",
  noMistakes: "The review found no mistake.",
  grades: { mistake: "Mistake", blunder: "Blunder" },
  reason,
  verdict: (side: Side, score: Score) => `${sides[side]}: ${scoreText(score)}`,
  tryAgain: "Try again",
  showWhy: "Show why",
  showAnswer: "Answer",
  findBetter: (side: Side, played: string) => `Find a better move for ${side} than ${played}.`,
  judging: (point: string) => `Checking ${point}…`,
  findDefence: (side: Side, best: Score) =>
    `${isLost(best) ? `Nothing saves ${side} here` : `No move holds for ${side} here`}. Find the longest defence.`,
  merit,
  seekingAnswer: "Checking the best move…",
  answer: (point: string, { holds, line }: BestMove) =>
    `${holds ? "The best move is" : "No move holds. The best resistance is"} ${point} (${scoreText(line.score)}).`,
  thisMove: "This move",
  firstMistake: "First mistake",
  nextMistake: "Next mistake",
  decisions: "Opening decisions",
  decision: (done: Action[], score: Score, name: Namer) => `decided to ${actions(done, name)} (${scoreText(score)}).`,
  betterDecision: (done: Action[], score: Score, name: Namer) =>
    `Better was to ${actions(done, name)} (${scoreText(score)}).`,
  decider: (isOpener: boolean, side: Side) => `The ${isOpener ? "opener" : "responder"}, later ${side},`,

  // In and out
  open: "Open",
  chooseFile: "Choose a file…",
  openHelp: "SGF, psq, RenLib, renju.net, PlayOK, Yixin and more. You can also drop or paste onto the page.",
  pasteHere: "Moves, a record or a link",
  asGiven: "As the input says",
  encoding: "Encoding",
  encodingName: (name: string, languages?: string) => (languages ? `${languages} (${name})` : name),
  readAs: (encoding: string) => `The text was read as ${encoding}. If it looks garbled, choose another encoding.`,
  gamesInFiles: (games: number, files: number) =>
    `${count(games, "game")} in ${files > 1 ? "these files" : "this file"}`,
  findGame: "A player's name, a date, or a game's number",
  backToList: (games: number) => `Back to the list of ${count(games, "game")}`,
  showMore: (shown: number, all: number) => `Show more (${shown} of ${all.toLocaleString("en")})`,
  noMatch: "There are none.",
  addAll: "Add all to My games",
  shortResult: ({ winner }: Ending) => (winner ? `${sides[winner]} won` : "Drawn"),
  noResult: "No result",
  moveCount: (moves: number) => count(moves, "move"),
  save: "Save",
  saveSgf: "SGF, with the whole tree",
  savePsq: "psq, this line for Piskvork",
  saveLib: "RenLib library, with the whole tree",
  libEncoding: "Its encoding",
  savedWithout: (warning: string) => `Saved, but note: ${warning}.`,
  savePicture: "Picture (PNG)",
  link: "Link to this position",
  linkWithTexts: "Put names and comments in the link too",
  localLink: "This link names a file on your device. Others can paste it into their own copy of the page.",
  copy: "Copy",
  copied: "Copied.",
  notCopied: "The browser does not let this page copy. The text is selected: copy it from there.",

  // My games
  games: "My games",
  study: "Study",
  twoPeople: "Two people",
  search: "Search",
  noGames: "Every game that you play or open is kept here.",
  name: "Name",
  rename: "Rename",
  delete: "Delete",
  deleted: (games: number) => `Deleted (${games})`,
  restore: "Restore",
  eraseDeleted: "Erase these…",
  reallyErase: (games: number) => `Erase ${count(games, "deleted game")}? This cannot be undone.`,
  keepThem: "Keep",
  eraseForGood: "Erase for good",
  exportAll: "Export all",
  notPersistent: "The browser has not agreed to keep these for good, and may clear them. Export them now and then.",

  // Settings
  settings: "Settings",
  language: "Language",
  automatic: "As the browser",
  theme: "Theme",
  themes: { light: "Light", dark: "Dark" },
  origin: "Row 1",
  origins: { bottom: "At the bottom", top: "At the top" },
  numbered: "Number the stones",
  confirmsTaps: "On a touch screen, tap twice to place a stone",
  keyboard: "Keyboard",
  keys: [
    ["Tab", "To the board, and to each control"],
    ["← ↑ → ↓, Enter", "On the board: choose a point, and play"],
    ["← → Home End", "Elsewhere: step through the moves"],
    ["↑ ↓", "Elsewhere: switch between variations"],
    ["Page Up, Page Down", "Step through the moves, also on the board"],
    ["Ctrl+Z, Ctrl+Shift+Z", "Undo and redo an edit of a study"],
  ],
  about: "wuzi runs on this device, and sends nothing anywhere.",
  licences: "Licences",

  // Trouble
  cause: (it: Refusal, name: Namer) => (it.detail ? detail(it.detail, name) : `${it.message}.`),
  linkVersion: (version: string) => `The link has version ${version}, and this page reads version 1`,
  cannotOpen: (file: string | null, cause: string) => `Cannot open ${file ?? "that"}. ${cause}`,
  failed: (cause: string) => `That failed: ${cause}`,
  cannotStart: (cause: string) =>
    `wuzi cannot start (${cause}). It needs WebAssembly with SIMD: Chrome 115, Firefox 115, Safari 16.4 or later.`,
  engineRestarted: (cause: string) => `The engine stopped (${cause}), and has been started again.`,
  badParameter: (name: string, least: bigint, most: bigint) =>
    `The address's "${name}" is ignored: it must be a whole number from ${least} to ${most}.`,
  storageRefused: (cause: string) =>
    `The browser refuses storage (${cause}), so the settings will not outlast a reload.`,
  gamesNotStored: (cause: string) =>
    `${notStored[cause] ?? "The browser refuses to store games"} (${cause}). New changes last only until this page closes: export them under My games.`,
  updateReady: "A new version is ready, and starts with the next reload.",
  notOffline: (cause: string) => `This page will not work offline (${cause}).`,
  storageDamaged: (store: Store) => `The stored ${stores[store]} could not be read, and starts afresh.`,
  storedByLater: (store: Store) =>
    `A later version of wuzi stored the ${stores[store]}. That is left as it is, and changes here will not be kept.`,
};

export type Words = typeof en;
