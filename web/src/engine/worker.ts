// Runs one job at a time, in steps, and reads its messages between them.

import { Instance, Refusal } from "./instance";
import type { Cause } from "./types";

export type Order = { module: WebAssembly.Module } | { id: number; job: object | null };
export type Stepped = { progress: unknown } | { result: unknown };
export type Message = "alive" | "idle" | ({ id: number } & (Stepped | { refusal: Cause }));

/** The least time between two messages that only report progress, or life. */
const QUIET_MS = 150;

let instance: Instance;
let current = 0;
let lastPosted = 0;
// Unlike a timer, a channel comes back at once, also in a hidden tab.
const pause = new MessageChannel();

function post(message: Message): void {
  lastPosted = performance.now();
  self.postMessage(message);
}

function advance(id: number, request: object): void {
  try {
    const stepped = instance.call(request) as Stepped;
    if ("result" in stepped || performance.now() - lastPosted >= QUIET_MS) post({ id, ...stepped });
    if ("progress" in stepped) pause.port2.postMessage(id);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    post({ id, refusal: error.reason });
  }
}

pause.port1.onmessage = ({ data: id }: MessageEvent<number>) => {
  if (id === current) advance(id, { step: null });
};

self.onmessage = ({ data: order }: MessageEvent<Order>) => {
  if ("module" in order) {
    instance = new Instance(order.module, (now) => now - lastPosted > 10 * QUIET_MS && post("alive"));
    return;
  }
  current = order.id;
  // So that a job's first progress is posted at once.
  lastPosted = performance.now() - QUIET_MS;
  if (order.job) advance(order.id, { start: order.job });
  else post("idle");
};
