import { type Change, type Comparison, hasRegressed, type Test } from '../../report/compare.ts';
import { formatCount, formatMeanSteps, formatPercent } from '../../report/format.ts';
import { MIN_RUN_COUNT } from '../../report/recommend.ts';
import type { KeyMetrics } from '../../report/statistics.ts';
import { indentLines, joinSections, renderSection, renderTable } from './layout.ts';

type Row = Change & { task_class: string };

const formatRate = (side: KeyMetrics): string => formatPercent(side.budget_stop_rate);
const formatChange = (row: Change, format: (side: KeyMetrics) => string): string =>
  `${format(row.before)} -> ${format(row.after)}`;
const formatRise = (test: Test): string => (test.rose ? `rose (p=${test.p_value?.toPrecision(1)})` : '');

function describeToolChange({ most_changed_tool: change }: Change): string {
  if (!change) return 'Tool use did not change.';
  const [before, after] = [change.calls_per_run_before, change.calls_per_run_after].map((calls) => calls.toFixed(2));
  return `The tool whose use changed most is ${change.tool}: ${before} -> ${after} calls per run.`;
}

function describeRegression(row: Row): string[] {
  return [
    ...(row.budget_stop_rate.rose ? [`The budget-stop rate rose: ${formatChange(row, formatRate)}.`] : []),
    ...(row.steps_per_success.rose
      ? [`Steps per successful run rose: ${formatChange(row, formatMeanSteps)} on average.`]
      : []),
    describeToolChange(row),
  ];
}

export function renderComparison(comparison: Comparison): string {
  const { task_classes: classes, only_before, only_after, before, after } = comparison;
  const rows = classes.length > 1 ? [...classes, { ...comparison, task_class: '(all)' }] : classes;
  const regressed = classes.some(hasRegressed) ? classes.filter(hasRegressed) : rows.filter(hasRegressed);
  const hasFewRuns = Math.min(before.rated_runs, after.rated_runs) < MIN_RUN_COUNT;
  return joinSections(
    renderSection(
      'Before -> after',
      renderTable(rows, [
        ['task class', (row) => row.task_class],
        ['runs>', (row) => formatChange(row, (side) => formatCount(side.runs))],
        ['budget-stop rate>', (row) => formatChange(row, formatRate)],
        ['', (row) => formatRise(row.budget_stop_rate)],
        ['unknown end>', (row) => formatChange(row, (side) => formatPercent(side.unknown_share))],
        ['mean steps\nper success>', (row) => formatChange(row, formatMeanSteps)],
        ['', (row) => formatRise(row.steps_per_success)],
      ]),
    ),
    renderSection(
      'Not compared',
      indentLines([
        ...only_before.map((name) => `${name}: only before`),
        ...only_after.map((name) => `${name}: only after`),
      ]),
    ),
    ...regressed.map((row) => renderSection(`Regression in ${row.task_class}`, indentLines(describeRegression(row)))),
    renderSection(
      'No regression found',
      comparison.regression
        ? []
        : indentLines([
            describeToolChange(comparison),
            ...(hasFewRuns ? [`With under ${MIN_RUN_COUNT} runs a side, only a very large rise can show.`] : []),
          ]),
    ),
  );
}
