// The page's end of the worker: one job at a time, and a new worker when one is stuck or dead.

import { Refusal } from "./instance";
import { engineModule } from "./module";
import type { Jobs } from "./types";
import type { Message, Order } from "./worker";

/** The bundled worker.ts, put in by the build. */
declare const WORKER_SOURCE: string;

/** Jobs whose steps are short. The worker reads no message during a step, so it is replaced to stop any other. */
const SLICED: (keyof Jobs)[] = ["analyse", "prove"];
/** A worker with a job that is silent for this many seconds is taken for dead. */
const LONGEST_SILENCE = 20;

export interface Listener<Job extends Jobs[keyof Jobs]> {
  onProgress?(progress: Job["progress"]): void;
  onResult(result: Job["result"]): void;
  onFailure(error: Error): void;
}

interface Running {
  id: number;
  kind: keyof Jobs;
  ask: object;
  listener: Listener<Jobs[keyof Jobs]>;
  isRetried: boolean;
}

export class Thinker {
  readonly #source = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
  #worker: Worker | null = null;
  #running: Running | null = null;
  #lastId = 0;
  #silence = 0;

  /** `onRestart` hears of a worker that died. Its job is then tried once more. */
  constructor(private readonly onRestart: (cause: string) => void) {
    // Ticks are counted, not timed, so that a sleeping device is not a dead worker.
    setInterval(() => {
      if (this.#running && ++this.#silence > LONGEST_SILENCE) this.#bury("it does not answer");
    }, 1000);
  }

  /** Starts a job in place of the one before, and returns the way to cancel it. */
  start<Kind extends keyof Jobs>(kind: Kind, ask: Jobs[Kind]["ask"], listener: Listener<Jobs[Kind]>): () => void {
    this.#cancel();
    const running = { id: ++this.#lastId, kind, ask, listener, isRetried: false };
    this.#running = running;
    // Later, so that the caller hears of no failure before this returns.
    queueMicrotask(() => this.#running === running && this.#send(running));
    return () => {
      if (this.#running === running) this.#cancel();
    };
  }

  #cancel(): void {
    if (!this.#running) return;
    if (SLICED.includes(this.#running.kind)) this.#worker?.postMessage({ id: 0, job: null } satisfies Order);
    else this.#dismiss();
    this.#running = null;
  }

  #send({ id, kind, ask }: Running): void {
    this.#silence = 0;
    try {
      this.#worker ??= this.#spawn();
      this.#worker.postMessage({ id, job: { [kind]: ask } } satisfies Order);
    } catch (error) {
      this.#bury(String(error));
    }
  }

  #spawn(): Worker {
    const worker = new Worker(this.#source);
    worker.onmessage = ({ data }: MessageEvent<Message>) => worker === this.#worker && this.#receive(data);
    worker.onerror = (event) => {
      event.preventDefault();
      if (worker === this.#worker) this.#bury(event.message ?? "it did not start");
    };
    worker.postMessage({ module: engineModule() } satisfies Order);
    return worker;
  }

  #receive(message: Message): void {
    this.#silence = 0;
    if (typeof message === "string" || message.id !== this.#running?.id) return;
    const { listener } = this.#running;
    if ("progress" in message) {
      listener.onProgress?.(message.progress as never);
      return;
    }
    this.#running = null;
    if ("result" in message) listener.onResult(message.result as never);
    else listener.onFailure(new Refusal(message.refusal));
  }

  #dismiss(): void {
    this.#worker?.terminate();
    this.#worker = null;
  }

  #bury(cause: string): void {
    this.#dismiss();
    const running = this.#running;
    if (running?.isRetried) {
      this.#running = null;
      running.listener.onFailure(new Error(cause));
      return;
    }
    this.onRestart(cause);
    if (running) {
      running.isRetried = true;
      this.#send(running);
    }
  }
}
