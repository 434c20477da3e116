import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { buildResumedRun, buildRunWithStalls, buildSampleRun, withTurnCost } from '../../test-support/sample-run.ts';
import { classifyRun } from './classify-run.ts';
import { toListedRun } from './listed-run.ts';
import { listStalls } from './stalls.ts';

test('every sequence of refused turns is one stall', async () => {
  const segments = fc.array(
    fc.record({ progressCount: fc.integer({ min: 1, max: 3 }), repeatCount: fc.integer({ min: 2, max: 5 }) }),
    {
      minLength: 1,
    },
  );
  await fc.assert(
    fc.property(segments, (shapes) => {
      const words = shapes.flatMap(({ progressCount, repeatCount }, index) => [
        ...Array(progressCount).fill('next'),
        ...Array(repeatCount).fill(`tool${index}=`),
      ]);
      const stalls = listStalls(buildRunWithStalls(words.join(' ')));
      expect(stalls.map(({ tools, turns }) => [tools, turns])).toEqual(
        shapes.map(({ repeatCount }, index) => [[`tool${index}`], repeatCount]),
      );
    }),
  );
});

test('a last turn that is refused for lack of budget is no stall', () => {
  const run = buildRunWithStalls('a a= a= b b=', { stop_reason: 'budget-exhausted' });
  run.turns[4].allowed_next = false;
  expect(listStalls(run)).toHaveLength(1);
});

test('a later stall has the kind and start that its verdict states, but never overlaps the one before', () => {
  const run = buildRunWithStalls('a a= a= b edit test= test=');
  run.turns[6].stall = { kind: 'revisit', since_iteration: 3 };
  expect(listStalls(run)[1]).toMatchObject({ kind: 'revisit', since_iteration: 4, turns: 4, tools: ['test'] });
});

test('a stall that spans attempts counts once, and each attempt counts its own part of the cost', () => {
  const classifications = buildResumedRun().map((run) => classifyRun(withTurnCost(run, 1)));
  expect(classifications.map(({ stall, stallCost }) => [stall !== null, stallCost.nanodollars])).toEqual([
    [true, 4e9],
    [false, 1e9],
    [false, 0],
  ]);
});

test('a budget stop that names no resource has the resource unknown', () => {
  expect(classifyRun(buildSampleRun({ stop_reason: 'budget-exhausted' })).resource).toBe('unknown');
  expect(classifyRun(buildSampleRun({ budget: { resource: 'turns', limit: 9, spent: 3 } })).resource).toBeNull();
});

test('a listed run has null for each unknown value', () => {
  const unknown = { model: null, tenant: null, conversation_id: null, cost_usd: null, stall_cost_usd: null };
  expect(toListedRun(buildSampleRun())).toMatchObject(unknown);
  expect(toListedRun(withTurnCost(buildSampleRun(), 1))).toMatchObject({ cost_usd: 3, stall_cost_usd: 0 });
});
