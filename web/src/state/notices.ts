// Messages to the user. They are worded when drawn, so they can be raised before the language is known.

import { signal } from "@preact/signals";
import { isRefusal, type Refusal } from "wuzi/core";
import type { Namer } from "../board/points";
import type { Words } from "../words/en";

export type Phrase = (words: Words, name: Namer) => string;

export interface Notice {
  phrase: Phrase;
  /** News and a refusal go by themselves, or with the next one. A problem stays until it is dismissed. */
  kind: "news" | "refusal" | "problem";
  /** A later notice on the same topic replaces it. */
  topic?: string;
  /** What was refused, so that the board can show the cause. */
  refusal?: Refusal;
}

const SHOWN_MS = 8000;

export const notices = signal<Notice[]>([]);

export function notify(notice: Notice): void {
  notices.value = [...notices.peek().filter(({ topic }) => topic !== notice.topic), notice];
  if (notice.kind !== "problem") setTimeout(() => dismiss(notice), SHOWN_MS);
}

export function dismiss(notice: Notice): void {
  notices.value = notices.peek().filter((shown) => shown !== notice);
}

export function dismissWhere(isStale: (notice: Notice) => boolean): void {
  notices.peek().filter(isStale).forEach(dismiss);
}

export function explain(error: unknown): Phrase {
  if (isRefusal(error)) return (words, name) => words.cause(error, name);
  return (words) => words.failed(error instanceof Error ? error.message : String(error));
}

/** Does what the user asked for, or says why not. Returns whether it was done. */
export function attempt(action: () => void): boolean {
  dismissWhere(({ kind }) => kind === "refusal");
  try {
    action();
    return true;
  } catch (error) {
    const refusal = isRefusal(error) ? error : undefined;
    notify({ phrase: explain(error), kind: refusal ? "refusal" : "problem", refusal });
    return false;
  }
}
