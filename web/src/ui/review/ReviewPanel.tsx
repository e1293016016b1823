import type { Decision, Review } from "wuzi/core";
import { GRADE_SIGNS } from "../../board/scene";
import { showDialog } from "../../state/dialog";
import { hasFailed, hasMoves, losingMove, moves, progress, review, reviewAgain, shownMove } from "../../state/review";
import { words } from "../../state/settings";
import { goTo, hasRule, study } from "../../state/study";
import { Button, Pebble } from "../controls";
import { BackToList, EncodingCard, Heading, RuleQuestion } from "../Heading";
import { nameOf } from "../shown";
import { Graph } from "./Graph";
import { MoveCard, moveName } from "./MoveCard";

export function ReviewPanel() {
  const say = words.value;
  if (!hasMoves.value) {
    return (
      <div class="card">
        <p>{say.nothingToReview}</p>
        <Button label={say.open} icon="open" onClick={() => showDialog("open")} />
      </div>
    );
  }
  return (
    <>
      <EncodingCard />
      {!hasRule.value ? <RuleQuestion /> : review.value ? <Findings found={review.value} /> : <Waiting />}
      <BackToList />
    </>
  );
}

function result(): string {
  const { ending } = study.summary.value;
  return ending ? words.value.ending(ending) : words.value.unfinished;
}

function Waiting() {
  const say = words.value;
  return (
    <div class="card">
      <p>{result()}</p>
      <p class="status" role="status">
        {hasFailed.value ? say.reviewFailed : say.reviewing}
      </p>
      {hasFailed.value ? (
        <Button label={say.retry} onClick={reviewAgain} />
      ) : (
        <progress aria-label={say.reviewing} value={progress.value} />
      )}
      <Heading />
    </div>
  );
}

function Findings({ found: { turningPoint, decisions } }: { found: Review }) {
  const say = words.value;
  const [turning, lost] = [turningPoint && moves.value[turningPoint.number - 1], losingMove.value];
  return (
    <>
      <MoveCard result={result()} />
      <Graph />
      <div class="card">
        <Heading />
        <p>{turningPoint && turning ? say.lostAfter(turningPoint, moveName(turning)) : say.neverLost}</p>
        {lost && lost !== shownMove.value && <Button label={say.toLosingMove} onClick={() => goTo(lost.node)} />}
      </div>
      <Mistakes />
      {decisions.length > 0 && (
        <section class="card" aria-label={say.decisions}>
          <h2>{say.decisions}</h2>
          {decisions.map((decision) => (
            <Remark key={decision} decision={decision} />
          ))}
        </section>
      )}
    </>
  );
}

function Mistakes() {
  const say = words.value;
  const mistakes = moves.value.flatMap((move) => (move.mistake ? [{ move, ...move.mistake }] : []));
  return (
    <section class="card" aria-label={say.mistakes}>
      <h2>{say.mistakes}</h2>
      {mistakes.length === 0 && <p>{say.noMistakes}</p>}
      <ul class="lines">
        {mistakes.map(({ move, grade, reason }) => (
          <li key={move.node}>
            <button type="button" class="quiet" aria-current={move === shownMove.value} onClick={() => goTo(move.node)}>
              <Pebble side={move.side} />
              <b class={grade}>
                {move.number}. {moveName(move)}
                <span aria-hidden="true">{GRADE_SIGNS[grade]}</span>
                <span class="unseen">{` ${say.sides[move.side]}, ${say.grades[grade]}.`}</span>
              </b>{" "}
              <span>{say.reason(reason, move.side, nameOf)}</span>
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}

function Remark({ decision }: { decision: Decision }) {
  const say = words.value;
  const { role, side, actions, score, mistake } = decision;
  return (
    <p>
      {say.decider(role === "opener", side)} {say.decision(actions, score, nameOf)}{" "}
      {mistake && <b class={mistake[0]}>{say.grades[mistake[0]]} </b>}
      {mistake && say.betterDecision(mistake[1], mistake[2], nameOf)}
    </p>
  );
}
