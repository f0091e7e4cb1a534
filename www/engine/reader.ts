/** Queries about the user's data, one at a time. Large data go to a worker, which keeps the last. */

import type { Sheet } from "../generated/core.js";
import { onCoreFailure } from "./failure.js";
import { release } from "./load.js";
import type { OwnData } from "./own-data.js";
import type { Reply, Request } from "./protocol.js";
import { type Answer, answer, type Kind, type Query, sheetOf } from "./queries.js";
import { spawn } from "./spawn.js";
import type { NamedText } from "./workbook.js";

/** The worker may hold hundreds of megabytes, so it does not linger. */
const IDLE_MS = 60_000;

let hired: { worker: Worker; holds?: OwnData } | undefined;
/** The last data that were read on this thread. */
let kept: { sheet: Sheet; data: OwnData } | undefined;
let latest: Promise<unknown> = Promise.resolve();
let idleTimer: ReturnType<typeof setTimeout> | undefined;

export function ask<Asked extends Kind>(
  data: OwnData,
  query: Query & { kind: Asked },
  mayUseWorker = data.isLarge,
): Promise<Answer<Asked>> {
  const make = async (): Promise<Answer> =>
    (mayUseWorker ? await inWorker(data, query) : undefined) ?? here(data, query);
  const made = latest.then(make, make);
  latest = made;
  return made;
}

/** Starts the worker while a large file is still being loaded. */
export function expectLargeData(): void {
  latest = whenAnswered().then(async () => {
    hired ??= await hire();
    clearTimeout(idleTimer);
    idleTimer = setTimeout(dismiss, IDLE_MS);
  });
}

/** Resolves when the queries that have been asked so far are answered. */
export async function whenAnswered(): Promise<void> {
  await latest.catch(() => undefined);
}

/** A worker of its own takes the memory that this needs away with it. */
export async function readWorkbook(workbook: Uint8Array): Promise<NamedText[]> {
  const advice = "Paste the column, or save it as CSV.";
  const { worker } = (await hire()) ?? {};
  if (!worker) throw new Error(`A workbook needs a worker, which this page forbids. ${advice}`);
  worker.postMessage({ workbook } satisfies Request);
  const reply = await nextReply(worker);
  worker.terminate();
  if (typeof reply === "object" && "sheets" in reply) return reply.sheets;
  throw new Error(`It is damaged, locked, or spans more than 20 million cells. ${advice}`);
}

function here(data: OwnData, query: Query): Answer {
  if (kept?.data !== data) {
    if (kept) release(kept.sheet);
    kept = { sheet: sheetOf(data.content), data };
  }
  return answer(kept.sheet, query);
}

onCoreFailure(() => (kept = undefined), new AbortController().signal);

/** Undefined if there can be no worker. */
async function inWorker(data: OwnData, query: Query): Promise<Answer | undefined> {
  clearTimeout(idleTimer);
  const member = (hired ??= await hire());
  if (!member) return undefined;
  const content = member.holds === data ? undefined : data.content;
  member.holds = data;
  member.worker.postMessage({ query, content } satisfies Request);
  const reply = await nextReply(member.worker);
  if (typeof reply === "object" && "answer" in reply) {
    idleTimer = setTimeout(dismiss, IDLE_MS);
    return reply.answer;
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
