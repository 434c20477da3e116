import type { QueryScope } from '../model/filter.ts';
import type { ListedRun } from '../model/listed-run.ts';
import type { RunAggregate } from '../model/run-aggregate.ts';
import type { RunSource } from '../model/run-source.ts';
import { formatCount, formatQuantity } from './format.ts';
import { computePercentile, countSamples, type Histogram, sumSamples } from './histogram.ts';
import { buildStepHistogram, computeRunStatistics, type RunStatistics } from './statistics.ts';
import { aggregateByClass } from './summary.ts';

/** With fewer successful runs, the longest of them says little about the tail. */
export const MIN_RUN_COUNT = 30;
const TAIL_PERCENT = 99;
const HEADROOM = 1.5;
const MAX_LISTED_RUNS = 1000;

export interface Cap {
  turns: number;
  /** Finished runs that took more turns. */
  runs_cut: number;
  successful_runs_cut: number;
  turns_saved: number;
}

export interface Advice extends Pick<RunStatistics, 'runs' | 'steps_per_success' | 'turn_cap' | 'unjudged_share'> {
  /** Null when there are too few runs. */
  soft_cap: Cap | null;
  hard_cap: Cap | null;
  /** The caps as configuration. `max_turns` is the hard cap plus one turn for the wrap-up. */
  budget: { max_turns: number; soft_ceiling: number } | null;
  too_few_runs: boolean;
  /** The current budget ends runs that were not stalled, so the caps are lower bounds. */
  tail_hidden: boolean;
  notes: string[];
  /** What stopping each run at its first stall would have done. */
  gate: {
    runs_stopped: number;
    successful_runs_stopped: number;
    turns_saved: number;
    tokens_saved: number;
    turns: number;
    tokens: number;
  };
}

export interface Recommendation {
  task_classes: ({ task_class: string } & Advice)[];
  /** The newest of them. */
  successful_runs_stopped_by_gate: ListedRun[];
}

function evaluateCap(aggregate: RunAggregate, turns: number): Cap {
  const selectLonger = (histogram: Histogram) => histogram.filter(([steps]) => steps > turns);
  const cut = selectLonger(buildStepHistogram(aggregate, 'success', 'stalledStops', 'otherStops', 'other'));
  return {
    turns,
    runs_cut: countSamples(cut),
    successful_runs_cut: countSamples(selectLonger(buildStepHistogram(aggregate, 'success'))),
    turns_saved: sumSamples(cut) - turns * countSamples(cut),
  };
}

export function recommendTurnCaps(aggregate: RunAggregate): Advice {
  const { runs, steps_per_success, turn_cap, unjudged_share, turns, tokens } = computeRunStatistics(aggregate);
  const successes = buildStepHistogram(aggregate, 'success');
  // A budget stop without a stall is a censored sample: it needed at least one more turn.
  const censored = buildStepHistogram(aggregate, 'otherStops').map(([steps, cut]): Histogram[number] => [
    steps + 1,
    cut,
  ]);
  const needed = [...successes, ...censored].sort(([a], [b]) => a - b);
  const tail = computePercentile(needed, TAIL_PERCENT) ?? 0;
  const soft = Math.max(tail, Math.ceil(HEADROOM * (steps_per_success.median ?? 0)));
  const hard = Math.max(soft + 2, Math.ceil(HEADROOM * soft));

  const hasTooFewRuns = countSamples(successes) < MIN_RUN_COUNT;
  const hasManyCensored = 100 * countSamples(censored) > (100 - TAIL_PERCENT) * countSamples(needed);
  const reachesCap = turn_cap !== null && tail >= turn_cap;
  const notes: string[] = [];
  if (hasTooFewRuns)
    notes.push(
      `Too few runs for a cap: ${formatCount(countSamples(successes))} succeeded, and the minimum is ${MIN_RUN_COUNT}.`,
    );
  if (hasManyCensored || reachesCap) {
    const evidence = hasManyCensored
      ? `it stopped ${formatQuantity(countSamples(censored), 'run')} with no sign of a stall`
      : 'successful runs reach it';
    notes.push(
      `The current cap${turn_cap === null ? '' : ` of ${turn_cap}`} truncates the distribution: ${evidence}. Raise it, then measure again.`,
    );
  }
  return {
    runs,
    steps_per_success,
    turn_cap,
    unjudged_share,
    soft_cap: hasTooFewRuns ? null : evaluateCap(aggregate, soft),
    hard_cap: hasTooFewRuns ? null : evaluateCap(aggregate, hard),
    budget: hasTooFewRuns ? null : { max_turns: hard + 1, soft_ceiling: Math.floor((100 * soft) / (hard + 1)) / 100 },
    too_few_runs: hasTooFewRuns,
    tail_hidden: hasManyCensored || reachesCap,
    notes,
    gate: {
      runs_stopped: aggregate.sum('outcomes', 'gatedRuns'),
      successful_runs_stopped: aggregate.getRow('outcomes', 'success').gatedRuns,
      turns_saved: aggregate.sum('outcomes', 'gatedTurns'),
      tokens_saved: aggregate.sum('outcomes', 'gatedTokens'),
      turns,
      tokens,
    },
  };
}

export function buildRecommendation(source: RunSource, scope: QueryScope): Recommendation {
  return {
    task_classes: Array.from(aggregateByClass(source, scope), ([task_class, aggregate]) => ({
      task_class,
      ...recommendTurnCaps(aggregate),
    }))
      .filter((advice) => advice.runs > 0)
      .sort((a, b) => b.runs - a.runs || a.task_class.localeCompare(b.task_class)),
    successful_runs_stopped_by_gate: source.readPage(
      { ...scope, stop_reason: 'success', progress: 'gated' },
      MAX_LISTED_RUNS,
    ).runs,
  };
}
