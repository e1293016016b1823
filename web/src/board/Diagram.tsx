// The board as a drawing. Its looks are attributes, not styles, so that it can be saved as a picture.

import type { ComponentChildren } from "preact";
import type { Origin, Point, Size, Stone } from "wuzi/core";
import { CELL, centreOf, extent, offset, RIM } from "./layout";
import { columnName, pointAt, range, rowName } from "./points";
import type { Mark, Scene } from "./scene";

const RADIUS = 18.8;
const INK = "#4a3212";
const RED = "#d23b2a";
const GREEN = "#17734a";
const BLUE = "#1f5fae";
const ON_STONE = { black: "#f5f1e8", white: "#26221c" };
const DISCS = { best: BLUE, candidate: GREEN, losing: "#9c4a3c" };

interface Props {
  scene: Scene;
  origin: Origin;
  numbered: boolean;
  /** The point that a finger has chosen and not yet confirmed. */
  aim?: Point | null;
}

export function Diagram({ scene, origin, numbered, aim }: Props) {
  const { size, stones, ghosts, marks, last, allowed, hand } = scene;
  const { width, height } = extent(size);
  return (
    <svg
      class="diagram"
      viewBox={`0 0 ${width} ${height}`}
      font-family="system-ui, sans-serif"
      text-anchor="middle"
      aria-hidden="true"
    >
      <Paints />
      {allowed && <Area points={allowed} />}
      <Grid size={size} origin={origin} />
      {aim && <Crosshair point={aim} size={size} />}
      {stones.map(({ point }) => (
        <At key={point} point={point}>
          <circle cx="1.6" cy="2.6" r={RADIUS + 3} fill="url(#shadow)" />
        </At>
      ))}
      {stones.map((stone) => (
        <Piece key={stone.point} stone={stone} numbered={numbered} isLast={stone.point === last} />
      ))}
      {scene.winningRow.map((point) => (
        <At key={point} point={point}>
          <circle class="winning" r={RADIUS} fill="none" stroke={RED} stroke-width="3.5" />
        </At>
      ))}
      {scene.rows.map((row) => (
        <Row key={row.join()} points={row} />
      ))}
      {marks.map((mark) => (
        <At key={mark.kind + mark.point} point={mark.point}>
          <Sign
            mark={mark}
            stone={stones.find(({ point }) => point === mark.point)}
            others={marks.filter((other) => other !== mark && other.point === mark.point).map(({ kind }) => kind)}
          />
        </At>
      ))}
      <g class="ghosts" opacity="0.72">
        {ghosts.map((stone) => (
          <Piece key={stone.point} stone={stone} numbered />
        ))}
        {aim && hand && <Piece stone={{ point: aim, side: hand, number: null }} />}
      </g>
    </svg>
  );
}

function Paints() {
  return (
    <defs>
      <radialGradient id="black" cx="0.36" cy="0.3" r="0.72">
        <stop offset="0" stop-color="#6d7075" />
        <stop offset="0.38" stop-color="#27292d" />
        <stop offset="1" stop-color="#08090a" />
      </radialGradient>
      <radialGradient id="white" cx="0.38" cy="0.32" r="0.78">
        <stop offset="0" stop-color="#ffffff" />
        <stop offset="0.55" stop-color="#f3f1ea" />
        <stop offset="1" stop-color="#bfbbae" />
      </radialGradient>
      <radialGradient id="shadow">
        <stop offset="0.72" stop-color="#2b1a05" stop-opacity="0.5" />
        <stop offset="1" stop-color="#2b1a05" stop-opacity="0" />
      </radialGradient>
    </defs>
  );
}

function At({ point, children }: { point: Point; children: ComponentChildren }) {
  const { x, y } = centreOf(point);
  return <g transform={`translate(${x} ${y})`}>{children}</g>;
}

function Grid({ size, origin }: { size: Size; origin: Origin }) {
  const [first, right, bottom] = [offset(0), offset(size.width - 1), offset(size.height - 1)];
  const columns = range(size.width).map((x) => `M${offset(x)} ${first}V${bottom}`);
  const rows = range(size.height).map((y) => `M${first} ${offset(y)}H${right}`);
  return (
    <g fill={INK} font-size="15" font-weight="500">
      <path d={[...columns, ...rows].join("")} stroke={INK} stroke-opacity="0.72" stroke-width="1.1" />
      <path d={`M${first} ${first}H${right}V${bottom}H${first}Z`} fill="none" stroke={INK} stroke-width="2.2" />
      {starPoints(size).map((point) => (
        <At key={point} point={point}>
          <circle r="4" />
        </At>
      ))}
      {range(size.width).map((x) => (
        <text key={x} x={offset(x)} y={bottom + CELL / 2 + RIM - 8}>
          {columnName(x)}
        </text>
      ))}
      {range(size.height).map((y) => (
        <text key={y} x={RIM / 2 + 2} y={offset(y) + 5}>
          {rowName(y, size, origin)}
        </text>
      ))}
    </g>
  );
}

function starPoints({ width, height }: Size): Point[] {
  const centre = width % 2 && height % 2 ? [pointAt(width >> 1, height >> 1)] : [];
  if (Math.min(width, height) < 9) return centre;
  const inset = Math.min(width, height) < 13 ? 2 : 3;
  const corners = [inset, width - 1 - inset].flatMap((x) => [inset, height - 1 - inset].map((y) => pointAt(x, y)));
  return [...centre, ...corners];
}

function Area({ points }: { points: Point[] }) {
  const square = ({ x, y }: { x: number; y: number }) => `M${x - CELL / 2} ${y - CELL / 2}h${CELL}v${CELL}h-${CELL}z`;
  return <path class="allowed" d={points.map(centreOf).map(square).join("")} fill="#2f9e63" opacity="0.3" />;
}

function Row({ points }: { points: Point[] }) {
  const path = points.map(centreOf).map(({ x, y }) => `${x} ${y}`);
  return (
    <g class="ruling" stroke={RED} fill="none">
      <path d={`M${path.join("L")}`} stroke-width="5" stroke-linecap="round" opacity="0.8" />
      {points.map((point) => (
        <At key={point} point={point}>
          <circle r={RADIUS} stroke-width="2.5" />
        </At>
      ))}
    </g>
  );
}

/** Lines from edge to edge, since the finger hides the point itself. */
function Crosshair({ point, size }: { point: Point; size: Size }) {
  const { x, y } = centreOf(point);
  const { width, height } = extent(size);
  return <path d={`M${x} ${RIM}V${height - RIM}M${RIM} ${y}H${width - RIM}`} stroke={BLUE} stroke-width="3" />;
}

function Piece({ stone, numbered, isLast }: { stone: Stone; numbered?: boolean; isLast?: boolean }) {
  const { point, side, number } = stone;
  const lastInk = side === "black" ? "#ff8a73" : RED;
  return (
    <At point={point}>
      <circle class={isLast ? "stone last" : "stone"} r={RADIUS} fill={`url(#${side})`} />
      {numbered && number !== null ? (
        <Caption text={String(number)} fill={isLast ? lastInk : ON_STONE[side]} />
      ) : (
        isLast && <circle r="5" fill={lastInk} />
      )}
    </At>
  );
}

function Caption({ text, fill, largest = 18 }: { text: string; fill: string; largest?: number }) {
  const fontSize = Math.min(largest, 46 / [...text].length);
  return (
    <text y={fontSize * 0.36} font-size={fontSize} font-weight="600" fill={fill}>
      {text}
    </text>
  );
}

/** `others` are the other marks on the same point. The engine's mark makes room for those of the record. */
function Sign({ mark, stone, others }: { mark: Mark; stone: Stone | undefined; others: Mark["kind"][] }) {
  const { kind, text = "" } = mark;
  switch (kind) {
    case "forbidden":
      return <path d="M-8 -8L8 8M8 -8L-8 8" stroke={RED} stroke-width="4.5" stroke-linecap="round" />;
    case "hint":
      return <circle r="15" fill={GREEN} fill-opacity="0.35" stroke={GREEN} stroke-width="4" />;
    case "defence":
      return <circle r="9" fill={BLUE} stroke="#fff" stroke-width="2" />;
    case "variation":
      if (others.length > 0) return <circle r="20" fill="none" stroke={INK} stroke-width="3" stroke-dasharray="6 4" />;
      return <circle r="9" fill="#fff" fill-opacity="0.45" stroke={INK} stroke-width="2" stroke-dasharray="4 3" />;
    case "label":
      return (
        <>
          {!stone && <circle r="14" fill="#ecc684" />}
          <Caption text={[...text].slice(0, 4).join("")} fill={stone ? ON_STONE[stone.side] : "#16407a"} largest={22} />
        </>
      );
    case "mistake":
    case "blunder":
      return (
        <g transform="translate(14 -14)">
          <circle r="11" fill={kind === "blunder" ? RED : "#b86a00"} stroke="#fff" stroke-width="1.5" />
          <Caption text={text} fill="#fff" largest={14} />
        </g>
      );
    default:
      return (
        <g transform={others.includes("label") ? "translate(18 -18) scale(0.66)" : others.length ? "scale(0.9)" : ""}>
          <circle r={RADIUS - 1} fill={DISCS[kind]} stroke="#fff" stroke-opacity="0.85" stroke-width="1.5" />
          <Caption text={text} fill="#fff" largest={17} />
        </g>
      );
  }
}
