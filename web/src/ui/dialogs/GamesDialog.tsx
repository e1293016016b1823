// My games: every game and study that the page has stored.

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Entry } from "../../state/database";
import { closeDialog } from "../../state/dialog";
import { askToPersist, erase, isPersistent, list, listVersion, relabel } from "../../state/games";
import { words } from "../../state/settings";
import { openEntry } from "../../state/study";
import { dayOf, exportAll } from "../../state/writing";
import { Button, Buttons } from "../controls";
import { factsOf, GameRow, PAGE_LENGTH, playersOf } from "./GameRow";
import { Modal } from "./Modal";

function nameOf({ title, summary, play }: Entry): string {
  return title || summary.title || playersOf(summary) || (play ? words.value.twoPeople : words.value.study);
}

function detailsOf(entry: Entry): string[] {
  const { summary, play, created } = entry;
  const others = [playersOf(summary), play ? "" : words.value.study].filter((it) => it !== nameOf(entry));
  return [...others, (!play && summary.date) || dayOf(created)];
}

function matches(entry: Entry, filter: string): boolean {
  const text = [nameOf(entry), ...detailsOf(entry), ...factsOf(entry.summary)].join(" ").toLowerCase();
  return filter.split(/\s+/).every((word) => text.includes(word));
}

export function GamesDialog() {
  const say = words.value;
  const [entries, setEntries] = useState<Entry[] | null>(null);
  const [filter, setFilter] = useState("");
  const [limit, setLimit] = useState(PAGE_LENGTH);
  const [showsDeleted, setShowsDeleted] = useState(false);
  useEffect(() => {
    let isLatest = true;
    list().then((found) => isLatest && setEntries(found));
    askToPersist();
    return () => {
      isLatest = false;
    };
  }, [listVersion.value]);

  const deleted = entries?.filter(({ isDeleted }) => isDeleted) ?? [];
  const here = showsDeleted ? deleted : (entries?.filter(({ isDeleted }) => !isDeleted) ?? []);
  const found = filter ? here.filter((entry) => matches(entry, filter)) : here;
  return (
    <Modal title={say.games}>
      <div class="buttons small">
        <Button
          label={say.deleted(deleted.length)}
          isPressed={showsDeleted}
          onClick={() => setShowsDeleted(!showsDeleted)}
        />
        <Button label={say.exportAll} icon="save" disabled={entries?.length === deleted.length} onClick={exportAll} />
      </div>
      <input
        type="text"
        aria-label={say.search}
        placeholder={say.search}
        onInput={(event) => setFilter(event.currentTarget.value.trim().toLowerCase())}
      />
      {isPersistent.value === false && <p class="muted">{say.notPersistent}</p>}
      <ul class="games" aria-label={say.games} aria-busy={!entries}>
        {found.slice(0, limit).map((entry) => (
          <Item key={entry.key} entry={entry} />
        ))}
      </ul>
      {entries && found.length === 0 && <p class="muted">{filter || showsDeleted ? say.noMatch : say.noGames}</p>}
      {found.length > limit && (
        <Button label={say.showMore(limit, found.length)} onClick={() => setLimit(limit + PAGE_LENGTH)} />
      )}
      {showsDeleted && found.length > 0 && <Erase key={found.length} entries={found} />}
    </Modal>
  );
}

function Item({ entry }: { entry: Entry }) {
  const say = words.value;
  const [isRenaming, setRenaming] = useState(false);
  if (isRenaming) return <Rename entry={entry} onDone={() => setRenaming(false)} />;
  const open = async () => (await openEntry(entry)) && closeDialog();
  const setDeleted = (isDeleted: boolean) => () => relabel(entry, { isDeleted });
  return (
    <li>
      <GameRow
        summary={entry.summary}
        name={nameOf(entry)}
        details={detailsOf(entry)}
        onOpen={entry.isDeleted ? undefined : open}
      />
      {entry.isDeleted ? (
        <Button label={say.restore} onClick={setDeleted(false)} />
      ) : (
        <>
          <Button label={say.rename} icon="rename" isIconOnly look="quiet" onClick={() => setRenaming(true)} />
          <Button label={say.delete} icon="remove" isIconOnly look="quiet" onClick={setDeleted(true)} />
        </>
      )}
    </li>
  );
}

function Rename({ entry, onDone }: { entry: Entry; onDone(): void }) {
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => field.current?.select(), []);
  const finish = () => {
    relabel(entry, { title: field.current?.value.trim() ?? "" });
    onDone();
  };
  return (
    <li>
      <input
        ref={field}
        type="text"
        aria-label={words.value.name}
        defaultValue={nameOf(entry)}
        onKeyDown={(event) => event.key === "Enter" && !event.isComposing && finish()}
      />
      <Button label={words.value.done} look="primary" onClick={finish} />
    </li>
  );
}

function Erase({ entries }: { entries: Entry[] }) {
  const say = words.value;
  const [isAsking, setAsking] = useState(false);
  if (!isAsking) return <Button label={say.eraseDeleted} onClick={() => setAsking(true)} />;
  return (
    <>
      <p>{say.reallyErase(entries.length)}</p>
      <Buttons>
        <Button label={say.keepThem} look="primary" onClick={() => setAsking(false)} />
        <Button label={say.eraseForGood} onClick={() => erase(entries)} />
      </Buttons>
    </>
  );
}
