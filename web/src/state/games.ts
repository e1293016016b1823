// "My games": every stored record. What the browser does not take stays in memory, and is tried again.

import { signal } from "@preact/signals";
import type { Summary } from "wuzi/core";
import type { Entry, Labels, Play, Reference, Save, Stored } from "./database";
import * as database from "./database";
import { dismissWhere, notify } from "./notices";
import { forget, load, store } from "./storage";

const TOPIC = "database";
/** A browser sends a longer text to its database in steps, which closing the page would cut short. */
const LONGEST_AT_ONCE = 60_000;

/** Rises when the list changes, here or in another tab. */
export const listVersion = signal(0);
/** Whether the browser has agreed never to clear the storage by itself. Null until it was asked. */
export const isPersistent = signal<boolean | null>(null);

/** By key, the saves that are not in the database yet. */
const unsaved = new Map<string, Save>();
const failed = new Set<string>();
const otherTabs = new BroadcastChannel("wuzi");
otherTabs.onmessage = () => listVersion.value++;

addEventListener("beforeunload", (event) => {
  const isAtRisk = ({ entry, sgf }: Save) => failed.has(entry.key) || sgf.length > LONGEST_AT_ONCE;
  if ([...unsaved.values()].some(isAtRisk)) event.preventDefault();
});

// Closing the page aborts a save that still waits its turn in the database. localStorage takes it at once.
addEventListener("pagehide", () => {
  const waiting = [...unsaved.values()].filter(({ entry }) => !failed.has(entry.key));
  if (waiting.length > 0) store("unsaved", { saves: [...leftUnsaved(), ...waiting] });
});

function leftUnsaved(): Save[] {
  const revive = ({ entry, sgf, replaces }: Save): Save => {
    if (typeof entry.key !== "string" || typeof sgf !== "string") throw new Error("there is no record");
    return { entry, sgf, replaces: [...replaces] };
  };
  return load("unsaved", ({ saves }) => (saves as Save[]).map(revive)) ?? [];
}

/** Finishes the saves that were under way when a page was closed. */
export async function finishSaves(): Promise<void> {
  const saves = leftUnsaved();
  if (saves.length === 0) return;
  forget("unsaved");
  await save(saves);
}

function announce(): void {
  listVersion.value++;
  otherTabs.postMessage(null);
}

function report(error: unknown): void {
  const cause = error instanceof Error ? error.name : String(error);
  notify({ phrase: (words) => words.gamesNotStored(cause), kind: "problem", topic: TOPIC });
}

function orElse<T>(fallback: T): (error: unknown) => T {
  return (error) => {
    report(error);
    return fallback;
  };
}

/** `crypto.randomUUID` is missing on a plain http host. */
function newKey(): string {
  return crypto.getRandomValues(new BigUint64Array(1)).join("");
}

/** The version that follows `before`, or with null the first one of a new record. */
export function nextVersion(before: Entry | null, sgf: string, summary: Summary, play: Play | null): Save {
  const [key, changed] = [newKey(), Date.now()];
  const lasting = before ?? { id: key, created: changed, title: "" };
  const entry = { ...lasting, key, changed, isDeleted: false, play, summary, length: sgf.length };
  return { entry, sgf, replaces: before ? [before.key] : [] };
}

/** Returns whether the database took them. */
export async function save(fresh: Save[]): Promise<boolean> {
  for (const each of fresh) {
    for (const key of [...each.replaces]) {
      each.replaces.push(...(unsaved.get(key)?.replaces ?? []));
      unsaved.delete(key);
    }
    unsaved.set(each.entry.key, each);
  }
  const saves = [...fresh, ...[...failed].flatMap((key) => unsaved.get(key) ?? [])];
  failed.clear();
  try {
    await database.write(saves);
    for (const { entry } of saves) unsaved.delete(entry.key);
    if (failed.size === 0) dismissWhere(({ topic }) => topic === TOPIC);
    askToPersist();
    return true;
  } catch (error) {
    // A later version that is on its way reports for itself.
    for (const { entry } of saves) if (unsaved.has(entry.key)) failed.add(entry.key);
    if (failed.size > 0) report(error);
    return false;
  } finally {
    announce();
  }
}

let hasAsked = false;

export async function askToPersist(): Promise<void> {
  if (hasAsked) return;
  hasAsked = true;
  isPersistent.value = (await navigator.storage?.persist?.().catch(() => false)) ?? false;
}

/** Reads from the database, and puts the unsaved versions in the place of those that they replace. */
async function withUnsaved<Row>(read: Promise<Row[]>, entryOf: (row: Row) => Entry, rowOf: (save: Save) => Row) {
  const waiting = [...unsaved.values()];
  const hidden = new Set(waiting.flatMap(({ entry, replaces }) => [entry.key, ...replaces]));
  const rows = (await read.catch(orElse([]))).filter((row) => !hidden.has(entryOf(row).key));
  return [...rows, ...waiting.map(rowOf)].sort((a, b) => entryOf(b).changed - entryOf(a).changed);
}

/** The latest first. */
export function list(): Promise<Entry[]> {
  return withUnsaved(
    database.allEntries(),
    (entry) => entry,
    ({ entry }) => entry,
  );
}

/** The records that are not deleted, the latest first. With `length`, only those whose SGF is that long. */
export async function readAll(length?: number): Promise<Stored[]> {
  const isWanted = (entry: Entry) => !entry.isDeleted && entry.length === (length ?? entry.length);
  const all = await withUnsaved<Stored>(
    database.readAll(isWanted, length),
    ({ entry }) => entry,
    (save) => save,
  );
  return all.filter(({ entry }) => isWanted(entry));
}

/** The stored record that is exactly `sgf`, if there is one. */
export async function findSame(sgf: string): Promise<Stored | undefined> {
  return (await readAll(sgf.length)).find((stored) => stored.sgf === sgf);
}

export async function read(wanted: Reference): Promise<Stored | null> {
  return unsaved.get(wanted.key) ?? database.read(wanted).catch(orElse(null));
}

export async function relabel(entry: Entry, labels: Labels): Promise<void> {
  const waiting = unsaved.get(entry.key);
  if (waiting) waiting.entry = { ...waiting.entry, ...labels };
  await database.relabel(entry, labels).catch(report);
  announce();
}

/** Removes records for good, which makes room for what could not be stored. */
export async function erase(entries: Entry[]): Promise<void> {
  const keys = entries.flatMap(({ key }) => [key, ...(unsaved.get(key)?.replaces ?? [])]);
  for (const key of keys) unsaved.delete(key);
  await database.erase(keys).catch(report);
  await save([]);
}
