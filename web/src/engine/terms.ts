// Small helpers for the library's values.

import type { Action, Point, Side, Size } from "wuzi/core";

export const SIDES = ["black", "white"] as const;

export function other(side: Side): Side {
  return side === "black" ? "white" : "black";
}

export function sizeText({ width, height }: Size): string {
  return width === height ? String(width) : `${width}x${height}`;
}

export type Verb = "place" | "swap" | "stay" | "add-two" | "offer-ten" | "count" | "offer" | "keep";

/** Actions of one kind that follow each other, such as three stones. */
export interface Run {
  verb: Verb;
  points: Point[];
  count: number;
}

export function runsOf(actions: Action[]): Run[] {
  const runs: Run[] = [];
  for (const action of actions) {
    const [word, value] = /^[a-z]\d+$/.test(action) ? ["place", action] : action.split("=");
    const verb = word as Verb;
    const points = value && verb !== "count" ? [value as Point] : [];
    const last = runs.at(-1);
    if (last?.verb === verb) last.points.push(...points);
    else runs.push({ verb, points, count: Number(value) });
  }
  return runs;
}
