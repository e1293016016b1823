import type { Side } from "wuzi/core";
import { runsOf, SIDES } from "../../engine/terms";
import { showDialog } from "../../state/dialog";
import {
  canUndo,
  game,
  hint,
  isEnginesTurn,
  isPerson,
  isPersonsTurn,
  isStalled,
  levels,
  playAgain,
  resign,
  roleOf,
  seat,
  undo,
  voidRow,
} from "../../state/play";
import { change, difficulty, levelOf, settings, words } from "../../state/settings";
import { studyGame } from "../../state/study";
import { PlaceOr } from "../Bar";
import { Button, Buttons, Pebble } from "../controls";
import { nameOf, terms } from "../shown";
import { Guide } from "./Guide";
import { Level } from "./Level";
import { playerName } from "./players";

export function PlayBar() {
  return (
    <div class="bar" role="status">
      <PlaceOr>
        <p class="status">{status()}</p>
      </PlaceOr>
    </div>
  );
}

export function PlayPanel() {
  const say = words.value;
  const { ending, rule, stones } = game.view.value;
  const askHint = () => {
    hint.value = "wanted";
  };
  const resume = () => {
    isStalled.value = false;
  };
  return (
    <>
      <Guide />
      <div class="card">
        {isStalled.value && <Button label={say.retry} look="primary" onClick={resume} />}
        {ending && (
          <Buttons>
            <Button label={say.reviewGame} look="primary" onClick={() => studyGame("review")} />
            <Button label={say.playAgain} onClick={playAgain} />
          </Buttons>
        )}
        <Buttons>
          <Button label={say.takeBack} icon="undo" disabled={!canUndo.value} onClick={undo} />
          <Button label={say.hint} icon="hint" disabled={!isPersonsTurn.value} onClick={askHint} />
          <Button label={say.resign} icon="resign" disabled={!!ending || !stones.length} onClick={resign} />
        </Buttons>
        <p class="advice" role="status">
          {advice() ?? (voidRow.value && say.voidRow(voidRow.value.isOverline))}
        </p>
        <div class="players">
          {SIDES.map((side) => (
            <Player key={side} side={side} />
          ))}
        </div>
      </div>
      <div class="card">
        {seat.value !== "both" && <Level value={settings.value} onChange={change} />}
        <div>
          <b>{terms.value}</b>
          <p class="muted">{say.ruleSummaries[rule ?? "freestyle"]}</p>
        </div>
        <Buttons>
          <Button label={say.newGame} onClick={() => showDialog("new-game")} />
          <Button label={say.analyseGame} disabled={!stones.length} onClick={() => studyGame("analyse")} />
        </Buttons>
      </div>
    </>
  );
}

function Player({ side }: { side: Side }) {
  const say = words.value;
  const { turn, ending } = game.view.value;
  // A finished game shows the levels that played it, whatever is chosen for the next.
  const shown = ending && levels.value.length > 0 ? levels.value : [difficulty.value];
  const role = roleOf(side, game.view.value);
  const isActing = ending ? ending.winner === side : turn === role;
  const isThinking = isActing && isEnginesTurn.value && !isStalled.value;
  const levelName = shown
    .map(levelOf)
    .map(({ level, strength }) => (strength === undefined ? say.levels[level] : say.strength(strength)))
    .join(", ");
  return (
    <div class={`player${isActing ? " acting" : ""}${isThinking ? " thinking" : ""}`}>
      <Pebble side={side} />
      <p>
        <b>{playerName(role)}</b>{" "}
        <span class="muted">{isPerson(role) ? say.sides[side] : `${say.sides[side]} · ${levelName}`}</span>
      </p>
    </div>
  );
}

function status(): string {
  const say = words.value;
  const { ending, opening, turn, toMove } = game.view.value;
  if (ending) {
    const isOwnWin = ending.winner !== null && roleOf(ending.winner, game.view.value) === seat.value;
    return isOwnWin ? `${say.youWin} ${say.ending(ending)}` : say.ending(ending);
  }
  if (isEnginesTurn.value) return isStalled.value ? say.stalled : say.thinking;
  if (seat.value !== "both") return say.yourTurn;
  return opening ? say.turnOf(playerName(turn)) : say.toMove(toMove);
}

function advice(): string | null {
  const say = words.value;
  if (hint.value === null) return null;
  if (hint.value === "wanted") return say.seekingHint;
  const { actions, reason } = hint.value;
  const point = runsOf(actions)[0]?.points[0];
  return reason && point ? say.hintAt(nameOf(point), ...reason, nameOf) : say.hintTo(actions, nameOf);
}
