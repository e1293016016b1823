// What the board shows on each tab, and what a tap on it does.

import { computed } from "@preact/signals";
import type { Grade, Point, Stone, View } from "wuzi/core";
import { GRADE_SIGNS, lineOfStones, type Mark, type Scene } from "../board/scene";
import { other, runsOf } from "../engine/terms";
import { aim } from "../state/aim";
import { analysis, pinned, preview } from "../state/analysis";
import { lesson, tryMove } from "../state/lesson";
import { dismissWhere, notices } from "../state/notices";
import { act, hint, isPersonsTurn, voidRow } from "../state/play";
import { challenge, closeProof, defend, isProving, proof } from "../state/proof";
import { shownMove } from "../state/review";
import { tab, words } from "../state/settings";
import { explore, tool, useTool } from "../state/study";
import { record, view } from "./shown";

/** More of a line would hide the position. */
const LONGEST_PREVIEW = 15;

/** The position, with nothing of the engine's. */
export function plainScene({ size, stones, last, winningRow, voidRow, forbidden, labels }: View): Scene {
  const marks = [
    ...forbidden.map(([point, foul]): Mark => ({ point, kind: "forbidden", spoken: words.value.forbidden(foul) })),
    ...labels.map(([point, text]): Mark => ({ point, kind: "label", text, spoken: text })),
  ];
  return {
    size,
    stones,
    last,
    winningRow,
    rows: voidRow ? [voidRow.stones] : [],
    marks,
    ghosts: [],
    allowed: null,
    hand: null,
  };
}

function playScene(now: View): Scene {
  const scene = plainScene({ ...now, voidRow: voidRow.value });
  const { opening } = now;
  const advice = hint.value === "wanted" ? [] : runsOf(hint.value?.actions ?? []).flatMap(({ points }) => points);
  scene.marks.push(...advice.map((point): Mark => ({ point, kind: "hint", spoken: words.value.hint })));
  scene.ghosts = opening?.offers.map((point): Stone => ({ point, side: "black", number: 5 })) ?? [];
  if (!isPersonsTurn.value || opening?.allowed.length === 0) return scene;
  const isConfined =
    opening?.step.kind === "keep" || (opening?.step.kind === "place" && opening.step.area.kind !== "anywhere");
  return { ...scene, hand: now.toMove, allowed: isConfined ? opening.allowed : null };
}

function candidates(): Mark[] {
  return (analysis.value?.lines ?? []).flatMap(({ score, moves, twins }, rank) => {
    const kind = (score.movesToFive ?? 0) < 0 ? "losing" : rank === 0 ? "best" : "candidate";
    const [text, spoken] = [words.value.shortScore(score), words.value.score(score)];
    return [moves[0], ...twins].map((point): Mark => ({ point, kind, text, spoken }));
  });
}

function analysisScene(now: View): Scene {
  const scene = plainScene(now);
  if (tool.value) return { ...scene, hand: tool.value === "erase" ? null : tool.value };
  scene.hand = now.isOver || proof.value?.question ? null : now.toMove;
  if (isProving.value) {
    const defences = challenge.value?.defences ?? [];
    scene.marks.push(...defences.map((point): Mark => ({ point, kind: "defence", spoken: words.value.defence })));
  } else if (preview.value) {
    scene.ghosts = lineOfStones(preview.value.slice(0, LONGEST_PREVIEW), now.toMove);
  } else {
    const known = [...new Set(now.continuations)];
    scene.marks.unshift(...known.map((point): Mark => ({ point, kind: "variation", spoken: words.value.variation })));
    scene.marks.push(...candidates());
  }
  return scene;
}

function gradeMark(point: Point, grade: Grade): Mark {
  return { point, kind: grade, text: GRADE_SIGNS[grade], spoken: words.value.grades[grade] };
}

function reviewScene(now: View): Scene {
  const scene = plainScene(now);
  const grade = shownMove.value?.mistake?.grade;
  if (now.last && grade && lesson.value?.stage !== "trying") scene.marks.push(gradeMark(now.last, grade));
  if (!lesson.value) return scene;
  const { stage, move, mistake, best, trial } = lesson.value;
  const shown = (moves: Point[]) => moves.slice(0, LONGEST_PREVIEW);
  if (stage === "refutation") return { ...scene, ghosts: lineOfStones(shown(mistake.refutation), other(move.side)) };
  if (stage === "answer") return { ...scene, ghosts: lineOfStones(shown(best?.line.moves ?? []), move.side) };
  if (trial) {
    const reply = trial.showsWhy ? shown(trial.verdict?.refutation ?? []) : [];
    scene.ghosts = [{ point: trial.point, side: move.side, number: null }, ...lineOfStones(reply, other(move.side))];
    if (trial.verdict?.merit === "fails") scene.marks.push(gradeMark(trial.point, "mistake"));
  }
  return { ...scene, hand: move.side };
}

export const scene = computed((): Scene => {
  const shown = { play: playScene, analyse: analysisScene, review: reviewScene }[tab.value](view.value);
  // A refused foul shows its rows for as long as its message stands.
  const fouls = notices.value.flatMap(({ refusal }) =>
    refusal?.detail?.kind === "forbidden" ? refusal.detail.rows : [],
  );
  return { ...shown, rows: [...shown.rows, ...fouls] };
});

// An aim and a refused point are about one position.
computed(() => `${tab.value} ${record.value.position.value} ${tool.value} ${lesson.value?.stage}`).subscribe(() => {
  aim.value = null;
  dismissWhere(({ refusal }) => refusal?.detail?.kind === "forbidden");
});

function pickInAnalysis(point: Point): void {
  if (tool.peek()) useTool(point);
  else if (challenge.peek()) defend(point);
  else if (!proof.peek()?.question) {
    closeProof();
    pinned.value = null;
    explore(point);
  }
}

export function pick(point: Point): void {
  aim.value = null;
  ({ play: act, analyse: pickInAnalysis, review: tryMove })[tab.peek()](point);
}
