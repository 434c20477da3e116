import { ALERTS, CLASS, METRICS, RUN_COUNT, STALLED_RUNS } from '../metrics.ts';
import { buildClassIncrease, RUNS, sumByClass } from './counts.ts';
import { type Alert, buildAlert, formatDuration, type Rule, THIS_CLASS } from './rule.ts';
import { selectRatesAbove, selectRatesBelow } from './statistics.ts';

const ALL_RUNS = 'loop:all_runs:increase';
const STALLED = 'loop:stalled_runs:sum';
const SHARE_WINDOWS = ['40m', '5h'];
const MIN_SHARE_RUN_COUNT = 10;

const formatHistory = ({ historyMinutes, offsetMinutes }: { historyMinutes: number; offsetMinutes: number }) =>
  `[${formatDuration(historyMinutes)}] offset ${formatDuration(offsetMinutes)}`;

function buildRunCountAlert(): Rule {
  const { windowMinutes, peakFactor, minAddedRunCount, pendingMinutes, keepFiringMinutes } = RUN_COUNT;
  const minHistory = formatDuration(RUN_COUNT.minHistoryMinutes);
  const recentRuns = `${ALL_RUNS}{window="${formatDuration(windowMinutes)}"}`;
  return buildAlert({
    name: 'LoopRunCountJumped',
    ...ALERTS.LoopRunCountJumped,
    comment: `The runs of ${windowMinutes} minutes exceed ${peakFactor} times the week's peak by ${minAddedRunCount}. The peak allows for daily and weekly cycles, and the offset keeps a jump from being its own peak. With less than ${minHistory} of history, every morning would be a jump.`,
    expr: `sum without (window) (
  ${recentRuns}
  > ${peakFactor} * max_over_time(${recentRuns}${formatHistory(RUN_COUNT)}) + ${minAddedRunCount}
)
and on (${CLASS}) ${sumByClass(`last_over_time(${METRICS.runs.name}[1h] offset ${minHistory})`)}`,
    pendingMinutes,
    keepFiringMinutes,
    description: `${THIS_CLASS} finished {{ printf "%.0f" $value }} runs in ${windowMinutes} minutes, more than ${peakFactor} times its peak of the past week.`,
  });
}

const STALLED_RULES: Rule[] = [
  {
    comment: 'Runs that are stalled and still running, summed over replicas.',
    record: STALLED,
    expr: sumByClass(METRICS.stalledRuns.name),
  },
  buildAlert({
    name: 'LoopRunsStalled',
    ...ALERTS.LoopRunsStalled,
    comment: `A busy task class always has some stalled run, so the count must exceed ${STALLED_RUNS.medianFactor} times the day's median. The offset keeps an incident out of its own median.`,
    expr: `${STALLED} > 0
unless ${STALLED} <= ${STALLED_RUNS.medianFactor} * quantile_over_time(0.5, ${STALLED}${formatHistory(STALLED_RUNS)})`,
    pendingMinutes: STALLED_RUNS.pendingMinutes,
    keepFiringMinutes: STALLED_RUNS.keepFiringMinutes,
    description: `Stalled runs of ${THIS_CLASS} that are still spending: {{ $value }}.`,
  }),
];

interface ShareAlert extends Pick<Alert, 'name' | 'summary' | 'runFilter'> {
  readonly kind: string;
  readonly maxRate: number;
  buildCount(window: string): string;
  /** Completes the sentence "12% of the runs ...". */
  readonly outcome: string;
}

function buildShareRules({ kind, maxRate, buildCount, outcome, ...alert }: ShareAlert): Rule[] {
  const rate = `loop:${kind}_runs:rate`;
  const recent = { runs: ALL_RUNS, rate: `${rate}{window="${SHARE_WINDOWS[0]}"}` };
  return [
    ...SHARE_WINDOWS.map((window) => ({
      comment: `The share of ${kind} runs in the last ${window}, if it has at least ${MIN_SHARE_RUN_COUNT} runs.`,
      record: rate,
      expr: `${buildCount(window)}\n/ on (${CLASS}) (${ALL_RUNS}{window="${window}"} >= ${MIN_SHARE_RUN_COUNT})`,
      labels: { window },
    })),
    buildAlert({
      ...alert,
      comment: `The share of ${kind} runs is 3 standard errors above ${100 * maxRate}%. A recent share 1 standard error below that resolves it.`,
      severity: 'warning',
      expr: `max by (${CLASS}) (${selectRatesAbove({ runs: ALL_RUNS, rate }, maxRate)})
unless on (${CLASS}) ${selectRatesBelow(recent, maxRate)}`,
      pendingMinutes: 15,
      keepFiringMinutes: 30,
      description: `{{ $value | humanizePercentage }} of the runs of ${THIS_CLASS} ${outcome}`,
    }),
  ];
}

export const RUN_RULES: Rule[] = [
  {
    comment: 'Finished runs of any stop reason, by task class and window.',
    record: ALL_RUNS,
    expr: `sum without (stop_reason) (${RUNS}{window=~"${SHARE_WINDOWS.join('|')}"})`,
  },
  buildRunCountAlert(),
  ...STALLED_RULES,
  ...buildShareRules({
    name: 'LoopUnknownShareHigh',
    kind: 'unknown',
    maxRate: 0.2,
    buildCount: (window) => `sum by (${CLASS}) (${RUNS}{stop_reason="unknown", window="${window}"})`,
    summary: 'For many runs, nothing shows how they ended.',
    outcome: 'ended for an unknown reason. The budget-stop rate leaves them out.',
    runFilter: { stop_reason: 'unknown' },
  }),
  ...buildShareRules({
    name: 'LoopUnjudgedShareHigh',
    kind: 'unjudged',
    maxRate: 0.2,
    buildCount: (window) => buildClassIncrease(METRICS.unjudged.name, window),
    summary: 'For many runs, nothing shows whether they made progress.',
    outcome: 'could not be judged. Stalls in them go unseen.',
    runFilter: { progress: 'unjudged' },
  }),
  ...buildShareRules({
    name: 'LoopAbandonedShareHigh',
    kind: 'abandoned',
    maxRate: 0.1,
    buildCount: (window) => buildClassIncrease(METRICS.abandoned.name, window),
    summary: 'Many runs reach the idle timeout without ending.',
    outcome: 'reached the idle timeout without ending. Their processes may be getting killed.',
    runFilter: { stop_reason: 'unknown' },
  }),
];
