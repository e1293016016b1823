import { showDialog } from "../../state/dialog";
import { game } from "../../state/play";
import { closeProof, isProving } from "../../state/proof";
import { words } from "../../state/settings";
import { comment, explore, isOwn, promote, remove, study, studyGame, tool } from "../../state/study";
import { Button } from "../controls";
import { Heading } from "../Heading";
import { Navigation } from "../Navigation";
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
      <Navigation />
      {isProving.value ? <ProofCard /> : <EngineCard />}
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
      </div>
      <div class="buttons small">
        <Button label={say.setUp} onClick={setUp} />
        <Button label={say.newBoard} onClick={() => showDialog("new-board")} />
        <Button label={say.playOn} disabled={view.isOver} onClick={() => showDialog("play-on")} />
        {isOwn.value && game.view.value.stones.length > 0 && (
          <Button label={say.takeGame} onClick={() => studyGame("analyse")} />
        )}
      </div>
    </>
  );
}
