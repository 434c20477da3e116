import type { Run } from '../core/run.ts';

const MAX_STRONG_REFERENCES = 256;

const recentRuns = new Set<Run>();
/** Older runs are held weakly: one that the app has dropped, such as an unread stream, must cost nothing. */
const olderRuns = new Set<WeakRef<Run>>();
const references = new WeakMap<Run, WeakRef<Run>>();
const finalizer = new FinalizationRegistry<WeakRef<Run>>((reference) => olderRuns.delete(reference));

export function addOpenRun(run: Run): void {
  recentRuns.add(run);
  if (recentRuns.size <= MAX_STRONG_REFERENCES) return;
  // Not weak from the start: a WeakRef keeps its target until the event loop turns, which an agent may never let it.
  const oldest = recentRuns.values().next().value as Run;
  const reference = new WeakRef(oldest);
  recentRuns.delete(oldest);
  olderRuns.add(reference);
  references.set(oldest, reference);
  finalizer.register(oldest, reference);
}

export function removeOpenRun(run: Run): void {
  if (!recentRuns.delete(run)) olderRuns.delete(references.get(run) as WeakRef<Run>);
}

/** Children first, as they started last. */
export function abandonOpenRuns(): void {
  const runs = [...Array.from(olderRuns, (reference) => reference.deref()), ...recentRuns];
  for (const run of runs.reverse()) run?.end({ reason: 'unknown', abandoned: true });
}
