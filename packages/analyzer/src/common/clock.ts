/** The source of time and timers, which tests replace. */
export interface Clock {
  getEpochMs(): number;
  /** Monotonic and positive. Use it for timeouts. */
  getElapsedMs(): number;
  /** Calls `callback` once after `delayMs`. Returns a function that cancels the call. */
  schedule(delayMs: number, callback: () => void): () => void;
}

export const SYSTEM_CLOCK: Clock = {
  getEpochMs: () => Date.now(),
  getElapsedMs: () => performance.now(),
  schedule(delayMs, callback) {
    const timer = setTimeout(callback, delayMs);
    return () => clearTimeout(timer);
  },
};

/** Calls `callback` repeatedly, `getDelayMs()` apart. Returns a function that cancels the calls. */
export function scheduleRepeatedly(clock: Clock, getDelayMs: () => number, callback: () => void): () => void {
  const run = (): void => {
    cancel = clock.schedule(getDelayMs(), run);
    callback();
  };
  let cancel = clock.schedule(getDelayMs(), run);
  return () => cancel();
}

/** Resolves after `delayMs`, or rejects with the reason of `signal` when that aborts. */
export function sleep(clock: Clock, delayMs: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const onAbort = (): void => {
      cancel();
      reject(signal.reason);
    };
    const cancel = clock.schedule(delayMs, () => {
      signal.removeEventListener('abort', onAbort);
      resolve();
    });
    signal.addEventListener('abort', onAbort, { once: true });
  });
}
