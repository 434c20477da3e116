import type { RunSummary } from '../model/run-record.ts';

export type ClassLabels = Pick<RunSummary, 'service' | 'environment' | 'task_class'>;
export type RunReference = Pick<RunSummary, 'run_id' | 'trace_id'>;

export type AlertName =
  'LoopBudgetStopRateRising' | 'LoopNoProgressStopRateRising' | 'LoopRunsStalled' | 'LoopRunCountJumped';
export type AlertStatus = 'firing' | 'resolved';

/** A rate for a rise, and a number of runs for the other alerts. */
export interface Measurement {
  value: number;
  baseline: number;
  window_minutes: number;
}

export interface Cause {
  /** Also the name of the run filter that selects `value`. */
  dimension: 'tool' | 'service_version' | 'model' | 'tenant';
  value: string;
  /** The fraction of the additional stops that it accounts for, from 0.5 to 1. */
  share: number;
}

/** When a rise began and what changed. The figures describe a sample of the runs around `onset_at`. */
export interface Diagnosis {
  /** Epoch milliseconds. */
  onset_at: number;
  /** The most likely first. Empty when the rise is uniform, or the runs are too few to attribute it. */
  causes: Cause[];
  /** The stops since the onset, by whether the run was stalled at its end. */
  stop_split: { stalled: number; progressing: number; unjudged: number };
  /** Stopped runs that match the causes. */
  example_runs: RunReference[];
}

/** One period in which an alert fired. Times are epoch milliseconds. */
export interface AlertRecord extends ClassLabels {
  id: number;
  name: AlertName;
  fired_at: number;
  resolved_at: number | null;
  /** The latest while the alert fires. Once it has resolved, the one at which it fired. */
  measurement: Measurement;
  diagnosis: Diagnosis | null;
}

/** The delivery state of one `--notify` URL, without the URL. */
export interface ReceiverStatus {
  name: string;
  pending_count: number;
  /** Of the last attempt; null if it succeeded. */
  error: string | null;
}
