// The review of the study's main line.

import { computed, effect, signal, untracked } from "@preact/signals";
import type { Review, ReviewedMove } from "wuzi/core";
import { limits, reportFailure, searcher } from "./searching";
import { tab } from "./settings";
import { goTo, hasRule, study } from "./study";

/** For each move. Counted, not timed, so that a phone comes to the same verdicts. */
export const REVIEW_NODES = 100_000;

/** A reviewed move, with its place in the study. */
export interface Placed extends ReviewedMove {
  before: number;
  node: number;
}

type Outcome = (Omit<Review, "moves"> & { moves: Placed[] }) | "failed";

export const progress = signal(0);
const latest = signal<{ subject: string; outcome: Outcome } | null>(null);

/** The summary changes with every edit. */
const mainMoves = computed(() => study.summary.value && [...study.read((document) => document.mainMoves())]);
/** The same for as long as a review holds. */
const subject = computed(() => {
  const { rule, stones } = study.summary.value;
  return JSON.stringify([study.serial.value, rule, stones, mainMoves.value]);
});

export const hasMoves = computed(() => mainMoves.value.length > 0);
const outcome = computed(() => (latest.value?.subject === subject.value ? latest.value.outcome : null));
export const hasFailed = computed(() => outcome.value === "failed");
export const review = computed(() => (outcome.value === "failed" ? null : outcome.value));
export const moves = computed<Placed[]>(() => review.value?.moves ?? []);
export const shownMove = computed(() => moves.value.find(({ node }) => node === study.view.value.node) ?? null);

/** The move with which the game was lost: the one that lost by force, or else the loser's last mistake. */
export const losingMove = computed(() => {
  const [point, winner] = [review.value?.turningPoint, study.summary.value.ending?.winner];
  const errs = ({ side, mistake }: Placed) => winner && side !== winner && mistake;
  const forced = point && (!winner || winner !== point.loser) ? moves.value[point.number - 1] : undefined;
  return forced ?? moves.value.findLast(errs) ?? null;
});

export function reviewAgain(): void {
  latest.value = null;
}

/** Shows the position after this many moves. */
export function showMove(number: number): void {
  const node = number > 0 ? moves.peek()[number - 1]?.node : moves.peek()[0]?.before;
  if (node !== undefined) goTo(node);
}

effect(() => {
  if (tab.value !== "review" || !hasRule.value || !hasMoves.value || outcome.value) return;
  const [about, places] = [subject.value, mainMoves.peek()];
  const place = (move: ReviewedMove): Placed => {
    const [before = 0, node = 0] = places.slice(2 * (move.number - 1));
    return { ...move, before, node };
  };
  progress.value = 0;
  return searcher.start(
    { kind: "review", limits: limits({ nodes: REVIEW_NODES }) },
    study.read((document) => document.mainLine()),
    {
      onProgress: (share) => {
        progress.value = share;
      },
      onResult: (found) => {
        latest.value = { subject: about, outcome: { ...found, moves: found.moves.map(place) } };
      },
      onFailure: (error) => {
        latest.value = { subject: about, outcome: "failed" };
        reportFailure(error);
      },
    },
  );
});

// A review opens on the move that lost, unless the user has gone to another while waiting.
effect(() => {
  const move = tab.value === "review" && losingMove.value;
  const { isMainLine, neighbours } = study.view.peek();
  if (move && isMainLine && neighbours.forward === null) untracked(() => goTo(move.node));
});
