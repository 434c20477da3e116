import { expect, test } from 'vitest';
import {
  buildRunWithStalls,
  buildSampleRun,
  buildSampleRuns,
  buildSampleStall,
  buildSampleTurns,
  createReader,
  withTurnCost,
} from '../../test-support/sample-run.ts';
import { renderSummary } from '../cli/terminal/summary.ts';
import { buildOverview } from './overview.ts';
import { buildSummary } from './summary.ts';

const summarizeRuns = (runs) => buildSummary(createReader(runs), {});
const HOUR = 3_600_000;
const NOW = 1_800_000_000_000;

test('the budget-stop rate leaves out unknown ends, pauses and open runs', () => {
  const reasons = [
    'budget-exhausted',
    'success',
    'error',
    'cancelled',
    'unknown',
    'needs-human',
    'retry-scheduled',
    'unknown',
    'continue',
  ];
  expect(summarizeRuns(reasons.map((stop_reason) => buildSampleRun({ stop_reason })))).toMatchObject({
    runs: 8,
    open_runs: 1,
    budget_stop_rate: 1 / 4,
    unknown_share: 2 / 8,
  });
});

test('without a rated run, a rate is null rather than zero', () => {
  expect(summarizeRuns([buildSampleRun({ stop_reason: 'unknown' })]).budget_stop_rate).toBeNull();
});

test('step statistics cover the successful runs whose steps could be counted', () => {
  const counted = Array.from({ length: 20 }, (_, index) => buildSampleRun({ iterations: index + 1 }));
  const { steps_per_success } = summarizeRuns([...counted, buildSampleRun({ iterations: null }), buildSampleStall()]);
  expect(steps_per_success).toEqual({ runs: 20, median: 10, p95: 19, mean: 10.5 });
});

test('budget stops split by the state at the last turn, and an unjudged run is neither kind', () => {
  const recovered = buildSampleStall({ stalled: false });
  const unjudged = buildSampleRun({ stop_reason: 'budget-exhausted', judged: false, hint: 'Record results.' });
  expect(summarizeRuns([buildSampleStall(), recovered, unjudged, buildSampleRun()])).toMatchObject({
    budget_stop_split: { stalled: 1, progressing: 1, unjudged: 1 },
    stalled_runs: 2,
    unjudged_share: 1 / 4,
    hints: ['Record results.'],
  });
});

test('each attempt of a resumed run counts once, its steps add up, and its stall counts once', () => {
  const first = buildSampleStall();
  const second = buildSampleRun({
    run_id: first.run_id,
    attempt: 2,
    stall: first.stall,
    turns: buildSampleTurns('write .', 7),
  });
  expect(summarizeRuns([first, second])).toMatchObject({
    runs: 2,
    budget_stop_rate: 0.5,
    steps_per_success: { median: 8 },
    stalled_runs: 1,
    turns: 8,
  });
});

test('tools and nodes are blamed for stalls, failures and oversized results', () => {
  const stalled = buildSampleStall();
  for (const turn of stalled.turns) turn.node = turn.iteration === 1 ? 'plan' : 'act';
  const failing = buildSampleRun({ turns: buildSampleTurns('post! post! post! dump .') });
  failing.turns[3].calls[0].result_bytes = 100_000;
  const { tools, nodes } = summarizeRuns([stalled, failing]);
  expect(tools).toMatchObject([
    { tool: 'read', calls: 5, no_progress_turns: 4, stalled_runs: 1 },
    { tool: 'post', failures: 3, failing_runs: 1 },
    { tool: 'dump', oversized_results: 1, mean_oversized_bytes: 100_000 },
  ]);
  expect(nodes).toEqual([{ node: 'act', turns: 5, no_progress_turns: 4 }]);
});

test('names stay text in a terminal, and may be those of built-in properties', () => {
  const runs = ['\x1b[2J\x9b0m\u202eevil\nrow', '__proto__'].map((task_class) =>
    buildSampleRun({ task_class, turns: buildSampleTurns('constructor! .') }),
  );
  const text = renderSummary(summarizeRuns(runs), [], runs.length);
  expect(text).toContain('\\u001b[2J\\u009b0m\\u202eevil\\u000arow');
  expect(text).toMatch(/__proto__ +1 .*constructor +2/s);
});

test('an overview puts runs where they ended, and marks only the class whose rate rose', () => {
  const buildHour = (ago, changes) => buildSampleRuns(20, { ended_at: NOW - ago * HOUR + 1, ...changes });
  const runs = [20, 10, 2].flatMap((ago) => [
    ...buildHour(ago, { task_class: 'steady' }),
    ...buildHour(ago, { task_class: 'broken', stop_reason: ago === 2 ? 'budget-exhausted' : 'success' }),
  ]);
  const overview = buildOverview(
    createReader([...runs, ...buildHour(30, {})]),
    { from: NOW - 24 * HOUR },
    { now: NOW - 1 },
  );
  expect(overview).toMatchObject({
    runs: 120,
    step: HOUR,
    task_classes: [{ task_class: 'broken', rising: ['budget_stop_rate'] }, { rising: [] }],
  });
  expect(overview.series.flatMap((point, index) => (point.runs ? [[index, point.budget_stop_rate]] : []))).toEqual([
    [4, 0],
    [14, 0],
    [22, 0.5],
  ]);
});

test('absurd timestamps still give a short series that holds every run', () => {
  const { series } = buildOverview(
    createReader([buildSampleRun({ ended_at: 0 }), buildSampleRun({ ended_at: 2 ** 64 / 1e6 })]),
    {},
  );
  expect(series.length).toBeLessThan(50);
  expect(series.reduce((sum, point) => sum + point.runs, 0)).toBe(2);
});

test('the spend after progress ended adds up by tool, and an unknown price is never 0', () => {
  const priced = withTurnCost(buildRunWithStalls('a a= a= b c c= c= c='), 0.1);
  priced.turns[7].calls.push({ tool: 'd', failed: false, result_bytes: 1 });
  priced.turns[6].calls = [];
  const unpriced = buildSampleStall({ task_class: 'local' });
  const summary = summarizeRuns([priced, unpriced, withTurnCost(buildSampleRun({ task_class: 'healthy' }), 0.1)]);
  expect(summary).toMatchObject({ cost_usd: 1.1, unpriced_runs: 1, stall_cost_usd: 0.5, unpriced_stall_turns: 4 });
  const toCosts = (rows, key) => Object.fromEntries(rows.map((row) => [row[key], row.stall_cost_usd]));
  expect(toCosts(summary.task_classes, 'task_class')).toEqual({ reconcile: 0.5, local: null, healthy: 0 });
  expect(toCosts(summary.tools, 'tool')).toEqual({ a: 0.2, c: 0.15, d: 0.05, _none: 0.1, read: null });
  const text = renderSummary(summary, [], 3);
  expect(text).toMatch(/local +unknown +unknown/);
  expect(text).toMatch(/\(all\) +≥ \$1\.10 +≥ \$0\.50/);
});

test('a rise is found although the runs cover only the end of the range, and names the tool that changed', () => {
  const buildHour = (ago, tools) =>
    buildSampleRuns(30, { ended_at: NOW - ago * HOUR + 1, turns: buildSampleTurns(tools) });
  const runs = [...[4, 3, 2].flatMap((ago) => buildHour(ago, 'a! .')), ...buildHour(1, 'a! b b b .')];
  const overview = buildOverview(createReader(runs), { from: NOW - 24 * HOUR }, { now: NOW - 1 });
  expect(overview.task_classes).toMatchObject([{ rising: ['steps_per_success'], most_changed_tool: { tool: 'b' } }]);
});

test('without a judged run, the spend after progress ended is unknown', () => {
  const summary = summarizeRuns([withTurnCost(buildSampleRun({ judged: false }), 1)]);
  expect(summary).toMatchObject({ cost_usd: 3, stall_cost_usd: null });
});
