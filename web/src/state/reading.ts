// Games from files, pasted text and links. Whatever fails, the open records stay as they are.

import { batch } from "@preact/signals";
import { Collection, catalogue, type Document, type ReadOptions, type Refusal } from "#wuzi";
import { closeDialog, dialog } from "./dialog";
import { fieldsOf, follow } from "./link";
import { dismissWhere, explain, notify } from "./notices";
import { guarded } from "./record";
import { change, origin, tab } from "./settings";
import { replaceStudy } from "./study";

/** What the user says of an input. */
export type Overrides = Omit<ReadOptions, "origin">;
export const AS_GIVEN: Overrides = { size: null, rule: null };

const TOPIC = "reading";

function show(document: Document): void {
  batch(() => {
    replaceStudy(document);
    if (tab.peek() === "play") change({ tab: "analyse" });
    closeDialog();
  });
}

export function takeGame(collection: Collection, index: number): void {
  reporting(null, () => show(guarded(() => collection.open(index))));
}

function read(bytes: Uint8Array, overrides: Overrides): void {
  const collection = guarded(() => new Collection(bytes, { ...overrides, origin: origin.peek() }));
  if (collection.count() === 1) takeGame(collection, 0);
  else dialog.value = { kind: "games", collection };
}

function checkLength(length: number): void {
  const limit = catalogue().maxInputBytes;
  if (length > limit) throw { message: "", detail: { kind: "too-long", mebibytes: limit >> 20 } } satisfies Refusal;
}

async function reporting(fileName: string | null, open: () => void | Promise<void>): Promise<void> {
  dismissWhere(({ topic }) => topic === TOPIC);
  try {
    await open();
  } catch (error) {
    const cause = explain(error);
    notify({ phrase: (words, name) => words.cannotOpen(fileName, cause(words, name)), kind: "problem", topic: TOPIC });
  }
}

export function openFile(file: File, overrides: Overrides): void {
  reporting(file.name, async () => {
    checkLength(file.size);
    read(new Uint8Array(await file.arrayBuffer()), overrides);
  });
}

export function openText(text: string, overrides: Overrides): void {
  reporting(null, () => {
    checkLength(text.length);
    const fields = fieldsOf(text);
    if (fields) show(guarded(() => follow(fields)));
    else read(new TextEncoder().encode(text), overrides);
  });
}

/** Opens the position in the address, and takes it out so that a reload keeps what is done with it. */
export function openAddress(): void {
  const { hash, pathname, search } = location;
  if (!fieldsOf(hash)) return;
  history.replaceState(null, "", pathname + search);
  openText(hash, AS_GIVEN);
}
