// Builds the npm package into web/package/dist, from its source and the module that wasm-bindgen generated.

import { execSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { bundle, TARGETS } from "./bundle";
import { CRATE_NOTICES, inRepository } from "./paths";

const inPackage = (path: string) => inRepository(`web/package/${path}`);
/** The generated declarations use types of both, which a project for Node alone may not have asked for. */
const LIBRARIES = '/// <reference lib="dom" />\n/// <reference lib="esnext.disposable" />\n';

rmSync(inPackage("dist"), { recursive: true, force: true });
mkdirSync(inPackage("dist/generated"), { recursive: true });

const packed = gzipSync(readFileSync(inPackage("src/generated/wuzi_bg.wasm")), { level: 9 }).toString("base64");
buildSync({
  entryPoints: [inPackage("src/index.ts"), inPackage("src/core.ts")],
  outdir: inPackage("dist"),
  bundle: true,
  splitting: true,
  format: "esm",
  target: TARGETS,
  define: { PACKED_MODULE: JSON.stringify(packed), WORKER_SOURCE: JSON.stringify(bundle("../package/src/worker.ts")) },
});

execSync("tsc --project package", { cwd: inRepository("web"), stdio: "inherit" });
const declarations = readFileSync(inPackage("src/generated/wuzi.d.ts"), "utf8");
writeFileSync(inPackage("dist/generated/wuzi.d.ts"), LIBRARIES + declarations);
copyFileSync(inRepository("LICENSE"), inPackage("LICENSE"));
copyFileSync(inRepository("docs/javascript.md"), inPackage("README.md"));
if (existsSync(CRATE_NOTICES)) copyFileSync(CRATE_NOTICES, inPackage("dist/LICENSE-LIBRARIES.txt"));
