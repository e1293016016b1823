// The small values that outlast a reload, in localStorage. docs/web.md describes the format.

import { effect } from "@preact/signals";
import { notify, type Phrase } from "./notices";

/** The first release kept its one game and its one study here too. */
export type Key = "settings" | "boards" | "unsaved" | "game" | "study";
export type Fields = Record<string, unknown>;

const VERSION = 1;

/** Keys that a later version of the page wrote, which this one leaves alone. */
const foreign = new Set<Key>();
const reported = new Set<string>();

/** What was stored, or null. A tab's own value comes before the one that all tabs share. `revive` throws if it is damaged. */
export function load<T>(key: Key, revive: (stored: Fields) => T): T | null {
  const text = withStorage(() => sessionStorage.getItem(`wuzi.${key}`) ?? localStorage.getItem(`wuzi.${key}`));
  if (text === null) return null;
  try {
    const stored: Fields = JSON.parse(text);
    if (stored.version === VERSION) return revive(stored);
    if (typeof stored.version === "number" && stored.version > VERSION) {
      foreign.add(key);
      reportOnce(key, (words) => words.storedByLater(key));
      return null;
    }
  } catch {
    // Reported below, as is a value with no version.
  }
  withStorage(() => {
    localStorage.setItem(`wuzi.${key}.damaged`, text);
    forget(key);
  });
  reportOnce(key, (words) => words.storageDamaged(key));
  return null;
}

/** With `isPerTab`, each tab also keeps its own value. */
export function store(key: Key, value: object, isPerTab = false): void {
  if (foreign.has(key)) return;
  const text = JSON.stringify({ version: VERSION, ...value });
  withStorage(() => {
    if (isPerTab) sessionStorage.setItem(`wuzi.${key}`, text);
    localStorage.setItem(`wuzi.${key}`, text);
  });
}

/** Stores `value` now, and whenever a signal that it reads changes. */
export function keep(key: Key, value: () => object, isPerTab = false): void {
  effect(() => store(key, value(), isPerTab));
}

export function forget(key: Key): void {
  withStorage(() => localStorage.removeItem(`wuzi.${key}`));
}

export function oneOf<T>(value: unknown, allowed: readonly T[]): T {
  if (!allowed.includes(value as T)) throw new Error(`unexpected ${value}`);
  return value as T;
}

function withStorage<T>(use: () => T): T | null {
  try {
    return use();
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
