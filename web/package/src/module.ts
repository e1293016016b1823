// The module is part of the script, so that no bundler or host has to be told about a .wasm file.

import instantiate from "./generated/wuzi.js";

let loading: Promise<void> | undefined;
let module: WebAssembly.Module | undefined;

/** Loads the engine. Wait for it once, before anything else. */
export function init(): Promise<void> {
  loading ??= load().catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

async function load(): Promise<void> {
  const { packed } = await import("./packed.js");
  const stream = new Blob([fromBase64(packed)]).stream().pipeThrough(new DecompressionStream("gzip"));
  const compiled = await WebAssembly.compile(await new Response(stream).arrayBuffer());
  await instantiate({ module_or_path: compiled });
  module = compiled;
}

export function loadedModule(): WebAssembly.Module {
  if (!module) throw new Error("wuzi is not loaded yet: await init() first");
  return module;
}

function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}
