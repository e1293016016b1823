// The record that is analysed and reviewed. It is apart from the game, which nothing here changes.

import { batch, computed, signal } from "@preact/signals";
import { Document, type Edit, type Neighbours, type Point, type Rule, type Side } from "wuzi/core";
import type { Entry } from "./database";
import { findSame, read } from "./games";
import { attempt } from "./notices";
import { type Board, game, resume } from "./play";
import { OpenRecord, reopen } from "./record";
import { change, settings, type Tab, tab } from "./settings";

export const study = new OpenRecord(null);
/** Whether the user has played since they last opened or edited a study. */
export const isGameNewer = signal(true);
game.position.subscribe(() => {
  isGameNewer.value = true;
});

/** The engine judges nothing until the user has said which rule a record is played under. */
export const hasRule = computed(() => study.view.value.rule !== null);
/** Whether the board itself shows the game to be over. After a resignation there is still play to look at. */
export const isDecided = computed(() => study.view.value.isOver);

/** What a tap does while stones are set up. */
export type Tool = Side | "erase";
export const tool = signal<Tool | null>(null);
export const isSettingUp = computed(() => tab.value === "analyse" && tool.value !== null);

function put(document: Document, entry: Entry | null): void {
  batch(() => {
    study.replace(document, entry, null);
    isGameNewer.value = false;
    tool.value = null;
    if (tab.peek() === "play") change({ tab: "analyse" });
  });
}

/** Shows a record from outside, and adds it to My games unless it is there already. */
export async function addStudy(document: Document): Promise<void> {
  const same = await findSame(document.sgf());
  await batch(() => {
    put(document, same && !same.entry.play ? same.entry : null);
    return same ?? study.store();
  });
}

/** An unfinished game goes on. A finished one is shown as a copy, so that analysing leaves it as it was played. */
export async function openEntry(wanted: Entry): Promise<boolean> {
  const stored = await read(wanted);
  if (!stored) return false;
  const { entry } = stored;
  if (entry.play && !entry.summary.ending) return attempt(() => resume(stored));
  return attempt(() => put(reopen(stored), entry.play ? null : entry));
}

/** Puts a copy of the game on the analysis board, and shows `next`. */
export function studyGame(next: Tab): void {
  attempt(() =>
    batch(() => {
      const copy = game.kept.peek();
      if (copy.sgf !== study.kept.peek().sgf) put(reopen(copy), null);
      isGameNewer.value = true;
      change({ tab: next });
    }),
  );
}

/** From the game, Review is always about that game. Analyse goes back to a study that is newer than it. */
export function showTab(next: Tab): void {
  const isWanted = game.view.peek().stones.length > 0 && (next === "review" || isGameNewer.peek());
  const isUnused = !study.entry.peek() && isGameNewer.peek();
  if (tab.peek() === "play" && next !== "play" && (isWanted || isUnused)) studyGame(next);
  else change({ tab: next });
}

export function newBoard(board: Board): boolean {
  return attempt(() => put(new Document({ ...board, origin: settings.peek().origin }), null));
}

export function goTo(node: number): void {
  attempt(() => study.update((document) => document.goTo(node)));
}

export function step(direction: keyof Neighbours): void {
  const node = study.view.peek().neighbours[direction];
  if (node !== null) goTo(node);
}

study.edits.subscribe((count) => {
  if (count > 0) isGameNewer.value = false;
});

function edit(change: Edit): boolean {
  return attempt(() => study.edit(change));
}

/** Plays the moves from the node that is shown. Null is a pass. */
export function explore(...moves: (Point | null)[]): boolean {
  return batch(() => moves.every((point) => edit({ try: point })));
}

/** A stone of the tool's own colour is taken off again. */
export function useTool(point: Point): void {
  const { stones } = study.view.peek();
  const there = stones.find((stone) => stone.point === point)?.side ?? null;
  const held = tool.peek();
  const side = held === "erase" || held === there ? null : held;
  if (side !== there) edit({ setStone: [point, side] });
}

export function giveTurn(turn: Side): void {
  edit({ setSideToMove: turn });
}

export function comment(text: string): void {
  // Half a surrogate pair is a string to JavaScript, but not to Rust.
  edit({ comment: text.replace(/\p{Surrogate}/gu, "\ufffd") });
}

export function promote(): void {
  edit("promote");
}

export function remove(): void {
  edit("remove");
}

export function setRule(rule: Rule): void {
  edit({ setRule: rule });
}

export function undoEdit(): void {
  attempt(() => study.update((document) => document.undo()));
}

export function redoEdit(): void {
  attempt(() => study.update((document) => document.redo()));
}
