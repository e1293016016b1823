import type { Line } from "wuzi/core";
import { range } from "../../board/points";
import { analysis, hovered, isEngineOn, isSearching, pinned } from "../../state/analysis";
import { findWin, proof } from "../../state/proof";
import { settings, words } from "../../state/settings";
import { explore, isDecided, study } from "../../state/study";
import { Button } from "../controls";
import { nameOf } from "../shown";

export function EngineCard() {
  const say = words.value;
  const { ending, toMove, voidRow } = study.view.value;
  const found = analysis.value;
  const failure = proof.value?.failure;
  const line = pinned.value;
  const toggle = () => {
    isEngineOn.value = !isEngineOn.value;
  };
  return (
    <div class="card">
      <div class="row">
        <div role="status">
          <p class="status">{ending ? say.ending(ending) : say.toMove(toMove)}</p>
        </div>
        {!isDecided.value && (
          <>
            <Button label={isEngineOn.value ? say.stop : say.analyse} onClick={toggle} />
            <Button label={say.findWin} look="primary" onClick={findWin} />
          </>
        )}
      </div>
      {voidRow && <p>{say.voidRow(voidRow.isOverline)}</p>}
      {failure && <p role="alert">{failure === "noWin" ? say.noWin(toMove) : say.undecided(toMove)}</p>}
      {!isDecided.value && (
        <>
          <ul class="lines" aria-label={say.bestLines} aria-busy={isSearching.value}>
            {range(settings.value.lines).map((rank) => (
              <li key={rank}>{found?.lines[rank] && <LineButton line={found.lines[rank]} />}</li>
            ))}
          </ul>
          {line && <Button label={say.addLine} onClick={() => explore(...line)} />}
          <div class="row">
            <Balance best={found?.lines[0]} />
            <p class="muted effort">{found && say.effort(found.depth, found.nodes)}</p>
          </div>
        </>
      )}
    </div>
  );
}

function Balance({ best }: { best: Line | undefined }) {
  const own = best?.score.percent ?? 50;
  const black = study.view.value.toMove === "black" ? own : 100 - own;
  const label = words.value.balance(black);
  return (
    <div class="balance" role="img" aria-label={label} title={label} aria-hidden={!best}>
      <div style={{ width: `${black}%` }} />
    </div>
  );
}

/** A smaller chance of a draw is not worth the room that it would take from the moves. */
const LIKELY_DRAW_PERCENT = 30;

function LineButton({ line: { score, moves, twins, drawPercent } }: { line: Line }) {
  const [first] = moves;
  const draw = drawPercent ?? 0;
  const isPinned = pinned.value?.[0] === first;
  return (
    <button
      type="button"
      class="quiet"
      aria-pressed={isPinned}
      onClick={() => {
        pinned.value = isPinned ? null : moves;
      }}
      onPointerEnter={(event) => {
        if (event.pointerType === "mouse") hovered.value = first;
      }}
      onPointerLeave={() => {
        hovered.value = null;
      }}
    >
      <b>{words.value.score(score)}</b>{" "}
      {draw >= LIKELY_DRAW_PERCENT && <span class="draw muted">{words.value.drawChance(draw)}</span>}{" "}
      <span class="moves">{moves.map(nameOf).join(" ")}</span>{" "}
      {twins.length > 0 && <span class="twins muted">{words.value.twins(nameOf(first), twins.map(nameOf))}</span>}
    </button>
  );
}
