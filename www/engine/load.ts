/** Compiles the inlined WebAssembly module, once for the page and all its workers. */

import packed from "inlined:wasm";

import init from "../generated/core.js";

let loading: Promise<WebAssembly.Module> | undefined;

export function loadCore(): Promise<WebAssembly.Module> {
  loading ??= compile().catch((cause: unknown) => {
    throw new Error(
      "Likelihood Lab cannot run here. It needs WebAssembly with SIMD (Chrome 111, Firefox 121, " +
        "Safari 16.4 or later), and any Content-Security-Policy must allow 'wasm-unsafe-eval'.",
      { cause },
    );
  });
  return loading;
}

async function compile(): Promise<WebAssembly.Module> {
  const bytes = new Blob([fromBase64(packed)])
    .stream()
    .pipeThrough(new DecompressionStream("gzip"));
  const module = await WebAssembly.compile(await new Response(bytes).arrayBuffer());
  await init({ module_or_path: module });
  return module;
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = characters.charCodeAt(index);
  return bytes;
}
