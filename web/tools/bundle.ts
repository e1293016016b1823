import { type BuildOptions, buildSync } from "esbuild";
import { inRepository } from "./paths";

export const TARGETS = ["chrome115", "firefox115", "safari16.4"];

/** A file of web/src with all that it imports, minified. */
export function bundle(entry: string, options: BuildOptions = {}): string {
  const { outputFiles } = buildSync({
    entryPoints: [inRepository(`web/src/${entry}`)],
    bundle: true,
    minify: true,
    charset: "utf8",
    target: TARGETS,
    loader: { ".svg": "dataurl" },
    ...options,
    write: false,
  });
  return (outputFiles ?? []).map((file) => file.text).join("");
}
