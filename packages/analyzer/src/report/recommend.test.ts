import { parseConfig } from '@loopledger/ledger';
import { expect, test } from 'vitest';
import { buildSampleRun, buildSampleRuns, buildSampleStall, createReader } from '../../test-support/sample-run.ts';
import { renderRecommendation } from '../cli/terminal/recommendation.ts';
import { buildRecommendation } from './recommend.ts';

const getAdvice = (runs) => buildRecommendation(createReader(runs), {}).task_classes[0];
const buildTurnBudget = (limit) => ({ resource: 'turns', limit, spent: null });

test('caps clear the tail of the successful runs, and say what they would have cut', () => {
  const runs = [
    ...buildSampleRuns(90, { iterations: 4 }),
    ...buildSampleRuns(9, { iterations: 8 }),
    buildSampleRun({ iterations: 10 }),
  ];
  const stuck = Array.from({ length: 5 }, () => buildSampleStall({ iterations: 50, budget: buildTurnBudget(50) }));
  expect(getAdvice([...runs, ...stuck])).toMatchObject({
    soft_cap: { turns: 8, runs_cut: 6, successful_runs_cut: 1 },
    hard_cap: { turns: 12, runs_cut: 5, successful_runs_cut: 0, turns_saved: 5 * 38 },
    turn_cap: 50,
    tail_hidden: false,
    notes: [],
  });
});

test('too few successful runs give no cap', () => {
  expect(getAdvice(buildSampleRuns(29))).toMatchObject({
    too_few_runs: true,
    soft_cap: null,
    hard_cap: null,
    notes: [expect.stringContaining('Too few')],
  });
  expect(getAdvice(buildSampleRuns(30)).too_few_runs).toBe(false);
});

test('a cap that stops progressing runs truncates the distribution, and the advice lies above it', () => {
  const censored = buildSampleRuns(10, { iterations: 10, stop_reason: 'budget-exhausted' });
  const advice = getAdvice([...buildSampleRuns(50, { iterations: 5 }), ...censored]);
  expect(advice).toMatchObject({
    tail_hidden: true,
    notes: [expect.stringContaining('cap of 10 truncates the distribution')],
  });
  expect(advice.soft_cap.turns).toBeGreaterThan(10);
});

test('successful runs that reach the cap hide the tail too', () => {
  expect(getAdvice(buildSampleRuns(40, { iterations: 10, budget: buildTurnBudget(10) })).tail_hidden).toBe(true);
});

test('the gate saves the turns after detection, and names the successes that it would have stopped', () => {
  const recovered = buildSampleStall({ run_id: 'recovered', stop_reason: 'success' });
  const lastTurn = buildSampleStall({ stop_reason: 'success', turns: recovered.turns.slice(0, 4) });
  const recommendation = buildRecommendation(createReader([buildSampleStall(), recovered, lastTurn]), {});
  expect(recommendation.task_classes[0].gate).toMatchObject({
    runs_stopped: 2,
    successful_runs_stopped: 1,
    turns_saved: 4,
    tokens_saved: 400,
  });
  expect(recommendation.successful_runs_stopped_by_gate).toMatchObject([{ run_id: 'recovered' }]);
});

test('the printed caps are valid configuration', () => {
  const task_class = 'a: "b" #c';
  const text = renderRecommendation(
    buildRecommendation(createReader(buildSampleRuns(30, { task_class, iterations: 4 })), {}),
  );
  const config = parseConfig(text.slice(text.indexOf('  task_classes:')), 'advice');
  expect(config.task_classes.get(task_class).budget).toMatchObject({ max_turns: 10, soft_ceiling: 0.6 });
});
