// What outlasts a reload. docs/web.md describes the format.

import { effect } from "@preact/signals";
import { notify, type Phrase } from "./notices";

export type Key = "settings" | "game" | "study";
export type Stored = Record<string, unknown>;

const VERSION = 1;
/** In characters. Browsers give a site about five million for everything. */
export const LONGEST_STORED = 2_000_000;

/** Keys that a later version of the page wrote, which this one leaves alone. */
const foreign = new Set<Key>();
const reported = new Set<string>();

/** What was stored, or null. `revive` throws if it is damaged. */
export function load<T>(key: Key, revive: (stored: Stored) => T): T | null {
  const text = withStorage((storage) => storage.getItem(`wuzi.${key}`));
  if (text === null) return null;
  try {
    const stored: Stored = JSON.parse(text);
    if (stored.version === VERSION) return revive(stored);
    if (typeof stored.version === "number" && stored.version > VERSION) {
      foreign.add(key);
      reportOnce(key, (words) => words.storedByLater(key));
      return null;
    }
  } catch {
    // Reported below, as is a value with no version.
  }
  withStorage((storage) => storage.setItem(`wuzi.${key}.damaged`, text));
  reportOnce(key, (words) => words.storageDamaged(key));
  return null;
}

/** Stores `value` now, and whenever a signal that it reads changes. */
export function keep(key: Key, value: () => object): void {
  effect(() => {
    const text = JSON.stringify({ version: VERSION, ...value() });
    if (text.length > LONGEST_STORED) return reportOnce(`long ${key}`, (words) => words.tooLargeToKeep);
    reported.delete(`long ${key}`);
    if (!foreign.has(key)) withStorage((storage) => storage.setItem(`wuzi.${key}`, text));
  });
}

export function oneOf<T>(value: unknown, allowed: readonly T[]): T {
  if (!allowed.includes(value as T)) throw new Error(`unexpected ${value}`);
  return value as T;
}

function withStorage<T>(use: (storage: Storage) => T): T | null {
  try {
    return use(localStorage);
  } catch (error) {
    const cause = error instanceof Error ? error.name : String(error);
    reportOnce("storage", (words) => words.storageRefused(cause));
    return null;
  }
}

function reportOnce(topic: string, phrase: Phrase): void {
  if (!reported.has(topic)) notify({ phrase, kind: "problem", topic });
  reported.add(topic);
}
