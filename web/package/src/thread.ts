// A worker, in a browser or in Node. It is made from source text, so no second file has to be found.

import type { Message, Order } from "./worker.js";

/** The bundled worker.ts, put in by the build. */
declare const WORKER_SOURCE: string;

const SOURCE = WORKER_SOURCE;
const NODE_PRELUDE = 'globalThis.self = process.getBuiltinModule("node:worker_threads").parentPort;';

export interface Thread {
  post(order: Order): void;
  terminate(): void;
}

let address: string | undefined;

export function spawn(onMessage: (message: Message) => void, onError: (cause: string) => void): Thread {
  if (typeof Worker === "undefined") {
    // An import would make bundlers look for this module.
    const threads = process.getBuiltinModule("node:worker_threads");
    const worker = new threads.Worker(NODE_PRELUDE + SOURCE, { eval: true, execArgv: [] });
    worker.on("message", onMessage).on("error", (error) => onError(String(error)));
    // An idle worker must not keep the program running. During a job, the searcher's timer does.
    worker.unref();
    return { post: (order) => worker.postMessage(order), terminate: () => void worker.terminate() };
  }
  address ??= URL.createObjectURL(new Blob([SOURCE], { type: "text/javascript" }));
  const worker = new Worker(address);
  worker.onmessage = ({ data }: MessageEvent<Message>) => onMessage(data);
  worker.onerror = (event) => {
    event.preventDefault();
    onError(event.message ?? "it did not start");
  };
  return { post: (order) => worker.postMessage(order), terminate: () => worker.terminate() };
}
