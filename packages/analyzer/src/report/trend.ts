import { ceilTo, DAY, floorTo, MINUTE } from '../common/time.ts';
import type { QueryScope } from '../model/filter.ts';
import { mergeAggregates, type RunAggregate } from '../model/run-aggregate.ts';
import type { RunSource } from '../model/run-source.ts';
import { MEASURES, type RegressionThresholds, testRise } from './compare.ts';
import { computeKeyMetrics, type KeyMetrics } from './statistics.ts';

/** The time axis of a series, in epoch milliseconds. `from` is a multiple of `step`. */
export interface TimeAxis {
  from: number;
  to: number;
  step: number;
}

export interface Rise {
  /** The first three quarters of the time that has runs, and the last quarter, which begins at `lately_from`. */
  earlier: KeyMetrics;
  lately: KeyMetrics;
  lately_from: number;
  /** The measures that are significantly higher in the last quarter. */
  rising: (keyof typeof MEASURES)[];
}

export interface Trend extends Rise {
  /** One entry for each `step` from `from`. */
  series: KeyMetrics[];
}

const MAX_POINT_COUNT = 40;
const STEPS_MS = [5, 10, 15, 30, 60, 120, 180, 360, 720].map((minutes) => minutes * MINUTE);
/** Stricter than `compare`, since a page repeats the test at every refresh. */
const RISE_THRESHOLDS: RegressionThresholds = { alpha: 0.002, minRise: 0.2 };

/** A bound that `scope` lacks is taken from the stored runs, so that the series holds every run that is counted. */
export function computeTimeAxis(source: RunSource, scope: QueryScope, now: number): TimeAxis {
  const { minBucketWidthMs: widthMs } = source;
  const { first = now, last = now } = source.getTimeExtent() ?? {};
  const from = floorTo(widthMs, scope.from ?? Math.min(first, scope.to ?? first));
  const latest = scope.from === undefined ? last : Math.max(last, now);
  const to = ceilTo(widthMs, Math.max(from + 1, scope.to ?? latest + 1));
  const minStepMs = (to - from) / MAX_POINT_COUNT;
  const step = STEPS_MS.find((stepMs) => stepMs >= minStepMs && stepMs % widthMs === 0) ?? ceilTo(DAY, minStepMs);
  return { from: floorTo(step, from), to, step };
}

const hasRuns = (point: RunAggregate): boolean => point.sum('outcomes', 'runs') > 0;

/** `points` is the sum of `classSeries`. Each class is tested against itself, so a change in their mix is no rise. */
export function detectRise(axis: TimeAxis, points: RunAggregate[], classSeries: RunAggregate[][]): Rise {
  const firstIndex = Math.max(0, points.findIndex(hasRuns));
  const splitIndex = firstIndex + Math.floor(0.75 * (points.findLastIndex(hasRuns) + 1 - firstIndex));
  const pairs = classSeries.map((series): [RunAggregate, RunAggregate] => [
    mergeAggregates(series.slice(0, splitIndex)),
    mergeAggregates(series.slice(splitIndex)),
  ]);
  const measures = Object.keys(MEASURES) as Rise['rising'];
  return {
    earlier: computeKeyMetrics(mergeAggregates(pairs.map(([earlier]) => earlier))),
    lately: computeKeyMetrics(mergeAggregates(pairs.map(([, lately]) => lately))),
    lately_from: axis.from + splitIndex * axis.step,
    rising: measures.filter((name) => testRise(MEASURES[name], pairs, RISE_THRESHOLDS).rose),
  };
}
