// The parts of what the library writes as one word.

import type { Action, Point, Side, Size, Worth } from "./types";

export const SIDES = ["black", "white"] as const;

export function other(side: Side): Side {
  return side === "black" ? "white" : "black";
}

export function sizeText({ width, height }: Size): string {
  return width === height ? String(width) : `${width}x${height}`;
}

/** How many moves the winner needs for a forced five, negative if that is the opponent. Else null. */
export function movesToFive({ score }: Worth): number | null {
  const [, sign, plies] = /^([+-])M(\d+)$/.exec(score) ?? [];
  return plies ? Math.max(1, Math.ceil(Number(plies) / 2)) * (sign === "+" ? 1 : -1) : null;
}

/** 0 and 100 are kept for forced results. */
export function percent(worth: Worth): number {
  const rounded = Math.round(100 * worth.win_chance);
  return movesToFive(worth) === null ? Math.min(99, Math.max(1, rounded)) : rounded;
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
