import { catalogue } from "wuzi/core";
import { showDialog } from "../../state/dialog";
import { game } from "../../state/play";
import { closeProof, isProving } from "../../state/proof";
import { words } from "../../state/settings";
import {
  comment,
  explore,
  hasRule,
  promote,
  redoEdit,
  remove,
  setRule,
  study,
  studyGame,
  tool,
  undoEdit,
} from "../../state/study";
import { Button, Select } from "../controls";
import { BackToList, EncodingCard, Heading, RuleQuestion } from "../Heading";
import { EngineCard } from "./EngineCard";
import { MoveTree } from "./MoveTree";
import { ProofCard } from "./ProofCard";
import { SetupCard } from "./SetupCard";

export function AnalysisPanel() {
  const say = words.value;
  const view = study.view.value;
  if (tool.value) return <SetupCard />;
  const setUp = () => {
    tool.value = "black";
  };
  const afterProof = (action: () => void) => () => {
    closeProof();
    action();
  };
  return (
    <>
      <EncodingCard />
      {!hasRule.value ? <RuleQuestion /> : isProving.value ? <ProofCard /> : <EngineCard />}
      <BackToList />
      <div class="card record">
        <Heading />
        <MoveTree />
        <textarea
          rows={2}
          aria-label={say.comment}
          placeholder={say.comment}
          value={view.comment}
          onInput={(event) => comment(event.currentTarget.value)}
        />
        <div class="buttons small">
          <Button label={say.pass} disabled={view.isOver} onClick={afterProof(() => explore(null))} />
          <Button label={say.promote} disabled={view.isMainLine} onClick={promote} />
          <Button label={say.remove} disabled={view.neighbours.back === null} onClick={afterProof(remove)} />
        </div>
        <div class="buttons small">
          <Button label={say.undo} icon="undo" disabled={!view.canUndo} onClick={undoEdit} />
          <Button label={say.redo} icon="redo" disabled={!view.canRedo} onClick={redoEdit} />
        </div>
        {view.rule && (
          <Select
            label={say.rule}
            value={view.rule}
            options={catalogue().rules}
            name={(it) => say.rules[it]}
            onChange={setRule}
          />
        )}
      </div>
      <div class="buttons small">
        <Button label={say.setUp} onClick={setUp} />
        <Button label={say.newBoard} onClick={() => showDialog("new-board")} />
        <Button label={say.playOn} disabled={view.isOver || !view.rule} onClick={() => showDialog("play-on")} />
        {game.view.value.stones.length > 0 && game.kept.value.sgf !== study.kept.value.sgf && (
          <Button label={say.takeGame} onClick={() => studyGame("analyse")} />
        )}
      </div>
    </>
  );
}
