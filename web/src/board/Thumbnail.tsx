import type { Point, Summary } from "wuzi/core";
import { coordinates } from "./points";

const INKS = ["#1b1c1f", "#fffdf8"];

/** The end of a game, as small as a list has room for. */
export function Thumbnail({ summary: { size, stones } }: { summary: Summary }) {
  const dots = (text: string) =>
    (text.match(/[a-z]\d+/g) ?? [])
      .map((point) => coordinates(point as Point))
      .map(({ x, y }) => `M${x + 1} ${y + 1}h0`);
  return (
    <svg class="thumbnail" viewBox={`0 0 ${size.width + 1} ${size.height + 1}`} aria-hidden="true">
      <rect width="100%" height="100%" rx="1" fill="#dcae62" />
      {stones.map((text, side) => (
        <path key={side} d={dots(text).join("")} stroke={INKS[side]} stroke-linecap="round" />
      ))}
    </svg>
  );
}
