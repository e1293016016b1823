// The verdict on the move that is shown, and the lesson in it.

import type { ReviewedMove } from "wuzi/core";
import { endLesson, type Lesson, lesson, teach, toggleWhy } from "../../state/lesson";
import { losingMove, moves, type Placed, shownMove } from "../../state/review";
import { words } from "../../state/settings";
import { goTo, study } from "../../state/study";
import { Button, Pebble } from "../controls";
import { nameOf } from "../shown";

export function moveName({ point }: ReviewedMove): string {
  return point ? nameOf(point) : words.value.pass;
}

export function MoveCard({ result }: { result: string }) {
  const say = words.value;
  const now = lesson.value;
  const move = now?.move ?? shownMove.value;
  const mistake = move?.mistake;
  const mistakes = moves.value.filter((it) => it.mistake);
  // After the last it is the first, so that a finished game leads to it.
  const next = mistakes.find(({ number }) => number > (move?.number ?? 0)) ?? mistakes[0];
  const isTrying = now?.stage === "trying";
  return (
    <section class={now ? "card guide" : "card"} aria-label={say.thisMove}>
      <div role="status">
        {!now && <p class="muted">{move && move === losingMove.value ? `${result} ${say.lostHere}` : result}</p>}
        {move ? <Title move={move} /> : <p class="status">{say.toMove(study.view.value.toMove)}</p>}
        {mistake && <p class="commentary">{now ? teaching(now) : say.reason(mistake.reason, move.side, nameOf)}</p>}
      </div>
      <div class="buttons small">
        {move && mistake && (
          <>
            <Button
              label={isTrying ? say.close : say.tryAgain}
              look={isTrying ? undefined : "primary"}
              onClick={() => (isTrying ? endLesson() : teach(move, "trying"))}
            />
            <ShowWhy move={move} />
            <Button label={say.showAnswer} isPressed={now?.stage === "answer"} onClick={() => toggle(move, "answer")} />
          </>
        )}
        {next && next !== move && (
          <Button
            label={next === mistakes[0] ? say.firstMistake : say.nextMistake}
            look={mistake ? undefined : "primary"}
            onClick={() => (isTrying ? teach(next, "trying") : goTo(next.node))}
          />
        )}
      </div>
    </section>
  );
}

/** Explains the move that was just tried, or else the one that was played. */
function ShowWhy({ move }: { move: Placed }) {
  const { stage, trial } = lesson.value ?? {};
  const line = trial ? trial.verdict?.refutation : move.mistake?.refutation;
  return (
    <Button
      label={words.value.showWhy}
      disabled={!line?.length}
      isPressed={trial ? trial.showsWhy : stage === "refutation"}
      onClick={() => (trial ? toggleWhy() : toggle(move, "refutation"))}
    />
  );
}

function toggle(move: Placed, stage: Lesson["stage"]): void {
  if (lesson.peek()?.stage === stage) endLesson();
  else teach(move, stage);
}

function Title({ move }: { move: Placed }) {
  const say = words.value;
  const grade = move.mistake?.grade;
  return (
    <div class="row">
      <p class="status">
        <Pebble side={move.side} /> {move.number}. {moveName(move)}{" "}
        {grade && <span class={grade}>{say.grades[grade]}</span>}
      </p>
      <span class="muted">{move.isFive ? say.five : say.verdict(move.side, move.score)}</span>
    </div>
  );
}

function teaching({ stage, move, mistake, best, trial }: Lesson): string {
  const say = words.value;
  if (stage === "refutation") return say.reason(mistake.reason, move.side, nameOf);
  if (stage === "answer") return best ? say.answer(nameOf(best.line.moves[0]), best) : say.seekingAnswer;
  if (!trial) {
    const { holds, line } = best ?? mistake.better;
    return holds ? say.findBetter(move.side, moveName(move)) : say.findDefence(move.side, line.score);
  }
  const [point, { verdict }] = [nameOf(trial.point), trial];
  if (!verdict) return say.judging(point);
  return say.merit(point, verdict, verdict.reason ? say.reason(verdict.reason, move.side, nameOf) : "");
}
