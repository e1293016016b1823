import type { Grade } from "wuzi/core";

const DOTS = { mistake: "#e39a1c", blunder: "#e5452f" };

export interface CurvePoint {
  /** Black's win chance after the move, from 0 to 1. */
  blackChance: number;
  grade: Grade | null;
}

/** A game's win chances, with black's share rising from the bottom. It is stretched, so only strokes keep their shape. */
export function Curve({ moves, shown }: { moves: CurvePoint[]; shown: number }) {
  const x = (number: number) => (100 * number) / Math.max(1, moves.length);
  const y = (move: CurvePoint | undefined) => 96 - 92 * (move?.blackChance ?? 0.5);
  const curve = moves.map((move, index) => `L${x(index + 1)} ${y(move)}`).join("");
  const dot = (move: CurvePoint, index: number) =>
    move.grade && (
      <path
        key={index}
        d={`M${x(index + 1)} ${y(move)}h0`}
        stroke={DOTS[move.grade]}
        stroke-width="9"
        stroke-linecap="round"
      />
    );
  return (
    <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
      <rect width="100" height="100" fill="#f3f1ea" />
      <path d={`M0 100V${y(moves[0])}${curve}H100V100Z`} fill="#2b2d31" />
      <path d="M0 50H100" stroke="#8c8577" stroke-dasharray="3 3" />
      <path d={`M${x(shown)} 0V100`} stroke="#2f9e63" stroke-width="2.5" />
      {moves.map(dot)}
    </svg>
  );
}
