import { documentOf, type Game, renamed } from "./game.js";
import type { Action, Analysis, Hint, Job, Limits, Point, ProofResult, Review } from "./generated/wuzi.js";
import { asError } from "./refusal.js";
import { type AnswerTo, Searcher } from "./searcher.js";

export const LEVELS = ["random", "beginner", "easy", "normal", "hard", "hell"] as const;
/** A name, or a setting of the dial from "strength0" to "strength100". */
export type Level = (typeof LEVELS)[number] | `strength${number}`;

export interface EngineOptions {
  /** How well `move` plays. The default is "hell". Hints and analysis are always at full strength. */
  level?: Level;
  /** With a seed and a limit of nodes, games repeat. */
  seed?: number | bigint;
}

export interface Abortable {
  /** Aborting it stops the search, and rejects the promise with its reason. */
  signal?: AbortSignal;
}

export interface SearchOptions extends Limits, Abortable {}

export interface AnalyseOptions extends SearchOptions {
  /** How many of the best moves to find. The default is 1. */
  lines?: number;
  /** Hears of the analysis so far, several times a second. */
  onProgress?(soFar: Analysis): void;
}

export interface SolveOptions extends Abortable {
  /** The default is 5 million. */
  nodes?: number;
  /** The defender's replies so far. The result then has the attacker's answer to them. */
  defences?: string[];
}

const USUAL: Limits = { ms: 1000 };
const SOLVER_NODES = 5_000_000;
const REVIEW: Limits = { nodes: 100_000 };

function limitsOf({ ms, nodes, depth }: Limits, usual: Limits): Limits {
  for (const [name, value] of Object.entries({ ms, nodes, depth })) {
    const isEndless = name === "ms" && value === Number.POSITIVE_INFINITY;
    if (value !== undefined && !isEndless && !(Number.isSafeInteger(value) && value > 0)) {
      throw new RangeError(`${name} must be a whole number above zero, not ${value}`);
    }
  }
  if (ms === undefined && nodes === undefined && depth === undefined) return usual;
  return { ms: Number.isFinite(ms) ? ms : undefined, nodes, depth };
}

/**
 * Searches in a worker of its own. Calls take turns, and each is about the game as it stood at the call.
 * A search takes up to a second unless it is given `ms`, `nodes` or `depth`.
 */
export class Engine {
  level: Level;
  readonly #seed: number | bigint | undefined;
  readonly #searcher = new Searcher();
  #queue: Promise<unknown> = Promise.resolve();
  #closing = new AbortController();
  #match: { game: WeakRef<Game> | null; id: number } = { game: null, id: 0 };

  constructor({ level = "hell", seed }: EngineOptions = {}) {
    this.level = level;
    this.#seed = seed;
  }

  /** Its move, or its whole turn under an opening rule, ready for `game.play(...actions)`. */
  async move(game: Game, options: SearchOptions = {}): Promise<Action[]> {
    if (this.#match.game?.deref() !== game) this.#match = { game: new WeakRef(game), id: this.#match.id + 1 };
    const seed = String(this.#seed ?? crypto.getRandomValues(new BigUint64Array(1))[0]);
    const limits = limitsOf(options, USUAL);
    return this.#run({ kind: "turn", difficulty: this.level, seed, matchId: this.#match.id, limits }, game, options);
  }

  /** The best move, with what it is for and its score. */
  async hint(game: Game, options: SearchOptions = {}): Promise<Hint> {
    return this.#run({ kind: "hint", limits: limitsOf(options, USUAL) }, game, options);
  }

  /** The best lines. With `ms: Infinity` it goes on until it is aborted or the result is certain. */
  async analyse(game: Game, options: AnalyseOptions = {}): Promise<Analysis> {
    const job = { kind: "analyse", lines: options.lines ?? 1, limits: limitsOf(options, USUAL) } as const;
    return this.#run(job, game, options, options.onProgress);
  }

  /** Looks for a forced win by fours and threes for the side to move. */
  async solve(game: Game, options: SolveOptions = {}): Promise<ProofResult> {
    const { nodes = SOLVER_NODES } = limitsOf({ nodes: options.nodes }, {});
    const tidy = (options.defences ?? []).map((point) => point.trim().toLowerCase() as Point);
    return this.#run({ kind: "prove", nodes, defences: renamed(tidy, game) }, game, options);
  }

  /** Judges each move so far. The limits are for one move, and the default is 100,000 nodes. */
  async review(game: Game, options: SearchOptions = {}): Promise<Review> {
    return this.#run({ kind: "review", limits: limitsOf(options, REVIEW) }, game, options);
  }

  /** Rejects the calls that are not done, and frees the worker. A later call starts a new one. */
  close(): void {
    this.#closing.abort();
    this.#closing = new AbortController();
    this.#searcher.close();
  }

  #run<Asked extends Job>(
    job: Asked,
    game: Game,
    { signal }: Abortable,
    onProgress?: (soFar: AnswerTo<Asked>) => void,
  ): Promise<AnswerTo<Asked>> {
    const [sgf, before] = [documentOf(game).line(), this.#queue];
    const signals = [this.#closing.signal, ...(signal ? [signal] : [])];
    const done = new AbortController();
    const answer = new Promise<AnswerTo<Asked>>((resolve, reject) => {
      let cancel: (() => void) | undefined;
      for (const each of signals) {
        each.throwIfAborted();
        const abort = () => {
          cancel?.();
          reject(each.reason);
        };
        each.addEventListener("abort", abort, { signal: done.signal });
      }
      before.then(() => {
        if (signals.some(({ aborted }) => aborted)) return;
        cancel = this.#searcher.start(job, sgf, {
          onProgress: (_, soFar) => soFar && onProgress?.(renamed(soFar, game)),
          onResult: (result) => resolve(renamed(result, game)),
          onFailure: (error) => reject(asError(error)),
        });
      });
    });
    this.#queue = Promise.allSettled([before, answer]).then(() => done.abort());
    return answer;
  }
}
