import { expect, onTestFinished, test } from 'vitest';
import { AlertEvaluator } from '../../packages/analyzer/src/alerts/evaluator.ts';
import { runSynchronously } from '../../packages/analyzer/src/alerts/task.ts';
import { DAY, HOUR, MINUTE } from '../../packages/analyzer/src/common/time.ts';
import { RunStore } from '../../packages/analyzer/src/store/store.ts';
import { buildSampleRun, buildSampleStall } from '../../packages/analyzer/test-support/sample-run.ts';
import { createShippedDetector } from '../bench/alerts/detectors.ts';
import { buildTrafficModel } from '../bench/alerts/experiments.ts';
import { createSeededRandom, simulateTraffic } from '../bench/alerts/traffic.ts';
import { AlertHarness, buildTraffic, START_AT } from './support.ts';

const RISING = 'LoopBudgetStopRateRising';

test.for([
  { runsPerHour: 20, baseRate: 0.2, historyMinutes: 30 * 60, riseMinutes: 5 * 60, durationMinutes: 14 * 60 },
  { runsPerHour: 200, baseRate: 0.05, historyMinutes: 5 * 60, riseMinutes: 90, durationMinutes: 5 * 60 },
])('on stored runs it fires in the same minutes as in the benchmark, at $runsPerHour runs an hour', (setup) => {
  const counters = simulateTraffic(buildTrafficModel({ cell: setup, ...setup }), createSeededRandom(5));
  const detect = createShippedDetector(counters);
  const store = RunStore.openTemporary();
  onTestFinished(() => store.close());
  const evaluator = new AlertEvaluator(store, { maxClassCount: 10 });
  const [actual, expected] = [[], []];
  for (let minute = 1; minute < counters.capped.length; minute++) {
    const now = START_AT + minute * MINUTE;
    const countNew = (counter: Float64Array) => ({ length: counter[minute] - counter[minute - 1] });
    for (const run of [
      ...Array.from(countNew(counters.capped), () => buildSampleStall({ ended_at: now - 1 })),
      ...Array.from(countNew(counters.other), () => buildSampleRun({ ended_at: now - MINUTE })),
    ]) {
      store.saveRun(run);
    }
    if (minute < setup.historyMinutes - 60) continue;
    runSynchronously(evaluator.evaluate(now));
    if (store.alerts.listFiring().length > 0) actual.push(minute);
    if (detect(minute)) expected.push(minute);
  }
  expect(actual).toEqual(expected);
  expect(expected.at(0)).toBeGreaterThan(setup.historyMinutes);
  expect(expected.at(-1)).toBeLessThan(setup.historyMinutes + setup.durationMinutes);
});

test('a rise fires once, stays firing across a restart with downtime, and resolves into the history', async () => {
  const harness = new AlertHarness();
  harness.saveRise();
  await harness.advance(0);
  const [alert] = harness.store.alerts.listFiring();
  expect(alert).toMatchObject({
    name: RISING,
    task_class: 'reconcile',
    fired_at: START_AT,
    measurement: { value: 0.5, baseline: expect.closeTo(0.02, 1), window_minutes: 20 },
    diagnosis: { onset_at: expect.closeTo(START_AT - 20 * MINUTE, -5), causes: [{ dimension: 'tool', value: 'read' }] },
  });

  await harness.restart();
  await harness.advance(30 * MINUTE);
  await harness.simulate(5, { stopRate: 0.5 });
  expect(harness.store.alerts.listFiring()).toMatchObject([{ id: alert.id }]);

  await harness.simulate(30, {});
  expect(harness.store.alerts.list({}, 10)).toMatchObject([{ id: alert.id, resolved_at: expect.any(Number) }]);
  expect(harness.errors).toEqual([]);
});

test('runs that the gate stops fire their own alert, and pauses do not dilute the rate', async () => {
  const harness = new AlertHarness();
  harness.saveRuns(buildTraffic(START_AT - HOUR, START_AT));
  harness.saveRuns(buildTraffic(START_AT - 20 * MINUTE, START_AT, { runsPerHour: 150, stop_reason: 'no-progress' }));
  harness.saveRuns(buildTraffic(START_AT - 20 * MINUTE, START_AT, { runsPerHour: 3000, stop_reason: 'needs-human' }));
  await harness.advance(0);
  expect(harness.store.alerts.listFiring()).toMatchObject([
    { name: 'LoopNoProgressStopRateRising', measurement: { value: 0.2 } },
  ]);
});

test('an accepted rate resolves a lasting rise', async () => {
  const harness = new AlertHarness();
  harness.saveRise();
  await harness.advance(0);
  await harness.restart([], { acceptedRates: new Map([['billing/reconcile', 0.5]]) });
  await harness.simulate(12, { stopRate: 0.5 });
  expect(harness.store.alerts.list({}, 10)).toMatchObject([{ name: RISING, resolved_at: expect.any(Number) }]);
});

test('a backfill fires nothing, though it holds a rise, many runs and stalled open runs', async () => {
  const harness = new AlertHarness();
  harness.saveRuns(buildTraffic(START_AT - 2 * DAY, START_AT, { runsPerHour: 10, task_class: 'live' }));
  await harness.advance(0);
  for (const task_class of ['live', 'imported']) {
    harness.saveRuns(buildTraffic(START_AT - 9 * HOUR, START_AT - 8 * HOUR, { task_class, stopRate: 0.02 }));
    harness.saveRuns(buildTraffic(START_AT - 8 * HOUR, START_AT - 7 * HOUR, { task_class, stopRate: 0.6 }));
    harness.saveRuns([buildSampleStall({ task_class, stop_reason: 'continue', ended_at: START_AT - 7 * HOUR })]);
  }
  await harness.simulate(15, { runsPerHour: 12, task_class: 'live' });
  expect(harness.store.alerts.list({}, 10)).toEqual([]);
});

test('a larger backfill age lets runs from a lagging pipeline fire', async () => {
  const harness = new AlertHarness();
  harness.saveRise();
  await harness.advance(90 * MINUTE);
  expect(harness.firingNames).toEqual([]);
  await harness.restart([], { backfillAgeMs: 3 * HOUR });
  await harness.advance(0);
  expect(harness.firingNames).toEqual([RISING]);
});

test('a run that is stored again or corrected counts once, as what it became', async () => {
  const harness = new AlertHarness();
  harness.saveRuns(buildTraffic(START_AT - HOUR, START_AT));
  const stops = buildTraffic(START_AT - 5 * MINUTE, START_AT, { runsPerHour: 120, stopRate: 1 });
  for (let count = 0; count < 8; count++) {
    harness.saveRuns(stops);
    await harness.advance(MINUTE / 2);
  }
  expect(harness.firingNames).toEqual([]);

  harness.saveRuns(stops.map((run) => ({ ...run, stop_reason: 'success', ended_at: harness.now - 1 })));
  harness.saveRuns(buildTraffic(harness.now - MINUTE, harness.now, { runsPerHour: 3000, stopRate: 1 }));
  await harness.advance(MINUTE / 2);
  // The window has 6 minutes of 10 runs, the 10 corrected runs and the 50 stops.
  expect(harness.store.alerts.listFiring()).toMatchObject([{ measurement: { value: 50 / 120, window_minutes: 10 } }]);
});

test('thousands of runs with one timestamp are all counted', async () => {
  const harness = new AlertHarness();
  harness.saveRuns(buildTraffic(START_AT - 2 * HOUR, START_AT - HOUR));
  harness.saveRuns(buildTraffic(0, HOUR, { runsPerHour: 2500, stopRate: 0.2, ended_at: START_AT - MINUTE }));
  harness.saveRuns(buildTraffic(START_AT - MINUTE + 1, START_AT, { runsPerHour: 6000, stopRate: 1 }));
  await harness.advance(0);
  expect(harness.store.alerts.listFiring()).toMatchObject([{ measurement: { value: 600 / 2600 } }]);
});

test('LoopRunsStalled fires after 10 minutes that span a restart, and resolves when the run ends', async () => {
  const harness = new AlertHarness();
  const run = buildSampleStall({ stop_reason: 'continue', ended_at: START_AT });
  harness.saveRuns([run]);
  await harness.advance(0);
  await harness.restart();
  await harness.advance(9 * MINUTE);
  expect(harness.firingNames).toEqual([]);
  await harness.advance(MINUTE);
  expect(harness.store.alerts.listFiring()).toMatchObject([{ name: 'LoopRunsStalled', measurement: { value: 1 } }]);
  harness.saveRuns([{ ...run, stop_reason: 'success' }]);
  await harness.advance(MINUTE);
  expect(harness.firingNames).toEqual([]);
});

test('LoopRunsStalled learns how many stalled runs are usual, and keeps that across a restart', async () => {
  const harness = new AlertHarness();
  const runs = buildTraffic(0, HOUR, { runsPerHour: 7, stopRate: 1, stop_reason: 'continue' });
  async function stall(runCount: number, hourCount: number): Promise<string[]> {
    for (let step = 0; step < 2 * hourCount; step++) {
      harness.saveRuns(runs.slice(0, runCount).map((run) => ({ ...run, ended_at: harness.now })));
      await harness.advance(HOUR / 2);
    }
    return harness.firingNames;
  }
  expect(await stall(2, 7)).toEqual([]);
  await harness.restart();
  expect(await stall(6, 1)).toEqual([]);
  expect(await stall(7, 1)).toEqual(['LoopRunsStalled']);
});

test.for([
  ['fires on ten times the peak', 2 * DAY, 500, ['LoopRunCountJumped']],
  ['is silent below twice the peak plus 30', 2 * DAY, 80, []],
  ['is silent without a day of history', 20 * HOUR, 500, []],
])('LoopRunCountJumped %s', async ([, historyMs, runsPerHour, expected]) => {
  const harness = new AlertHarness();
  harness.saveRuns(buildTraffic(START_AT - historyMs, START_AT - HOUR, { runsPerHour: 21 }));
  harness.saveRuns(buildTraffic(START_AT - HOUR, START_AT, { runsPerHour }));
  await harness.advance(0);
  expect(harness.firingNames).toEqual([]);
  await harness.simulate(5, { runsPerHour });
  expect(harness.firingNames).toEqual(expected);
});

test('task classes past the limit are evaluated together, and leave capacity for other services', async () => {
  const harness = new AlertHarness([], { maxClassCount: 10 });
  const runs = [
    ...buildTraffic(START_AT - 2 * HOUR, START_AT - HOUR, { service: 'ids' }),
    ...buildTraffic(START_AT - HOUR, START_AT, { service: 'ids', stopRate: 0.5 }),
  ];
  harness.saveRuns(runs.map((run) => ({ ...run, task_class: run.run_id })));
  harness.saveRise();
  await harness.advance(0);
  const firing = harness.store.alerts.listFiring().map(({ service, task_class }) => `${service}/${task_class}`);
  expect(firing.sort()).toEqual(['billing/reconcile', 'ids/_other']);
});

test('an evaluation that is suspended while runs are stored and deleted ends with the right counts', () => {
  const store = RunStore.openTemporary();
  onTestFinished(() => store.close());
  const runs = [
    ...buildTraffic(START_AT - HOUR, START_AT - 10 * MINUTE),
    ...buildTraffic(START_AT - 10 * MINUTE, START_AT, { stopRate: 0.5 }),
  ];
  store.transaction(() => runs.map((run) => store.saveRun(run)));
  const evaluator = new AlertEvaluator(store, { maxClassCount: 10 });
  let stepCount = 0;
  for (const _step of evaluator.evaluate(START_AT)) store.saveRun(runs[(7 * stepCount++) % runs.length]);
  runSynchronously(evaluator.evaluate(START_AT));
  expect(stepCount).toBeGreaterThan(runs.length);
  expect(store.alerts.listFiring()).toMatchObject([{ measurement: { value: 0.5 } }]);
});
