// The caller's end of the worker: one job at a time, and a new worker when one is stuck or dead.

import type { Answer, Job } from "./generated/wuzi.js";
import { loadedModule } from "./module.js";
import { spawn, type Thread } from "./thread.js";
import type { Message } from "./worker.js";

/** Jobs whose steps are short. The worker reads no message during a step, so it is replaced to stop any other. */
const SLICED: Job["kind"][] = ["analyse", "prove"];
/** A worker with a job that is silent for this many seconds counts as dead. */
const LONGEST_SILENCE = 20;

export interface Listener<Value> {
  /** `share` is the part of the job that is done. An analysis also has its answer so far. */
  onProgress?(share: number, soFar: Value | null): void;
  onResult(result: Value): void;
  onFailure(error: unknown): void;
}

type Answers = { [Each in Answer as Each["kind"]]: Each["value"] };
export type AnswerTo<Asked extends Job> = Answers[Asked["kind"]];

interface Running {
  id: number;
  job: Job;
  sgf: string;
  listener: Listener<Answer["value"]>;
  isRetried: boolean;
}

export class Searcher {
  #worker: Thread | null = null;
  #running: Running | null = null;
  #lastId = 0;
  #silence = 0;
  #watchdog: ReturnType<typeof setInterval> | undefined;

  /** `onRestart` hears of a worker that died. Its job is then tried once more. */
  constructor(private readonly onRestart: (cause: string) => void = () => {}) {}

  /** Starts a job about the end of `sgf`, in place of the one before. Returns a function that cancels it. */
  start<Asked extends Job>(job: Asked, sgf: string, listener: Listener<AnswerTo<Asked>>): () => void {
    this.#cancel();
    const running: Running = { id: ++this.#lastId, job, sgf, listener, isRetried: false };
    this.#running = running;
    // Ticks are counted, not timed, so that a sleeping device is not a dead worker.
    this.#watchdog = setInterval(() => ++this.#silence > LONGEST_SILENCE && this.#restart("it does not answer"), 1000);
    // Later, so that the caller hears of no failure before this returns.
    queueMicrotask(() => this.#running === running && this.#send(running));
    return () => {
      if (this.#running === running) this.#cancel();
    };
  }

  /** Cancels the job, and frees the worker's memory. A later job starts a new worker. */
  close(): void {
    this.#finish();
    this.#terminate();
  }

  #cancel(): void {
    if (!this.#running) return;
    if (SLICED.includes(this.#running.job.kind)) this.#worker?.post("stop");
    else this.#terminate();
    this.#finish();
  }

  #finish(): void {
    this.#running = null;
    clearInterval(this.#watchdog);
  }

  #send({ id, job, sgf }: Running): void {
    this.#silence = 0;
    try {
      this.#worker ??= this.#spawn();
      this.#worker.post({ id, job, sgf });
    } catch (error) {
      this.#restart(String(error));
    }
  }

  #spawn(): Thread {
    const module = loadedModule();
    const worker: Thread = spawn(
      (message) => worker === this.#worker && this.#receive(message),
      (cause) => worker === this.#worker && this.#restart(cause),
    );
    worker.post({ module });
    return worker;
  }

  #receive(message: Message): void {
    this.#silence = 0;
    if (typeof message === "string" || message.id !== this.#running?.id) return;
    const { listener } = this.#running;
    if ("update" in message && message.update.state === "running") {
      listener.onProgress?.(message.update.share, message.update.answer?.value ?? null);
      return;
    }
    this.#finish();
    if ("refusal" in message) listener.onFailure(message.refusal);
    else if (message.update.state === "done") listener.onResult(message.update.answer.value);
  }

  #terminate(): void {
    this.#worker?.terminate();
    this.#worker = null;
  }

  #restart(cause: string): void {
    this.#terminate();
    const running = this.#running;
    if (running?.isRetried) {
      this.#finish();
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
