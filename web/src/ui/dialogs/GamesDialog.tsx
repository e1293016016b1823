import { useMemo, useState } from "preact/hooks";
import type { Collection } from "#wuzi";
import { takeGame } from "../../state/reading";
import { words } from "../../state/settings";
import { Modal } from "./Modal";

/** Lets the user choose among the games of a file. */
export function GamesDialog({ collection }: { collection: Collection }) {
  const say = words.value;
  const [filter, setFilter] = useState("");
  const games = useMemo(() => collection.list(filter), [collection, filter]);
  return (
    <Modal
      title={say.gamesInFile(collection.count())}
      onSubmit={() => games[0] && takeGame(collection, games[0].index)}
    >
      <input
        type="text"
        aria-label={say.findGame}
        placeholder={say.findGame}
        onInput={(event) => setFilter(event.currentTarget.value)}
      />
      <div class="choices">
        {games.map(({ index, names, moves }) => (
          <button key={index} type="button" onClick={() => takeGame(collection, index)}>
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
