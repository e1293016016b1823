// Joins the script, the styles and the engine into one file, and adds what a host needs to offer it as an app.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { bundle } from "./bundle";
import { CRATE_NOTICES, ICON_SIZES, inRepository, PAGE, SITE } from "./paths";

const LARGEST_COMPRESSED = 5_500_000;
const SCRIPT_LIBRARIES = ["preact", "@preact/signals", "@preact/signals-core"];

const MANIFEST = {
  name: "wuzi 五子",
  short_name: "wuzi",
  description: "Play, analyse and review gomoku, renju and caro.",
  start_url: "./",
  display: "standalone",
  background_color: "#f3eee4",
  theme_color: "#f3eee4",
  icons: ICON_SIZES.map((size) => ({ src: `icon-${size}.png`, sizes: `${size}x${size}`, type: "image/png" })),
};

/** Ours and the script's libraries', and the Rust libraries' if scripts/notices.sh has put them in dist. */
function licences(): string {
  const text = (path: string) => readFileSync(inRepository(path), "utf8");
  const scripts = SCRIPT_LIBRARIES.map((name) => `${name}\n\n${text(`web/node_modules/${name}/LICENSE`)}`);
  const crates = existsSync(CRATE_NOTICES) ? [readFileSync(CRATE_NOTICES, "utf8")] : [];
  return [`wuzi\n\n${text("LICENSE")}`, ...scripts, ...crates].join("\n\n");
}

const script = bundle("main.ts");
const common = {
  licences: licences().replaceAll("&", "&amp;").replaceAll("<", "&lt;"),
  script,
  scriptHash: createHash("sha256").update(script).digest("base64"),
  style: bundle("style/index.css"),
  icon: readFileSync(inRepository("web/src/style/icon.svg")).toString("base64"),
};

function fill(parts: Record<string, string>): string {
  return readFileSync(inRepository("web/src/page.template"), "utf8").replace(
    /\{\{(\w+)\}\}/g,
    (blank, name: string) => {
      const part = parts[name];
      if (part === undefined) throw new Error(`nothing fills ${blank} in the template`);
      return part;
    },
  );
}

const page = fill({ ...common, ownFiles: "", installLinks: "" });
const compressed = gzipSync(page).length;
if (compressed > LARGEST_COMPRESSED) {
  throw new Error(`the page is ${compressed} bytes compressed, over its limit of ${LARGEST_COMPRESSED}`);
}
mkdirSync(SITE, { recursive: true });
writeFileSync(PAGE, page);
console.log(`dist/wuzi.html: ${Buffer.byteLength(page)} bytes, ${compressed} compressed`);

const installLinks = '<link rel="manifest" href="manifest.json">\n<link rel="apple-touch-icon" href="icon-192.png">\n';
const files = new Map<string, string | Buffer>([
  ["index.html", fill({ ...common, ownFiles: " 'self'", installLinks })],
  ["manifest.json", JSON.stringify(MANIFEST)],
  ...MANIFEST.icons.map(({ src }) => [src, readFileSync(inRepository(`web/src/style/${src}`))] as const),
]);
const version = [...files.values()].reduce((hash, content) => hash.update(content), createHash("sha256")).digest("hex");
const cached = [...files.keys()].map((name) => (name === "index.html" ? "./" : name));
const define = { VERSION: JSON.stringify(version), FILES: JSON.stringify(cached) };
files.set("service-worker.js", bundle("service-worker.ts", { define }));
for (const [name, content] of files) writeFileSync(join(SITE, name), content);
