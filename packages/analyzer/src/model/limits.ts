const MEBIBYTE = 2 ** 20;

/** The values of the `limit` label, one for each limit that input can meet. */
export const LIMIT_NAMES = [
  'body_size',
  'bytes_in_flight',
  'nesting',
  'spans_per_trace',
  'open_runs',
  'label_sets',
  'tool_labels',
  'label_length',
  'forward_hold',
] as const;
export type LimitName = (typeof LIMIT_NAMES)[number];

/** The limits that an operator can change. */
export interface Limits {
  maxSpansPerTrace: number;
  maxOpenRuns: number;
  /** Combinations of service, environment and task class on the metrics. */
  maxLabelSets: number;
}

/** Past this, the least recently active traces are evicted, and read from disk when they are next needed. */
export const MAX_OPEN_TRACE_BYTES = 80 * MEBIBYTE;

/** Past this, the traces that need the oldest entries are written to the archive. It bounds the time to restart. */
export const MAX_JOURNAL_BYTES = 64 * MEBIBYTE;

/** Replaces label values past the cap. */
export const OVERFLOW_LABEL_VALUE = '_other';

export const REQUEST_OUTCOMES = [
  'accepted',
  'malformed',
  'unauthorized',
  'too_large',
  'overloaded',
  'unavailable',
] as const;
export type RequestOutcome = (typeof REQUEST_OUTCOMES)[number];
