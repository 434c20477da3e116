export interface Timing {
  /** How long a run waits after its own span for its other spans. */
  graceMs: number;
  /** How long a trace may have no new span before its runs are closed without their own spans. */
  idleMs: number;
  /** A run that ended more than this before its spans arrived is stored, and stays out of the counters. */
  backfillAgeMs: number;
}

/** How far the store may lag behind an open run while nobody reads the API. A shorter run is written only once. */
export const MAX_OPEN_RUN_LAG_MS = 30_000;

/** With the default grace this gives 5 minutes, after which a Collector stops retrying a batch. */
const MISSING_SPAN_GRACE_FACTOR = 30;

/** How long a run waits for spans that are visibly missing. */
export const getMissingSpanTimeoutMs = ({ graceMs, idleMs }: Timing): number =>
  Math.max(graceMs, Math.min(idleMs, graceMs * MISSING_SPAN_GRACE_FACTOR));
