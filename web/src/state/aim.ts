import { signal } from "@preact/signals";
import type { Point } from "wuzi/core";

/** The point that a finger has chosen and not yet confirmed. */
export const aim = signal<Point | null>(null);
