import { METRICS } from './catalogue.ts';

export const RUN_COUNTER_NAMES = [
  'runs',
  'budgetStops',
  'unjudged',
  'abandoned',
  'iterations',
  'stalls',
  'noProgressIterations',
  'tokens',
  'cost',
  'stalledCost',
  'unpricedTokens',
] as const;
export type RunCounterName = (typeof RUN_COUNTER_NAMES)[number];

/**
 * `total` and `buckets` follow the stored runs, so a correction can lower them. A scraper would take that for a
 * counter reset, so it reads `exposed` and `exposedBuckets`, which only rise. The keys are stored data.
 */
export interface Series {
  metric: RunCounterName;
  /** The values of the labels after `RUN_LABELS`. */
  values: string[];
  /** Epoch milliseconds. */
  createdAt: number;
  /** For a histogram, its sum. For a cost, nanodollars. */
  total: number;
  exposed?: number;
  /** A histogram's observations by bucket, not cumulative, with one more for those past the last bound. */
  buckets?: number[];
  /** Cumulative. */
  exposedBuckets?: number[];
}

export const BUCKET_BOUNDS = METRICS.iterations.buckets;

/**
 * Raises each `exposed` towards its `total`, while their sum stays within the sum of the totals. An event that moved
 * between two series after it was exposed is therefore never exposed twice, and the next event evens the two out.
 */
export function exposeCounters(group: readonly Series[]): void {
  let allowance = group.reduce((sum, { total, exposed = 0 }) => sum + total - exposed, 0);
  for (const series of group) {
    const exposed = series.exposed ?? 0;
    const increase = Math.max(0, Math.min(series.total - exposed, allowance));
    series.exposed = exposed + increase;
    allowance -= increase;
  }
}

export function exposeHistogram(series: Series): void {
  let count = 0;
  series.exposed = Math.max(series.exposed ?? 0, series.total);
  series.exposedBuckets = series.buckets?.map((observationCount, index) => {
    count += observationCount;
    return Math.max(count, series.exposedBuckets?.[index] ?? 0);
  });
}
