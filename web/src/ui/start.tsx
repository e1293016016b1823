// Draws the page, and listens to what reaches it from outside.

import { computed, effect, signal } from "@preact/signals";
import { render } from "preact";
import type { Neighbours } from "wuzi/core";
import { restoreBoards } from "../state/boards";
import { dialog } from "../state/dialog";
import { keepOffline } from "../state/offline";
import { openAddress, openFiles, openText } from "../state/reading";
import { catchUp } from "../state/record";
import { settings, tab, words } from "../state/settings";
import { redoEdit, step, undoEdit } from "../state/study";
import { App } from "./App";
import { ignoreDoubleTaps } from "./doubleTaps";
import { record } from "./shown";

const KEYS: Record<string, keyof Neighbours> = {
  ArrowLeft: "back",
  ArrowRight: "forward",
  ArrowUp: "previousVariation",
  ArrowDown: "nextVariation",
  Home: "start",
  End: "end",
  PageUp: "back",
  PageDown: "forward",
};

function isForField({ target }: Event): boolean {
  return target instanceof Element && target.matches("input, textarea, select");
}

function receive(event: Event, data: DataTransfer | null): void {
  const [files, text] = [[...(data?.files ?? [])], data?.getData("text")];
  if (files.length > 0) openFiles(files);
  else if (text && !dialog.peek() && !isForField(event)) openText(text);
  else return;
  event.preventDefault();
}

function onKeyDown(event: KeyboardEvent): void {
  if (event.defaultPrevented || event.altKey || isForField(event) || dialog.peek() || tab.peek() === "play") return;
  const [direction, letter, isCommand] = [KEYS[event.key], event.key.toLowerCase(), event.ctrlKey || event.metaKey];
  if (isCommand && letter === "z") (event.shiftKey ? redoEdit : undoEdit)();
  else if (event.ctrlKey && letter === "y") redoEdit();
  else if (direction && !isCommand) step(direction);
  else return;
  event.preventDefault();
}

const darkness = matchMedia("(prefers-color-scheme: dark)");
const prefersDark = signal(darkness.matches);
darkness.addEventListener("change", ({ matches }) => {
  prefersDark.value = matches;
});

effect(() => {
  const { theme } = settings.value;
  document.documentElement.dataset.theme = theme !== "auto" ? theme : prefersDark.value ? "dark" : "light";
  document.documentElement.lang = words.value.tag;
  document.title = words.value.title;
});

// Another record is shown from the top of its panel.
computed(() => record.value.serial.value).subscribe(() => {
  if (!record.peek().isFollowing) document.querySelector(".cards")?.scrollTo(0, 0);
});

export async function start(): Promise<void> {
  await restoreBoards();
  addEventListener("keydown", onKeyDown);
  addEventListener("paste", (event) => receive(event, event.clipboardData));
  addEventListener("drop", (event) => receive(event, event.dataTransfer));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("hashchange", openAddress);
  // A tab that was frozen has missed the other tabs' messages.
  document.addEventListener("visibilitychange", () => document.hidden || catchUp());
  ignoreDoubleTaps();
  await openAddress();
  document.querySelector(".splash")?.remove();
  render(<App />, document.body);
  keepOffline();
}
