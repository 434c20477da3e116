import type { QueryScope } from '../model/filter.ts';
import { getOrCreateAggregate, mergeAggregates, type RunAggregate } from '../model/run-aggregate.ts';
import type { RunSource } from '../model/run-source.ts';
import { computeRunStatistics, type RunStatistics } from './statistics.ts';
import {
  listProblemTools,
  type NodeStatistics,
  rankProblemNodes,
  selectTopTools,
  type ToolStatistics,
} from './tool-stats.ts';

export interface Findings extends RunStatistics {
  tools: ToolStatistics[];
  /** How many further problem tools `tools` leaves out. */
  omitted_tools: number;
  nodes: NodeStatistics[];
}

export interface ClassSummary extends Findings {
  task_class: string;
}

export interface Summary extends Findings {
  /** At present, whatever the time range. */
  open_runs: number;
  /** Open, and in a stall. */
  stalled_now: number;
  /** What to enable in the producer so that the unjudged runs can be judged. */
  hints: string[];
  /** Sorted by budget stops and stalls. */
  task_classes: ClassSummary[];
}

const HINT_SAMPLE_SIZE = 200;

export function aggregateByClass(source: RunSource, scope: QueryScope): Map<string, RunAggregate> {
  const classes = new Map<string, RunAggregate>();
  source.forEachBucket(scope, Infinity, (bucket) =>
    getOrCreateAggregate(classes, bucket.task_class).add(bucket.aggregate),
  );
  return classes;
}

function computeFindings(aggregate: RunAggregate): Findings {
  const problemTools = listProblemTools(aggregate);
  const tools = selectTopTools(problemTools);
  return {
    ...computeRunStatistics(aggregate),
    tools,
    omitted_tools: problemTools.length - tools.length,
    nodes: rankProblemNodes(aggregate),
  };
}

const countProblemRuns = (statistics: RunStatistics): number => statistics.budget_stops + statistics.stalled_runs;

export const withoutTimeRange = (scope: QueryScope): QueryScope => ({ ...scope, from: undefined, to: undefined });

export function buildSummary(source: RunSource, scope: QueryScope, classes = aggregateByClass(source, scope)): Summary {
  const all = computeFindings(mergeAggregates(classes.values()));
  const openCounts = source.countOpenRuns(withoutTimeRange(scope));
  const unjudged = all.unjudged_share ? source.readPage({ ...scope, progress: 'unjudged' }, HINT_SAMPLE_SIZE).runs : [];
  return {
    ...all,
    open_runs: openCounts.reduce((sum, counts) => sum + counts.openCount, 0),
    stalled_now: openCounts.reduce((sum, counts) => sum + counts.stalledCount, 0),
    hints: [...new Set(unjudged.flatMap((run) => run.hint ?? []))],
    task_classes: Array.from(classes, ([task_class, aggregate]) => ({ task_class, ...computeFindings(aggregate) }))
      .filter((summary) => summary.runs > 0)
      .sort(
        (a, b) =>
          countProblemRuns(b) - countProblemRuns(a) || b.runs - a.runs || a.task_class.localeCompare(b.task_class),
      ),
  };
}
