import type { StopReason } from '@loopledger/ledger';
import { ceilTo, floorTo } from '../common/time.ts';
import { classifyRun } from './classify-run.ts';
import type { RunRecord } from './run-record.ts';

/** The fields that rollups are keyed by. An unknown model is the empty string. */
export const LABELS = ['service', 'service_version', 'environment', 'task_class', 'model'] as const;
export type Label = (typeof LABELS)[number];
export type Labels = Record<Label, string>;

/** The fields whose number of values has no bound. */
export const ID_FIELDS = ['tenant', 'conversation_id'] as const;
export const SCOPE_FIELDS = [...LABELS, ...ID_FIELDS] as const;

/** Which runs a statistic covers. Times are epoch milliseconds, and are compared with `ended_at`. */
export interface QueryScope extends Partial<Record<(typeof SCOPE_FIELDS)[number], string>> {
  from?: number;
  /** Exclusive. */
  to?: number;
}

export function getLabels({
  service,
  service_version,
  environment,
  task_class,
  model = '',
}: RunRecord | Labels): Labels {
  return { service, service_version, environment, task_class, model };
}

export const hasLabels = (scope: QueryScope, labels: Labels): boolean =>
  LABELS.every((label) => scope[label] === undefined || scope[label] === labels[label]);

/** Widens `from` and `to` to multiples of `widthMs`. */
export function widenTimeRange<T extends QueryScope>(scope: T, widthMs: number): T {
  const { from, to } = scope;
  return { ...scope, from: from && floorTo(widthMs, from), to: to && ceilTo(widthMs, to) };
}

const getOwnStall = (run: RunRecord) => run.stall && classifyRun(run).stall;
const hasStall = (run: RunRecord): boolean => getOwnStall(run) !== null;
const isStalled = (run: RunRecord): boolean => run.stalled;

/** By value of the `progress` parameter. */
export const PROGRESS_FILTERS = {
  stalled: hasStall,
  stuck: isStalled,
  progressing: (run) => run.judged && !run.stalled,
  /** Continued after the gate refused a turn. */
  gated: (run) => (getOwnStall(run)?.detected_at_iteration ?? Infinity) < (run.turns.at(-1)?.iteration ?? 0),
  unjudged: (run) => !run.judged,
} satisfies Record<string, (run: RunRecord) => boolean>;

export type ProgressFilter = keyof typeof PROGRESS_FILTERS;
export const PROGRESS_FILTER_NAMES = Object.keys(PROGRESS_FILTERS) as ProgressFilter[];

export interface RunFilter extends QueryScope {
  /** `finished` matches every reason but `continue`. `continue` leaves out an attempt that has a later one. */
  stop_reason?: StopReason | 'finished';
  progress?: ProgressFilter;
  /** Was called without progress, failed or returned an oversized result. */
  tool?: string;
}
