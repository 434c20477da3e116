import { DAY, floorTo, HOUR, MINUTE } from '../common/time.ts';
import { countRun } from './count-run.ts';
import { getLabels, hasLabels, type Labels } from './filter.ts';
import { RunAggregate } from './run-aggregate.ts';
import type { RunRecord } from './run-record.ts';

/** Finished runs are aggregated by `ended_at`, at each of these widths. */
export const BUCKET_WIDTHS_MS = [5 * MINUTE, HOUR, 6 * HOUR, DAY] as const;

/** The `tenant` of a bucket that counts the runs of every tenant, and those without one. */
export const ALL_TENANTS = '';

export interface RollupBucket {
  start: number;
  labels: Labels;
  tenant: string;
  aggregate: RunAggregate;
}

/** Aggregates of one width, by time, labels and tenant. */
export class RollupBuckets {
  readonly #widthMs: number;
  readonly #buckets = new Map<string, RollupBucket>();
  /** Consecutive runs mostly fall in the same bucket. */
  #latest: RollupBucket | undefined;

  constructor(widthMs: number = BUCKET_WIDTHS_MS[0]) {
    this.#widthMs = widthMs;
  }

  getAggregate(time: number, labels: Labels, tenant: string): RunAggregate {
    const { service, service_version: version, environment, task_class, model } = labels;
    const start = floorTo(this.#widthMs, time);
    const latest = this.#latest;
    if (latest?.start === start && latest.tenant === tenant && hasLabels(latest.labels, labels))
      return latest.aggregate;
    const lengths = `${service.length}:${version.length}:${environment.length}:${model.length}:${tenant.length}`;
    const key = `${start / this.#widthMs}:${lengths}:${service}${version}${environment}${model}${tenant}${task_class}`;
    this.#latest = this.#buckets.getOrInsertComputed(key, () => ({
      start,
      labels,
      tenant,
      aggregate: new RunAggregate(),
    }));
    return this.#latest.aggregate;
  }

  /** Ignores an open run, which counts when it finishes. */
  addRun(run: RunRecord, weight: 1 | -1 = 1, tenant: string = ALL_TENANTS): void {
    if (run.stop_reason !== 'continue') countRun(this.getAggregate(run.ended_at, getLabels(run), tenant), run, weight);
  }

  [Symbol.iterator](): Iterator<RollupBucket> {
    return this.#buckets.values();
  }
}
