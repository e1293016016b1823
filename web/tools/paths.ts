import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const BROWSERS = ["google-chrome", "chromium", "chromium-browser"];

/** A path from the root of the repository. */
export function inRepository(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

export const MODULE = inRepository("web/generated/wuzi_bg.wasm");
export const PAGE = inRepository("dist/wuzi.html");
export const PAGE_URL = pathToFileURL(PAGE).href;

/** `$CHROMIUM`, or the first browser of that family on the path. */
export function chromiumPath(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = BROWSERS.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env.CHROMIUM ?? candidates.find(existsSync);
  if (!found) throw new Error("Chromium is not on the path: install it, or name it in $CHROMIUM");
  return found;
}
