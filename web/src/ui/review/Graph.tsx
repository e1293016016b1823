import type { ReviewedMove } from "wuzi/core";
import { Curve } from "../../board/Curve";
import { lesson } from "../../state/lesson";
import { moves, showMove, shownMove } from "../../state/review";
import { words } from "../../state/settings";

function blackChance(move: ReviewedMove | undefined): number {
  if (!move) return 50;
  return move.side === "black" ? move.score.percent : 100 - move.score.percent;
}

export function Graph() {
  const say = words.value;
  const all = moves.value;
  const shown = (lesson.value?.move ?? shownMove.value)?.number ?? 0;
  const points = all.map((move) => ({ blackChance: blackChance(move) / 100, grade: move.mistake?.grade ?? null }));
  return (
    <div class="graph">
      <Curve moves={points} shown={shown} />
      <input
        type="range"
        min={0}
        max={all.length}
        value={shown}
        aria-label={say.graph}
        aria-valuetext={say.graphValue(shown, blackChance(all[Math.max(0, shown - 1)]))}
        onInput={(event) => showMove(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}
