// For tests that run agents in their own process: keeps spans in memory, and lends temporary directories.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { trace } from '@opentelemetry/api';
import { TracerProvider } from '@opentelemetry/sdk-trace';
import { onTestFinished, vi } from 'vitest';

const ended = [];
const doNothing = async () => {};
const processor = {
  onStart() {},
  onEnd: (span) => ended.push(span.attributes),
  forceFlush: doNothing,
  shutdown: doNothing,
};
trace.setGlobalTracerProvider(new TracerProvider({ spanProcessors: [processor] }));

/** The attributes on the spans of an outcome's run, over all its attempts. */
export function getSpans({ runId }) {
  const own = ended.filter((span) => span['loop.run.id'] === runId);
  const runs = own.filter((span) => 'loop.run.iterations' in span);
  return {
    all: own,
    run: runs.at(-1),
    iterations: own.filter((span) => 'loop.delta_kind' in span && !runs.includes(span)),
  };
}

export function createTempFilePath(name = 'budgets.db'): string {
  const directory = mkdtempSync(join(tmpdir(), 'loopledger-control-'));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  return join(directory, name);
}

/** Runs `work` on a fake clock that starts at 0 and jumps to the next timer whenever `work` is waiting for one. */
export async function withFakeClock<Result>(work: () => Promise<Result>): Promise<Result> {
  vi.useFakeTimers({ now: 0, toFake: ['Date', 'setTimeout', 'clearTimeout'] });
  try {
    const result = work();
    let isSettled = false;
    const markSettled = () => {
      isSettled = true;
    };
    result.then(markSettled, markSettled);
    for (await setImmediate(); !isSettled; await setImmediate()) vi.advanceTimersToNextTimer();
    return await result;
  } finally {
    vi.useRealTimers();
  }
}
