/** The page's one pool of workers. Where there can be none, the page does the work. */

import type { Job } from "./job.js";

import { nextTask } from "./next-task.js";
import type { Range, Reply, Request } from "./protocol.js";
import { canSpawn, spawn, stopSpawning } from "./spawn.js";

export const MOST_WORKERS = 64;
/** Spent on a new job at once, so that the next frame already shows its first trials. */
const HEAD_START_MS = 3;
/** Its last range may overrun, as code that is run for the first time does. */
const HEAD_START_GRACE_MS = 30;
/** A longer batch would cost the page a frame. */
const QUICK_BATCH_MS = 5;
/** A new worker is ready sooner than a longer batch that nobody wants would end. */
const SLOW_BATCH_MS = 100;
const PAGE_SLICE_MS = 6;
/** Ranges are short, so cancelling a job mostly means sending no more of them. */
const WORKER_RANGE_MS = 12;
/** One range runs while the next waits, so a worker never idles on the page's thread. */
const RANGES_IN_FLIGHT = 2;
/** Longer than the gaps between a slider’s moves. */
const SPARE_CORE_MS = 250;

interface Member {
  worker: Worker;
  isReady: boolean;
  inFlight: { job: Job; range: Range }[];
}

/** In the order in which they are next served, each with the most workers that it may use. */
let queue: { job: Job; workers: number }[] = [];
let members: Member[] = [];

let isSlicing = false;
/** Runs while a core is spared. */
let spareTimer: ReturnType<typeof setTimeout> | undefined;

/** Keeps the workers off one core for a moment, since the page is about to draw. */
export function spareCore(): void {
  clearTimeout(spareTimer);
  spareTimer = setTimeout(() => {
    spareTimer = undefined;
    dispatch();
  }, SPARE_CORE_MS);
}

/** Runs a job until it is finished or cancelled. */
export function start(job: Job, workers = defaultWorkers()): Promise<void> {
  if (job.batchMilliseconds <= QUICK_BATCH_MS) job.workHere(HEAD_START_MS, HEAD_START_GRACE_MS);
  if (job.hasWork) {
    queue.unshift({ job, workers });
    dispatch();
    job.ended.then(dispatch, dispatch);
  }
  return job.ended;
}

function defaultWorkers(): number {
  return canSpawn() ? Math.min(navigator.hardwareConcurrency || 2, 8) : 0;
}

function hire(): void {
  const worker = spawn();
  if (!worker) return;
  const member: Member = { worker, isReady: false, inFlight: [] };
  worker.onmessage = ({ data }: MessageEvent<Reply>) => {
    receive(member, data);
    dispatch();
  };
  worker.onerror = (event) => {
    event.preventDefault();
    dismiss(member);
    dispatch();
  };
  members.push(member);
}

function dismiss(member: Member): void {
  member.worker.terminate();
  members = members.filter((other) => other !== member);
  for (const { job, range } of member.inFlight.splice(0)) job.giveBack(range);
  if (!member.isReady) stopSpawning();
}

function receive(member: Member, reply: Reply): void {
  if (reply === "ready") {
    member.isReady = true;
    return;
  }
  const task = member.inFlight.shift();
  if ("failure" in reply) {
    task?.job.fail(new Error(`The simulation failed: ${reply.failure}`));
    dismiss(member);
  } else if ("tally" in reply) {
    task?.job.deliver(task.range, reply);
  }
}

function isWastingTime({ inFlight }: Member): boolean {
  return inFlight.some(({ job }) => job.isOver && job.batchMilliseconds > SLOW_BATCH_MS);
}

function dispatch(): void {
  queue = queue.filter(({ job }) => !job.isOver);
  members.filter(isWastingTime).forEach(dismiss);
  const most = spareTimer ? Math.max(navigator.hardwareConcurrency - 1, 1) : Infinity;
  const wanted = Math.min(Math.max(0, ...queue.map(({ workers }) => workers)), most);
  while (canSpawn() && members.length < wanted) hire();
  const ready = members.filter((member) => member.isReady).slice(0, most);
  for (let depth = 0; depth < RANGES_IN_FLIGHT; depth++) {
    ready.forEach(({ worker, inFlight }, rank) => {
      const job = inFlight.length === depth ? takeTurn((workers) => rank < workers) : undefined;
      if (!job) return;
      const range = job.claim(WORKER_RANGE_MS);
      inFlight.push({ job, range });
      worker.postMessage({
        job: job.id,
        settings: job.settings,
        digest: job.digest,
        range,
      } satisfies Request);
    });
  }
  if (!isSlicing) void workInSlices();
}

/** The first job with work whose worker limit suits. It goes to the back of the queue. */
function takeTurn(suits: (workers: number) => boolean): Job | undefined {
  const index = queue.findIndex(({ job, workers }) => job.hasWork && suits(workers));
  if (index < 0) return undefined;
  queue.push(...queue.splice(index, 1));
  return queue.at(-1)?.job;
}

async function workInSlices(): Promise<void> {
  const hasNoWorker = (workers: number): boolean => workers === 0 || members.length === 0;
  isSlicing = true;
  for (let job; (job = takeTurn(hasNoWorker));) {
    await nextTask();
    job.workHere(PAGE_SLICE_MS);
  }
  isSlicing = false;
}
