import { CLASS, METRICS, RISE, withOriginalLabels } from '../metrics.ts';
import { RATED_RUNS, RUNS } from './counts.ts';
import { buildAlert, DECLARE_CLASS_MATCHERS, type Rule, THIS_CLASS } from './rule.ts';
import { selectRatesAbove, selectRatesBelow } from './statistics.ts';

const MAX_RATE = 0.25;
const STOPS = 'loop:budget_stops:increase';

/** Sets `$count` to a format for the increase of a raw counter over `$window`, in the task class `$class`. */
const DECLARE_COUNT_QUERY = `{{ $count := \`round(sum(${withOriginalLabels('increase({%[1]s,task_class=%[2]q}[%[3]s])')} and on (${CLASS}) ${RATED_RUNS}{%[4]s})) or vector(0)\` }}`;

const buildCountQuery = (metric: string, matchers = ''): string =>
  `query (printf $count \`__name__="${metric}"${matchers}\` $labels.task_class $window $class) | first | value`;

/** A template that says whether the capped runs were stalled. It needs `$class` and `$window`, and sets `$count`. */
export const BUDGET_STOP_ADVICE = [
  DECLARE_COUNT_QUERY,
  `{{ $stuck := ${buildCountQuery(METRICS.budgetStops.name, ',stalled="true"')} }}`,
  `{{ $progressing := ${buildCountQuery(METRICS.budgetStops.name, ',stalled="false"')} }}`,
  `{{ $unjudged := ${buildCountQuery(METRICS.unjudged.name)} }}`,
  '{{ if or $stuck $progressing }}',
  'Of the capped runs, {{ printf "%.0f" $stuck }} were stuck and {{ printf "%.0f" $progressing }} still progressing: ',
  '{{ if ge $stuck $progressing }}a larger budget will not help; find the tool that they loop on.',
  // A capped run that could not be judged is counted as not stalled.
  '{{ else if ge $unjudged $progressing }}but {{ printf "%.0f" $unjudged }} runs could not be judged, and stalls in them go unseen.',
  '{{ else }}the work has outgrown the budget.{{ end }}',
  '{{ else }}Nothing shows whether the capped runs were stuck or still progressing.{{ end }}',
].join('');

const INFERRED_STOP_NOTE = [
  `{{ with ${buildCountQuery(METRICS.budgetStops.name, ',inferred="true"')} }}`,
  ' {{ printf "%.0f" . }} of the stops were inferred from the shape of the spans.{{ end }}',
].join('');

const selectStops = (windows: string) => `${STOPS}{window=~"${windows}"}`;
const RUNS_WITHOUT_BURST = `(${RATED_RUNS} - ${RISE.maxBurstStopCount} > 0)`;
const HIGH_RATES = selectRatesAbove(
  { runs: RUNS_WITHOUT_BURST, rate: `(${selectStops('5h|1d')} - ${RISE.maxBurstStopCount}) / ${RUNS_WITHOUT_BURST}` },
  MAX_RATE,
);
const LOW_RATES = selectRatesBelow({ runs: RATED_RUNS, rate: `${selectStops('40m|5h')} / ${RATED_RUNS}` }, MAX_RATE);

export const STOP_RULES: Rule[] = [
  {
    comment: 'Budget stops, stated or inferred, by task class and window.',
    record: STOPS,
    expr: `sum without (stop_reason) (${RUNS}{stop_reason="budget-exhausted", window=~"40m|5h|1d"})`,
  },
  buildAlert({
    name: 'LoopBudgetStopRateHigh',
    comment: `Covers a rate that was always high or drifted up: 3 standard errors above ${100 * MAX_RATE}% over 5h or 1d, without the ${RISE.maxBurstStopCount} stops that one retried task could make. A recent rate 1 standard error below ${100 * MAX_RATE}% resolves it.`,
    severity: 'warning',
    expr: `max by (${CLASS}) (\n  ${STOPS} / ${RATED_RUNS}\n  and ${HIGH_RATES}\n)\nunless on (${CLASS})\n  ${LOW_RATES}`,
    pendingMinutes: 15,
    keepFiringMinutes: 60,
    summary: `More than ${100 * MAX_RATE}% of runs are running out of budget.`,
    description: `${DECLARE_CLASS_MATCHERS}{{ $window := "5h" }}{{ $value | humanizePercentage }} of the runs of ${THIS_CLASS} run out of budget. ${BUDGET_STOP_ADVICE}${INFERRED_STOP_NOTE}`,
    runFilter: { stop_reason: 'budget-exhausted' },
  }),
];
