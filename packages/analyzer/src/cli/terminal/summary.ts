import { MIN_FAILED_CALL_COUNT, OVERSIZED_RESULT_BYTES } from '../../model/count-run.ts';
import type { ListedRun } from '../../model/listed-run.ts';
import {
  BUDGET_STOP_KINDS,
  formatBytes,
  formatCount,
  formatDollars,
  formatPercent,
  formatProgress,
  formatQuantity,
  formatStallCost,
  formatStopReason,
  formatToolName,
  formatTotalCost,
  getLatestStallTools,
} from '../../report/format.ts';
import type { ClassSummary, Summary } from '../../report/summary.ts';
import { selectTopTools } from '../../report/tool-stats.ts';
import { type Column, indentLines, joinSections, renderSection, renderTable } from './layout.ts';

const MAX_TABLE_ROWS = 10;

const formatNonZero = (value: number, text = formatCount(value)): string => (value > 0 ? text : '');

/** The start of a random UUID is enough for `explain`, and keeps a line within a terminal. */
const shortenId = (id: string): string =>
  id.replace(/^([\da-f]{8})-[\da-f]{4}-4[\da-f]{3}-[\da-f]{4}-[\da-f]{12}$/, '$1');

export function renderRunTable(runs: ListedRun[]): string[] {
  const hasCosts = runs.some((run) => run.cost_usd !== null);
  return renderTable(runs, [
    ['run', (run) => shortenId(run.run_id) + (run.attempt > 1 ? ` #${run.attempt}` : '')],
    ['task class', (run) => run.task_class],
    ['stop reason', formatStopReason],
    ['turns>', (run) => formatCount(run.iterations)],
    ['progress', formatProgress],
    ['cost>', (run) => (hasCosts ? formatDollars(run.cost_usd) : '')],
    ['stalled on', (run) => getLatestStallTools(run).join(', ')],
  ]);
}

const listClassRows = (summary: Summary): ClassSummary[] =>
  summary.task_classes.length > 1
    ? [...summary.task_classes, { ...summary, task_class: '(all)' }]
    : summary.task_classes;

function renderCostTable(summary: Summary): string[] {
  return renderTable(listClassRows(summary), [
    ['task class', (row) => row.task_class],
    ['total>', formatTotalCost],
    ['after progress\nended>', formatStallCost],
    ['turns\nin stalls>', (row) => formatCount(row.stall_turns)],
    ['runs with\nunknown price>', (row) => formatNonZero(row.unpriced_runs)],
  ]);
}

function renderClassTable(summary: Summary): string[] {
  return renderTable(listClassRows(summary), [
    ['task class', (row) => row.task_class],
    ['runs>', (row) => formatCount(row.runs)],
    ['budget-stop\nrate>', (row) => formatPercent(row.budget_stop_rate)],
    ['unknown\nend>', (row) => formatPercent(row.unknown_share)],
    [
      'steps per success\nmedian / p95>',
      ({ steps_per_success: steps }) => `${formatCount(steps.median)} / ${formatCount(steps.p95)}`,
    ],
    ['stalled\nruns>', (row) => formatCount(row.stalled_runs)],
    ['not\njudged>', (row) => formatPercent(row.unjudged_share)],
  ]);
}

function renderBudgetStopTable(summary: Summary): string[] {
  const kinds = Object.keys(BUDGET_STOP_KINDS) as (keyof typeof BUDGET_STOP_KINDS)[];
  return renderTable(
    summary.task_classes.filter((row) => row.budget_stops > 0),
    [
      ['task class', (row) => row.task_class],
      ['turn\ncap>', (row) => (row.turn_cap === null ? '' : formatCount(row.turn_cap))],
      ...kinds.map((kind): Column<ClassSummary> => {
        const { label, advice } = BUDGET_STOP_KINDS[kind];
        return [`${label}:\n${advice}>`, (row) => formatNonZero(row.budget_stop_split[kind])];
      }),
      ['of all,\ninferred>', (row) => formatNonZero(row.inferred_budget_stops)],
    ],
  );
}

function renderToolTable({ tools }: Summary): string[] {
  return renderTable(selectTopTools(tools, MAX_TABLE_ROWS), [
    ['tool', (row) => formatToolName(row.tool)],
    ['calls>', (row) => formatCount(row.calls)],
    ['stalled\nruns>', (row) => formatNonZero(row.stalled_runs)],
    ['no-progress\nturns>', (row) => formatNonZero(row.no_progress_turns)],
    ['cost after\nprogress ended>', (row) => formatNonZero(row.stall_turns, formatStallCost(row))],
    ['failed\ncalls>', (row) => formatNonZero(row.failures)],
    [`runs with ${MIN_FAILED_CALL_COUNT}+\nfailures>`, (row) => formatNonZero(row.failing_runs)],
    [
      `oversized results\n(over ${formatBytes(OVERSIZED_RESULT_BYTES)})>`,
      (row) =>
        formatNonZero(
          row.oversized_results,
          `${formatCount(row.oversized_results)}, mean ${formatBytes(row.mean_oversized_bytes)}`,
        ),
    ],
  ]);
}

export const NO_RUNS =
  'No agent runs found. A run needs GenAI spans with an agent, tools or a loop around a model call.\n';

/** `runs` are some of the `runCount` runs in the scope of `summary`. */
export function renderSummary(summary: Summary, runs: ListedRun[], runCount: number): string {
  if (runCount === 0) return NO_RUNS;
  const unlistedCount = runCount - runs.length;
  const open =
    summary.open_runs > 0
      ? `, ${formatCount(summary.open_runs)} open (${formatCount(summary.stalled_now)} stalled now)`
      : '';
  return joinSections(
    renderSection(`${formatQuantity(summary.runs, 'finished run')}${open}`, renderClassTable(summary)),
    renderSection('Budget stops', renderBudgetStopTable(summary)),
    renderSection('Cost', renderCostTable(summary)),
    renderSection(`Tools (${formatPercent(summary.unjudged_share)} of runs not judged)`, renderToolTable(summary)),
    renderSection(
      'Graph nodes',
      renderTable(summary.nodes.slice(0, MAX_TABLE_ROWS), [
        ['node', (row) => row.node],
        ['turns>', (row) => formatCount(row.turns)],
        ['no-progress turns>', (row) => formatCount(row.no_progress_turns)],
      ]),
    ),
    renderSection('Runs (stalls, budget stops and errors first)', [
      ...renderRunTable(runs),
      ...indentLines(unlistedCount > 0 ? [`${formatCount(unlistedCount)} more are not listed (see --limit).`] : []),
    ]),
    renderSection('To judge the progress of every run', indentLines(summary.hints)),
  );
}
