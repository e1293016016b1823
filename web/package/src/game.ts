import {
  type Action,
  Collection,
  catalogue,
  Document,
  type Edit,
  type Ending,
  type Format,
  type Foul,
  type Opening,
  type OpeningRule,
  type Origin,
  type Point,
  type Role,
  type Rule,
  type Side,
  type Size,
  type Stone,
  type View,
} from "./generated/wuzi.js";
import { loadedModule } from "./module.js";
import { asError, WuziError } from "./refusal.js";

export interface GameOptions {
  /** A side such as 15, the default, or a shape such as "20x15". */
  size?: number | string;
  /** By default freestyle, or the rule that `opening` is played with. */
  rule?: Rule;
  opening?: OpeningRule;
  /** Where row 1 is. By default at the bottom, as players count. */
  origin?: Origin;
}

/** Each overrides what the input says or implies. */
export interface ReadOptions extends Omit<GameOptions, "opening"> {
  /** Such as "gbk". */
  encoding?: string;
}

const TREE_FORMATS: Format[] = ["sgf", "lib", "lines"];
const LETTER_A = "a".charCodeAt(0);
const documents = new WeakMap<Game, Document>();

/** Calls the library, and throws its refusals as errors. */
function checked<T>(call: () => T): T {
  loadedModule();
  try {
    return call();
  } catch (error) {
    throw asError(error);
  }
}

export function documentOf(game: Game): Document {
  const document = documents.get(game);
  if (!document) throw new TypeError("expected a Game");
  return document;
}

/** Turns every point in `value` from the core's name to the game's, or back. */
export function renamed<T>(value: T, { origin, size }: Pick<Game, "origin" | "size">): T {
  if (origin === "top") return value;
  const flip = (whole: string, start: string, row: string) =>
    Number(row) <= size.height ? start + (size.height + 1 - Number(row)) : whole;
  return JSON.parse(JSON.stringify(value), (_, part) =>
    typeof part === "string" ? part.replace(/^((?:offer=|keep=)?[a-z])([1-9]\d*)$/, flip) : part,
  );
}

/** A game under its rule. A method that throws has changed nothing. */
export class Game {
  #view: View | undefined;
  /** Kept beside the record, so that naming the players is not an edit for `undo` to step over. */
  #names: [string, string] | undefined;
  /** The numbers of the actions that are passes made here, and not read from a file. */
  readonly #ownPasses = new Set<number>();

  constructor({ size = 15, rule, opening, origin = "bottom" }: GameOptions = {}) {
    const usualRule = () => catalogue().openingRules.find(({ name }) => name === opening)?.rule ?? "freestyle";
    const create = () =>
      new Document({ size: String(size), rule: rule ?? usualRule(), opening: opening ?? null, origin });
    documents.set(this, checked(create));
  }

  /** The first game of a file or text in any format that wuzi reads. */
  static read(input: string | Uint8Array, options: ReadOptions = {}): Game {
    return Game.#opened(collectionOf(input, options), 0);
  }

  /** Every game of a file. One that cannot be read gives its error in its place, and hides no other. */
  static readAll(input: string | Uint8Array, options: ReadOptions = {}): (Game | WuziError)[] {
    const collection = collectionOf(input, options);
    return Array.from({ length: collection.count() }, (_, index) => {
      try {
        return Game.#opened(collection, index);
      } catch (error) {
        if (error instanceof WuziError) return error;
        throw error;
      }
    });
  }

  static #opened(collection: Collection, index: number): Game {
    const game = new Game();
    const document = checked(() => collection.open(index));
    documentOf(game).free();
    documents.set(game, document);
    return game;
  }

  get size(): Size {
    return this.#now.size;
  }

  /** Null if the game's file names none. It is then judged as freestyle. */
  get rule(): Rule | null {
    return this.#now.rule;
  }

  /** Where row 1 is. A game that was read keeps the names that its source gives its points. */
  get origin(): Origin {
    return this.#now.origin;
  }

  /** Black's, then white's. */
  get names(): [string, string] {
    return this.#names ?? this.#now.names;
  }

  /** The encoding that its file was read in, if that had to be guessed. */
  get guessedEncoding(): string | null {
    return documentOf(this).guessedEncoding() ?? null;
  }

  /** The colour of the next stone. */
  get sideToMove(): Side {
    return this.#now.toMove;
  }

  /** The player who must act. With no opening rule, the opener is black. */
  get turn(): Role {
    return this.#now.turn;
  }

  /** The player who holds black, which an opening rule may change. */
  get black(): Role {
    return this.#now.black;
  }

  /** What the opening rule asks for now. Null once play is free. */
  get opening(): Opening | null {
    return renamed(this.#now.opening, this);
  }

  /** The moves and the opening's decisions so far. Null is a pass. */
  get actions(): (Action | null)[] {
    return renamed(this.#now.played, this).map(({ action }) => action);
  }

  /** Oldest first. */
  get stones(): Stone[] {
    return renamed(this.#now.stones, this);
  }

  /** The points that renju forbids to the side to move. */
  get forbidden(): { point: Point; foul: Foul }[] {
    return renamed(this.#now.forbidden, this).map(([point, foul]) => ({ point, foul }));
  }

  /** Null while the game goes on. A draw has no winner. */
  get result(): Ending | null {
    return this.#now.ending;
  }

  get winningRow(): Point[] {
    return renamed(this.#now.winningRow, this);
  }

  /** The stone on a point such as "h8". */
  at(point: string): Side | null {
    const wanted = renamed(point.trim().toLowerCase(), this);
    return this.#now.stones.find((stone) => stone.point === wanted)?.side ?? null;
  }

  /** The point in column `x` of row `y`, both counted from zero at the top left, as a screen counts. */
  pointAt(x: number, y: number): Point {
    const { width, height } = this.size;
    if (![x, y].every(Number.isInteger) || x < 0 || y < 0 || x >= width || y >= height) {
      throw new RangeError(`${x},${y} is off the ${width}x${height} board`);
    }
    return renamed(`${String.fromCharCode(LETTER_A + x)}${y + 1}` as Point, this);
  }

  /** The reverse of `pointAt`. */
  coordinates(point: Point): { x: number; y: number } {
    return { x: point.charCodeAt(0) - LETTER_A, y: Number(renamed(point, this).slice(1)) - 1 };
  }

  /** Plays points such as "h8", or an opening's decisions such as "swap": all of them, or none. A foul is refused. */
  play(...actions: string[]): void {
    const tidy = actions.map((action) => action.trim().toLowerCase() as Action);
    this.#edit(...renamed(tidy, this).map((act) => ({ act })));
  }

  pass(): void {
    const { revision } = this.#now;
    this.#edit({ try: null });
    this.#ownPasses[this.#now.revision === revision ? "delete" : "add"](this.#now.played.length);
  }

  resign(side: Side): void {
    this.#edit({ resign: side });
  }

  /** Takes back a resignation, or else the last move or decision. Returns whether there was one. */
  undo(): boolean {
    const { ending, played, canUndo } = this.#now;
    const isOwnPass = played.at(-1)?.action === null && this.#ownPasses.has(played.length);
    const isEdit = canUndo && (ending?.kind === "resigned" || isOwnPass);
    return this.#change((document) => (isEdit ? document.undo() : document.takeBack()));
  }

  /** Reverses the last `undo`, unless something was played since. Returns whether it did. */
  redo(): boolean {
    return this.#change((document) => document.redo());
  }

  setNames(black: string, white: string): void {
    this.#names = [black, white];
  }

  /**
   * The game as a file. `warning` says what the format could not hold, and `encoding` is for "lib".
   * A format that holds a tree keeps the moves that were read from a file and then taken back.
   */
  write(format: Format, { encoding }: { encoding?: string } = {}): { bytes: Uint8Array; warning: string | null } {
    const copy = documentOf(this).copy();
    const { bytes, warning } = checked(() => {
      if (this.#names) copy.edit({ setPlayers: { names: this.#names, humans: [false, false] } });
      const isCut = !TREE_FORMATS.includes(format) && this.#now.neighbours.forward !== null;
      copy.edit(isCut ? "truncate" : "promote");
      return copy.write({ format, encoding });
    });
    copy.free();
    return { bytes, warning: warning ?? null };
  }

  /** The whole game as SGF, which `Game.read` opens again. */
  toSgf(): string {
    return new TextDecoder().decode(this.write("sgf").bytes);
  }

  /** The board as text. */
  toString(): string {
    return new TextDecoder().decode(this.write("board").bytes);
  }

  get #now(): View {
    this.#view ??= documentOf(this).view();
    return this.#view;
  }

  #change<T>(change: (document: Document) => T): T {
    this.#view = undefined;
    return checked(() => change(documentOf(this)));
  }

  #edit(...edits: Edit[]): void {
    this.#change((document) => {
      // A refusal after the first edit would leave the others made, so they are tried on a copy first.
      const trial = edits.length > 1 ? document.copy() : null;
      try {
        for (const edit of edits) trial?.edit(edit);
      } finally {
        trial?.free();
      }
      for (const edit of edits) document.edit(edit);
    });
  }
}

function collectionOf(input: string | Uint8Array, { size, rule, origin, encoding }: ReadOptions): Collection {
  const isText = typeof input === "string";
  const options = { size: size?.toString(), rule, origin, encoding: isText ? "utf-8" : encoding };
  return checked(() => {
    const collection = new Collection();
    collection.add(isText ? new TextEncoder().encode(input) : input, options);
    return collection;
  });
}
