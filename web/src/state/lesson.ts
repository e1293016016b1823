// One mistake of a review, looked at more closely or tried again. The record stays as it is.

import { batch, computed, effect, signal } from "@preact/signals";
import type { BestMove, Mistake, Point, TriedMove } from "wuzi/core";
import { attempt } from "./notices";
import { type Placed, REVIEW_NODES } from "./review";
import { limits, reportFailure, searcher } from "./searching";
import { tab } from "./settings";
import { goTo, study } from "./study";

export interface Lesson {
  move: Placed;
  mistake: Mistake;
  stage: "refutation" | "answer" | "trying";
  /** The position that it is about. */
  node: number;
  /** The best move, once a deeper search and the solver have checked it. */
  best: BestMove | null;
  /** The user's latest try, with the verdict once there is one. */
  trial: { point: Point; verdict: TriedMove | null; showsWhy: boolean } | null;
}

export const lesson = signal<Lesson | null>(null);

function revise(changes: Partial<Lesson>): void {
  const now = lesson.peek();
  if (now) lesson.value = { ...now, ...changes };
}

export function teach(move: Placed, stage: Lesson["stage"]): void {
  const [{ mistake }, before] = [move, lesson.peek()];
  if (!mistake) return;
  const node = stage === "refutation" ? move.node : move.before;
  batch(() => {
    goTo(node);
    lesson.value = { move, mistake, stage, node, best: before?.move === move ? before.best : null, trial: null };
  });
}

export function endLesson(): void {
  const node = lesson.peek()?.move.node;
  lesson.value = null;
  if (node !== undefined) goTo(node);
}

export function tryMove(point: Point): void {
  if (lesson.peek()?.stage !== "trying") return;
  if (attempt(() => study.read((document) => document.checkMove(point)))) {
    revise({ trial: { point, verdict: null, showsWhy: false } });
  }
}

/** Draws, or hides again, what follows the move that was just tried. */
export function toggleWhy(): void {
  const trial = lesson.peek()?.trial;
  if (trial) revise({ trial: { ...trial, showsWhy: !trial.showsWhy } });
}

computed(() => `${study.serial.value} ${study.edits.value}`).subscribe(() => {
  lesson.value = null;
});

effect(() => {
  if (lesson.value && (tab.value !== "review" || lesson.value.node !== study.view.value.node)) lesson.value = null;
});

function fail(error: unknown): void {
  endLesson();
  reportFailure(error);
}

/** The node whose best move is still to be found. A try waits for that, since a new job would discard the work. */
const unsolved = computed(() => {
  const now = lesson.value;
  return now && now.stage !== "refutation" && !now.best ? now.node : null;
});
const unjudged = computed(() => {
  const { best, trial } = lesson.value ?? {};
  return best && trial && !trial.verdict ? trial.point : null;
});

effect(() => {
  if (unsolved.value === null) return;
  return searcher.start({ kind: "best", limits: limits({ nodes: REVIEW_NODES }) }, study.line(), {
    onResult: (best) => revise({ best }),
    onFailure: fail,
  });
});

effect(() => {
  const point = unjudged.value;
  if (!point) return;
  return searcher.start({ kind: "check", point, limits: limits({ nodes: REVIEW_NODES }) }, study.line(), {
    onResult: (verdict) => revise({ best: verdict.best, trial: { point, verdict, showsWhy: false } }),
    onFailure: fail,
  });
});
