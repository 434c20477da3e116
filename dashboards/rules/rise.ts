// The PromQL form of packages/analyzer/src/alerts/rise.ts. test/stack/alerts/parity.test.ts compares the two.
import { ALERTS, CLASS, RATED, RISE, RISE_ALERTS, RISE_WINDOWS, type RiseWindow } from '../metrics.ts';
import { PAST_RUNS, RUNS } from './counts.ts';
import {
  buildAlert,
  buildClassQuery,
  DECLARE_CLASS_MATCHERS,
  formatDuration,
  indentLines,
  joinWithOr,
  type Rule,
  THIS_CLASS,
} from './rule.ts';
import { buildLogLikelihoodRatio, buildPooledRate, type Share } from './statistics.ts';
import { BUDGET_STOP_ADVICE } from './stops.ts';

/** Each of these series has a task class's labels and `stop_reason`; all but the held and accepted ones have `window`. */
const getSeries = (name: string): string => `loop:rise:${name}`;
const KEY = `${CLASS}, stop_reason`;

const STOPS = getSeries('stops');
const CURRENT: Share = { runs: getSeries('runs'), rate: getSeries('rate') };
const BASELINE: Share = { runs: getSeries('baseline_runs'), rate: getSeries('baseline_rate') };
const THRESHOLD = getSeries('threshold');
const BURST = getSeries('burst');
const RISING = getSeries('rising');
const FIRING = getSeries('firing');
const HOLDING = getSeries('holding');

/** Templates that follow the rates in a description. They may use `$class` and `$window`. */
const ADVICE = {
  'budget-exhausted': BUDGET_STOP_ADVICE,
  'no-progress': 'The gate saves their budget, but their work is not getting done.',
};

const selectWindow = (series: string, minutes: number) => `${series}{window="${formatDuration(minutes)}"}`;
const selectStrongestWindow = (series: string) =>
  `max by (${KEY}) (\n  ${series}\n  and topk by (${KEY}) (1, ${RISING})\n)`;
const selectRisenWithin = (minutes: number) =>
  `max by (${KEY}) (present_over_time(${RISING}[${formatDuration(minutes)}]))`;

/** The last value is looked up over a day, so that it survives an outage of Prometheus. */
const selectHeld = (part: keyof Share): string => `last_over_time(${getSeries(`held_${part}`)}[1d]) and ${HOLDING}`;

function buildRateRules(): Rule[] {
  const copyToWindows = (value: string) => `0 * ${STOPS} + on (${KEY}) group_left ()\n(${value})`;
  const rateByOdds = `${RISE.minOddsRatio} / (1 / ${BASELINE.rate} + ${RISE.minOddsRatio - 1})`;
  const rateByStep = `${BASELINE.rate} + ${RISE.minRateStep}`;
  return [
    {
      comment: 'The runs of each window that ended for a stop reason under test.',
      record: STOPS,
      expr: `${RUNS}{stop_reason=~"${RISE_ALERTS.map(({ stopReason }) => stopReason).join('|')}"}`,
    },
    {
      comment: 'The rated runs of each window, with the labels of the stops. Absent for a window without runs.',
      record: CURRENT.runs,
      expr: `0 * ${STOPS} + ignoring (stop_reason) group_left ()\nsum without (stop_reason) (${RUNS}{${RATED}}) > 0`,
    },
    { comment: 'The stop rate of each window.', record: CURRENT.rate, expr: `${STOPS} / ${CURRENT.runs}` },
    {
      comment: `The size of the baseline: the held one, else the history before the window. It must have ${RISE.minBaselineRunCount} runs, and ${100 * RISE.minBaselineShare}% as many as the window, or it is mostly extrapolation error.`,
      record: BASELINE.runs,
      expr: joinWithOr([
        copyToWindows(selectHeld('runs')),
        `sum by (${CLASS}) (\n  ${PAST_RUNS}{${RATED}}\n) - on (${CLASS}) group_right () ${CURRENT.runs}
>= ${RISE.minBaselineShare} * ${CURRENT.runs} >= ${RISE.minBaselineRunCount}`,
      ]),
    },
    {
      comment: `The baseline's rate: your own ${getSeries('accepted_rate')} if you record one, else the held rate, else that of the history before the window.`,
      record: BASELINE.rate,
      expr: joinWithOr([
        copyToWindows(`${getSeries('accepted_rate')} or ${selectHeld('rate')}`),
        `clamp(\n(${PAST_RUNS} - ignoring (window) group_right () ${STOPS}) / ${BASELINE.runs}, 0, 1)`,
      ]),
    },
    {
      comment: `The lowest rate that is a rise: ${RISE.minOddsRatio} times the baseline's odds, and ${100 * RISE.minRateStep} percentage points above it.`,
      record: THRESHOLD,
      expr: joinWithOr([`${rateByOdds} > ${rateByStep}`, rateByStep]),
    },
  ];
}

/** A likelihood-ratio test of `current` against the baseline. */
function buildEvidenceRules(current: Share, subject: string, suffix = ''): Rule[] {
  const pooledRate = getSeries(`pooled_rate${suffix}`);
  return [
    {
      comment: `The rate of ${subject} and the baseline together. Absent unless the baseline's rate is the lower.`,
      record: pooledRate,
      expr: buildPooledRate(current, BASELINE),
    },
    {
      comment: `The evidence that ${subject} has a higher rate than the baseline: the log-likelihood ratio of two rates against the pooled one. 1e-12 makes 0 * ln(0) zero.`,
      record: getSeries(`evidence${suffix}`),
      expr: `${buildLogLikelihoodRatio(current, pooledRate)}\n+ ${buildLogLikelihoodRatio(BASELINE, pooledRate)}`,
    },
  ];
}

function buildBurstRules(): Rule[] {
  const otherRuns = `(${CURRENT.runs} - ${STOPS})`;
  const usualStops = getSeries('usual_stops');
  const buildClusteredStops = ({ minutes, burstMinutes }: RiseWindow) =>
    `max_over_time(${selectWindow(STOPS, burstMinutes)}[${formatDuration(minutes)}])
- ignoring (window) group_right () ${selectWindow(usualStops, minutes)} * ${burstMinutes} / ${minutes}`;
  const clusteredStops = joinWithOr([
    `${STOPS} and ${otherRuns} < ${RISE.minRunCountForSpread}`,
    ...RISE_WINDOWS.map(buildClusteredStops),
  ]);
  const remainder = { runs: `(${CURRENT.runs} - ${BURST})`, rate: getSeries('rate_without_burst') };
  return [
    {
      comment: "The stops that the baseline predicts from the window's other runs.",
      record: usualStops,
      expr: `${BASELINE.rate} * ${otherRuns}`,
    },
    {
      comment: `The stops that could be retries of one task: the excess in the window's densest interval, or all of them if it has fewer than ${RISE.minRunCountForSpread} other runs. At most ${RISE.maxBurstStopCount}, which is 20 retries plus the extrapolation of increase(). Absent if no stop would remain.`,
      record: BURST,
      expr: `clamp(\n${indentLines(clusteredStops)},\n0, ${RISE.maxBurstStopCount}) < ${STOPS}`,
    },
    {
      comment: 'The stop rate of each window without that burst.',
      record: remainder.rate,
      expr: `(${STOPS} - ${BURST}) / ${remainder.runs}`,
    },
    ...buildEvidenceRules(remainder, 'the window without its burst', '_without_burst'),
  ];
}

function buildVerdictRules(): Rule[] {
  const [evidence, normal] = [getSeries('evidence'), getSeries('normal')];
  const [raised, over] = [getSeries('raised'), getSeries('over')];
  const buildStartCondition = ({ minutes, evidenceToFire, evidenceWithoutBurst }: RiseWindow) =>
    `${selectWindow(evidence, minutes)} > ${evidenceToFire}
and ${selectWindow(getSeries('evidence_without_burst'), minutes)}
> ${evidenceWithoutBurst} * ${selectWindow(BURST, minutes)} / ${RISE.maxBurstStopCount}`;
  const stayCondition = `${evidence} > ${RISE.evidenceToStay}
and ${CURRENT.rate} > (${BASELINE.rate} + ${THRESHOLD}) / 2
and on (${KEY}) ${FIRING}`;
  const suppressCondition = `${normal} > ${RISE.evidenceToSuppress}\nor ${normal} and on (${KEY}) ${HOLDING}`;
  const selectUnlessOver = ({ minutes }: RiseWindow, index: number) => {
    const windows = RISE_WINDOWS.slice(0, index + 1).map((window) => formatDuration(window.minutes));
    return `${selectWindow(raised, minutes)} unless ignoring (window) ${over}{window=~"${windows.join('|')}"}`;
  };
  return [
    {
      comment: `The evidence of the windows that show a rise. A firing alert needs only ${RISE.evidenceToStay}, and a rate halfway to the threshold. A new one needs a rate at the threshold and each window's two minimums, with and without the burst; these are calibrated by simulation to under one false alarm a month for each task class.`,
      record: raised,
      expr: joinWithOr([
        stayCondition,
        `(${joinWithOr(RISE_WINDOWS.map(buildStartCondition))})\nand ${CURRENT.rate} >= ${THRESHOLD}`,
      ]),
    },
    {
      comment: "The evidence that a window's rate is below the threshold.",
      record: normal,
      expr: `${buildLogLikelihoodRatio(CURRENT, THRESHOLD)}\nand ${CURRENT.rate} < ${THRESHOLD}`,
    },
    {
      comment: `The windows that are back to normal. Evidence of ${RISE.evidenceToResolve} resolves a firing alert, and ${RISE.evidenceToSuppress} suppresses a new one. Soon after an alert any evidence does, because long windows still contain the rise that ended.`,
      record: over,
      expr: joinWithOr([
        `${normal} > ${RISE.evidenceToResolve}`,
        `(${suppressCondition})\nunless on (${KEY}) ${FIRING}`,
      ]),
    },
    {
      comment: 'The raised windows for which neither they nor a shorter window is back to normal.',
      record: RISING,
      expr: joinWithOr(RISE_WINDOWS.map(selectUnlessOver)),
    },
  ];
}

function buildRiseAlert({ name, stopReason, outcome }: (typeof RISE_ALERTS)[number]): Rule {
  const matchers = `%[1]s,stop_reason="${stopReason}"`;
  const baselineRate = buildClassQuery(`${BASELINE.rate}{${matchers},window=%[2]q}`, '$window');
  return buildAlert({
    name,
    ...ALERTS[name],
    comment: `The share of runs that ${outcome} has risen against the task class's own history. The value is the rate in the window with the most evidence.`,
    expr: selectStrongestWindow(`${CURRENT.rate}{stop_reason="${stopReason}"}`),
    keepFiringMinutes: RISE.keepFiringMinutes,
    description: [
      DECLARE_CLASS_MATCHERS,
      `{{ $window := ${buildClassQuery(`topk(1, ${RISING}{${matchers}})`)} | label "window" }}`,
      `{{ $value | humanizePercentage }} of the runs of ${THIS_CLASS} ${outcome} in the last {{ $window }}, `,
      `against {{ ${baselineRate} | value | humanizePercentage }} before. `,
      ADVICE[stopReason],
    ].join(''),
  });
}

/** It precedes the counts in their group, so that it exists whenever they do, also after an outage of Prometheus. */
export const HOLDING_RULE: Rule = {
  comment: `Present until ${formatDuration(RISE.holdMinutes)} after the last rise, which spans a weekend. The baseline is frozen meanwhile, so that a lasting rise never becomes it.`,
  record: HOLDING,
  expr: selectRisenWithin(RISE.holdMinutes),
};

export const RISE_RULES: Rule[] = [
  {
    comment: `Present if the alert fired at the previous evaluation: its keep_firing_for plus 2 minutes. ALERTS would lose that when evaluations are over 5 minutes apart.`,
    record: FIRING,
    expr: selectRisenWithin(RISE.keepFiringMinutes + 2),
  },
  ...buildRateRules(),
  ...buildEvidenceRules(CURRENT, 'the window'),
  ...buildBurstRules(),
  ...buildVerdictRules(),
  ...RISE_ALERTS.map(buildRiseAlert),
];

export const HELD_BASELINE_RULES: Rule[] = (['runs', 'rate'] as const).map((part) => ({
  comment: `The frozen ${BASELINE[part]}, from the window that first showed the rise. It is read over 1d, to survive an outage of Prometheus.`,
  record: getSeries(`held_${part}`),
  expr: joinWithOr([selectHeld(part), selectStrongestWindow(BASELINE[part])]),
}));
