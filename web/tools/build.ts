// Joins the script, the styles and the compiled engine into one file.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { gzipSync } from "node:zlib";
import { bundle } from "./bundle";
import { inRepository, MODULE, PAGE } from "./paths";

const LARGEST_COMPRESSED = 5_500_000;
const SCRIPT_LIBRARIES = ["preact", "@preact/signals", "@preact/signals-core"];
const CRATE_NOTICES = "dist/LICENSE-LIBRARIES.txt";

/** Ours and the script's libraries', and the Rust libraries' if scripts/notices.sh has put them in dist. */
function licences(): string {
  const text = (path: string) => readFileSync(inRepository(path), "utf8");
  const scripts = SCRIPT_LIBRARIES.map((name) => `${name}\n\n${text(`web/node_modules/${name}/LICENSE`)}`);
  const crates = existsSync(inRepository(CRATE_NOTICES)) ? [text(CRATE_NOTICES)] : [];
  return [`wuzi\n\n${text("LICENSE")}`, ...scripts, ...crates].join("\n\n");
}

const script = bundle("main.ts", { define: { WORKER_SOURCE: JSON.stringify(bundle("engine/worker.ts")) } });
const parts: Record<string, string> = {
  engine: gzipSync(readFileSync(MODULE), { level: 9 }).toString("base64"),
  licences: licences().replaceAll("&", "&amp;").replaceAll("<", "&lt;"),
  script,
  scriptHash: createHash("sha256").update(script).digest("base64"),
  style: bundle("style/index.css"),
  icon: readFileSync(inRepository("web/src/style/icon.svg")).toString("base64"),
};
const template = readFileSync(inRepository("web/src/page.template"), "utf8");
const page = template.replace(/\{\{(\w+)\}\}/g, (blank, name: string) => {
  const part = parts[name];
  if (part === undefined) throw new Error(`nothing fills ${blank} in the template`);
  return part;
});

const compressed = gzipSync(page).length;
if (compressed > LARGEST_COMPRESSED) {
  throw new Error(`the page is ${compressed} bytes compressed, over its limit of ${LARGEST_COMPRESSED}`);
}
mkdirSync(dirname(PAGE), { recursive: true });
writeFileSync(PAGE, page);
console.log(`dist/wuzi.html: ${Buffer.byteLength(page)} bytes, ${compressed} compressed`);
