// The record that is analysed and reviewed. It is apart from the game, which nothing here changes.

import { batch, computed, signal } from "@preact/signals";
import { Document, type Edit, type GameOptions, type Neighbours, type Point, type Side } from "#wuzi";
import { attempt, dismissWhere, notify, type Phrase } from "./notices";
import { game, namePlayers } from "./play";
import { OpenRecord, reopen, USUAL_BOARD } from "./record";
import { change, type Tab, tab } from "./settings";
import { keep, load } from "./storage";

const stored = load("study", (data) => ({ document: reopen(data), isOwn: data.isOwn === true }));
export const study = new OpenRecord(stored?.document ?? new Document(USUAL_BOARD));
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
function undoably(phrase: Phrase, action: () => void): void {
  const before = study.snapshot();
  action();
  notify({ phrase, kind: "news", undo: () => put(reopen(before), true) });
}

function put(document: Document, isTheUsers: boolean): void {
  batch(() => {
    study.replace(document);
    isOwn.value = isTheUsers;
    tool.value = null;
  });
}

export function replaceStudy(document: Document, isTheUsers = true): void {
  const replace = () => put(document, isTheUsers);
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

export function newBoard(board: GameOptions): boolean {
  return attempt(() => replaceStudy(new Document(board)));
}

export function goTo(node: number): void {
  attempt(() => study.update((document) => document.goTo(node)));
}

export function step(direction: keyof Neighbours): void {
  const node = study.view.peek().neighbours[direction];
  if (node !== null) goTo(node);
}

function edit(change: Edit): void {
  batch(() => {
    const before = study.view.peek().revision;
    study.edit(change);
    if (study.view.peek().revision === before) return;
    isOwn.value = true;
    // Going back to before this edit would lose it.
    dismissWhere(({ undo }) => undo !== undefined);
  });
}

/** Plays the moves from the node that is shown. Null is a pass. */
export function explore(...moves: (Point | null)[]): boolean {
  return batch(() => moves.every((point) => attempt(() => edit({ try: point }))));
}

/** A stone of the tool's own colour is taken off again. */
export function useTool(point: Point): void {
  const { stones } = study.view.peek();
  const there = stones.find((stone) => stone.point === point)?.side ?? null;
  const held = tool.peek();
  const side = held === "erase" || held === there ? null : held;
  if (side !== there) attempt(() => edit({ setStone: [point, side] }));
}

export function giveTurn(turn: Side): void {
  attempt(() => edit({ setSideToMove: turn }));
}

export function comment(text: string): void {
  // Half a surrogate pair is a string to JavaScript, but not to Rust.
  attempt(() => edit({ comment: text.replace(/\p{Surrogate}/gu, "\ufffd") }));
}

export function promote(): void {
  attempt(() => edit("promote"));
}

export function remove(): void {
  const cut = () => edit("remove");
  attempt(() => undoably((words) => words.movesDeleted, cut));
}
