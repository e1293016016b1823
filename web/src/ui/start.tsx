// Draws the page, and listens to what reaches it from outside.

import { computed, effect, signal } from "@preact/signals";
import { render } from "preact";
import type { Neighbours } from "#wuzi";
import { dialog } from "../state/dialog";
import { AS_GIVEN, openAddress, openFile, openText } from "../state/reading";
import { settings, tab, words } from "../state/settings";
import { step, study } from "../state/study";
import { App } from "./App";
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
  const [file, text] = [data?.files[0], data?.getData("text")];
  if (dialog.peek() && !file) return;
  if (file) openFile(file, AS_GIVEN);
  else if (text && !isForField(event)) openText(text, AS_GIVEN);
  else return;
  event.preventDefault();
}

addEventListener("keydown", (event) => {
  const direction = KEYS[event.key];
  const isTaken = event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || isForField(event);
  if (!direction || isTaken || dialog.peek() || tab.peek() === "play") return;
  event.preventDefault();
  step(direction);
});
addEventListener("paste", (event) => receive(event, event.clipboardData));
addEventListener("drop", (event) => receive(event, event.dataTransfer));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("hashchange", openAddress);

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

// On a phone, the button that starts a game is a screen below the board.
computed(() => `${record.value === study} ${record.value.serial.value}`).subscribe(() => scrollTo(0, 0));

openAddress();
document.querySelector(".splash")?.remove();
render(<App />, document.body);
