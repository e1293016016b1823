import { useMemo, useState } from "preact/hooks";
import type { Desk } from "../../engine/desk";
import { takeGame } from "../../state/reading";
import { words } from "../../state/settings";
import { Modal } from "./Modal";

/** Lets the user choose among the games of a file. */
export function GamesDialog({ desk, count }: { desk: Desk; count: number }) {
  const say = words.value;
  const [filter, setFilter] = useState("");
  const games = useMemo(() => desk.ask("games", { filter }), [desk, filter]);
  return (
    <Modal title={say.gamesInFile(count)} onSubmit={() => games[0] && takeGame(desk, games[0].index)}>
      <input
        type="text"
        aria-label={say.findGame}
        placeholder={say.findGame}
        onInput={(event) => setFilter(event.currentTarget.value)}
      />
      <div class="choices">
        {games.map(({ index, names, moves }) => (
          <button key={index} type="button" onClick={() => takeGame(desk, index)}>
            <span>
              {index + 1}. {names.filter(Boolean).join(" – ")}
            </span>{" "}
            <span class="muted">{say.moveCount(moves)}</span>
          </button>
        ))}
      </div>
    </Modal>
  );
}
