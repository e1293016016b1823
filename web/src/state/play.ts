// The game that is being played.

import { batch, computed, effect, signal } from "@preact/signals";
import { type Action, Document, type GameOptions, type Hint, type Role, type Side, type View } from "#wuzi";
import { sizeText } from "../engine/terms";
import { attempt, notify } from "./notices";
import { OpenRecord, reopen, USUAL_BOARD } from "./record";
import { drawSeed, limits, reportFailure, searcher } from "./searching";
import { change, settings, tab, words } from "./settings";
import { keep, load, oneOf } from "./storage";

/** Which of the players the person is. */
export const SEATS = ["opener", "responder", "both"] as const;
export type Seat = (typeof SEATS)[number];

/** A reply that came at once would be missed. */
const PAUSE_MS = 200;
const HINT_MS = 1000;

const stored = load("game", ({ seat, sgf }) => ({ seat: oneOf(seat, SEATS), document: reopen({ sgf }) }));
export const game = new OpenRecord(stored?.document ?? new Document(USUAL_BOARD));
export const seat = signal<Seat>(stored?.seat ?? "opener");
keep("game", () => ({ seat: seat.value, sgf: game.kept.value.sgf }));

export const hint = signal<Hint | "wanted" | null>(null);
/** Whether the engine has failed to take its turn. */
export const isStalled = signal(false);
let seed = drawSeed();

export const isEnginesTurn = computed(() => !game.view.value.ending && !isPerson(game.view.value.turn));
export const isPersonsTurn = computed(() => !game.view.value.ending && isPerson(game.view.value.turn));
const difficulty = computed(() => {
  const { level, strength } = settings.value;
  return level === "dial" ? `strength${strength}` : level;
});

export function isPerson(role: Role): boolean {
  return seat.value === "both" || seat.value === role;
}

export function sideOf(role: Role, view: View): Side {
  return view.black === role ? "black" : "white";
}

export function roleOf(side: Side, view: View): Role {
  return sideOf("opener", view) === side ? "opener" : "responder";
}

function startGame(document: Document, taken: Seat): void {
  batch(() => {
    game.replace(document);
    seat.value = taken;
    seed = drawSeed();
    change({ tab: "play" });
  });
}

/** Offers the game before back, if it was under way. */
function replaceGame(document: Document, taken: Seat): void {
  const [before, seatBefore] = [game.snapshot(), seat.peek()];
  const wasUnderWay = !game.view.peek().ending && actionsToUndo.peek() > 0;
  startGame(document, taken);
  const undo = () => startGame(reopen(before), seatBefore);
  if (wasUnderWay) notify({ phrase: (words) => words.gameReplaced, kind: "news", undo });
}

export function newGame(board: GameOptions, taken: Seat): boolean {
  return attempt(() => replaceGame(new Document(board), taken));
}

export function playAgain(): void {
  const { size, rule, openingRule } = game.view.peek();
  newGame({ size: sizeText(size), rule, opening: openingRule }, seat.peek());
}

/** Goes on from the end of an SGF's main line, with the person holding `side`. */
export function playOn(sgf: string, side: Side | "both"): boolean {
  return attempt(() => {
    const document = reopen({ sgf });
    document.edit("truncate");
    replaceGame(document, side === "both" ? side : roleOf(side, document.view()));
  });
}

export function act(action: Action): void {
  if (isPersonsTurn.peek()) attempt(() => game.edit({ act: action }));
}

/** The person's last action, and all of the engine's after it. */
const actionsToUndo = computed(() => {
  const { played } = game.view.value;
  const last = played.findLastIndex(({ role }) => isPerson(role));
  return last < 0 ? 0 : played.length - last;
});
const hasResigned = computed(() => game.view.value.ending?.kind === "resigned");
export const canUndo = computed(() => hasResigned.value || actionsToUndo.value > 0);

export function undo(): void {
  const count = hasResigned.peek() ? 0 : actionsToUndo.peek();
  attempt(() =>
    game.update((document) => {
      for (let done = 0; done < count; done++) document.takeBack();
      document.edit("truncate");
    }),
  );
}

export function resign(): void {
  const [view, taken] = [game.view.peek(), seat.peek()];
  attempt(() => game.edit({ resign: sideOf(taken === "both" ? view.turn : taken, view) }));
}

/** Writes the players into the record, before it is saved or analysed. */
export function namePlayers(): void {
  const isHuman = (side: Side) => isPerson(roleOf(side, game.view.peek()));
  const person = seat.peek() === "both" ? "" : words.peek().human;
  const name = (side: Side) => (isHuman(side) ? person : `wuzi ${difficulty.peek()}`);
  game.edit({ setPlayers: { names: [name("black"), name("white")], humans: [isHuman("black"), isHuman("white")] } });
}

game.position.subscribe(() => {
  hint.value = null;
  isStalled.value = false;
});

function takeTurn(level: string): () => void {
  const ms = 1000 * settings.peek().seconds;
  return searcher.start(
    { kind: "turn", difficulty: level, seed, matchId: game.serial.peek(), limits: limits({ ms }) },
    game.line(),
    {
      onResult: (actions) =>
        batch(() => {
          isStalled.value = !actions.every((action) => attempt(() => game.edit({ act: action })));
        }),
      onFailure: (error) => {
        isStalled.value = true;
        reportFailure(error);
      },
    },
  );
}

effect(() => {
  if (tab.value !== "play" || !isEnginesTurn.value || isStalled.value) return;
  const [, level] = [game.position.value, difficulty.value];
  let cancel = () => clearTimeout(pause);
  const pause = setTimeout(() => {
    cancel = takeTurn(level);
  }, PAUSE_MS);
  return () => cancel();
});

effect(() => {
  if (tab.value !== "play" || hint.value !== "wanted") return;
  return searcher.start({ kind: "hint", limits: limits({ ms: HINT_MS }) }, game.line(), {
    onResult: (found) => {
      hint.value = found;
    },
    onFailure: (error) => {
      hint.value = null;
      reportFailure(error);
    },
  });
});
