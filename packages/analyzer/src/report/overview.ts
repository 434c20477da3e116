import { type QueryScope, widenTimeRange } from '../model/filter.ts';
import type { ListedRun } from '../model/listed-run.ts';
import { getOrCreateAggregate, mergeAggregates, RunAggregate, selectKeyTables } from '../model/run-aggregate.ts';
import type { RunSource } from '../model/run-source.ts';
import type { Diagnosis } from '../store/alert-record.ts';
import { findMostChangedTool, type ToolChange } from './compare.ts';
import { type Advice, recommendTurnCaps } from './recommend.ts';
import { computeKeyMetrics, type KeyMetrics } from './statistics.ts';
import { aggregateByClass, buildSummary, type ClassSummary, type Summary, withoutTimeRange } from './summary.ts';
import { computeTimeAxis, detectRise, type TimeAxis, type Trend } from './trend.ts';

export interface StepCounts {
  steps: number;
  success: number;
  stalled_stops: number;
  other_stops: number;
  other: number;
}

interface ServiceVersion {
  service: string;
  service_version: string;
}

export interface ClassOverview extends ClassSummary, Trend {
  /** For a rise in the budget-stop rate: when it began, and what accounts for it. */
  diagnosis: Diagnosis | null;
  /** For any rise: the tool whose calls per run differ most between `earlier` and `lately`. */
  most_changed_tool: ToolChange | null;
}

export type DiagnoseRise = (scope: QueryScope & { from: number; to: number }) => Diagnosis | null;

export interface Overview extends Summary, Trend, TimeAxis {
  /** Those with a rise first. */
  task_classes: ClassOverview[];
  omitted_task_classes: number;
  stalled_now_runs: ListedRun[];
  distribution: StepCounts[];
  advice: Advice;
  /** Sorted by first appearance, newest first. */
  versions: (ServiceVersion & KeyMetrics)[];
  omitted_versions: number;
  services: string[];
  environments: string[];
}

export interface OverviewOptions {
  now?: number;
  /** Keeps the task classes whose name contains this text, in any case. */
  classSearch?: string;
  /** Task classes with a rise are listed even beyond it. */
  classLimit?: number;
  diagnoseRise?: DiagnoseRise;
}

export const DEFAULT_CLASS_LIMIT = 50;
const MAX_STALLED_RUNS = 20;
const MAX_VERSIONS = 500;
/** Each diagnosis reads a sample of runs. The view of one task class always has its own. */
const MAX_DIAGNOSED_CLASSES = 10;

const buildDistribution = (aggregate: RunAggregate): StepCounts[] =>
  aggregate
    .getRows('steps')
    .map(([steps, { success, stalledStops, otherStops, other }]) => ({
      steps: Number(steps),
      success,
      stalled_stops: stalledStops,
      other_stops: otherStops,
      other,
    }))
    .sort((a, b) => a.steps - b.steps);

function findChangedTool(source: RunSource, scope: QueryScope, splitTime: number): ToolChange | null {
  const aggregateRange = (range: QueryScope) =>
    mergeAggregates(aggregateByClass(source, { ...scope, ...range }).values());
  return findMostChangedTool([[aggregateRange({ to: splitTime }), aggregateRange({ from: splitTime })]]);
}

/** All that the page shows about a scope, from one pass over its buckets. */
export function buildOverview(source: RunSource, requested: QueryScope, options: OverviewOptions = {}): Overview {
  const { now = Date.now(), classSearch = '', classLimit = DEFAULT_CLASS_LIMIT } = options;
  const scope = widenTimeRange(requested, source.minBucketWidthMs);
  const axis = computeTimeAxis(source, scope, now);
  const { from, to, step } = axis;
  const createSeries = () => Array.from({ length: Math.ceil((to - from) / step) }, () => new RunAggregate());
  const classes = new Map<string, RunAggregate>();
  const seriesByClass = new Map<string, RunAggregate[]>();
  const versions = new Map<string, ServiceVersion & { firstStart: number; aggregate: RunAggregate }>();
  const environments = new Set<string>();

  source.forEachBucket(scope, step, ({ start, service, service_version, environment, task_class, aggregate }) => {
    getOrCreateAggregate(classes, task_class).add(aggregate);
    const keyTables = selectKeyTables(aggregate);
    seriesByClass.getOrInsertComputed(task_class, createSeries)[Math.floor((start - from) / step)]?.add(keyTables);
    const version = versions.getOrInsertComputed(JSON.stringify([service, service_version]), () => ({
      service,
      service_version,
      firstStart: start,
      aggregate: new RunAggregate(),
    }));
    version.firstStart = Math.min(version.firstStart, start);
    version.aggregate.add(keyTables);
    environments.add(environment);
  });

  const summary = buildSummary(source, scope, classes);
  const all = mergeAggregates(classes.values());
  const classSeries = [...seriesByClass.values()];
  const points = createSeries().map((_, index) =>
    mergeAggregates(classSeries.map((series) => series[index] as RunAggregate)),
  );
  const getSeries = (row: ClassSummary) => seriesByClass.get(row.task_class) as RunAggregate[];
  const matches = summary.task_classes
    .filter((row) => row.task_class.toLowerCase().includes(classSearch.toLowerCase()))
    .map((row) => ({ ...row, ...detectRise(axis, getSeries(row), [getSeries(row)]) }))
    .sort((a, b) => Math.sign(b.rising.length) - Math.sign(a.rising.length));
  const listed = matches.filter((row, index) => index < classLimit || row.rising.length > 0);
  const stalledFilter = { ...withoutTimeRange(scope), stop_reason: 'continue', progress: 'stuck' } as const;
  return {
    ...summary,
    ...axis,
    ...detectRise(axis, points, classSeries),
    series: points.map(computeKeyMetrics),
    task_classes: listed.map((row, index) => {
      const classScope = { ...scope, task_class: row.task_class, from: scope.from ?? from, to };
      const isDiagnosed = row.rising.length > 0 && index < MAX_DIAGNOSED_CLASSES;
      return {
        ...row,
        series: getSeries(row).map(computeKeyMetrics),
        diagnosis:
          (isDiagnosed && row.rising.includes('budget_stop_rate') && options.diagnoseRise?.(classScope)) || null,
        most_changed_tool: isDiagnosed ? findChangedTool(source, classScope, row.lately_from) : null,
      };
    }),
    omitted_task_classes: matches.length - listed.length,
    stalled_now_runs: summary.stalled_now > 0 ? source.readPage(stalledFilter, MAX_STALLED_RUNS).runs : [],
    distribution: buildDistribution(all),
    advice: recommendTurnCaps(all),
    versions: [...versions.values()]
      .sort(
        (a, b) =>
          b.firstStart - a.firstStart || b.service_version.localeCompare(a.service_version, 'en', { numeric: true }),
      )
      .slice(0, MAX_VERSIONS)
      .map(({ service, service_version, aggregate }) => ({
        service,
        service_version,
        ...computeKeyMetrics(aggregate),
      })),
    omitted_versions: Math.max(0, versions.size - MAX_VERSIONS),
    services: [...new Set(versions.values().map((version) => version.service))].sort(),
    environments: [...environments].sort(),
  };
}
