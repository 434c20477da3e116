import { FINAL_STOP_REASONS, STALL_KINDS } from '@loopledger/ledger';
import type { Clock } from '../common/clock.ts';
import { NO_TOOL } from '../model/classify-run.ts';
import { toDollars } from '../model/cost.ts';
import { METRICS } from './catalogue.ts';
import { type Sample, toLabels } from './family.ts';
import {
  BUCKET_BOUNDS,
  exposeCounters,
  exposeHistogram,
  RUN_COUNTER_NAMES,
  type RunCounterName,
  type Series,
} from './series.ts';

export type RunLabels = readonly [service: string, environment: string, taskClass: string];

const PROGRESS_VALUES = ['true', 'false', 'unknown'] as const;

const BOOLEAN_VALUES = ['true', 'false'];

const toSeriesKey = (values: readonly string[]): string => (values.length > 1 ? values.join(' ') : (values[0] ?? ''));

/** A run that was closed as `unknown` is exposed again with its true reason, so those series form a group apart. */
const isUnknownRunSeries = ({ metric, values }: Series): boolean => metric === 'runs' && values[0] === 'unknown';

/** The series of one service, environment and task class. */
export class LabelSet {
  readonly labels: RunLabels;
  stalledRunCount = 0;
  readonly #clock: Clock;
  readonly #series = Object.fromEntries(RUN_COUNTER_NAMES.map((metric) => [metric, new Map()])) as Record<
    RunCounterName,
    Map<string, Series>
  >;

  constructor(labels: RunLabels, clock: Clock) {
    this.labels = labels;
    this.#clock = clock;
    this.#createZeroSeries();
  }

  serialize(): string {
    return JSON.stringify(RUN_COUNTER_NAMES.flatMap((metric) => [...this.#series[metric].values()]));
  }

  /** Replaces every series with those of an earlier `serialize`. */
  restore(serialized: string): void {
    for (const metric of RUN_COUNTER_NAMES) this.#series[metric].clear();
    for (const series of JSON.parse(serialized) as Series[]) {
      this.#series[series.metric].set(toSeriesKey(series.values), series);
    }
    this.#createZeroSeries();
  }

  countSeries(metric: RunCounterName): number {
    return this.#series[metric].size;
  }

  has(metric: RunCounterName, values: string[]): boolean {
    return this.#series[metric].has(toSeriesKey(values));
  }

  /** Whether the series has counted something that no scraper has seen. */
  hasUnexposedCount(metric: RunCounterName, values: string[]): boolean {
    const { total = 0, exposed = 0 } = this.#series[metric].get(toSeriesKey(values)) ?? {};
    return total > exposed;
  }

  /** A negative `amount` stops at a total of 0, as a store that was restored from a backup has runs and no totals. */
  add(metric: RunCounterName, values: string[], amount: number): Series {
    const key = toSeriesKey(values);
    let series = this.#series[metric].get(key);
    if (!series) {
      series = { metric, values, createdAt: this.#clock.getEpochMs(), total: 0 };
      if (metric === 'iterations') series.buckets = Array(BUCKET_BOUNDS.length + 1).fill(0);
      this.#series[metric].set(key, series);
    }
    series.total = Math.max(0, series.total + amount);
    return series;
  }

  observeIterations(stopReason: string, iterations: number, weight: number): void {
    const { buckets = [] } = this.add('iterations', [stopReason], weight * iterations);
    const index = BUCKET_BOUNDS.findLastIndex((bound) => bound < iterations) + 1;
    buckets[index] = Math.max(0, (buckets[index] ?? 0) + weight);
  }

  /** Updates the values that `collectSamples` gives. */
  expose(): void {
    for (const metric of RUN_COUNTER_NAMES) {
      const series = this.#series[metric].values();
      if (metric === 'iterations') series.forEach(exposeHistogram);
      else Map.groupBy(series, isUnknownRunSeries).forEach(exposeCounters);
    }
  }

  /** A series that was created at `zeroSince` or later reads as zero. */
  *collectSamples(metric: RunCounterName, zeroSince: number): Generator<Sample> {
    const definition = METRICS[metric];
    for (const { values, createdAt, exposed = 0, exposedBuckets } of this.#series[metric].values()) {
      const labels = toLabels(definition, [...this.labels, ...values]);
      const createSample = (value: number, suffix?: string, le?: string): Sample => ({
        metricName: suffix && definition.name + suffix,
        labels: le ? { ...labels, le } : labels,
        value: createdAt >= zeroSince ? 0 : value,
        createdAt,
      });
      if (!exposedBuckets) {
        yield createSample(metric === 'cost' || metric === 'stalledCost' ? toDollars(exposed) : exposed);
        continue;
      }
      for (const [index, count] of exposedBuckets.entries()) {
        yield createSample(count, '_bucket', String(BUCKET_BOUNDS[index] ?? '+Inf'));
      }
      yield createSample(exposed, '_sum');
      yield createSample(exposedBuckets.at(-1) ?? 0, '_count');
    }
  }

  /** A ratio of two series is empty unless both exist. */
  #createZeroSeries(): void {
    for (const reason of FINAL_STOP_REASONS) this.add('runs', [reason], 0);
    for (const kind of STALL_KINDS) this.add('stalls', [kind], 0);
    for (const metric of ['tokens', 'cost', 'unpricedTokens'] as const) {
      for (const progress of PROGRESS_VALUES) this.add(metric, [progress], 0);
    }
    for (const stalled of BOOLEAN_VALUES) {
      for (const inferred of BOOLEAN_VALUES) this.add('budgetStops', ['turns', stalled, inferred], 0);
    }
    this.add('stalledCost', [NO_TOOL], 0);
    this.add('unjudged', [], 0);
    this.add('abandoned', [], 0);
    for (const reason of ['success', 'budget-exhausted']) this.add('iterations', [reason], 0);
  }
}
