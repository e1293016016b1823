// The three ways to start: a game, an empty analysis board, and a game from the position that is shown.

import { useState } from "preact/hooks";
import type { OpeningRule, Rule, Side } from "wuzi/core";
import { catalogue } from "wuzi/core";
import { SIDES, sizeText } from "../../engine/terms";
import { SEATS } from "../../state/database";
import { closeDialog } from "../../state/dialog";
import { game, newGame, playOn, seat, sideOf } from "../../state/play";
import { change, type LevelChoice, settings, words } from "../../state/settings";
import { newBoard, study } from "../../state/study";
import { Select } from "../controls";
import { Level } from "../play/Level";
import { openingTitle } from "../shown";
import { Modal } from "./Modal";
import { SizeField } from "./SizeField";

/** A level that is chosen in a dialog, and takes effect only if the game starts. */
function useLevel() {
  const [changes, setChanges] = useState<Partial<LevelChoice>>({});
  const field = (
    <Level value={{ ...settings.value, ...changes }} onChange={(more) => setChanges({ ...changes, ...more })} />
  );
  const finish = () => {
    change(changes);
    closeDialog();
  };
  return { field, finish };
}

export function NewGameDialog() {
  const say = words.value;
  const before = game.view.peek();
  const [size, setSize] = useState(before.size);
  // An opening rule brings its own rule, which goes away with it.
  const [freeRule, setFreeRule] = useState(before.rule ?? "freestyle");
  const [openingsRule, setOpeningsRule] = useState(before.openingRule && before.rule);
  const rule = openingsRule ?? freeRule;
  const level = useLevel();
  const [opening, setOpening] = useState(before.openingRule);
  const [taken, setTaken] = useState(seat.peek());
  const chooseOpening = (chosen: OpeningRule | null) => {
    setOpening(chosen);
    setOpeningsRule(catalogue().openingRules.find(({ name }) => name === chosen)?.rule ?? null);
  };
  const start = () => newGame({ size: sizeText(size), rule, opening }, taken) && level.finish();
  return (
    <Modal title={say.newGame} onSubmit={start}>
      <Select
        label={say.seat}
        value={taken}
        options={SEATS}
        name={(it) => (opening ? say.ruledSeats : say.seats)[it]}
        onChange={setTaken}
      />
      {taken !== "both" && level.field}
      <Select
        label={say.openingRule}
        value={opening}
        options={[null, ...catalogue().openingRules.map(({ name }) => name)]}
        name={(it) => (it ? openingTitle(it) : say.noOpeningRule)}
        onChange={chooseOpening}
      />
      <p class="muted">{say.openingSummaries[opening ?? "none"]}</p>
      <RuleField rule={rule} onChange={opening ? setOpeningsRule : setFreeRule} />
      <SizeField size={size} onChange={setSize} />
      <Start />
    </Modal>
  );
}

export function NewBoardDialog() {
  const [size, setSize] = useState(study.view.peek().size);
  const [rule, setRule] = useState(study.view.peek().rule ?? "freestyle");
  const start = () => newBoard({ size: sizeText(size), rule, opening: null }) && closeDialog();
  return (
    <Modal title={words.value.newBoard} onSubmit={start}>
      <RuleField rule={rule} onChange={setRule} />
      <SizeField size={size} onChange={setSize} />
      <Start />
    </Modal>
  );
}

export function PlayOnDialog() {
  const say = words.value;
  const view = study.view.peek();
  const [side, setSide] = useState<Side | "both">(sideOf(view.turn, view));
  const level = useLevel();
  return (
    <Modal title={say.playOn} onSubmit={() => playOn(study.line(), side) && level.finish()}>
      <Select
        label={say.seat}
        value={side}
        options={[...SIDES, "both"]}
        name={(it) => (it === "both" ? say.seats.both : say.sides[it])}
        onChange={setSide}
      />
      {side !== "both" && level.field}
      <Start />
    </Modal>
  );
}

function RuleField({ rule, onChange }: { rule: Rule; onChange(rule: Rule): void }) {
  const say = words.value;
  return (
    <>
      <Select
        label={say.rule}
        value={rule}
        options={catalogue().rules}
        name={(it) => say.rules[it]}
        onChange={onChange}
      />
      <p class="muted">{say.ruleSummaries[rule]}</p>
    </>
  );
}

function Start() {
  return (
    <button type="submit" class="primary">
      {words.value.start}
    </button>
  );
}
