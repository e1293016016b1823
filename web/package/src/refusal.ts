import type { Detail, Refusal } from "./generated/wuzi.js";

/** Whether the library refused bad input. After any other error, its instance is unfit for use. */
export function isRefusal(error: unknown): error is Refusal {
  return error instanceof Object && !(error instanceof Error) && "detail" in error;
}

/** Bad input, such as a forbidden move or a broken file. Nothing has changed. */
export class WuziError extends Error {
  override readonly name = "WuziError";
  /** Such as "forbidden" or "occupied". Null if the message is all that there is. */
  readonly kind: Detail["kind"] | null;

  constructor({ message, detail }: Refusal) {
    super(message);
    this.kind = detail?.kind ?? null;
  }
}

export function asError(error: unknown): unknown {
  return isRefusal(error) ? new WuziError(error) : error;
}
