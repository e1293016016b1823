// What passes between the page and bindings/wasm, as JSON.

/** A point as the library writes it, such as "h8", with row 1 at the top. People see `pointName`. */
export type Point = string & { readonly brand: "point" };
/** Where row 1 is, in what people read and type. */
export type Origin = "bottom" | "top";
export type NodeId = number;
export type Side = "black" | "white";
/** The two players, whose colours an opening rule may swap. The opener starts as black. */
export type Role = "opener" | "responder";
export type Foul = "double three" | "double four" | "overline";
export type Rule = "freestyle" | "standard" | "renju" | "caro" | "caro-exact";
export type OpeningRule = "pro" | "long-pro" | "swap" | "swap2" | "rif" | "yamaguchi" | "soosyrv-8" | "taraguchi-10";

export interface Size {
  width: number;
  height: number;
}

export interface Stone {
  point: Point;
  side: Side;
  /** Null for a stone that was set up. */
  number: number | null;
}

export interface Catalogue {
  rules: Rule[];
  openingRules: { name: OpeningRule; title: string; rule: Rule }[];
  /** The shortest and the longest side of a board. */
  sides: [number, number];
  /** In bytes. */
  longestInput: number;
}

/** What a player does: a point for a stone, or a word of the opening rules. */
export type Action = Point | "swap" | "stay" | "add-two" | "offer-ten" | `${"count" | "offer" | "keep"}=${string}`;

export type Area = { kind: "anywhere" } | { kind: "within" | "outside"; side: number };

export type Step =
  | { kind: "place"; stone: number; area: Area }
  | { kind: "choose" | "choose-or-add-two" | "choose-or-offer-ten" | "keep" }
  | { kind: "count"; most: number }
  | { kind: "offer"; count: number };

/** The opening rule's state, until normal play begins. */
export interface Guide {
  step: Step;
  allowed: Point[];
  offers: Point[];
  /** How many fifth moves were named. */
  count: number | null;
}

/** The main line as a game between two players. */
export interface Table {
  /** Who holds black. */
  black: Role;
  turn: Role;
  /** A pass is no action. */
  deeds: { role: Role; action: Action | null }[];
  /** How many of the deeds belong to the opening rule. */
  ruledDeeds: number;
  guide: Guide | null;
}

export type Ending =
  { kind: "five" | "resigned" | "declared"; winner: Side | null } | { kind: "foul"; winner: Side; foul: Foul };

export interface ListedMove {
  node: NodeId;
  number: number;
  /** Null for a node that makes no move. */
  side: Side | null;
  /** Null for a pass. */
  point: Point | null;
  hasComment: boolean;
  hasAlternatives: boolean;
}

export interface StandardOpening {
  code: string;
  name: string;
  chinese: string;
}

export type Direction = "start" | "back" | "forward" | "end" | "elder" | "younger";

/** An open record, seen from one of its nodes. */
export interface View {
  size: Size;
  rule: Rule;
  names: [string, string];
  openingRule: OpeningRule | null;
  standardOpening: StandardOpening | null;
  node: NodeId;
  around: Record<Direction, NodeId | null>;
  isMainLine: boolean;
  hasSetup: boolean;
  stones: Stone[];
  last: Point | null;
  toMove: Side;
  /** By the rule, and not by resignation. */
  isOver: boolean;
  ending: Ending | null;
  winningRow: Point[];
  forbidden: { point: Point; foul: Foul }[];
  /** The moves that the record has from here. */
  continuations: Point[];
  labels: { point: Point; text: string }[];
  comment: string;
  /** Of a large tree, only the line through `node`. */
  outline: { isWhole: boolean; rows: { depth: number; moves: ListedMove[] }[] };
  table: Table;
}

export interface ReadOptions {
  /** Such as "15" or "20x15", for an input that names none. */
  size: string | null;
  /** Whatever the input says. */
  rule: string | null;
  origin: Origin;
}

/** What the page asks about a record, each with its answer. */
export interface Queries {
  catalogue(ask: object): Catalogue;
  /** Reads the attached bytes, and counts their games. */
  read(ask: ReadOptions): number;
  games(ask: { filter: string }): { index: number; names: [string, string]; moves: number }[];
  view(ask: { node: NodeId; origin: Origin }): View;
  /** For each move of the main line, the node before it and its own. */
  mainMoves(ask: object): [NodeId, NodeId][];
  /** Which child to take at each step from the root. Unlike a node's id, it outlasts saving. */
  path(ask: { node: NodeId }): number[];
  follow(ask: { path: number[] }): NodeId | null;
  /** Refuses a move that `explore` would refuse. */
  check(ask: { node: NodeId; point: Point }): null;
  sgf(ask: object): string;
  psq(ask: { node: NodeId }): string;
  /** The line up to the node alone, as SGF. */
  line(ask: { node: NodeId }): string;
  moves(ask: { node: NodeId; origin: Origin }): string;
}

/** What the page does to a record. */
export interface Edits {
  newGame: { size: string; rule: string; opening: OpeningRule | null };
  /** Opens one of the games that were read. */
  take: { index: number };
  act: { action: Action };
  takeBack: { count: number };
  /** With no side, the game goes on. */
  resign: { side: Side | null };
  seat: { names: string[]; humans: boolean[] };
  /** With no point, a pass. */
  explore: { node: NodeId; point: Point | null };
  setUp: { node: NodeId; stone: [Point, Side | null] | null; turn: Side };
  comment: { node: NodeId; text: string };
  promote: { node: NodeId };
  remove: { node: NodeId };
}

/** A score for the side that moves. A forced result is "+M7" or "-M6", counting plies. */
export interface Worth {
  win_chance: number;
  score: string;
}

export interface Line {
  worth: Worth;
  moves: Point[];
}

export interface Analysis {
  lines: Line[];
  depth: number;
  nodes: number;
  ms: number;
}

export type Tactic =
  | { kind: "five" | "open_four" | "double_four" | "four_three" | "double_three" | "foul_trap"; point: Point }
  | { kind: "vcf" | "vct" | "deep" };

export type Purpose = { kind: "wins" | "stops" | "threatens"; tactic: Tactic } | { kind: "resists" | "builds" };

export interface Hint {
  actions: Action[];
  why: { purpose: Purpose; worth: Worth } | null;
}

export type Reason =
  | { kind: "foul"; foul: Foul }
  | { kind: "allows"; allowed: Tactic }
  | { kind: "misses"; missed: Tactic }
  | { kind: "reverses"; missed: Tactic; allowed: Tactic }
  | { kind: "key_point" | "initiative" | "slow"; point: Point }
  | { kind: "draws" };

export type Grade = "mistake" | "blunder";

export interface Mistake {
  kind: Grade;
  reason: Reason;
  refutation: Point[];
  better: Worth & { move: Point };
  /** The better move, and the play after it. */
  line: Point[];
}

export interface ReviewedMove extends Worth {
  number: number;
  side: Side;
  move: Point | "pass";
  mistake: Mistake | null;
}

export interface Decision extends Worth {
  role: Role;
  /** The colour with which that player went on. */
  side: Side;
  actions: Action[];
  kind: Grade | null;
  better: (Worth & { actions: Action[] }) | null;
}

/** The JSON of `wuzi review`. */
export interface Review {
  moves: ReviewedMove[];
  decisions: Decision[];
  lost_after: { number: number; loser: Side } | null;
  standard_opening: StandardOpening | null;
}

/** The attacker's next move in a proof. */
export interface ProofStep {
  verdict: "win";
  /** Of the whole proof. */
  tactic: Tactic;
  point: Point;
  plies: number;
  /** The replies that matter, the most stubborn first. */
  defences: Point[];
  trap: { point: Point; foul: Foul } | null;
}

export interface Limits {
  ms?: number;
  nodes?: number;
  depth?: number;
}

interface Job<Ask, Result, Progress = never> {
  /** `game` is an SGF, and the job is about the end of its main line. */
  ask: Ask & { game: string };
  progress: Progress;
  result: Result;
}

/** What the worker can be asked, with what it reports at the end and on the way. */
export interface Jobs {
  turn: Job<{ difficulty: string; limits: Limits; sitting: { id: number; seed: string } }, Action[]>;
  hint: Job<{ limits: Limits }, Hint>;
  analyse: Job<{ lines: number; limits: Limits }, Analysis, Analysis>;
  prove: Job<{ nodes: number; defences: Point[] }, ProofStep | { verdict: "no-win" | "undecided" }, number>;
  review: Job<{ limits: Limits }, Review, number>;
  /** Reviews one move. */
  judge: Job<{ side: Side; point: Point; limits: Limits }, Review, number>;
}

/** Why the library refused: in its own English, and in parts where the page can word it. */
export interface Cause {
  message: string;
  detail: Detail | null;
}

export type Detail =
  | { kind: "forbidden"; point: Point; foul: Foul }
  | { kind: "occupied" | "already-offered" | "not-offered"; point: Point }
  | { kind: "outside-area"; point: Point; area: Area }
  | { kind: "symmetric"; point: Point; offered: Point }
  | { kind: "not-due"; step: Step }
  | { kind: "bad-board"; title: string }
  | { kind: "illegal"; number: number; cause: "occupied" | "off-board" | "out-of-turn" | "after-the-end" }
  | { kind: "broken"; line: number | null; fault: Cause; remedy: "size" | "rule" | null }
  | { kind: "off-board"; written: string; size: string }
  | { kind: "link-version"; version: string }
  | { kind: "too-long"; mebibytes: number }
  | { kind: "over" | "empty" | "compressed" | "cut-short" | "only-moves" };
