// The records in IndexedDB. docs/web.md describes the format.
//
// A save adds a row under a new key, and deletes the rows that it was made from. So a save may be
// repeated, and if two tabs change one row, both of their rows remain.

import type { Summary } from "wuzi/core";

/** Which of the players the person is. */
export const SEATS = ["opener", "responder", "both"] as const;
export type Seat = (typeof SEATS)[number];

export interface Play {
  seat: Seat;
  /** Every level at which wuzi has acted in the game. */
  levels: string[];
}

/** One version of a game or a study. */
export interface Entry {
  key: string;
  /** The same for all versions. */
  id: string;
  created: number;
  changed: number;
  /** The name that the user gave it. */
  title: string;
  isDeleted: boolean;
  /** Null for a study. */
  play: Play | null;
  summary: Summary;
  /** Of its SGF, to find a record that is stored already. */
  length: number;
}

export interface Stored {
  entry: Entry;
  sgf: string;
}

export interface Save extends Stored {
  /** The keys of the versions that it replaces. */
  replaces: string[];
}

const NAME = "wuzi";
const VERSION = 1;

let connection: Promise<IDBDatabase> | null = null;

function connect(): Promise<IDBDatabase> {
  const request = indexedDB.open(NAME, VERSION);
  request.onupgradeneeded = () => {
    const entries = request.result.createObjectStore("entries", { keyPath: "key" });
    entries.createIndex("id", "id");
    entries.createIndex("length", "length");
    request.result.createObjectStore("texts");
  };
  return resultOf(request).then((database) => {
    database.onversionchange = () => database.close();
    return database;
  });
}

function resultOf<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Does all of `work` or none of it. */
async function transact<T>(
  mode: IDBTransactionMode,
  work: (entries: IDBObjectStore, texts: IDBObjectStore) => T | Promise<T>,
): Promise<T> {
  let transaction: IDBTransaction | undefined;
  try {
    connection ??= connect();
    const begun = (await connection).transaction(["entries", "texts"], mode);
    transaction = begun;
    const ended = new Promise<DOMException | null>((resolve) => {
      begun.oncomplete = () => resolve(null);
      begun.onabort = () => resolve(begun.error ?? new DOMException("aborted", "AbortError"));
    });
    const result = await work(begun.objectStore("entries"), begun.objectStore("texts"));
    transaction = undefined;
    const failure = await ended;
    if (failure) throw failure;
    return result;
  } catch (error) {
    // The browser may have closed the connection, so the next call makes a new one.
    connection = null;
    if (transaction && !transaction.error) transaction.abort();
    throw error;
  }
}

export function write(saves: Save[]): Promise<void> {
  return transact("readwrite", (entries, texts) => {
    for (const { entry, sgf, replaces } of saves) {
      entries.put(entry);
      texts.put(sgf, entry.key);
      for (const key of replaces) {
        entries.delete(key);
        texts.delete(key);
      }
    }
    entries.transaction.commit();
  });
}

export function allEntries(): Promise<Entry[]> {
  return transact("readonly", (entries) => resultOf<Entry[]>(entries.getAll()));
}

/** The entries that pass `isWanted`, with their SGF. */
export function readAll(isWanted: (entry: Entry) => boolean, length?: number): Promise<Stored[]> {
  return transact("readonly", async (entries, texts) => {
    const found = await resultOf<Entry[]>(length ? entries.index("length").getAll(length) : entries.getAll());
    const withText = async (entry: Entry) => ({ entry, sgf: await resultOf<string>(texts.get(entry.key)) });
    return Promise.all(found.filter(isWanted).map(withText));
  });
}

export type Reference = Pick<Entry, "id" | "key">;

/** That version or, if it was replaced, the newest one. */
async function current(entries: IDBObjectStore, { id, key }: Reference): Promise<Entry | undefined> {
  const versions = await resultOf<Entry[]>(entries.index("id").getAll(id));
  return versions.find((entry) => entry.key === key) ?? versions.sort((a, b) => b.changed - a.changed)[0];
}

export function read(wanted: Reference): Promise<Stored | null> {
  return transact("readonly", async (entries, texts) => {
    const entry = await current(entries, wanted);
    return entry ? { entry, sgf: await resultOf<string>(texts.get(entry.key)) } : null;
  });
}

export type Labels = Partial<Pick<Entry, "title" | "isDeleted">>;

export function relabel(wanted: Reference, labels: Labels): Promise<void> {
  return transact("readwrite", async (entries) => {
    const entry = await current(entries, wanted);
    if (entry) entries.put({ ...entry, ...labels });
  });
}

/** Removes these rows for good. */
export function erase(keys: string[]): Promise<void> {
  return transact("readwrite", (entries, texts) => {
    for (const key of keys) {
      entries.delete(key);
      texts.delete(key);
    }
  });
}
