// "Find a win": the solver attacks and the user defends. The moves of both go into the tree.

import { batch, computed, effect, signal } from "@preact/signals";
import type { NodeId, Point, ProofStep, Side } from "../engine/types";
import { tab } from "./settings";
import { explore, isSettingUp, study } from "./study";
import { reportFailure, thinker } from "./thinking";

export const PROOF_NODES = 5_000_000;

interface Question {
  /** Where the attacker is to move. */
  node: NodeId;
  /** The user's defences on the way there. */
  tried: Point[];
  /** The stand before. */
  previous: NodeId | null;
}

/** A position in which the user is to defend. */
export type Stand = Omit<Question, "node"> & ProofStep;

interface Proof {
  root: NodeId;
  game: string;
  attacker: Side;
  question: Question | null;
  stands: Map<NodeId, Stand>;
  failure: "no-win" | "undecided" | null;
}

export const proof = signal<Proof | null>(null);
export const searchedNodes = signal(0);
export const isProving = computed(() => proof.value !== null && !proof.value.failure);
export const stand = computed(() => proof.value?.stands.get(study.view.value.node) ?? null);

export function findWin(): void {
  const { node, toMove } = study.view.peek();
  const question = { node, tried: [], previous: null };
  searchedNodes.value = 0;
  proof.value = { root: node, game: study.line(), attacker: toMove, question, stands: new Map(), failure: null };
}

export function closeProof(): void {
  proof.value = null;
}

export function defend(point: Point): void {
  const [before, from, previous] = [proof.peek(), stand.peek(), study.node];
  if (!before || !from) return;
  batch(() => {
    if (!explore(point)) return;
    proof.value = { ...before, question: { node: study.node, tried: [...from.tried, point], previous } };
  });
}

computed(() => `${study.desk.value.id} ${tab.value} ${isSettingUp.value}`).subscribe(closeProof);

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
    const stands = new Map(asked.stands).set(study.node, { ...step, tried, previous });
    proof.value = { ...asked, question: null, stands };
  };
  return thinker.start(
    "prove",
    { game: asked.game, nodes: PROOF_NODES, defences: tried },
    {
      onProgress: (nodes) => {
        searchedNodes.value = nodes;
      },
      onResult: (result) => {
        if (result.verdict === "win") batch(() => attack(result));
        else proof.value = { ...asked, question: null, failure: result.verdict };
      },
      onFailure: (error) => {
        closeProof();
        reportFailure(error);
      },
    },
  );
});
