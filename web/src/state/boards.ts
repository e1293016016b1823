// Which records are on the two boards: brought back after a reload, and moved over from the first release's storage.

import type { Document } from "wuzi/core";
import { type Play, type Reference, SEATS } from "./database";
import { findSame, finishSaves, read } from "./games";
import { attempt } from "./notices";
import { game } from "./play";
import { type OpenRecord, reopen } from "./record";
import { CHOICES, change, settings, tab } from "./settings";
import { type Fields, forget, keep, load, oneOf } from "./storage";
import { isGameNewer, study } from "./study";

/** A record of My games, or else the SGF of one that is not there: an empty board, or a copy of a game. */
interface Board {
  stored?: Reference;
  sgf?: string;
  play: Play | null;
  path?: readonly number[];
}

function describe(record: OpenRecord): Board {
  const [entry, { sgf, path }, play] = [record.entry.value, record.kept.value, record.play.value];
  const source = entry ? { stored: { id: entry.id, key: entry.key } } : { sgf };
  return { ...source, play, path: record === study ? path : undefined };
}

function reviveBoard(value: unknown): Board {
  const board = value as Board;
  if (typeof (board.stored ? board.stored.id : board.sgf) !== "string") throw new Error("there is no record");
  if (board.play) oneOf(board.play.seat, SEATS);
  return board;
}

async function restore(record: OpenRecord, { stored, sgf, play, path }: Board): Promise<void> {
  const found = stored && (await read(stored));
  if (found && !found.entry.isDeleted) attempt(() => record.open(found, path));
  else if (!stored) attempt(() => record.replace(reopen({ sgf, path }), null, play));
}

/** The old value is removed only once the database holds it. */
async function moveOver(key: "game" | "study", record: OpenRecord): Promise<void> {
  const revive = (fields: Fields): { document: Document; play: Play | null; isOwn: boolean } => ({
    document: reopen(fields),
    play: key === "game" ? { seat: oneOf(fields.seat, SEATS), levels: [] } : null,
    isOwn: fields.isOwn === true,
  });
  const old = load(key, revive);
  if (!old) return;
  old.document.setOrigin(settings.peek().origin);
  const same = await findSame(old.document.sgf());
  const isKept = same && !same.entry.play === !old.play;
  record.replace(old.document, isKept ? same.entry : null, old.play);
  const { stones } = record.summary.peek();
  const isCopy = key === "study" && !old.isOwn && `${stones}` === `${game.summary.peek().stones}`;
  const isEmpty = !old.isOwn && stones.join("") === "";
  if (key === "study") isGameNewer.value = !old.isOwn;
  if (isKept || isCopy || isEmpty || (await record.store())) forget(key);
}

export async function restoreBoards(): Promise<void> {
  await finishSaves();
  const boards = load("boards", (fields) => ({
    game: reviveBoard(fields.game),
    study: reviveBoard(fields.study),
    tab: oneOf(fields.tab, CHOICES.tab),
    isGameNewer: fields.isGameNewer === true,
  }));
  if (boards) {
    await Promise.all([restore(game, boards.game), restore(study, boards.study)]);
    isGameNewer.value = boards.isGameNewer;
    change({ tab: boards.tab });
  }
  await moveOver("game", game);
  await moveOver("study", study);
  const now = () => ({ game: describe(game), study: describe(study), tab: tab.value, isGameNewer: isGameNewer.value });
  keep("boards", now, true);
}
