/** Compiles the inlined WebAssembly module, once for the page and all its workers. */

import packed from "inlined:wasm";
import { XzReadableStream } from "xz-decompress";

import init from "../generated/core.js";

const EMPTY_MODULE = new Uint8Array([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0]);

let loading: Promise<WebAssembly.Module> | undefined;

export function loadCore(): Promise<WebAssembly.Module> {
  loading ??= compile().catch((cause: unknown) => {
    throw new Error(`Likelihood Lab cannot run here, because ${whyNot()}.`, { cause });
  });
  return loading;
}

function whyNot(): string {
  if (typeof WebAssembly === "undefined")
    return "this browser has no WebAssembly, or it is turned off";
  try {
    new WebAssembly.Module(EMPTY_MODULE);
  } catch {
    return "the page’s Content-Security-Policy does not allow 'wasm-unsafe-eval'";
  }
  return "this browser lacks WebAssembly SIMD or another feature of Chrome 111, Firefox 121 and Safari 16.4";
}

async function compile(): Promise<WebAssembly.Module> {
  const bytes = new XzReadableStream(new Blob([fromBase64(packed)]).stream());
  const module = await WebAssembly.compile(await new Response(bytes).arrayBuffer());
  await init({ module_or_path: module });
  return module;
}

/** Frees an object of the core. One that a panic left half borrowed refuses, and is let go. */
export function release(object: { free: () => void }): void {
  try {
    object.free();
  } catch {
    // A few kilobytes are lost.
  }
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = characters.charCodeAt(index);
  return bytes;
}
