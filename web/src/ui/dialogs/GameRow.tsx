import type { Summary } from "wuzi/core";
import { Thumbnail } from "../../board/Thumbnail";
import { words } from "../../state/settings";

/** How many games a list shows at first, and adds at a time. */
export const PAGE_LENGTH = 50;

export function playersOf({ names }: Summary): string {
  return names.some(Boolean) ? names.map((name) => name || "?").join(" – ") : "";
}

export function factsOf({ ending, rule, moves }: Summary): string[] {
  const say = words.value;
  return [ending ? say.shortResult(ending) : say.noResult, say.moveCount(moves), rule ? say.rules[rule] : ""];
}

/** A game in a list. `details` stand under its name. */
export function GameRow(props: { summary: Summary; name: string; details: string[]; onOpen?(): void }) {
  const { summary, name, details, onOpen } = props;
  return (
    <button type="button" class="quiet game" disabled={!onOpen} onClick={onOpen}>
      <Thumbnail summary={summary} />
      <span>
        <b>{name}</b> <span class="muted">{[...details, ...factsOf(summary)].filter(Boolean).join(" · ")}</span>
      </span>
    </button>
  );
}
