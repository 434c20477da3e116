import { beforeAll, describe, expect, test } from 'vitest';
import { installPromtool, PROMETHEUS_MAJORS } from '../tools/prometheus.ts';
import {
  buildCounter,
  buildLinkAnnotations,
  type Check,
  type CounterOptions,
  expectFiring,
  expectFiringCount,
  expectSilent,
  formatSelector,
  type HourlyRate,
  type Labels,
  type Scenario,
  type Series,
  testRules,
  withTargetLabels,
} from './promtool.ts';

const ALERT = 'LoopBudgetStopRateRising';
const HOUR = 60;
const DAY = 24 * HOUR;

function buildRunCounters(labels: Labels, byReason: Record<string, HourlyRate>, options?: CounterOptions): Series[] {
  return Object.entries(byReason).map(([stop_reason, hourlyRate]) =>
    buildCounter('loop_runs_total', { ...labels, stop_reason }, hourlyRate, options),
  );
}

/** Runs an hour, and their budget-stop rate by the minute from which it holds. */
function buildRates(perHour: number, rates: Record<number, number>): Record<string, HourlyRate> {
  const computeShare = (of: (rate: number) => number) =>
    Object.fromEntries(Object.entries(rates).map(([from, rate]) => [from, perHour * of(rate)]));
  return { 'budget-exhausted': computeShare((rate) => rate), success: computeShare((rate) => 1 - rate) };
}

/** Each scenario is a task class, so a failure names it. */
function buildScenario(
  name: string,
  series: (labels: Labels) => Series[],
  checks: (labels: Labels) => Check[],
): Scenario {
  const labels = { service: 'billing', task_class: name };
  return { series: series(labels), checks: checks(labels) };
}

const expectFiringWithin = (onset: number, delay: number) => (labels: Labels) => [
  expectSilent(ALERT, labels, [0, onset]),
  expectFiring(ALERT, labels, onset + delay),
];

function buildTargetScenarios(onset: number, delays: Record<number, number>): Scenario[] {
  return Object.entries(delays).flatMap(([perHour, delay]) =>
    [0.01, 0.05, 0.2].map((base) =>
      buildScenario(
        `${perHour} an hour from ${base}`,
        (labels) =>
          buildRunCounters(labels, buildRates(Number(perHour), { 0: base, [onset]: Math.max(3 * base, 0.15) })),
        expectFiringWithin(onset, delay),
      ),
    ),
  );
}

describe.concurrent.each(PROMETHEUS_MAJORS)('Prometheus %i', (major) => {
  beforeAll(async () => {
    await installPromtool(major);
  });

  test('on the first day of an install, a rise fires and what only looks like one does not', async () => {
    const [onset, end] = [4 * HOUR, 7 * HOUR];
    const rising = buildRates(200, { 0: 0.05, [onset]: 0.3 });
    const expectNoFiring = (labels: Labels) => [expectSilent(ALERT, labels, [0, end])];
    const buildRetriedRates = (perHour: number) => ({
      success: 0.95 * perHour,
      'budget-exhausted': { 0: 0.05 * perHour, [onset]: 0.05 * perHour + 120, [onset + 10]: 0.05 * perHour },
    });
    const scenarios = [
      ...buildTargetScenarios(onset, { 200: 45, 2000: 10 }),
      buildScenario(
        'the first capped run makes the series',
        (labels) => buildRunCounters(labels, buildRates(200, { 0: 0, [onset]: 0.15 }), { isAbsentAtZero: true }),
        expectFiringWithin(onset, 45),
      ),
      buildScenario(
        'all capped runs come in the first sample',
        (labels) => [
          ...buildRunCounters(labels, { success: 200 }),
          {
            name: 'loop_runs_total',
            labels: { ...labels, stop_reason: 'budget-exhausted' },
            getValue: (minute) => (minute > onset ? 60 : undefined),
          },
        ],
        expectFiringWithin(onset, 2),
      ),
      buildScenario(
        'three replicas that restart',
        (labels) =>
          [100, 200, onset + 5].flatMap((restart) =>
            buildRunCounters({ ...labels, instance: `a${restart}` }, buildRates(70, { 0: 0.05, [onset]: 0.3 }), {
              isAbsentAtZero: true,
              restarts: [restart],
            }),
          ),
        expectFiringWithin(onset, 45),
      ),
      buildScenario(
        'hidden among pauses and unknown runs',
        (labels) =>
          buildRunCounters(labels, { ...rising, unknown: { [onset]: 2000 }, 'needs-human': { [onset]: 2000 } }),
        expectFiringWithin(onset, 45),
      ),
      buildScenario(
        'beside a busy service, under the service label of the target',
        (labels) =>
          [
            ...buildRunCounters(labels, buildRates(200, { 0: 0.02, [onset]: 0.4 })),
            ...buildRunCounters({ ...labels, service: 'search' }, buildRates(20000, { 0: 0.02 })),
          ].map(withTargetLabels),
        (labels) => [...expectFiringWithin(onset, 45)(labels), ...expectNoFiring({ ...labels, service: 'search' })],
      ),
      buildScenario(
        'under the environment label of the target',
        (labels) => buildRunCounters({ ...labels, environment: 'cluster', exported_environment: 'prod' }, rising),
        (labels) => expectFiringWithin(onset, 45)({ ...labels, environment: 'prod' }),
      ),
      buildScenario(
        'recovers',
        (labels) => buildRunCounters(labels, buildRates(2000, { 0: 0.05, [onset]: 0.5, [onset + HOUR]: 0.05 })),
        (labels) => [
          expectFiringCount(ALERT, labels, [onset + 10, onset + HOUR], 50),
          expectSilent(ALERT, labels, [onset + 85, end]),
        ],
      ),
      buildScenario(
        'the gate stops them instead',
        (labels) => buildRunCounters(labels, { success: rising.success, 'no-progress': rising['budget-exhausted'] }),
        (labels) => [
          ...expectNoFiring(labels),
          expectSilent('LoopNoProgressStopRateRising', labels, [0, onset]),
          expectFiring('LoopNoProgressStopRateRising', labels, onset + 45),
        ],
      ),
      buildScenario(
        'high from the start',
        (labels) => buildRunCounters(labels, buildRates(2000, { 0: 0.4 })),
        expectNoFiring,
      ),
      buildScenario(
        'falls',
        (labels) => buildRunCounters(labels, buildRates(2000, { 0: 0.2, [onset]: 0.01 })),
        expectNoFiring,
      ),
      buildScenario(
        'too small to matter',
        (labels) => buildRunCounters(labels, buildRates(20000, { 0: 0.05, [onset]: 0.07 })),
        expectNoFiring,
      ),
      buildScenario(
        'only capped runs, ever',
        (labels) => buildRunCounters(labels, { 'budget-exhausted': 200 }),
        expectNoFiring,
      ),
      buildScenario(
        'two of three runs',
        (labels) =>
          buildRunCounters(labels, {
            success: { 0: 20, [onset]: 1 },
            'budget-exhausted': { [onset]: 2, [onset + HOUR]: 0 },
          }),
        expectNoFiring,
      ),
      buildScenario(
        'ten times the traffic',
        (labels) =>
          buildRunCounters(labels, { success: { 0: 190, [onset]: 1900 }, 'budget-exhausted': { 0: 10, [onset]: 100 } }),
        expectNoFiring,
      ),
      buildScenario(
        'steady across restarts',
        (labels) =>
          buildRunCounters(labels, buildRates(2000, { 0: 0.2 }), { isAbsentAtZero: true, restarts: [50, 100, onset] }),
        expectNoFiring,
      ),
      buildScenario(
        'a replica joins with old counts',
        (labels) => [
          ...buildRunCounters({ ...labels, instance: 'a' }, buildRates(200, { 0: 0.05 })),
          ...buildRunCounters({ ...labels, instance: 'b' }, buildRates(200, { 0: 0.05 })).map((series) => ({
            ...series,
            getValue: (minute: number) => (minute < onset ? undefined : 5000 + (series.getValue(minute) ?? 0)),
          })),
        ],
        expectNoFiring,
      ),
      ...[20, 200, 2000].map((perHour) =>
        buildScenario(
          `one task retried at ${perHour} an hour`,
          (labels) => buildRunCounters(labels, buildRetriedRates(perHour)),
          expectNoFiring,
        ),
      ),
    ];
    expect(await testRules(major, { scenarios })).toBe('');
  });

  test.for([15, 300])('it meets the delays with a scrape every %i seconds', async (scrapeSeconds) => {
    const scenarios = buildTargetScenarios(4 * HOUR, { 200: 45, 2000: 10 });
    expect(await testRules(major, { scenarios, scrapeSeconds })).toBe('');
  });

  test('it meets the delays when each group reads the previous interval of the others', async () => {
    const scenarios = buildTargetScenarios(4 * HOUR, { 200: 45, 2000: 10 });
    expect(await testRules(major, { scenarios, isOrderReversed: true })).toBe('');
  });

  test('restoring a snapshot of the store fires nothing, and a later rise still fires', async () => {
    const [restoreMinute, end] = [4 * HOUR, 6 * HOUR];
    const scenarios = [3, 30, 3 * HOUR].flatMap((ageMinutes) => {
      const options = { restore: [restoreMinute - ageMinutes, restoreMinute] } as const;
      // The stops of the first hour are in every snapshot, and would be counted again.
      const healed = { 0: 0.5, [HOUR]: 0.02 };
      return [
        buildScenario(
          `snapshot of ${ageMinutes} minutes ago`,
          (labels) => buildRunCounters(labels, buildRates(1200, healed), options),
          (labels) => [
            expectSilent(ALERT, labels, [0, end]),
            {
              minute: restoreMinute + 5,
              expr: `sum(loop:runs:increase${formatSelector({ ...labels, window: '10m' })}) <= bool 200`,
              value: 1,
            },
          ],
        ),
        buildScenario(
          `rise after a snapshot of ${ageMinutes} minutes ago`,
          (labels) => buildRunCounters(labels, buildRates(1200, { 0: 0.02, [restoreMinute + 30]: 0.2 }), options),
          expectFiringWithin(restoreMinute + 30, 15),
        ),
      ];
    });
    expect(await testRules(major, { scenarios })).toBe('');
  });

  test('at low traffic it fires within hours', async () => {
    const scenarios = buildTargetScenarios(DAY, { 20: 6 * HOUR });
    expect(await testRules(major, { scenarios, evaluationSeconds: 600 })).toBe('');
  });

  test('a lasting rise never becomes the baseline', async () => {
    const [onset, end] = [DAY, 10 * DAY];
    const lasting = buildRates(200, { 0: 0.05, [onset]: 0.15 });
    const buildIdleWeekend = (rate: number) => ({ [4 * DAY]: 0, [6.5 * DAY]: 200 * rate });
    const scenarios = [
      buildScenario(
        'lasting',
        (labels) => buildRunCounters(labels, lasting),
        (labels) => [expectFiringCount(ALERT, labels, [onset, end], (end - onset) / HOUR)],
      ),
      buildScenario(
        'lasting over an idle weekend',
        (labels) =>
          buildRunCounters(labels, {
            success: { 0: 190, [onset]: 170, ...buildIdleWeekend(0.85) },
            'budget-exhausted': { 0: 10, [onset]: 30, ...buildIdleWeekend(0.15) },
          }),
        (labels) => [
          expectFiring(ALERT, labels, 4.5 * DAY),
          expectFiring(ALERT, labels, 6 * DAY, 0),
          expectFiring(ALERT, labels, end),
        ],
      ),
      buildScenario(
        'accepted',
        (labels) => [
          ...buildRunCounters(labels, lasting),
          {
            name: 'loop:rise:accepted_rate',
            labels: { ...labels, stop_reason: 'budget-exhausted' },
            getValue: (minute) => (minute > 3 * DAY ? 0.15 : undefined),
          },
        ],
        (labels) => [expectFiring(ALERT, labels, 2 * DAY), expectSilent(ALERT, labels, [3.5 * DAY, end])],
      ),
    ];
    expect(await testRules(major, { scenarios, scrapeSeconds: 240, evaluationSeconds: 3600 })).toBe('');
  });

  test('its text says whether the capped runs were stuck or still progressing', async () => {
    const cases = {
      'say "stuck"': [
        [240, 60],
        '80 were stuck and 20 still progressing: a larger budget will not help; find the tool that they loop on.',
      ],
      blind: [
        [0, 300, 1200],
        '0 were stuck and 100 still progressing: but 400 runs could not be judged, and stalls in them go unseen.',
      ],
      longer: [[0, 300], '0 were stuck and 100 still progressing: the work has outgrown the budget.'],
    } as const;
    const scenarios = Object.entries(cases).map(([name, [hourlyRates]]) =>
      buildScenario(
        name,
        (labels) =>
          [
            ...buildRunCounters(labels, buildRates(1200, { 0: 0, 120: 0.25 })),
            buildCounter('loop_runs_unjudged_total', labels, hourlyRates[2] ?? 0),
            ...['true', 'false'].map((stalled, index) =>
              buildCounter('loop_budget_stops_total', { ...labels, stalled }, { 120: hourlyRates[index] }),
            ),
          ].map((series) => (name === 'longer' ? withTargetLabels(series) : series)),
        expectFiringWithin(120, 20),
      ),
    );
    const public_url = 'https://tools.example.com/loopledger';
    scenarios.push({ series: [{ name: 'loopledger_info', labels: { public_url }, getValue: () => 1 }], checks: [] });
    const exp_alerts = Object.entries(cases).map(([task_class, [, text]]) => ({
      exp_labels: { severity: 'critical', service: 'billing', task_class, stop_reason: 'budget-exhausted' },
      exp_annotations: {
        summary: 'More runs than usual are running out of budget.',
        description: `25% of the runs of ${task_class} (billing) ran out of budget in the last 20m, against 0% before. Of the capped runs, ${text}`,
        ...buildLinkAnnotations(ALERT, { service: 'billing', task_class, stop_reason: 'budget-exhausted' }, public_url),
      },
    }));
    const notifications = [{ eval_time: '140m', alertname: ALERT, exp_alerts }];
    expect(await testRules(major, { scenarios, notifications })).toBe('');
  });
});
