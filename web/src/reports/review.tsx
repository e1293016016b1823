// The page of `wuzi review --html`. src/app/cli/review/page.rs writes its data.

import type { Origin, Point, Side, Size, Stone } from "wuzi/core";
import { Curve, type CurvePoint } from "../board/Curve";
import { CELL, centreOf, extent } from "../board/layout";
import { GRADE_SIGNS, lineOfStones, type Mark } from "../board/scene";
import { add, bindControls, byId, drawBoard, embeddedData } from "./viewer";

interface Move extends CurvePoint {
  side: Side;
  /** Null for a pass. */
  point: Point | null;
  /** The point and the win chance as they are printed. */
  name: string;
  chance: string;
  /** What the review says of the move. */
  remark: string;
  /** The better line, as points and as text; empty unless the move is a mistake. */
  better: Point[];
  betterNames: string;
}

const data = embeddedData<{
  title: string;
  result: string;
  conclusion: string;
  opening: string;
  origin: Origin;
  size: Size;
  /** Those of the last position. */
  stones: Stone[];
  winningRow: Point[];
  /** The number of the move that lost. */
  lostAfter: number | null;
  moves: Move[];
}>();

/** How many moves are on the board. */
let shown = 0;
/** Whether the better line stands in place of the last of them. */
let inVariation = false;

function draw(move: Move | undefined): void {
  const { size, origin } = data;
  const stones = data.stones.filter(({ number }) => (number ?? 0) <= shown - Number(inVariation));
  if (move && inVariation) {
    drawBoard({ size, stones, ghosts: lineOfStones(move.better, move.side) }, origin, false);
    return;
  }
  const marks = (move?.better ?? []).slice(0, 1).map((point): Mark => ({ point, kind: "hint", spoken: "" }));
  if (move?.grade && move.point) {
    marks.push({ point: move.point, kind: move.grade, text: GRADE_SIGNS[move.grade], spoken: "" });
  }
  const winningRow = shown === data.moves.length ? data.winningRow : [];
  drawBoard({ size, stones, marks, winningRow, last: move?.point ?? null }, origin);
}

function show(number: number, variation = false): void {
  shown = Math.max(0, Math.min(data.moves.length, number));
  const move = data.moves[shown - 1];
  inVariation = variation && Boolean(move?.grade);
  draw(move);
  byId("graph").replaceChildren((<Curve moves={data.moves} shown={shown} />) as unknown as Element);
  byId("heading").textContent = move ? `Move ${shown}: ${move.side} ${move.name}` : "The start";
  byId("verdict").textContent = move?.remark ?? "Step with the arrow keys, or click a move or the graph.";
  byId("verdict").className = move?.grade ?? "";
  byId("advice").hidden = !move?.grade;
  byId("variation").textContent = inVariation ? "Back to the game" : "Show the better line";
  byId("line").textContent = move?.betterNames ?? "";
  const rows = [...byId("moves").children] as HTMLElement[];
  for (const [index, row] of rows.entries()) row.setAttribute("aria-current", String(index === shown - 1));
  // Only the list scrolls: scrollIntoView would move the board off a small screen.
  byId("moves").scrollTop = (rows[shown - 1]?.offsetTop ?? 0) - byId("moves").clientHeight / 2;
}

function nextMistake(): void {
  const numbers = data.moves.flatMap(({ grade }, index) => (grade ? [index + 1] : []));
  show(numbers.find((number) => number > shown) ?? numbers[0] ?? shown);
}

/** A click on a stone goes back to its move, and one on the better point shows its line. */
function onBoardClick(event: MouseEvent): void {
  const box = byId("board").getBoundingClientRect();
  const scale = extent(data.size).width / box.width;
  const isHit = (point: Point | null | undefined) => {
    if (!point) return false;
    const { x, y } = centreOf(point);
    return Math.hypot((event.clientX - box.left) * scale - x, (event.clientY - box.top) * scale - y) < CELL / 2;
  };
  const index = data.moves.slice(0, shown).findLastIndex(({ point }) => isHit(point));
  if (index >= 0) show(index + 1);
  else if (isHit(data.moves[shown - 1]?.better[0])) show(shown, !inVariation);
}

export function showReview(): void {
  const { moves, lostAfter } = data;
  document.title = data.title;
  for (const id of ["title", "result", "opening", "conclusion"] as const) byId(id).textContent = data[id];
  moves.forEach(({ name, chance, grade }, index) => {
    const row = add(byId("moves"), "button");
    row.className = grade ?? "";
    for (const text of [index + 1, name + (grade ? GRADE_SIGNS[grade] : ""), chance]) add(row, "span", text);
    row.onclick = () => show(index + 1);
  });
  bindControls(show, () => shown, [
    ["mistake", "m", nextMistake],
    ["variation", "b", () => show(shown, !inVariation)],
  ]);
  const graph = byId("graph");
  graph.onpointerdown = graph.onpointermove = (event) => {
    const { left, width } = graph.getBoundingClientRect();
    if (event.buttons === 1) show(Math.round(((event.clientX - left) / width) * moves.length));
  };
  byId("board").onclick = onBoardClick;
  byId("conclusion").toggleAttribute("disabled", lostAfter === null);
  byId("conclusion").onclick = () => show(lostAfter ?? 0);
  byId("mistake").toggleAttribute("disabled", !moves.some(({ grade }) => grade));
  show(lostAfter ?? 0);
}
