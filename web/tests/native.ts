// The native programs, which `cargo build` makes, as the measure of the page.

import { execFileSync, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { inRepository } from "../tools/paths";

export function wuzi(args: string[], input?: string | Buffer, encoding = "utf8") {
  return execFileSync(inRepository("target/debug/wuzi"), args, { input, encoding });
}

/** A brain on a 15x15 board. Its points have row 1 at the bottom, as the page's do. */
export function brain(args: string[], infos: string[]) {
  const child = spawn(inRepository("target/debug/pbrain-wuzi"), args);
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  child.stdin.write(["START 15", ...infos.map((info) => `INFO ${info}`), ""].join("\n"));
  return {
    async reply(point: string) {
      child.stdin.write(`TURN ${point.charCodeAt(0) - 97},${15 - Number(point.slice(1))}\n`);
      for (;;) {
        const { value, done } = await lines.next();
        if (done || value.startsWith("ERROR")) throw new Error(`the brain failed: ${value}`);
        const [, x, y] = /^(\d+),(\d+)/.exec(value) ?? [];
        if (x) return String.fromCharCode(97 + Number(x)) + (15 - Number(y));
      }
    },
    end: () => child.stdin.end("END\n"),
  };
}
