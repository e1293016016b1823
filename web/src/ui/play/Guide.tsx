// Leads through an opening rule: what the other player has done, and what is to be done now.

import { range } from "../../board/points";
import { other } from "../../engine/terms";
import type { Action, Step, Table } from "../../engine/types";
import { act, game, isPerson, isPersonsTurn, sideOf } from "../../state/play";
import { words } from "../../state/settings";
import { Button, Buttons } from "../controls";
import { nameOf, openingTitle } from "../shown";
import { playerName } from "./players";

export function Guide() {
  const say = words.value;
  const { table, openingRule, ending } = game.view.value;
  const { guide, deeds, ruledDeeds, turn } = table;
  // It stays until a person has made a free move, so that the engine's last choice is seen.
  const isBehind = !guide && (ruledDeeds === 0 || deeds.slice(ruledDeeds).some(({ role }) => isPerson(role)));
  if (!openingRule || ending || isBehind) return null;
  const theirs = isPersonsTurn.value ? lastTurnOfOther(table) : [];
  const step = isPersonsTurn.value ? guide?.step : undefined;
  return (
    <section class="card guide" aria-label={say.openingRule}>
      <h2>{openingTitle(openingRule)}</h2>
      <div aria-live="polite">
        {theirs.length > 0 && (
          <p>{say.chose(playerName(turn === "opener" ? "responder" : "opener"), theirs, nameOf)}</p>
        )}
        {guide?.count && guide.offers.length === 0 && <p>{say.namedCount(guide.count)}</p>}
        <p class="status">{!guide ? say.freePlay : step ? say.instruction(step, guide.offers.length) : say.thinking}</p>
      </div>
      {step && <Choices step={step} table={table} />}
    </section>
  );
}

function lastTurnOfOther({ deeds, turn }: Table): Action[] {
  const upToIt = deeds.slice(0, deeds.findLastIndex(({ role }) => role !== turn) + 1);
  return upToIt.slice(upToIt.findLastIndex(({ role }) => role === turn) + 1).flatMap(({ action }) => action ?? []);
}

function Choices({ step, table }: { step: Step; table: Table }) {
  const say = words.value;
  const side = sideOf(table.turn, table);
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
