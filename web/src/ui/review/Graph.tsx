import { percent } from "../../engine/terms";
import type { ReviewedMove } from "../../engine/types";
import { lesson } from "../../state/lesson";
import { moves, showMove, shownMove } from "../../state/review";
import { words } from "../../state/settings";

const DOTS = { mistake: "#e39a1c", blunder: "#e5452f" };

function blackChance(move: ReviewedMove | undefined): number {
  if (!move) return 50;
  return move.side === "black" ? percent(move) : 100 - percent(move);
}

/** Black's share rises from the bottom. The drawing is stretched, so only strokes keep their shape. */
export function Graph() {
  const say = words.value;
  const all = moves.value;
  const shown = (lesson.value?.move ?? shownMove.value)?.number ?? 0;
  const x = (number: number) => (100 * number) / all.length;
  const y = (move: ReviewedMove | undefined) => 96 - 0.92 * blackChance(move);
  const curve = all.map((move) => `L${x(move.number)} ${y(move)}`).join("");
  return (
    <div class="graph">
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        <rect width="100" height="100" fill="#f3f1ea" />
        <path d={`M0 100V${y(all[0])}${curve}V100Z`} fill="#2b2d31" />
        <path d="M0 50H100" stroke="#8c8577" stroke-dasharray="3 3" />
        <path d={`M${x(shown)} 0V100`} stroke="#2f9e63" stroke-width="2.5" />
        {all.map(
          (move) =>
            move.mistake && (
              <path
                key={move.node}
                d={`M${x(move.number)} ${y(move)}h0`}
                stroke={DOTS[move.mistake.kind]}
                stroke-width="9"
                stroke-linecap="round"
              />
            ),
        )}
      </svg>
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
