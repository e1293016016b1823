import { fileURLToPath } from "node:url";

/** A path from the root of the repository. */
export function inRepository(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

export const MODULE = inRepository("target/web/wasm32-unknown-unknown/release/wuzi_wasm.wasm");
export const PAGE = inRepository("dist/wuzi.html");
