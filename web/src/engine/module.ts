import * as library from "#wuzi";

let module: WebAssembly.Module | null = null;

/** Compiles and starts the engine that `tools/build.ts` packed into the page. */
export async function loadEngine(): Promise<void> {
  const holder = document.getElementById("engine");
  if (!holder?.textContent) throw new Error("the file is incomplete");
  const packed = new Blob([fromBase64(holder.textContent)]);
  holder.remove();
  const stream = packed.stream().pipeThrough(new DecompressionStream("gzip"));
  module = await WebAssembly.compile(await new Response(stream).arrayBuffer());
  await library.default({ module_or_path: module });
}

export function engineModule(): WebAssembly.Module {
  if (!module) throw new Error("the engine is not loaded");
  return module;
}

/** Whether the library refused bad input. After any other error, its instance is unfit for use. */
export function isRefusal(error: unknown): error is library.Refusal {
  return error instanceof Object && !(error instanceof Error) && "detail" in error;
}

function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}
