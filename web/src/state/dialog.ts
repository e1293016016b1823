import { signal } from "@preact/signals";

export type Dialog = "new-game" | "new-board" | "play-on" | "games" | "open" | "file" | "save" | "settings";

export const dialog = signal<Dialog | null>(null);

export function showDialog(kind: Dialog): void {
  dialog.value = kind;
}

export function closeDialog(): void {
  dialog.value = null;
}
