import { beforeAll, expect, test } from 'vitest';
import { createShippedDetector } from '../../bench/alerts/detectors.ts';
import { buildTrafficModel, CELLS, type Setup, SHAPES } from '../../bench/alerts/experiments.ts';
import { createSeededRandom, HOUR, simulateTraffic } from '../../bench/alerts/traffic.ts';
import { installPromtool } from '../tools/prometheus.ts';
import { expectFiringCount, type Scenario, testRules } from './promtool.ts';

const ALERT = 'LoopBudgetStopRateRising';
const MINUTES = 26 * HOUR;
const splitTime = (historyMinutes: number) => ({ historyMinutes, durationMinutes: MINUTES - historyMinutes });

const SETUPS: Setup[] = [
  ...CELLS.map((cell) => ({ cell, ...splitTime(14 * HOUR), riseMinutes: 6 * HOUR })),
  {
    cell: { runsPerHour: 200, baseRate: 0.05 },
    ...splitTime(3 * HOUR),
    riseMinutes: MINUTES,
    shape: SHAPES.idleNights,
  },
  { cell: { runsPerHour: 20, baseRate: 0.05 }, ...splitTime(20 * HOUR), retryMinutes: 10 },
  { cell: { runsPerHour: 200, baseRate: 0.01 }, ...splitTime(20 * HOUR), retryMinutes: 20 },
  { cell: { runsPerHour: 200, baseRate: 0.05 }, ...splitTime(20 * HOUR), retryMinutes: 40 },
];

/** Expects each interval between two changes to fire in all of its minutes or in none. */
function predictFiring(setup: Setup, index: number): Scenario & { changes: number } {
  const labels = { service: 'simulated', task_class: String(index) };
  const counters = simulateTraffic(buildTrafficModel(setup), createSeededRandom(index));
  const detect = createShippedDetector(counters);
  const states = Array.from({ length: MINUTES + 1 }, (_, minute) => Number(detect(minute)));
  const changes = [...states.keys()].filter((minute) => minute > 0 && states[minute] !== states[minute - 1]);
  const bounds = [0, ...changes.map((minute) => minute - 1), MINUTES];
  return {
    changes: changes.length,
    series: Object.entries({ 'budget-exhausted': counters.capped, success: counters.other }).map(
      ([reason, values]) => ({
        name: 'loop_runs_total',
        labels: { ...labels, stop_reason: reason },
        getValue: (minute) => values[minute],
      }),
    ),
    checks: bounds
      .slice(1)
      .map((to, part) => expectFiringCount(ALERT, labels, [bounds[part], to], states[to] * (to - bounds[part]))),
  };
}

beforeAll(async () => {
  await installPromtool(3);
});

test('the analyzer’s rise test fires in exactly the minutes in which Prometheus does', async () => {
  const scenarios = SETUPS.map(predictFiring);
  expect(scenarios.filter(({ changes }) => changes > 0).length).toBeGreaterThanOrEqual(10);
  expect(await testRules(3, { scenarios })).toBe('');
});
