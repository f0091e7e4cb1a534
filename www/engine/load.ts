/** Compiles the inlined WebAssembly module, once for the page and all its workers. */

import packed from "inlined:wasm";
import { XzReadableStream } from "xz-decompress";

import { KNOWN_ANSWERS, type Result } from "../generated/catalog.js";
import init, { __wbg_reset_state as freshInstance, Run } from "../generated/core.js";
import { setRestart } from "./failure.js";

const EMPTY_MODULE = "AGFzbQEAAAA=";
/** One function, which returns a SIMD value. */
const SIMD_MODULE = "AGFzbQEAAAABBQFgAAF7AwIBAAoIAQYAQQD9Dws=";
const BROWSERS = "Chrome 111, Firefox 121 or Safari 16.4";

let restarts = 0;
let loading: Promise<WebAssembly.Module> | undefined;

export function loadCore(): Promise<WebAssembly.Module> {
  loading ??= compile().catch(async (cause: unknown) => {
    throw new Error(`Likelihood Lab cannot run here, because ${await whyNot(cause)}.`, { cause });
  });
  return loading;
}

/** Blames the browser only for what it has been seen to lack. */
async function whyNot(cause: unknown): Promise<string> {
  if (typeof WebAssembly === "undefined")
    return "this browser has no WebAssembly, or it is turned off";
  try {
    new WebAssembly.Module(fromBase64(EMPTY_MODULE));
  } catch {
    return "the page’s Content-Security-Policy does not allow 'wasm-unsafe-eval'";
  }
  const refusal = await WebAssembly.compile(fromBase64(SIMD_MODULE)).catch(
    (error: unknown) => error,
  );
  if (refusal instanceof WebAssembly.CompileError)
    return `this browser lacks WebAssembly SIMD. It needs ${BROWSERS}, or later`;
  return cause instanceof WrongAnswer
    ? "this browser gets a known calculation wrong. Update it, or use another"
    : `its core failed to load (${String(cause)})`;
}

class WrongAnswer extends Error {}

async function compile(): Promise<WebAssembly.Module> {
  const bytes = new XzReadableStream(new Blob([fromBase64(packed)]).stream());
  const module = await WebAssembly.compile(await new Response(bytes).arrayBuffer());
  await init({ module_or_path: module });
  checkKnownAnswers();
  setRestart(() => {
    freshInstance();
    restarts++;
  });
  return module;
}

/** Some browsers have compiled SIMD wrongly, which would give plausible and false numbers. */
function checkKnownAnswers(): void {
  for (const { edits, mean } of KNOWN_ANSWERS) {
    const run = new Run(edits);
    run.append(run.simulate(0, run.target));
    const seen = (run.result() as Result<"wilks">).mean ?? NaN;
    run.free();
    if (!(Math.abs(seen - mean) < 1e-9)) throw new WrongAnswer();
  }
}

/** Frees an object of the core. One that a panic left half borrowed refuses, and is let go. */
export function release(object: { free: () => void }): void {
  // wasm-bindgen numbers the instances, but would free an old object's address in the new memory.
  if (Number(Reflect.get(object, "__wbg_inst")) < restarts) return;
  try {
    object.free();
  } catch {
    // Its instance is about to be replaced.
  }
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = characters.charCodeAt(index);
  return bytes;
}
