// Records as files to download.

import type { Document, WriteOptions } from "wuzi/core";
import type { Entry } from "./database";
import { readAll } from "./games";
import { attempt, notify } from "./notices";
import { type OpenRecord, reopen } from "./record";

const URL_LIFETIME_MS = 60_000;

export function download(parts: BlobPart[], name: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(parts));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), URL_LIFETIME_MS);
}

/** The day in the user's own time zone, as SGF writes it. */
export function dayOf(time: number): string {
  return new Date(time - 60_000 * new Date(time).getTimezoneOffset()).toISOString().slice(0, 10);
}

/** SGF also gets the title that the user gave, and the day on which a game was played here. */
function write(document: Document, entry: Entry | null, options: WriteOptions) {
  const extras = entry && { title: entry.title, date: entry.play ? dayOf(entry.created) : undefined };
  const { bytes, warning } = document.write({ ...options, ...(options.format === "sgf" && extras) });
  return { bytes: bytes as Uint8Array<ArrayBuffer>, warning };
}

export function saveAs(record: OpenRecord, options: WriteOptions): void {
  attempt(() => {
    const { bytes, warning } = record.read((document) => write(document, record.entry.peek(), options));
    download([bytes], `wuzi.${options.format}`);
    if (warning) notify({ phrase: (words) => words.savedWithout(warning), kind: "problem" });
  });
}

export async function exportAll(): Promise<void> {
  const parts = (await readAll()).reverse().map(({ entry, sgf }) => {
    try {
      const document = reopen({ sgf });
      const { bytes } = write(document, entry, { format: "sgf" });
      document.free();
      return bytes;
    } catch {
      // A record that no longer opens is still the user's.
      return sgf;
    }
  });
  download(parts, `wuzi-games-${dayOf(Date.now())}.sgf`);
}
