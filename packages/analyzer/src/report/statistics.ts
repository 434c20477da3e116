import { type FinalStopReason, UNRATED_STOP_REASONS } from '@loopledger/ledger';
import type { Row, RunAggregate } from '../model/run-aggregate.ts';
import { type CostStatistics, computeCostStatistics } from './cost-stats.ts';
import { computePercentile, countSamples, type Histogram, sumSamples } from './histogram.ts';

/** The three numbers, each with its share of unknown data. A share is null where its denominator is 0. */
export interface KeyMetrics {
  /** Finished runs; each attempt counts once. */
  runs: number;
  /** Runs that are neither paused nor of unknown end: the rate's denominator. */
  rated_runs: number;
  budget_stops: number;
  budget_stop_rate: number | null;
  unknown_share: number | null;
  steps_per_success: { runs: number; median: number | null; p95: number | null; mean: number | null };
  stalled_runs: number;
  unjudged_share: number | null;
}

export interface RunStatistics extends KeyMetrics, CostStatistics {
  stop_reasons: Record<string, number>;
  stall_kinds: Record<string, number>;
  /** Adds up to `budget_stops`. */
  budget_stop_split: { stalled: number; progressing: number; unjudged: number };
  inferred_budget_stops: number;
  budget_stop_resources: Record<string, number>;
  /** The turn cap that most runs had. */
  turn_cap: number | null;
  turns: number;
  tokens: number;
  no_progress_turns: number;
  no_progress_tokens: number;
}

export const computeRatio = (part: number, whole: number): number | null => (whole > 0 ? part / whole : null);

/** The runs in the given columns, by their number of steps. */
export function buildStepHistogram(aggregate: RunAggregate, ...columns: (keyof Row<'steps'>)[]): Histogram {
  return aggregate
    .getRows('steps')
    .map(([steps, row]): Histogram[number] => [Number(steps), columns.reduce((sum, column) => sum + row[column], 0)])
    .filter(([, runs]) => runs > 0)
    .sort(([a], [b]) => a - b);
}

export function computeKeyMetrics(aggregate: RunAggregate): KeyMetrics {
  const countEndedAs = (reason: FinalStopReason) => aggregate.getRow('outcomes', reason).runs;
  const runs = aggregate.sum('outcomes', 'runs');
  const rated = UNRATED_STOP_REASONS.reduce((remaining, reason) => remaining - countEndedAs(reason), runs);
  const steps = buildStepHistogram(aggregate, 'success');
  return {
    runs,
    rated_runs: rated,
    budget_stops: countEndedAs('budget-exhausted'),
    budget_stop_rate: computeRatio(countEndedAs('budget-exhausted'), rated),
    unknown_share: computeRatio(countEndedAs('unknown'), runs),
    steps_per_success: {
      runs: countSamples(steps),
      median: computePercentile(steps, 50),
      p95: computePercentile(steps, 95),
      mean: computeRatio(sumSamples(steps), countSamples(steps)),
    },
    stalled_runs: aggregate.sum('stalls', 'runs'),
    unjudged_share: computeRatio(aggregate.sum('outcomes', 'unjudged'), runs),
  };
}

function sortByRunCount(
  aggregate: RunAggregate,
  table: 'outcomes' | 'stalls' | 'resources' | 'caps',
): [string, number][] {
  const counts = aggregate.getRows(table).map(([key, row]): [string, number] => [key, row.runs]);
  return counts.sort(([keyA, a], [keyB, b]) => b - a || keyB.localeCompare(keyA, 'en', { numeric: true }));
}

export function computeRunStatistics(aggregate: RunAggregate): RunStatistics {
  const stops = aggregate.getRow('outcomes', 'budget-exhausted');
  const [cap] = sortByRunCount(aggregate, 'caps');
  return {
    ...computeKeyMetrics(aggregate),
    stop_reasons: Object.fromEntries(sortByRunCount(aggregate, 'outcomes')),
    stall_kinds: Object.fromEntries(sortByRunCount(aggregate, 'stalls')),
    budget_stop_split: {
      stalled: stops.endedStalled,
      progressing: stops.runs - stops.endedStalled - stops.unjudged,
      unjudged: stops.unjudged,
    },
    inferred_budget_stops: stops.inferred,
    budget_stop_resources: Object.fromEntries(sortByRunCount(aggregate, 'resources')),
    turn_cap: cap ? Number(cap[0]) : null,
    turns: aggregate.sum('outcomes', 'turns'),
    tokens: aggregate.sum('outcomes', 'tokens'),
    no_progress_turns: aggregate.sum('outcomes', 'noProgressTurns'),
    no_progress_tokens: aggregate.sum('outcomes', 'noProgressTokens'),
    ...computeCostStatistics(aggregate),
  };
}
