// "Find a win": the solver attacks and the user defends. The moves of both go into the tree.

import { batch, computed, effect, signal } from "@preact/signals";
import type { Point, ProofStep, Side } from "wuzi/core";
import { reportFailure, searcher } from "./searching";
import { tab } from "./settings";
import { explore, isSettingUp, study } from "./study";

const PROOF_NODES = 5_000_000;

interface Question {
  /** Where the attacker is to move. */
  node: number;
  /** The user's defences on the way there. */
  tried: Point[];
  /** The node of the defence before. */
  previous: number | null;
}

/** A position in which the user is to defend. */
export type Challenge = Omit<Question, "node"> & ProofStep;

interface Proof {
  root: number;
  game: string;
  attacker: Side;
  question: Question | null;
  challenges: Map<number, Challenge>;
  failure: "noWin" | "undecided" | null;
}

export const proof = signal<Proof | null>(null);
export const searchedShare = signal(0);
export const isProving = computed(() => proof.value !== null && !proof.value.failure);
export const challenge = computed(() => proof.value?.challenges.get(study.view.value.node) ?? null);

export function findWin(): void {
  const { node, toMove } = study.view.peek();
  const question = { node, tried: [], previous: null };
  searchedShare.value = 0;
  proof.value = { root: node, game: study.line(), attacker: toMove, question, challenges: new Map(), failure: null };
}

export function closeProof(): void {
  proof.value = null;
}

export function defend(point: Point): void {
  const [before, from, previous] = [proof.peek(), challenge.peek(), study.node];
  if (!before || !from) return;
  batch(() => {
    if (!explore(point)) return;
    proof.value = { ...before, question: { node: study.node, tried: [...from.tried, point], previous } };
  });
}

computed(() => `${study.serial.value} ${study.view.value.rule} ${tab.value} ${isSettingUp.value}`).subscribe(
  closeProof,
);

// After an undo, the nodes that a proof remembers may come to hold other moves.
computed(() => study.view.value.canRedo).subscribe((canRedo) => canRedo && closeProof());

// A search, or its failure, is about one position.
effect(() => {
  const { question, failure, root } = proof.value ?? {};
  const about = failure ? root : question?.node;
  if (about !== undefined && about !== study.view.value.node) closeProof();
});

effect(() => {
  const asked = proof.value;
  if (!asked?.question) return;
  const { tried, previous } = asked.question;
  const attack = (step: ProofStep) => {
    if (!explore(step.point)) return closeProof();
    const challenges = new Map(asked.challenges).set(study.node, { ...step, tried, previous });
    proof.value = { ...asked, question: null, challenges };
  };
  return searcher.start({ kind: "prove", nodes: PROOF_NODES, defences: tried }, asked.game, {
    onProgress: (share) => {
      searchedShare.value = share;
    },
    onResult: (result) => {
      if (typeof result === "object") batch(() => attack(result.win));
      else proof.value = { ...asked, question: null, failure: result };
    },
    onFailure: (error) => {
      closeProof();
      reportFailure(error);
    },
  });
});
