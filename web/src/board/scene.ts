import type { Grade, Point, Side, Size, Stone } from "wuzi/core";
import { other } from "../engine/terms";

/** Everything that a board shows. */
export interface Scene {
  size: Size;
  stones: Stone[];
  /** Stones that are not played: a line in preview, offered fifth moves, a move being tried. */
  ghosts: Stone[];
  marks: Mark[];
  last: Point | null;
  winningRow: Point[];
  /** Rows that explain a ruling: those of a refused foul, or one that did not win. */
  rows: Point[][];
  /** The only points that the opening rule allows, if it limits them. */
  allowed: Point[] | null;
  /** The colour that a tap would place, or null if it would place nothing. */
  hand: Side | null;
}

export interface Mark {
  point: Point;
  kind:
    | "forbidden"
    | "hint"
    | "best"
    | "candidate"
    | "losing"
    | "defence"
    | "variation"
    | "label"
    | "mistake"
    | "blunder";
  /** Drawn on the point. */
  text?: string;
  /** Read out with the point. */
  spoken: string;
}

export const GRADE_SIGNS: Record<Grade, string> = { mistake: "?", blunder: "??" };

/** A line of play as numbered stones. */
export function lineOfStones(moves: Point[], first: Side): Stone[] {
  return moves.map((point, index) => ({ point, side: index % 2 ? other(first) : first, number: index + 1 }));
}
