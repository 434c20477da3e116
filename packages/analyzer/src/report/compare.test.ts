import { describe, expect, test } from 'vitest';
import { buildSampleRuns, buildSampleTurns, createReader } from '../../test-support/sample-run.ts';
import { getOrCreateAggregate } from '../model/run-aggregate.ts';
import { buildComparison, DEFAULT_THRESHOLDS } from './compare.ts';
import { createSeededRandom, runPermutationTest } from './permutation.ts';
import { aggregateByClass } from './summary.ts';

const compareRuns = (before, after) =>
  buildComparison(
    aggregateByClass(createReader(before), {}),
    aggregateByClass(createReader(after), {}),
    DEFAULT_THRESHOLDS,
  );

/** Runs with log-normal steps, of which a share is ten times as long. */
function simulateRuns(random, { runs, classes = 1, stopRate = 0.05, medianSteps = 6, longShare = 0.01 }) {
  const aggregates = new Map();
  for (let index = 0; index < runs * classes; index++) {
    const aggregate = getOrCreateAggregate(aggregates, `class-${index % classes}`);
    const stopped = random() < stopRate;
    const normal = Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());
    const steps = Math.ceil(medianSteps * Math.exp(0.4 * normal) * (random() < longShare ? 10 : 1));
    aggregate.getRow('outcomes', stopped ? 'budget-exhausted' : 'success').runs++;
    if (!stopped) aggregate.getRow('steps', String(steps)).success++;
  }
  return aggregates;
}

function measureFailureRate(trialCount, before, after) {
  const random = createSeededRandom(99);
  const isRegression = () =>
    buildComparison(simulateRuns(random, before), simulateRuns(random, { ...before, ...after }), DEFAULT_THRESHOLDS)
      .regression;
  return Array.from({ length: trialCount }, isRegression).filter(Boolean).length / trialCount;
}

describe('samples from the same agent fail in at most 3 of 100 comparisons', () => {
  test.each([
    ['10 runs a side', { runs: 10 }, {}],
    ['100 runs a side', { runs: 100 }, {}],
    ['500 runs against 15', { runs: 500 }, { runs: 15 }],
    ['eight task classes', { runs: 20, classes: 8 }, {}],
  ])('%s', (_name, before, after) => {
    expect(measureFailureRate(400, before, after)).toBeLessThanOrEqual(0.03);
  });
});

describe('a real regression fails at least 9 of 10 comparisons', () => {
  test.each([
    ['a rate from 5% to 25%, at 100 runs a side', { runs: 100 }, { stopRate: 0.25 }],
    ['twice the steps, at 20 runs a side', { runs: 20 }, { medianSteps: 12 }],
    ['a long tail on a fifth of 200 runs', { runs: 200 }, { longShare: 0.2 }],
    ['twice the steps in ten task classes of three runs', { runs: 3, classes: 10 }, { medianSteps: 12 }],
  ])('%s', (_name, before, after) => {
    expect(measureFailureRate(40, before, after)).toBeGreaterThanOrEqual(0.9);
  });
});

test("on a rate, the shuffles agree with Fisher's exact test", () => {
  // One of 10 against five of 10: (C(6,5) C(14,5) + C(6,6) C(14,4)) / C(20,10).
  const exact = (6 * 2002 + 1001) / 184_756;
  const estimate = runPermutationTest(
    [
      {
        before: [
          [0, 9],
          [1, 1],
        ],
        after: [
          [0, 5],
          [1, 5],
        ],
      },
    ],
    100_000,
  );
  expect(estimate / exact).toBeGreaterThan(0.7);
  expect(estimate / exact).toBeLessThan(1.4);
});

test('a million runs a side tell a small rise from chance', () => {
  const buildStoppedRuns = (runs) => [
    [0, 1e6 - runs],
    [1, runs],
  ];
  expect(
    runPermutationTest([{ before: buildStoppedRuns(50_000), after: buildStoppedRuns(52_000) }], 2000),
  ).toBeLessThan(0.001);
  expect(
    runPermutationTest([{ before: buildStoppedRuns(50_000), after: buildStoppedRuns(50_100) }], 2000),
  ).toBeGreaterThan(0.2);
});

test('more runs of a long task class are no regression', () => {
  const buildMixedRuns = (short, long) => [
    ...buildSampleRuns(short),
    ...buildSampleRuns(long, { task_class: 'long', turns: buildSampleTurns('a b c d e f .') }),
  ];
  expect(compareRuns(buildMixedRuns(200, 20), buildMixedRuns(20, 200))).toMatchObject({
    regression: false,
    most_changed_tool: null,
  });
});

test('a rise names the tool whose use changed most, and a fall is no regression', () => {
  const [few, many] = ['search read .', 'search search read read read read .'].map((turns) =>
    buildSampleRuns(30, { turns: buildSampleTurns(turns) }),
  );
  expect(compareRuns(few, many)).toMatchObject({
    regression: true,
    steps_per_success: { rose: true },
    budget_stop_rate: { rose: false },
    most_changed_tool: { tool: 'read', calls_per_run_before: 1, calls_per_run_after: 4 },
  });
  expect(compareRuns(many, few).regression).toBe(false);
});

test('a task class that one side lacks is named and not compared', () => {
  const added = buildSampleRuns(30, { task_class: 'new', stop_reason: 'budget-exhausted' });
  expect(compareRuns(buildSampleRuns(30), [...buildSampleRuns(30), ...added])).toMatchObject({
    regression: false,
    only_after: ['new'],
  });
});
