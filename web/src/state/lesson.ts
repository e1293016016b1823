// One mistake of a review, looked at more closely or tried again. The record stays as it is.

import { batch, effect, signal } from "@preact/signals";
import type { Mistake, Point, ReviewedMove } from "#wuzi";
import { attempt } from "./notices";
import { type Placed, REVIEW_NODES } from "./review";
import { limits, reportFailure, searcher } from "./searching";
import { tab } from "./settings";
import { goTo, study } from "./study";

/** A move that is tried has no later game to show where it leads, and so is searched longer. */
const JUDGING_NODES = 4 * REVIEW_NODES;

export interface Lesson {
  move: Placed;
  mistake: Mistake;
  stage: "refutation" | "answer" | "trying";
  /** The position that it is about. */
  node: number;
  /** The user's latest try, with the verdict once there is one. */
  trial: { point: Point; verdict: ReviewedMove | null } | null;
}

export const lesson = signal<Lesson | null>(null);

export function teach(move: Placed, stage: Lesson["stage"]): void {
  const { mistake } = move;
  if (!mistake) return;
  const node = stage === "refutation" ? move.node : move.before;
  batch(() => {
    goTo(node);
    lesson.value = { move, mistake, stage, node, trial: null };
  });
}

export function endLesson(): void {
  const node = lesson.peek()?.move.node;
  lesson.value = null;
  if (node !== undefined) goTo(node);
}

export function tryMove(point: Point): void {
  const now = lesson.peek();
  if (now?.stage !== "trying" || !attempt(() => study.read((document) => document.checkMove(point)))) return;
  const { move, mistake } = now;
  // The review has judged these two, and knew more than a look at this position alone.
  const better = { ...move, point: mistake.better.moves[0], score: mistake.better.score, mistake: null };
  const verdict = [move, better].find((known) => known.point === point) ?? null;
  lesson.value = { ...now, trial: { point, verdict } };
}

study.serial.subscribe(() => {
  lesson.value = null;
});

effect(() => {
  if (lesson.value && (tab.value !== "review" || lesson.value.node !== study.view.value.node)) lesson.value = null;
});

effect(() => {
  const now = lesson.value;
  if (!now?.trial || now.trial.verdict) return;
  const { point } = now.trial;
  return searcher.start(
    { kind: "review", limits: limits({ nodes: JUDGING_NODES }) },
    study.read((document) => document.tried(point)),
    {
      onResult: ({ moves: [verdict] }) => {
        lesson.value = { ...now, trial: verdict ? { point, verdict } : null };
      },
      onFailure: (error) => {
        lesson.value = { ...now, trial: null };
        reportFailure(error);
      },
    },
  );
});
