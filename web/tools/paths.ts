import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const BROWSERS = ["google-chrome", "chromium", "chromium-browser"];

/** A path from the root of the repository. */
export function inRepository(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

/** The Rust libraries' licences, if scripts/notices.sh has written them. */
export const CRATE_NOTICES = inRepository("dist/LICENSE-LIBRARIES.txt");
export const ICON_SIZES = [192, 512];
export const SITE = inRepository("dist/site");
export const PAGE = inRepository("dist/wuzi.html");
export const PAGE_URL = pathToFileURL(PAGE).href;

/** The first of these programs that is on the path. */
export function onPath(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** `$CHROMIUM`, or the first browser of that family on the path. */
export function chromiumPath(): string {
  const found = process.env.CHROMIUM ?? onPath(...BROWSERS);
  if (!found) throw new Error("Chromium is not on the path: install it, or name it in $CHROMIUM");
  return found;
}
