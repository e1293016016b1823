// Messages to the user. They are worded when drawn, so they can be raised before the language is known.

import { signal } from "@preact/signals";
import type { Namer } from "../board/points";
import { Refusal } from "../engine/instance";
import type { Words } from "../words/en";

export type Phrase = (words: Words, name: Namer) => string;

export interface Notice {
  phrase: Phrase;
  /** News and a refusal go by themselves, or with the next one. A problem stays until it is dismissed. */
  kind: "news" | "refusal" | "problem";
  /** A later notice on the same topic replaces it. */
  topic?: string;
  undo?: () => void;
}

const SHOWN_MS = 8000;
const UNDOABLE_MS = 20_000;

export const notices = signal<Notice[]>([]);

export function notify(notice: Notice): void {
  notices.value = [...notices.peek().filter(({ topic }) => topic !== notice.topic), notice];
  if (notice.kind !== "problem") setTimeout(() => dismiss(notice), notice.undo ? UNDOABLE_MS : SHOWN_MS);
}

export function dismiss(notice: Notice): void {
  notices.value = notices.peek().filter((shown) => shown !== notice);
}

export function dismissWhere(isStale: (notice: Notice) => boolean): void {
  notices.peek().filter(isStale).forEach(dismiss);
}

export function explain(error: unknown): Phrase {
  if (error instanceof Refusal) return (words, name) => words.cause(error.reason, name);
  return (words) => words.failed(error instanceof Error ? error.message : String(error));
}

/** Does what the user asked for, or says why not. Returns whether it was done. */
export function attempt(deed: () => void): boolean {
  dismissWhere(({ kind }) => kind === "refusal");
  try {
    deed();
    return true;
  } catch (error) {
    notify({ phrase: explain(error), kind: error instanceof Refusal ? "refusal" : "problem" });
    return false;
  }
}
