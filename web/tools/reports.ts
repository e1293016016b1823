// Bundles src/reports into the script that the program embeds, so that `cargo build` needs no Node.
// With --check it writes nothing, and fails if the committed script is out of date.

import { readFileSync, writeFileSync } from "node:fs";
import { bundle } from "./bundle";
import { inRepository } from "./paths";

const TARGET = "src/app/cli/reports.min.js";
const COMMAND = "npm --prefix web run reports";

const script = bundle("reports/main.ts", {
  alias: { "preact/jsx-runtime": inRepository("web/src/reports/jsx-runtime.ts") },
  banner: { js: `// Generated from web/src/reports by \`${COMMAND}\`. Do not edit.` },
});
if (!process.argv.includes("--check")) writeFileSync(inRepository(TARGET), script);
else if (readFileSync(inRepository(TARGET), "utf8") !== script) {
  throw new Error(`${TARGET} is out of date: run ${COMMAND}`);
}
