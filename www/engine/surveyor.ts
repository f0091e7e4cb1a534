/** Surveys of large data, one at a time, in a worker that keeps the data it last read. */

import type { Edit } from "../generated/catalog.js";
import { Run, Sheet } from "../generated/core.js";
import { type OwnData, toText } from "./own-data.js";
import type { Reply, Request } from "./protocol.js";
import { spawn } from "./spawn.js";

/** The worker may hold hundreds of megabytes, so it does not linger. */
const IDLE_MS = 60_000;

let hired: { worker: Worker; holds?: OwnData } | undefined;
let latest: Promise<unknown> = Promise.resolve();
let idleTimer: ReturnType<typeof setTimeout> | undefined;

export function survey(
  data: OwnData,
  settings: readonly Edit[],
  mayUseWorker: boolean,
): Promise<Uint8Array> {
  const make = async (): Promise<Uint8Array> =>
    (mayUseWorker ? await inWorker(data, settings) : undefined) ?? here(data, settings);
  const made = latest.then(make, make);
  latest = made;
  return made;
}

function here({ content }: OwnData, settings: readonly Edit[]): Uint8Array {
  const [sheet, run] = [new Sheet(toText(content)), new Run(settings)];
  try {
    return sheet.survey(run);
  } finally {
    sheet.free();
    run.free();
  }
}

/** Undefined if there can be no worker. */
async function inWorker(data: OwnData, settings: readonly Edit[]): Promise<Uint8Array | undefined> {
  clearTimeout(idleTimer);
  const member = (hired ??= await hire());
  if (!member) return undefined;
  const content = member.holds === data ? undefined : data.content;
  member.holds = data;
  member.worker.postMessage({ surveyOf: settings, content } satisfies Request);
  const reply = await nextReply(member.worker);
  if (typeof reply === "object" && "survey" in reply) {
    idleTimer = setTimeout(dismiss, IDLE_MS);
    return reply.survey;
  }
  dismiss();
  throw new Error("The data could not be read. There may be too little memory for them.");
}

async function hire(): Promise<typeof hired> {
  const worker = spawn();
  return worker && (await nextReply(worker)) === "ready" ? { worker } : undefined;
}

function nextReply(worker: Worker): Promise<Reply> {
  return new Promise((resolve) => {
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      resolve(data);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      resolve({ failure: event.message });
    };
  });
}

function dismiss(): void {
  hired?.worker.terminate();
  hired = undefined;
}
