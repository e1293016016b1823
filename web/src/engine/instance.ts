import type { Cause } from "./types";

interface Exports {
  memory: WebAssembly.Memory;
  reserve(length: number): number;
  call(requestLength: number): number;
  reply(): number;
}

/** The library's answer to bad input. Any other error leaves the instance unfit for use. */
export class Refusal extends Error {
  constructor(readonly reason: Cause) {
    super(reason.message);
  }
}

/** One running copy of the library. See bindings/wasm/src/exports.rs for the other side. */
export class Instance {
  readonly #exports: Exports;

  /** `onClock` is called whenever the library reads the time, which a search does often. */
  constructor(module: WebAssembly.Module, onClock: (now: number) => void = () => {}) {
    const host = {
      now: (): number => {
        const now = performance.now();
        onClock(now);
        return now;
      },
      fail: (address: number, length: number): never => {
        throw new Error(this.#text(address, length));
      },
    };
    this.#exports = new WebAssembly.Instance(module, { host }).exports as unknown as Exports;
  }

  call(request: object, attachment: Uint8Array = new Uint8Array()): unknown {
    const json = new TextEncoder().encode(JSON.stringify(request, wellFormed));
    const address = this.#exports.reserve(json.length + attachment.length);
    this.#bytes(address, json.length).set(json);
    this.#bytes(address + json.length, attachment.length).set(attachment);
    const length = this.#exports.call(json.length);
    const reply: { Ok: unknown } | { Err: Cause } = JSON.parse(this.#text(this.#exports.reply(), length));
    if ("Err" in reply) throw new Refusal(reply.Err);
    return reply.Ok;
  }

  #bytes(address: number, length: number): Uint8Array {
    return new Uint8Array(this.#exports.memory.buffer, address >>> 0, length);
  }

  #text(address: number, length: number): string {
    return new TextDecoder().decode(this.#bytes(address, length));
  }
}

/** Half a surrogate pair is a string to JavaScript, but not to Rust. */
function wellFormed(_key: string, value: unknown): unknown {
  return typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;
}
