// Leads through an opening rule: what the other player has done, and what is to be done now.

import type { Action, Step, View } from "wuzi/core";
import { range } from "../../board/points";
import { other } from "../../engine/terms";
import { act, game, isPerson, isPersonsTurn, sideOf } from "../../state/play";
import { words } from "../../state/settings";
import { Button, Buttons } from "../controls";
import { nameOf, openingTitle } from "../shown";
import { playerName } from "./players";

export function Guide() {
  const say = words.value;
  const view = game.view.value;
  const { opening, openingRule, played, turn, ending } = view;
  // It stays until a person has made a free move, so that the engine's last choice is seen.
  const isBehind = !opening && (!played[0]?.isOpening || played.some((it) => !it.isOpening && isPerson(it.role)));
  if (!openingRule || ending || isBehind) return null;
  const theirs = isPersonsTurn.value ? lastTurnOfOther(view) : [];
  const step = isPersonsTurn.value ? opening?.step : undefined;
  return (
    <section class="card guide" aria-label={say.openingRule}>
      <h2>{openingTitle(openingRule)}</h2>
      <div aria-live="polite">
        {theirs.length > 0 && (
          <p>{say.chose(playerName(turn === "opener" ? "responder" : "opener"), theirs, nameOf)}</p>
        )}
        {opening?.count && opening.offers.length === 0 && <p>{say.namedCount(opening.count)}</p>}
        <p class="status">
          {!opening ? say.freePlay : step ? say.instruction(step, opening.offers.length) : say.thinking}
        </p>
      </div>
      {step && <Choices step={step} view={view} />}
    </section>
  );
}

function lastTurnOfOther({ played, turn }: View): Action[] {
  const upToIt = played.slice(0, played.findLastIndex(({ role }) => role !== turn) + 1);
  return upToIt.slice(upToIt.findLastIndex(({ role }) => role === turn) + 1).flatMap(({ action }) => action ?? []);
}

function Choices({ step, view }: { step: Step; view: View }) {
  const say = words.value;
  const side = sideOf(view.turn, view);
  const choices: [Action, string][] = [];
  if (step.kind.startsWith("choose")) choices.push(["stay", say.stay(side)], ["swap", say.swapTo(other(side))]);
  if (step.kind === "choose-or-add-two") choices.push(["add-two", say.addTwo]);
  if (step.kind === "choose-or-offer-ten") choices.push(["offer-ten", say.offerTen]);
  if (step.kind === "count")
    choices.push(...range(step.most).map((n): [Action, string] => [`count=${n + 1}`, `${n + 1}`]));
  if (choices.length === 0) return null;
  return (
    <Buttons>
      {choices.map(([action, label]) => (
        <Button key={action} label={label} onClick={() => act(action)} />
      ))}
    </Buttons>
  );
}
