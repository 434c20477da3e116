import { setImmediate } from 'node:timers/promises';

/** A computation that yields wherever it may be suspended. It holds no SQL statement open across a yield. */
export type Task<Result = void> = Generator<void, Result, void>;

const TIME_SLICE_MS = 10;

export function runSynchronously<Result>(task: Task<Result>): Result {
  for (;;) {
    const step = task.next();
    if (step.done) return step.value;
  }
}

/** Returns to the event loop every `TIME_SLICE_MS`, so that ingestion continues. `busyMs` excludes those pauses. */
export async function runInSlices(task: Task, signal: AbortSignal): Promise<{ busyMs: number }> {
  let busyMs = 0;
  for (let isDone = false; !isDone && !signal.aborted; await setImmediate()) {
    const start = performance.now();
    do isDone = task.next().done === true;
    while (!isDone && performance.now() - start < TIME_SLICE_MS);
    busyMs += performance.now() - start;
  }
  return { busyMs };
}
