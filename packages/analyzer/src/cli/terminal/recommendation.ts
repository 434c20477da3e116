import { formatBudget, formatCount, formatPercent, NONE } from '../../report/format.ts';
import type { Cap, Recommendation } from '../../report/recommend.ts';
import { indentLines, joinSections, renderSection, renderTable } from './layout.ts';
import { NO_RUNS, renderRunTable } from './summary.ts';

const MAX_LISTED_RUNS = 20;

const formatCutRuns = (cap: Cap | null): string =>
  cap ? `${formatCount(cap.runs_cut)} (${formatCount(cap.successful_runs_cut)})` : NONE;
const formatSaving = (part: number, whole: number): string =>
  whole > 0 ? `${formatCount(part)} (${formatPercent(part / whole)})` : '';

function renderConfig(classes: Recommendation['task_classes']): string[] {
  const lines = classes.flatMap(({ task_class, budget }) =>
    budget ? `  ${JSON.stringify(task_class)}: { budget: { ${formatBudget(budget)} } }` : [],
  );
  return lines.length > 0 ? ['task_classes:', ...lines] : [];
}

export function renderRecommendation({
  task_classes: classes,
  successful_runs_stopped_by_gate,
}: Recommendation): string {
  if (classes.length === 0) return NO_RUNS;
  const stopped = successful_runs_stopped_by_gate.slice(0, MAX_LISTED_RUNS);
  const unlistedCount = classes.reduce((sum, row) => sum + row.gate.successful_runs_stopped, -stopped.length);
  const formatCap = (cap: Cap | null, isLowerBound: boolean) => (cap ? `${cap.turns}${isLowerBound ? '+' : ''}` : NONE);
  return joinSections(
    renderSection(
      'Turn caps',
      renderTable(classes, [
        ['task class', (row) => row.task_class],
        ['successful\nruns>', (row) => formatCount(row.steps_per_success.runs)],
        [
          'steps\nmedian / p95>',
          ({ steps_per_success: steps }) => `${formatCount(steps.median)} / ${formatCount(steps.p95)}`,
        ],
        ['current\ncap>', (row) => formatCount(row.turn_cap)],
        ['soft\ncap>', (row) => formatCap(row.soft_cap, row.tail_hidden)],
        ['runs cut\n(successful)>', (row) => formatCutRuns(row.soft_cap)],
        ['hard\ncap>', (row) => formatCap(row.hard_cap, row.tail_hidden)],
        ['runs cut\n(successful)>', (row) => formatCutRuns(row.hard_cap)],
      ]),
    ),
    renderSection(
      'Notes',
      indentLines(classes.flatMap((row) => row.notes.map((note) => `${row.task_class}: ${note}`))),
    ),
    renderSection(
      'If the gate had been enforced',
      renderTable(classes, [
        ['task class', (row) => row.task_class],
        ['runs\nstopped>', ({ gate }) => formatCount(gate.runs_stopped)],
        ['of them\nsuccessful>', ({ gate }) => formatCount(gate.successful_runs_stopped)],
        ['turns saved>', ({ gate }) => formatSaving(gate.turns_saved, gate.turns)],
        ['tokens saved>', ({ gate }) => formatSaving(gate.tokens_saved, gate.tokens)],
        ['not\njudged>', (row) => formatPercent(row.unjudged_share)],
      ]),
    ),
    renderSection('Successful runs that the gate would have stopped', [
      ...renderRunTable(stopped),
      ...indentLines(unlistedCount > 0 ? [`${formatCount(unlistedCount)} more: use --format json.`] : []),
    ]),
    renderSection('The caps as configuration, with one more turn for the wrap-up', indentLines(renderConfig(classes))),
  );
}
