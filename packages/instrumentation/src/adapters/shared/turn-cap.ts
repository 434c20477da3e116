import type { RunEnd } from '../../core/run.ts';

export const MIN_CAP_TIMEOUT_MS = 5000;
const GAP_FACTOR = 10;

/** The end of a run at the app's or the framework's turn cap. `limit` is undefined where it is not known. */
export const createCapEnd = (limit: number | undefined, spent: number, inferred?: boolean): RunEnd => ({
  reason: 'budget-exhausted',
  budget: { resource: 'turns', limit, spent },
  inferred,
});

/** How long a run that is likely at the app's cap waits for a further request, given its longest gap so far. */
export const getCapTimeoutMs = (maxGapMs: number, maxTimeoutMs: number): number =>
  Math.min(maxTimeoutMs, Math.max(MIN_CAP_TIMEOUT_MS, GAP_FACTOR * maxGapMs));
