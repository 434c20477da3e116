import { runSafely } from '../common/log.ts';
import { finishOverdueSpans } from '../tracing/run-peers.ts';
import { abandonOpenRuns } from './open-runs.ts';

const listeners: (() => void)[] = [];

export function onShutdown(listener: () => void): void {
  listeners.push(listener);
}

/** Ends every open run, while its spans can still be exported. */
export function closeRuns(): void {
  for (const close of [...listeners, abandonOpenRuns, finishOverdueSpans]) runSafely(close);
}
