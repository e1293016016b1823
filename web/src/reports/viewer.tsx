// What the two reports share: their data, the web page's board, and the buttons and keys that step through a game.

import type { Origin } from "wuzi/core";
import { Diagram } from "../board/Diagram";
import { extent } from "../board/layout";
import type { Scene } from "../board/scene";
import { Wood } from "../board/Wood";

export function byId(id: string): HTMLElement {
  return document.getElementById(id) as HTMLElement;
}

export function embeddedData<Data>(): Data {
  return JSON.parse(byId("data").textContent ?? "");
}

/** Adds an element. Names and comments reach the page only this way, so they stay text. */
export function add<Tag extends keyof HTMLElementTagNameMap>(parent: Element, tag: Tag, text: string | number = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.textContent = String(text);
  return element;
}

export function drawBoard(shown: Pick<Scene, "size" | "stones"> & Partial<Scene>, origin: Origin, numbered = true) {
  const scene = { ghosts: [], marks: [], last: null, winningRow: [], rows: [], allowed: null, hand: null, ...shown };
  const board = byId("board");
  const { width, height } = extent(scene.size);
  board.style.setProperty("--aspect", String(width / height));
  // With jsx-runtime.ts, JSX gives elements.
  if (!board.firstChild) board.append((<Wood size={scene.size} />) as unknown as Element);
  board.querySelector(".diagram")?.remove();
  board.append((<Diagram {...{ scene, origin, numbered }} />) as unknown as Element);
}

/** A button's id, its key, and what both do. */
export type Control = [id: string, key: string, action: () => void];

/** `show` is given the number of moves to put on the board, and `shown` tells how many are there. */
export function bindControls(show: (count: number) => void, shown: () => number, more: Control[] = []): void {
  const controls: Control[] = [
    ["first", "home", () => show(0)],
    ["back", "arrowleft", () => show(shown() - 1)],
    ["forward", "arrowright", () => show(shown() + 1)],
    ["last", "end", () => show(Number.POSITIVE_INFINITY)],
    ...more,
  ];
  for (const [id, , action] of controls) byId(id).onclick = action;
  document.onkeydown = (event) => {
    const action = controls.find(([, key]) => key === event.key.toLowerCase())?.[2];
    const isOwnKey = event.target instanceof Element && event.target.matches("select, .scroll");
    if (!action || isOwnKey || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  };
}
