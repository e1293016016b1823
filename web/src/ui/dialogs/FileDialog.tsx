import { useMemo, useState } from "preact/hooks";
import { addAll, type Opened, opened, takeGame } from "../../state/reading";
import { words } from "../../state/settings";
import { Button } from "../controls";
import { nameOf } from "../shown";
import { GameRow, PAGE_LENGTH, playersOf } from "./GameRow";
import { Modal } from "./Modal";

/** More would make My games slow to list. A database is better searched as a file. */
const MOST_ADDED = 10_000;

/** Lets the user choose among the games of the latest files. */
export function FileDialog() {
  return opened.value && <Choice key={opened.value.collection} from={opened.value} />;
}

/** What was typed and how far the list was unfolded, for when the user comes back to it. */
const places = new WeakMap<object, { filter: string; limit: number }>();

function Choice({ from }: { from: Opened }) {
  const say = words.value;
  const { collection, inputs } = from;
  const [place, setPlace] = useState(places.get(collection) ?? { filter: "", limit: PAGE_LENGTH });
  places.set(collection, place);
  const { games, total } = useMemo(() => collection.list(place.filter, place.limit), [collection, place]);
  return (
    <Modal
      title={say.gamesInFiles(collection.count(), inputs.length)}
      onSubmit={() => games[0] && takeGame(from, games[0].index)}
    >
      <input
        type="text"
        aria-label={say.findGame}
        placeholder={say.findGame}
        value={place.filter}
        onInput={(event) => setPlace({ filter: event.currentTarget.value, limit: PAGE_LENGTH })}
      />
      <ul class="games">
        {games.map(({ index, summary, refusal }) => (
          <li key={index}>
            {summary && (
              <GameRow
                summary={summary}
                name={`${index + 1}. ${playersOf(summary) || summary.title}`}
                details={[playersOf(summary) && summary.title, summary.date]}
                onOpen={() => takeGame(from, index)}
              />
            )}
            {refusal && <p class="muted">{`${index + 1}. ${say.cannotOpen(null, say.cause(refusal, nameOf))}`}</p>}
          </li>
        ))}
      </ul>
      {total === 0 && <p class="muted">{say.noMatch}</p>}
      {total > games.length && (
        <Button
          label={say.showMore(games.length, total)}
          onClick={() => setPlace({ ...place, limit: place.limit + PAGE_LENGTH })}
        />
      )}
      {collection.count() <= MOST_ADDED && <Button label={say.addAll} onClick={() => addAll(from)} />}
    </Modal>
  );
}
