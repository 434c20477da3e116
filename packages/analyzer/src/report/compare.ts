import { getOrCreateAggregate, mergeAggregates, type RunAggregate } from '../model/run-aggregate.ts';
import { countSamples, type Histogram, sumSamples } from './histogram.ts';
import { runPermutationTest, type Stratum } from './permutation.ts';
import { buildStepHistogram, computeKeyMetrics, type KeyMetrics } from './statistics.ts';

export interface RegressionThresholds {
  /** The maximum probability that samples from the same agent fail. */
  alpha: number;
  /** The minimum rise that counts, as a share of the earlier value. */
  minRise: number;
}

export const DEFAULT_THRESHOLDS: RegressionThresholds = { alpha: 0.025, minRise: 0.05 };

export interface Test {
  rose: boolean;
  /** Null where a sample is empty, or the rise is too small to be worth testing. */
  p_value: number | null;
  threshold: number;
}

export interface ToolChange {
  tool: string;
  calls_per_run_before: number;
  calls_per_run_after: number;
}

export interface Change {
  before: KeyMetrics;
  after: KeyMetrics;
  budget_stop_rate: Test;
  steps_per_success: Test;
  most_changed_tool: ToolChange | null;
}

export interface Comparison extends Change {
  regression: boolean;
  task_classes: ({ task_class: string } & Change)[];
  /** Task classes that one side lacks. They are not compared. */
  only_before: string[];
  only_after: string[];
}

type Pair = [before: RunAggregate, after: RunAggregate];

interface Measure {
  getValues(aggregate: RunAggregate): Histogram;
  getScore(value: number): number;
}

export const MEASURES = {
  budget_stop_rate: {
    getValues(aggregate) {
      const { rated_runs, budget_stops } = computeKeyMetrics(aggregate);
      return [
        [0, rated_runs - budget_stops],
        [1, budget_stops],
      ];
    },
    getScore: (stopped) => stopped,
  },
  // On a log scale a longer tail shows, and yet one very long run does not dominate the sum.
  steps_per_success: { getValues: (aggregate) => buildStepHistogram(aggregate, 'success'), getScore: Math.log1p },
} satisfies Record<string, Measure>;

/** Each pair is a task class, compared with itself: a change in the mix of classes is no rise. */
export function testRise(measure: Measure, pairs: Pair[], { alpha, minRise }: RegressionThresholds): Test {
  const strata = pairs
    .map(([before, after]): Stratum => ({ before: measure.getValues(before), after: measure.getValues(after) }))
    .filter(({ before, after }) => countSamples(before) > 0 && countSamples(after) > 0);
  let [expected, observed] = [0, 0];
  for (const { before, after } of strata) {
    expected += (sumSamples(before) / countSamples(before)) * countSamples(after);
    observed += sumSamples(after);
  }
  if (observed <= expected * (1 + minRise)) return { rose: false, p_value: null, threshold: alpha };
  const toScores = (values: Histogram): Histogram => values.map(([value, runs]) => [measure.getScore(value), runs]);
  const p_value = runPermutationTest(
    strata.map(({ before, after }) => ({ before: toScores(before), after: toScores(after) })),
    Math.ceil(20 / alpha),
  );
  return { rose: p_value <= alpha, p_value, threshold: alpha };
}

/** Weighs each class by its runs on both sides, for the same reason. */
export function findMostChangedTool(pairs: Pair[]): ToolChange | null {
  const countRuns = (aggregate: RunAggregate) => aggregate.sum('outcomes', 'runs');
  const allRuns = pairs.flat().reduce((sum, aggregate) => sum + countRuns(aggregate), 0);
  const changes = new Map<string, ToolChange>();
  for (const [before, after] of pairs) {
    const weight = (countRuns(before) + countRuns(after)) / allRuns;
    for (const [side, aggregate] of [
      ['calls_per_run_before', before],
      ['calls_per_run_after', after],
    ] as const) {
      const perCall = weight / countRuns(aggregate);
      for (const [tool, { calls }] of aggregate.getRows('tools')) {
        const change = changes.getOrInsertComputed(tool, () => ({
          tool,
          calls_per_run_before: 0,
          calls_per_run_after: 0,
        }));
        change[side] += calls * perCall;
      }
    }
  }
  const getShift = (change: ToolChange) => Math.abs(change.calls_per_run_after - change.calls_per_run_before);
  const [largest] = [...changes.values()].sort(
    (a, b) => getShift(b) - getShift(a) || b.calls_per_run_after - a.calls_per_run_after,
  );
  return largest && getShift(largest) > 1e-9 ? largest : null;
}

function measureChange(pairs: Pair[], { alpha, minRise }: RegressionThresholds): Change {
  const perMeasure = { alpha: alpha / 2, minRise };
  return {
    before: computeKeyMetrics(mergeAggregates(pairs.map(([before]) => before))),
    after: computeKeyMetrics(mergeAggregates(pairs.map(([, after]) => after))),
    budget_stop_rate: testRise(MEASURES.budget_stop_rate, pairs, perMeasure),
    steps_per_success: testRise(MEASURES.steps_per_success, pairs, perMeasure),
    most_changed_tool: findMostChangedTool(pairs),
  };
}

export const hasRegressed = (change: Change): boolean => change.budget_stop_rate.rose || change.steps_per_success.rose;

/** Tests all task classes together with half of `alpha`, and each alone with an equal part of the other half. */
export function buildComparison(
  before: Map<string, RunAggregate>,
  after: Map<string, RunAggregate>,
  { alpha, minRise }: RegressionThresholds,
): Comparison {
  const listClasses = (side: Map<string, RunAggregate>) =>
    new Set([...side.keys()].filter((name) => getOrCreateAggregate(side, name).sum('outcomes', 'runs') > 0).sort());
  const [earlier, later] = [listClasses(before), listClasses(after)];
  const shared = [...earlier].filter((name) => later.has(name));
  const getPair = (name: string): Pair => [getOrCreateAggregate(before, name), getOrCreateAggregate(after, name)];
  const half = shared.length > 1 ? alpha / 2 : alpha;
  const together = measureChange(shared.map(getPair), { alpha: half, minRise });
  const task_classes = shared.map((task_class) => ({
    task_class,
    ...measureChange([getPair(task_class)], { alpha: half / shared.length, minRise }),
  }));
  return {
    regression: [together, ...task_classes].some(hasRegressed),
    ...together,
    task_classes,
    only_before: [...earlier].filter((name) => !later.has(name)),
    only_after: [...later].filter((name) => !earlier.has(name)),
  };
}
