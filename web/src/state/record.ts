import { batch, computed, type Signal, signal } from "@preact/signals";
import { __wbg_reset_state, Document, type Edit, type GameOptions, type View } from "#wuzi";
import { isRefusal } from "../engine/module";
import { LONGEST_STORED } from "./storage";

/** A record and its cursor, as data. */
export interface Snapshot {
  sgf: string;
  path: readonly number[];
}

export const USUAL_BOARD: GameOptions = { size: "15", rule: "freestyle", opening: null };

export function reopen({ sgf, path }: { sgf?: unknown; path?: unknown }): Document {
  if (typeof sgf !== "string") throw new Error("there is no record");
  return Document.fromSgf(sgf, Array.isArray(path) ? Uint32Array.from(path) : null);
}

const records: OpenRecord[] = [];

/** Calls the library. If that crashes, a fresh instance of it takes over the open records. */
export function guarded<T>(call: () => T): T {
  try {
    return call();
  } catch (error) {
    if (isRefusal(error)) throw error;
    __wbg_reset_state();
    for (const record of records) record.replace(reopen(record.kept.peek()));
    throw error;
  }
}

/** A record on the board. A method that throws a `Refusal` has changed nothing. */
export class OpenRecord {
  readonly #document: Signal<Document>;
  readonly view: Signal<View>;
  /** Rises whenever another record takes its place. */
  readonly serial = signal(0);
  /** Up to date unless it is too long to store, since writing such a tree at each edit is slow. */
  readonly kept: Signal<Snapshot>;
  /** Changes when the engine must think anew, and not for a comment. */
  readonly position = computed(() => {
    const { node, stones, toMove, ending, played } = this.view.value;
    return JSON.stringify([this.serial.value, node, stones, toMove, ending, played.length]);
  });

  constructor(document: Document) {
    this.#document = signal(document);
    this.view = signal(document.view());
    this.kept = signal(this.snapshot());
    records.push(this);
  }

  get node(): number {
    return this.view.peek().node;
  }

  read<T>(call: (document: Document) => T): T {
    return guarded(() => call(this.#document.peek()));
  }

  /** The line up to the cursor, as SGF. */
  line(): string {
    return this.read((document) => document.line());
  }

  snapshot(): Snapshot {
    return this.read((document) => ({ sgf: document.sgf(), path: [...document.path()] }));
  }

  /** Edits the record or moves its cursor, and shows the result. */
  update(change: (document: Document) => void): void {
    const [{ revision }, { sgf }] = [this.view.peek(), this.kept.peek()];
    this.read(change);
    const [view, path] = this.read((document) => [document.view(), [...document.path()]] as const);
    batch(() => {
      this.view.value = view;
      this.kept.value = view.revision !== revision && sgf.length <= LONGEST_STORED ? this.snapshot() : { sgf, path };
    });
  }

  edit(edit: Edit): void {
    this.update((document) => document.edit(edit));
  }

  replace(document: Document): void {
    batch(() => {
      this.#document.value = document;
      this.serial.value++;
      this.view.value = document.view();
      this.kept.value = this.snapshot();
    });
  }
}
