/** Failures of the core. After one its memory cannot be trusted, so its instance is replaced. */

type Listener = (failure: Error) => void;

const listeners = new Set<Listener>();
const reported = new WeakSet<Error>();
let replaceInstance: (() => void) | undefined;

/** A worker sets none, since the page replaces a failed worker whole. */
export function setRestart(restart: () => void): void {
  replaceInstance = restart;
}

/** The listener must let go of the core's objects at once: a fresh instance follows. */
export function onCoreFailure(listener: Listener, signal: AbortSignal): void {
  listeners.add(listener);
  signal.addEventListener("abort", () => listeners.delete(listener));
}

/** The core's panic hook calls this. */
export function throwPanic(message: string): never {
  const failure = new Error(`The core ${message.replace("\n", " ")}`);
  restartAfter(failure);
  throw failure;
}

/** A trap, as when memory runs out, comes with no panic before it. */
export function restartIfTrap(error: unknown): void {
  if (error instanceof WebAssembly.RuntimeError) restartAfter(error);
}

function restartAfter(failure: Error): void {
  if (reported.has(failure)) return;
  reported.add(failure);
  // By then the failed call has left the stack.
  queueMicrotask(() => {
    for (const listener of [...listeners]) listener(failure);
    replaceInstance?.();
  });
}
