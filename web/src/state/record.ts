import { batch, computed, type Signal, signal } from "@preact/signals";
import { Document, type Edit, isRefusal, type Origin, restart, type Summary, type View } from "wuzi/core";
import type { Entry, Play, Stored } from "./database";
import { listVersion, nextVersion, read, save } from "./games";
import { attempt } from "./notices";
import { settings } from "./settings";

/** A record and its cursor, as data. */
export interface Snapshot {
  sgf: string;
  path: readonly number[];
}

export function emptyBoard(): Document {
  return new Document({ size: "15", rule: "freestyle", opening: null, origin: settings.peek().origin });
}

/** With no path, it opens at the end of the main line. */
export function reopen({ sgf, path }: { sgf?: unknown; path?: unknown }): Document {
  if (typeof sgf !== "string") throw new Error("there is no record");
  return guarded(() => Document.fromSgf(sgf, Array.isArray(path) ? Uint32Array.from(path) : null));
}

const records: OpenRecord[] = [];

/** Calls the library. If that crashes, a fresh instance of it takes over the open records. */
export function guarded<T>(call: () => T): T {
  try {
    return call();
  } catch (error) {
    if (isRefusal(error)) throw error;
    restart();
    for (const record of records) record.recover();
    throw error;
  }
}

/** Shows what another tab has done to the open records. */
export function catchUp(): void {
  for (const record of records) record.catchUp();
}

listVersion.subscribe(catchUp);

/** A record on the board. It is stored with its first edit. A method that throws a `Refusal` has changed nothing. */
export class OpenRecord {
  #document: Document;
  readonly view: Signal<View>;
  readonly kept: Signal<Snapshot>;
  readonly summary: Signal<Summary>;
  /** Null while it is not in My games: an empty board, or a copy of a game. */
  readonly entry = signal<Entry | null>(null);
  readonly play: Signal<Play | null>;
  /** Rises whenever another record takes its place. */
  readonly serial = signal(0);
  /** Rises with each edit that is made in this tab. */
  readonly edits = signal(0);
  /** Whether its latest change came from another tab. */
  isFollowing = false;
  /** Changes when the engine must think anew, and not for a comment. */
  readonly position = computed(() => {
    const { node, rule, stones, toMove, ending, played } = this.view.value;
    return JSON.stringify([this.serial.value, node, rule, stones, toMove, ending, played.length]);
  });

  constructor(play: Play | null) {
    this.#document = emptyBoard();
    this.view = signal(this.#document.view());
    this.kept = signal({ sgf: this.#document.sgf(), path: [] });
    this.summary = signal(this.#document.summary());
    this.play = signal(play);
    records.push(this);
  }

  get node(): number {
    return this.view.peek().node;
  }

  read<T>(call: (document: Document) => T): T {
    return guarded(() => call(this.#document));
  }

  /** The line up to the cursor, as SGF. */
  line(): string {
    return this.read((document) => document.line());
  }

  /** Edits the record or moves its cursor, and shows the result. Only an edit is stored. */
  update(change: (document: Document) => void): void {
    const { revision } = this.view.peek();
    this.read(change);
    batch(() => {
      this.#showCursor();
      if (this.view.peek().revision === revision) return;
      this.#showTree();
      this.store();
      this.edits.value++;
    });
  }

  edit(edit: Edit): void {
    this.update((document) => document.edit(edit));
  }

  setOrigin(origin: Origin): void {
    if (origin === this.view.peek().origin) return;
    this.read((document) => document.setOrigin(origin));
    batch(() => {
      this.#showCursor();
      this.#showTree();
      if (this.entry.peek()) this.store();
    });
  }

  /** Saves it in My games as it is now. */
  store(): Promise<boolean> {
    const next = nextVersion(this.entry.peek(), this.kept.peek().sgf, this.summary.peek(), this.play.peek());
    this.entry.value = next.entry;
    this.isFollowing = false;
    return save([next]);
  }

  /** Puts another record on the board. The one before stays in My games. */
  replace(document: Document, entry: Entry | null = null, play = entry?.play ?? this.play.peek()): void {
    this.#document = document;
    this.isFollowing = false;
    batch(() => {
      this.serial.value++;
      this.entry.value = entry;
      this.play.value = play;
      this.#showCursor();
      this.#showTree();
    });
  }

  open({ entry, sgf }: Stored, path?: unknown): void {
    this.replace(reopen({ sgf, path }), entry);
  }

  recover(): void {
    const { sgf, path } = this.kept.peek();
    this.replace(Document.fromSgf(sgf, Uint32Array.from(path)), this.entry.peek());
  }

  async catchUp(): Promise<void> {
    const held = this.entry.peek();
    const found = held && (await read(held));
    if (!found || this.entry.peek()?.key !== held.key) return;
    if (found.entry.isDeleted) {
      this.replace(emptyBoard(), null, held.play && { ...held.play, levels: [] });
    } else if (found.entry.key === held.key) {
      this.entry.value = found.entry;
    } else {
      batch(() => {
        this.isFollowing = attempt(() => this.open(found, found.entry.play ? undefined : this.kept.peek().path));
      });
    }
  }

  #showCursor(): void {
    this.view.value = this.read((document) => document.view());
    this.kept.value = { sgf: this.kept.peek().sgf, path: this.read((document) => [...document.path()]) };
  }

  #showTree(): void {
    this.kept.value = { ...this.kept.peek(), sgf: this.read((document) => document.sgf()) };
    this.summary.value = this.read((document) => document.summary());
  }
}
