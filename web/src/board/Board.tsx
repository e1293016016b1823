// The board to play on: the drawing, under a grid of cells for pointers, keys and screen readers.

import { useRef, useState } from "preact/hooks";
import type { Origin, Point } from "wuzi/core";
import type { Words } from "../words/en";
import { Diagram } from "./Diagram";
import { extent, RIM } from "./layout";
import { coordinates, pointAt, pointName, range } from "./points";
import type { Scene } from "./scene";
import { Wood } from "./Wood";

interface Props {
  scene: Scene;
  origin: Origin;
  numbered: boolean;
  /** Whether a finger's first tap only aims, since it is wider than a point. */
  confirmsTaps: boolean;
  /** The point that a finger has chosen and not yet confirmed. */
  aim: Point | null;
  words: Words;
  onAim(point: Point | null): void;
  onPick(point: Point): void;
  onHover(point: Point | null): void;
}

export function Board({ scene, origin, numbered, confirmsTaps, aim, words, onAim, onPick, onHover }: Props) {
  const { size, hand } = scene;
  const grid = useRef<HTMLDivElement>(null);
  const isFinger = useRef(false);
  const [focus, setFocus] = useState<Point | null>(null);

  const clamped = (x: number, y: number) =>
    pointAt(Math.max(0, Math.min(size.width - 1, x)), Math.max(0, Math.min(size.height - 1, y)));
  const { x, y } = focus ? coordinates(focus) : { x: size.width >> 1, y: size.height >> 1 };
  const cursor = clamped(x, y);
  const descriptions = describe(scene, words);
  const closed = new Set(
    [...scene.stones, ...scene.marks.filter(({ kind }) => kind === "forbidden")].map((on) => on.point),
  );
  const isOpen = (point: Point) => hand !== null && !closed.has(point) && (scene.allowed?.includes(point) ?? true);

  function onClick(point: Point): void {
    const onlyAims = isFinger.current && confirmsTaps && isOpen(point) && point !== aim;
    isFinger.current = false;
    if (onlyAims) onAim(point);
    else onPick(point);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const { x, y } = coordinates(cursor);
    const targets: Record<string, Point> = {
      ArrowLeft: clamped(x - 1, y),
      ArrowRight: clamped(x + 1, y),
      ArrowUp: clamped(x, y - 1),
      ArrowDown: clamped(x, y + 1),
      Home: clamped(0, y),
      End: clamped(size.width, y),
    };
    const target = targets[event.key];
    if (!target) return;
    event.preventDefault();
    grid.current?.querySelector<HTMLElement>(`[data-point="${target}"]`)?.focus();
  }

  const { width, height } = extent(size);
  const cell = (point: Point) => (
    // biome-ignore lint/a11y/useSemanticElements: a cell of a table cannot be pressed
    <button
      key={point}
      type="button"
      role="gridcell"
      class={isOpen(point) ? "open" : undefined}
      data-point={point}
      data-repeats={point === aim || undefined}
      tabIndex={point === cursor ? 0 : -1}
      aria-label={[pointName(point, size, origin), ...(descriptions.get(point) ?? [])].join(", ")}
      onFocus={() => setFocus(point)}
      onClick={() => onClick(point)}
      onPointerEnter={(event) => event.pointerType === "mouse" && onHover(point)}
    />
  );
  return (
    <div class="board-area" style={{ "--aspect": width / height }}>
      <div class="board" data-hand={hand}>
        <Wood size={size} />
        <Diagram scene={scene} origin={origin} numbered={numbered} aim={aim} />
        {/* biome-ignore lint/a11y/useSemanticElements: the same */}
        <div
          ref={grid}
          class="cells"
          role="grid"
          aria-label={words.board(size)}
          style={{ inset: `${(100 * RIM) / height}% ${(100 * RIM) / width}%` }}
          onKeyDown={onKeyDown}
          onPointerDown={(event) => {
            isFinger.current = event.pointerType !== "mouse";
          }}
          // A click leaves the focus off the board, so that the arrows still step through the game.
          onMouseDown={(event) => event.preventDefault()}
          onPointerLeave={() => onHover(null)}
        >
          {range(size.height).map((y) => (
            // biome-ignore lint/a11y/useSemanticElements lint/a11y/useFocusableInteractive: its cells take the focus
            <div key={y} role="row">
              {range(size.width).map((x) => cell(pointAt(x, y)))}
            </div>
          ))}
        </div>
      </div>
    </div>
  );
}

/** What a screen reader says of each point that is not plainly empty. */
function describe(scene: Scene, words: Words): Map<Point, string[]> {
  const descriptions = new Map<Point, string[]>();
  const add = (point: Point, text: string) => descriptions.set(point, [...(descriptions.get(point) ?? []), text]);
  for (const { point, side } of scene.stones) add(point, words.stone(side));
  if (scene.last) add(scene.last, words.lastMove);
  for (const point of scene.winningRow) add(point, words.winningRow);
  for (const point of new Set(scene.rows.flat())) add(point, words.markedRow);
  for (const { point, side, number } of scene.ghosts) add(point, words.ghost(side, number));
  for (const { point, spoken } of scene.marks) add(point, spoken);
  for (const point of scene.allowed ?? []) add(point, words.allowed);
  return descriptions;
}
