// The verdict on the move that is shown, and the lesson in it.

import type { ReviewedMove } from "#wuzi";
import { endLesson, type Lesson, lesson, teach } from "../../state/lesson";
import { moves, type Placed, shownMove } from "../../state/review";
import { words } from "../../state/settings";
import { goTo, study } from "../../state/study";
import { Button, Buttons, Pebble } from "../controls";
import { nameOf } from "../shown";

export function moveName({ point }: ReviewedMove): string {
  return point ? nameOf(point) : words.value.pass;
}

export function MoveCard() {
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
        {move ? <Title move={move} /> : <p class="status">{say.toMove(study.view.value.toMove)}</p>}
        {mistake && <p class="commentary">{now ? teaching(now) : say.reason(mistake.reason, move.side, nameOf)}</p>}
      </div>
      {!now && study.view.value.comment && <p class="muted comment">{study.view.value.comment}</p>}
      <Buttons>
        {move && mistake && (
          <>
            <Button
              label={isTrying ? say.close : say.tryAgain}
              look={isTrying ? undefined : "primary"}
              onClick={() => (isTrying ? endLesson() : teach(move, "trying"))}
            />
            {mistake.refutation.length > 0 && (
              <Button
                label={say.showWhy}
                isPressed={now?.stage === "refutation"}
                onClick={() => toggle(move, "refutation")}
              />
            )}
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
      </Buttons>
    </section>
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
      <span class="muted">{say.verdict(move.side, move.score)}</span>
    </div>
  );
}

function teaching({ stage, move, mistake, trial }: Lesson): string {
  const say = words.value;
  if (stage === "refutation") return say.reason(mistake.reason, move.side, nameOf);
  if (stage === "answer") return say.answer(nameOf(mistake.better.moves[0]), mistake.better.score);
  if (!trial) return say.findBetter(move.side, moveName(move));
  const [point, { verdict }] = [nameOf(trial.point), trial];
  if (!verdict) return say.judging(point);
  if (verdict.mistake) return say.fails(point, say.reason(verdict.mistake.reason, move.side, nameOf));
  return (verdict.score.movesToFive ?? 0) < 0 ? say.nothingHolds(point) : say.holds(point, verdict.score);
}
