import type { Point, Size } from "wuzi/core";
import { coordinates } from "./points";

/** The distance between lines, in the drawing's units. */
export const CELL = 40;
/** The rim around the outer stones, where the coordinates stand. */
export const RIM = 22;

export function extent(size: Size): { width: number; height: number } {
  return { width: size.width * CELL + 2 * RIM, height: size.height * CELL + 2 * RIM };
}

/** Where a column or row is drawn. */
export function offset(line: number): number {
  return RIM + CELL * (line + 0.5);
}

export function centreOf(point: Point): { x: number; y: number } {
  const { x, y } = coordinates(point);
  return { x: offset(x), y: offset(y) };
}
