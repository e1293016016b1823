// Games from files, pasted text and links. Whatever fails, the open records stay as they are.

import { signal } from "@preact/signals";
import { Collection, catalogue, type ReadOptions, type Refusal } from "wuzi/core";
import type { Save } from "./database";
import { closeDialog, showDialog } from "./dialog";
import { nextVersion, readAll, save } from "./games";
import { fieldsOf, follow, statesOrigin } from "./link";
import { dismissWhere, explain, notify } from "./notices";
import { guarded } from "./record";
import { settings } from "./settings";
import { addStudy, study } from "./study";

/** What the user says of an input. */
export type Overrides = Omit<ReadOptions, "origin">;

interface Input {
  /** Null for pasted text. */
  name: string | null;
  content: Blob;
}

/** The latest files, kept so that the user can go back to their list, or read them in another encoding. */
export interface Opened {
  inputs: Input[];
  overrides: Overrides;
  collection: Collection;
  /** The game that was taken from them, the study's serial while it is shown, and its encoding if that is in doubt. */
  taken?: { index: number; serial: number; encoding: string | undefined };
}

export const opened = signal<Opened | null>(null);

const TOPIC = "reading";
/** SGF that wuzi wrote says this far into it where row 1 is. */
const HEAD_BYTES = 4096;

async function reporting(fileName: string | null, open: () => Promise<void>): Promise<void> {
  try {
    await open();
  } catch (error) {
    const cause = explain(error);
    const topic = `${TOPIC} ${fileName}`;
    notify({ phrase: (words, name) => words.cannotOpen(fileName, cause(words, name)), kind: "problem", topic });
  }
}

function forgetProblems(): void {
  dismissWhere(({ topic }) => topic?.startsWith(TOPIC) ?? false);
}

export function takeGame(from: Opened, index: number): Promise<void> {
  return reporting(null, async () => {
    const document = guarded(() => from.collection.open(index));
    const encoding = from.overrides.encoding ?? document.guessedEncoding();
    await addStudy(document);
    opened.value = { ...from, taken: { index, serial: study.serial.peek(), encoding } };
    closeDialog();
  });
}

async function addInput(collection: Collection, { name, content }: Input, overrides: Overrides): Promise<void> {
  const limit = catalogue().maxInputBytes;
  if (content.size > limit)
    throw { message: "", detail: { kind: "too-long", mebibytes: limit >> 20 } } satisfies Refusal;
  const origin = statesOrigin(await content.slice(0, HEAD_BYTES).text()) ? null : settings.peek().origin;
  const bytes = new Uint8Array(await content.arrayBuffer());
  guarded(() => collection.add(bytes, { ...overrides, origin, ...(name === null && { encoding: "utf-8" }) }));
}

/** An input that cannot be read is reported, and hides no other. */
async function collect(inputs: Input[], overrides: Overrides): Promise<Opened> {
  forgetProblems();
  const collection = new Collection();
  for (const input of inputs) await reporting(input.name, () => addInput(collection, input, overrides));
  return { inputs, overrides, collection };
}

async function open(inputs: Input[], overrides: Overrides): Promise<void> {
  const found = await collect(inputs, overrides);
  const count = found.collection.count();
  if (count === 1) await takeGame(found, 0);
  if (count <= 1) return;
  opened.value = found;
  showDialog("file");
}

export function openFiles(files: Iterable<File>, overrides: Overrides = {}): Promise<void> {
  const inputs = [...files].map((file) => ({ name: file.name, content: file }));
  return open(inputs, overrides);
}

export function openText(text: string, overrides: Overrides = {}): Promise<void> {
  const fields = fieldsOf(text);
  if (!fields) return open([{ name: null, content: new Blob([text]) }], { ...overrides, encoding: null });
  forgetProblems();
  return reporting(null, async () => {
    await addStudy(guarded(() => follow(fields)));
    closeDialog();
  });
}

/** Reads the latest files again, and shows the same game. */
export async function readAgain(encoding: string): Promise<void> {
  const before = opened.peek();
  if (!before?.taken) return;
  const found = await collect(before.inputs, { ...before.overrides, encoding });
  if (found.collection.count() > 0) await takeGame(found, before.taken.index);
}

/** Adds every readable game of the files to My games, except those that are there already. */
export function addAll({ collection }: Opened): Promise<void> {
  return reporting(null, async () => {
    const known = new Set((await readAll()).map(({ sgf }) => sgf));
    const saves: Save[] = [];
    for (const { index, summary } of guarded(() => collection.list("", collection.count())).games) {
      if (!summary) continue;
      const document = guarded(() => collection.open(index));
      const sgf = document.sgf();
      document.free();
      if (!known.has(sgf)) saves.push(nextVersion(null, sgf, summary, null));
      known.add(sgf);
    }
    await save(saves);
    showDialog("games");
  });
}

/** Opens the position in the address, and then takes it out so that a reload keeps what is done with it. */
export async function openAddress(): Promise<void> {
  const { hash, pathname, search } = location;
  if (!fieldsOf(hash)) return;
  await openText(hash);
  if (location.hash === hash) history.replaceState(null, "", pathname + search);
}
