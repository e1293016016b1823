// The one worker that all parts of the page share, and what the address says of its searches.

import { type Limits, Searcher } from "wuzi/core";
import { explain, notify } from "./notices";

export const searcher = new Searcher((cause) =>
  notify({ phrase: (words) => words.engineRestarted(cause), kind: "problem", topic: "engine" }),
);

export function reportFailure(error: unknown): void {
  notify({ phrase: explain(error), kind: "problem", topic: "engine" });
}

function parameter(name: string, least: bigint, most: bigint): bigint | undefined {
  const text = new URLSearchParams(location.search).get(name);
  if (text === null) return undefined;
  if (/^\d+$/.test(text) && BigInt(text) >= least && BigInt(text) <= most) return BigInt(text);
  notify({ phrase: (words) => words.badParameter(name, least, most), kind: "problem", topic: name });
  return undefined;
}

const seed = parameter("seed", 0n, 2n ** 64n - 1n);
const nodes = parameter("nodes", 1n, 10n ** 12n);
const depth = parameter("depth", 1n, 200n);

/** The limits that the address gives every search, or else the `usual` ones. */
export function limits(usual: Limits): Limits {
  if (!nodes && !depth) return usual;
  return { nodes: nodes ? Number(nodes) : undefined, depth: depth ? Number(depth) : undefined };
}

export function drawSeed(): string {
  return String(seed ?? crypto.getRandomValues(new BigUint64Array(1))[0]);
}
