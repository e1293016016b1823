import { signal } from "@preact/signals";
import type { Collection } from "#wuzi";

export type Dialog =
  | { kind: "new-game" | "new-board" | "play-on" | "open" | "save" | "settings" }
  | { kind: "games"; collection: Collection };

export const dialog = signal<Dialog | null>(null);

export function showDialog(kind: Exclude<Dialog["kind"], "games">): void {
  dialog.value = { kind };
}

export function closeDialog(): void {
  dialog.value = null;
}
