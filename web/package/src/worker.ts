// Runs one job at a time, in steps, and reads its messages between them.

import { initSync, type Job, JobRunner, type Refusal, type Update } from "./generated/wuzi.js";
import { isRefusal } from "./refusal.js";

export type Order = { module: WebAssembly.Module } | { id: number; job: Job; sgf: string } | "stop";
export type Message = "alive" | "idle" | { id: number; update: Update } | { id: number; refusal: Refusal };

/** The least time between two messages that only report progress. */
const QUIET_MS = 150;

let runner: JobRunner;
let current = 0;
let lastPosted = 0;
// Unlike a timer, a channel comes back at once, also in a hidden tab. Node would empty it before reading any order.
const channel = new MessageChannel();
const pause = (id: number) => ("setImmediate" in globalThis ? setImmediate(resume, id) : channel.port2.postMessage(id));

function post(message: Message): void {
  lastPosted = performance.now();
  self.postMessage(message);
}

/** A search reads the clock often, which is the chance to show that the worker is alive. */
function now(): number {
  if (performance.now() - lastPosted > 10 * QUIET_MS) post("alive");
  return performance.now();
}

function advance(id: number, step: () => Update): void {
  try {
    const update = step();
    if (update.state === "done" || performance.now() - lastPosted >= QUIET_MS) post({ id, update });
    if (update.state === "running") pause(id);
  } catch (error) {
    if (!isRefusal(error)) throw error;
    post({ id, refusal: error });
  }
}

function resume(id: number): void {
  if (id === current) advance(id, () => runner.step());
}

channel.port1.onmessage = ({ data: id }: MessageEvent<number>) => resume(id);

self.onmessage = ({ data: order }: MessageEvent<Order>) => {
  if (order === "stop") {
    current = 0;
    post("idle");
  } else if ("module" in order) {
    initSync(order);
    runner = new JobRunner({ now });
  } else {
    current = order.id;
    // So that a job's first progress is posted at once.
    lastPosted = performance.now() - QUIET_MS;
    advance(order.id, () => runner.start(order.job, order.sgf));
  }
};
