import { beforeAll, describe, expect, test } from 'vitest';
import { installPromtool, PROMETHEUS_MAJORS } from '../tools/prometheus.ts';
import {
  buildCounter,
  buildLinkAnnotations,
  expectFiring,
  expectSilent,
  type HourlyRate,
  type Labels,
  type Scenario,
  type Series,
  testRules,
  withTargetLabels,
} from './promtool.ts';

const HOUR = 60;
const DAY = 24 * HOUR;

type Traffic = (labels: Labels) => Series[];

/** Each case is told apart by one label, so a failure names it. */
function buildScenarios(
  label: string,
  [onset, end]: number[],
  alert: string,
  fires: Record<string, Traffic>,
  quiet: Record<string, Traffic>,
): Scenario[] {
  return Object.entries({ ...fires, ...quiet }).map(([name, traffic]) => {
    const labels = { [label]: `${alert}: ${name}`, ...(label === 'task_class' && { service: 'billing' }) };
    const checks =
      name in fires
        ? [expectSilent(alert, labels, [0, onset]), expectFiring(alert, labels, end)]
        : [expectSilent(alert, labels, [0, end])];
    return { series: traffic(labels), checks };
  });
}

const buildRunCounter = (labels: Labels, stop_reason: string, hourlyRate: HourlyRate) =>
  buildCounter('loop_runs_total', { ...labels, stop_reason }, hourlyRate, { isAbsentAtZero: true });
const buildGauge = (name: string, labels: Labels, getValue: Series['getValue']): Series => ({ name, labels, getValue });

const ONSET = 3 * HOUR;
const HOURS = [ONSET, ONSET + 3 * HOUR];
const MINUTES = [ONSET, ONSET + 45];

const buildCappedRuns =
  (inferred: string, hourlyRate: HourlyRate): Traffic =>
  (labels) => [
    buildRunCounter(labels, 'success', 100),
    buildRunCounter(labels, 'budget-exhausted', hourlyRate),
    buildCounter('loop_budget_stops_total', { ...labels, inferred, stalled: 'true' }, hourlyRate),
  ];

/** On two replicas, of which one restarts. */
const buildSuccesses =
  (perHour: number, before: number, after: number): Traffic =>
  (labels) =>
    [[], [ONSET + 20]].flatMap((restarts, replica) => {
      const success = { ...labels, stop_reason: 'success', instance: String(replica) };
      return [
        buildCounter('loop_run_iterations_count', success, perHour, { restarts }),
        buildCounter(
          'loop_run_iterations_sum',
          success,
          { 0: perHour * before, [ONSET]: perHour * after },
          { restarts },
        ),
      ];
    });

const buildStalledRuns =
  (getValue: Series['getValue']): Traffic =>
  (labels) => [buildGauge('loop_stalled_runs', labels, getValue)];

function buildShareScenarios(alert: string, count: (labels: Labels, hourlyRate: HourlyRate) => Series): Scenario[] {
  const buildShare =
    (perHour: number, hourlyRate: HourlyRate): Traffic =>
    (labels) => [buildRunCounter(labels, 'success', perHour), count(labels, hourlyRate)];
  return buildScenarios(
    'task_class',
    MINUTES,
    alert,
    { many: buildShare(200, { [ONSET]: 150 }) },
    { few: buildShare(200, 10), 'too few runs to tell': buildShare(2, 1) },
  );
}

const runAlerts = [
  ...buildScenarios(
    'task_class',
    HOURS,
    'LoopBudgetStopRateHigh',
    { drifted: buildCappedRuns('true', { 0: 25, [ONSET]: 100 }) },
    {
      'a fifth': buildCappedRuns('false', 25),
      'one retried task': buildCappedRuns('false', { 10: 120, 20: 0 }),
    },
  ),
  ...buildScenarios(
    'task_class',
    HOURS,
    'LoopStepsPerSuccessRegressed',
    { doubled: buildSuccesses(50, 6, 12) },
    {
      'slightly more': buildSuccesses(500, 6, 7),
      'too few runs to tell': buildSuccesses(2, 6, 12),
      fewer: buildSuccesses(50, 12, 6),
    },
  ),
  ...buildScenarios(
    'task_class',
    MINUTES,
    'LoopRunsStalled',
    {
      lasting: buildStalledRuns((minute) => Number(minute > ONSET)),
      'under the service label of the target': (labels) =>
        buildStalledRuns((minute) => Number(minute > ONSET))(labels).map(withTargetLabels),
    },
    {
      brief: buildStalledRuns((minute) => Number(minute % 30 < 5)),
    },
  ),
  ...buildShareScenarios('LoopUnknownShareHigh', (labels, hourlyRate) =>
    buildRunCounter(labels, 'unknown', hourlyRate),
  ),
  ...buildShareScenarios('LoopUnjudgedShareHigh', (labels, hourlyRate) =>
    buildCounter('loop_runs_unjudged_total', labels, hourlyRate),
  ),
  ...buildShareScenarios('LoopAbandonedShareHigh', (labels, hourlyRate) =>
    buildCounter('loop_runs_abandoned_total', labels, hourlyRate, { isAbsentAtZero: true }),
  ),
];

const buildCounters =
  (name: string, more: Labels, hourlyRate: HourlyRate): Traffic =>
  (labels) => [buildCounter(name, { ...labels, ...more }, hourlyRate)];
const ONCE = { [ONSET]: 60, [ONSET + 1]: 0 };
const FROM_ONSET = { [ONSET]: 60 };

const buildScrapes =
  (job: string, isUp: (minute: number) => boolean): Traffic =>
  (labels) => [
    buildGauge('up', { ...labels, job }, (minute) => Number(isUp(minute))),
    buildGauge('loopledger_open_runs', { ...labels, job }, (minute) => (isUp(minute) ? 0 : undefined)),
  ];

const buildForwardRetries =
  (queued: number): Traffic =>
  (labels) => [
    ...buildCounters('loopledger_forwarded_spans_total', { outcome: 'retried' }, FROM_ONSET)(labels),
    buildGauge('loopledger_forward_queue_bytes', labels, () => queued),
  ];

const analyzerAlerts = [
  ...buildScenarios(
    'instance',
    MINUTES,
    'LoopAnalyzerDown',
    {
      down: buildScrapes('loopledger', (minute) => minute < ONSET),
      'under another job name': buildScrapes('pods', (minute) => minute < ONSET),
    },
    {
      restarted: buildScrapes('loopledger', (minute) => minute % 60 > 2),
      'not an analyzer': buildScrapes('database', () => false),
    },
  ),
  ...buildScenarios(
    'instance',
    MINUTES,
    'LoopAnalyzerRefusingData',
    {
      overloaded: buildCounters('loopledger_requests_total', { outcome: 'overloaded' }, FROM_ONSET),
      'invalid spans': buildCounters('loopledger_spans_total', { outcome: 'rejected' }, FROM_ONSET),
    },
    {
      accepting: buildCounters('loopledger_requests_total', { outcome: 'accepted' }, 600),
      once: buildCounters('loopledger_requests_total', { outcome: 'malformed' }, ONCE),
    },
  ),
  ...buildScenarios(
    'instance',
    MINUTES,
    'LoopAnalyzerAtLimit',
    { lasting: buildCounters('loopledger_limit_hits_total', { limit: 'labels' }, FROM_ONSET) },
    {
      once: buildCounters('loopledger_limit_hits_total', { limit: 'labels' }, ONCE),
    },
  ),
  ...buildScenarios(
    'instance',
    MINUTES,
    'LoopAnalyzerForwardingFailing',
    {
      refused: buildCounters('loopledger_forwarded_spans_total', { outcome: 'refused' }, FROM_ONSET),
      'next hop down': buildForwardRetries(1e6),
    },
    { 'retries succeed': buildForwardRetries(0) },
  ),
];

/** So much an hour in the first half of each day, and nothing in the second. */
const buildWorkingDays = (perHour: number): HourlyRate => ({
  0: perHour,
  [DAY / 2]: 0,
  [DAY]: perHour,
  [1.5 * DAY]: 0,
});
const buildReceivedSpans =
  (hourlyRate: HourlyRate): Traffic =>
  (labels) => [
    buildCounter('loopledger_spans_total', { ...labels, outcome: 'genai' }, hourlyRate),
    buildGauge('loopledger_open_runs', labels, () => 0),
  ];
const SECOND_MORNING = [DAY + 4 * HOUR, DAY + 6 * HOUR];
const SECOND_NIGHT = [DAY + 14 * HOUR, 2 * DAY];

const dailyCycleAlerts: Scenario[] = [
  ...buildScenarios(
    'task_class',
    SECOND_MORNING,
    'LoopRunCountJumped',
    {
      tenfold: (labels) => [buildRunCounter(labels, 'success', { 0: 50, [SECOND_MORNING[0]]: 500 })],
      'tenfold, under the service label of the target': (labels) => [
        withTargetLabels(buildRunCounter(labels, 'success', { 0: 50, [SECOND_MORNING[0]]: 500 })),
      ],
    },
    {
      mornings: (labels) => [buildRunCounter(labels, 'success', buildWorkingDays(500))],
      'from one run to a few': (labels) => [buildRunCounter(labels, 'success', { 0: 1, [SECOND_MORNING[0]]: 10 })],
      'restored snapshot': (labels) => [
        buildCounter('loop_runs_total', { ...labels, stop_reason: 'success' }, 50, {
          restore: [DAY, SECOND_MORNING[0]],
        }),
      ],
      'first day': (labels) => [buildRunCounter(labels, 'success', { [DAY / 2]: 10, [DAY]: 500 })],
    },
  ),
  ...buildScenarios(
    'job',
    SECOND_MORNING,
    'LoopAnalyzerSilent',
    { 'cut off': buildReceivedSpans({ 0: 1000, [SECOND_MORNING[0]]: 0 }) },
    { busy: buildReceivedSpans(1000) },
  ),
  {
    series: buildReceivedSpans(buildWorkingDays(1000))({ job: 'nights' }),
    checks: [expectSilent('LoopAnalyzerSilent', { job: 'nights' }, SECOND_NIGHT)],
  },
  {
    series: buildReceivedSpans(0)({ job: 'never fed' }),
    checks: [expectFiring('LoopAnalyzerSilent', { job: 'never fed' }, 2 * HOUR)],
  },
  {
    series: buildStalledRuns(() => 5)({ task_class: 'busy' }),
    checks: [expectSilent('LoopRunsStalled', { task_class: 'busy' }, [7 * HOUR, 2 * DAY])],
  },
];

/** What one of the cases above sends at its end. */
function buildNotification(alertname: string, name: string, stopReason: string, text: Labels): object {
  const task_class = `${alertname}: ${name}`;
  const runFilter = { service: 'billing', task_class, stop_reason: stopReason };
  const exp_annotations = { ...text, ...buildLinkAnnotations(alertname, runFilter) };
  const exp_labels = { severity: 'warning', service: 'billing', task_class };
  return { alertname, eval_time: `${HOURS[1]}m`, exp_alerts: [{ exp_labels, exp_annotations }] };
}

describe.concurrent.each(PROMETHEUS_MAJORS)('Prometheus %i', (major) => {
  beforeAll(async () => {
    await installPromtool(major);
  });

  test('alerts on runs and on the analyzer fire for their cause and for nothing less', async () => {
    // The two versions extrapolate `increase` differently.
    const [rate, stuck] = major === 2 ? ['41.18%', 350] : ['41.22%', 351];
    const notifications = [
      buildNotification('LoopBudgetStopRateHigh', 'drifted', 'budget-exhausted', {
        summary: 'More than 25% of runs are running out of budget.',
        description: `${rate} of the runs of LoopBudgetStopRateHigh: drifted (billing) run out of budget. Of the capped runs, ${stuck} were stuck and 0 still progressing: a larger budget will not help; find the tool that they loop on. ${stuck} of the stops were inferred from the shape of the spans.`,
      }),
      buildNotification('LoopStepsPerSuccessRegressed', 'doubled', 'success', {
        summary: 'Successful runs need more steps than they used to.',
        description:
          'Successful runs of LoopStepsPerSuccessRegressed: doubled (billing) take 9.6 steps on average, against 6.0 before.',
      }),
    ];
    expect(await testRules(major, { scenarios: [...runAlerts, ...analyzerAlerts], notifications })).toBe('');
  });

  test('alerts on volume allow for the daily cycle', async () => {
    expect(await testRules(major, { scenarios: dailyCycleAlerts, evaluationSeconds: 600 })).toBe('');
  });

  test('a constant high rate fires, whether the stops are stated or inferred', async () => {
    const scenarios = ['true', 'false'].map((inferred) => {
      const labels = { service: 'billing', task_class: `inferred=${inferred}` };
      return {
        series: buildCappedRuns(inferred, 150)(labels),
        checks: [expectFiring('LoopBudgetStopRateHigh', labels, HOUR)],
      };
    });
    expect(await testRules(major, { scenarios })).toBe('');
  });

  test('LoopAnalyzerDown fires when no analyzer is scraped at all', async () => {
    const checks = [expectSilent('LoopAnalyzerDown', {}, [0, 4]), expectFiring('LoopAnalyzerDown', {}, 6)];
    expect(await testRules(major, { scenarios: [{ series: [], checks }] })).toBe('');
  });
});
