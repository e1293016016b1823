import type { Origin, Point, Size } from "wuzi/core";

/** Gives a point the name that a person knows it by. */
export type Namer = (point: Point) => string;

const LETTER_A = "a".charCodeAt(0);

export function columnName(x: number): string {
  return String.fromCharCode(LETTER_A + x);
}

export function rowName(y: number, size: Size, origin: Origin): string {
  return String(origin === "top" ? y + 1 : size.height - y);
}

/** The point in column `x` of row `y`, both from zero at the top left. */
export function pointAt(x: number, y: number): Point {
  return `${columnName(x)}${y + 1}` as Point;
}

export function coordinates(point: Point): { x: number; y: number } {
  return { x: point.charCodeAt(0) - LETTER_A, y: Number(point.slice(1)) - 1 };
}

/** What a person calls the point. */
export function pointName(point: Point, size: Size, origin: Origin): string {
  const { x, y } = coordinates(point);
  return columnName(x) + rowName(y, size, origin);
}

export function range(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}
