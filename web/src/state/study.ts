// The record that is analysed and reviewed. It is apart from the game, which nothing here changes.

import { batch, computed, signal } from "@preact/signals";
import type { Direction, Edits, NodeId, Point, Side } from "../engine/types";
import { attempt, dismissWhere, notify, type Phrase } from "./notices";
import { game, namePlayers } from "./play";
import { emptyBoard, type Opened, OpenRecord, reopen, USUAL_BOARD } from "./record";
import { change, type Tab, tab } from "./settings";
import { keep, load } from "./storage";

const stored = load("study", (data) => ({ ...reopen(data), isOwn: data.isOwn === true }));
export const study = new OpenRecord(stored ?? emptyBoard(USUAL_BOARD));
/** Whether it is more than a copy of the game, and so must not be replaced unasked. */
export const isOwn = signal(stored?.isOwn ?? false);
keep("study", () => ({ ...study.kept.value, isOwn: isOwn.value }));

/** Whether the board itself shows the game to be over. After a resignation there is still play to look at. */
export const isDecided = computed(() => study.view.value.isOver);

/** What a tap does while stones are set up. */
export type Tool = Side | "erase";
export const tool = signal<Tool | null>(null);
export const isSettingUp = computed(() => tab.value === "analyse" && tool.value !== null);

/** Makes a change that loses something, and offers to undo it. */
function undoably(phrase: Phrase, deed: () => void): void {
  const before = study.snapshot();
  deed();
  notify({ phrase, kind: "news", undo: () => put(reopen(before), true) });
}

function put(opened: Opened, isTheUsers: boolean): void {
  batch(() => {
    study.replace(opened);
    isOwn.value = isTheUsers;
    tool.value = null;
  });
}

export function replaceStudy(opened: Opened, isTheUsers = true): void {
  const replace = () => put(opened, isTheUsers);
  if (isOwn.peek()) undoably((words) => words.studyReplaced, replace);
  else replace();
}

/** Puts the game on the analysis board, and shows `next`. */
export function studyGame(next: Tab): void {
  attempt(() =>
    batch(() => {
      namePlayers();
      const copy = game.snapshot();
      if (isOwn.peek() || copy.sgf !== study.kept.peek().sgf) replaceStudy(reopen(copy), false);
      change({ tab: next });
    }),
  );
}

export function showTab(next: Tab): void {
  if (tab.peek() === "play" && next !== "play" && !isOwn.peek()) studyGame(next);
  else change({ tab: next });
}

export function newBoard(board: Edits["newGame"]): boolean {
  return attempt(() => replaceStudy(emptyBoard(board)));
}

export function goTo(node: NodeId): void {
  attempt(() => study.goTo(node));
}

export function step(direction: Direction): void {
  const node = study.view.peek().around[direction];
  if (node !== null) goTo(node);
}

function edit<Name extends keyof Edits>(name: Name, what: Edits[Name]): void {
  batch(() => {
    const before = study.kept.peek().sgf;
    study.edit(name, what);
    if (study.kept.peek().sgf === before) return;
    isOwn.value = true;
    // Going back to before this edit would lose it.
    dismissWhere(({ undo }) => undo !== undefined);
  });
}

/** Plays the moves from the node that is shown. Null is a pass. */
export function explore(...moves: (Point | null)[]): boolean {
  return batch(() => moves.every((point) => attempt(() => edit("explore", { node: study.node, point }))));
}

/** A stone of the tool's own colour is taken off again. */
export function useTool(point: Point): void {
  const { node, stones, toMove } = study.view.peek();
  const there = stones.find((stone) => stone.point === point)?.side ?? null;
  const held = tool.peek();
  const side = held === "erase" || held === there ? null : held;
  if (side !== there) attempt(() => edit("setUp", { node, stone: [point, side], turn: toMove }));
}

export function giveTurn(turn: Side): void {
  if (turn !== study.view.peek().toMove) attempt(() => edit("setUp", { node: study.node, stone: null, turn }));
}

export function comment(text: string): void {
  attempt(() => edit("comment", { node: study.node, text }));
}

export function promote(): void {
  attempt(() => edit("promote", { node: study.node }));
}

export function remove(): void {
  const cut = () => edit("remove", { node: study.node });
  attempt(() => undoably((words) => words.movesDeleted, cut));
}
