import { expect, it, vi } from 'vitest';
import { getStepCap, registerStepCap, watchConditions } from './stop-conditions.ts';

const steps = ['read', 'read', 'save'].map((tool) => ({ tool, usage: { totalTokens: 50 } }));
const [isDone, isFailed, MAX_STEPS, STEP_COUNT] = [true, false, 9, 3];
const readFlag = (flag: boolean): boolean => flag;

it.each([
  ['step-count', ({ steps }) => steps.length >= 3],
  ['step-count', async (state) => state.steps.length === 3],
  ['step-count', ({ steps }) => steps.at(-1).tool === 'submit' || steps.length > 2],
  ['step-count', ({ steps }) => steps.length > 2 || steps.at(-1).tool === 'submit'],
  ['content', ({ steps }) => steps.length > 9 || steps[steps.length - 1].tool === 'save'],
  ['content', ({ steps }) => steps.filter(({ tool }) => tool === 'save').length > 0],
  ['content', ({ steps }) => [...steps].length > 0 && Array.isArray(steps) && steps.some(({ tool }) => tool)],
  ['content', ({ steps }) => structuredClone(steps).length === 3],
  ['external', ({ steps }) => isDone || steps.length > 9],
  ['external', ({ steps }) => steps.length >= 10 || isDone],
  ['external', ({ steps }) => steps.length >= MAX_STEPS || isDone],
  ['external', ({ steps }) => steps.length >= 10 || readFlag(isDone)],
  ['external', ({ steps: { length } }) => (length < MAX_STEPS ? isDone : true)],
  ['step-count', ({ steps }) => steps.length >= STEP_COUNT || isFailed],
  ['step-count', ({ steps }) => steps.length >= 3 || readFlag(isFailed)],
  ['step-count', ({ steps }) => steps.length >= STEP_COUNT || steps.some(({ tool }) => tool === 'a || b()')],
  ['step-count', ({ steps }) => readFlag(isFailed) || steps.length >= STEP_COUNT],
  ['ambiguous', ({ steps }) => steps.length >= MAX_STEPS || readFlag(isDone)],
  ['usage', ({ steps }) => steps.reduce((sum, step) => sum + step.usage.totalTokens, 0) > 100],
  [
    'external',
    function isFinished({ steps }) {
      const last = steps.at(-1);
      if (steps.length >= MAX_STEPS) return true;
      return last.tool === 'save';
    },
  ],
])('reports %s for %s', async (basis, condition) => {
  const onMet = vi.fn();
  expect(await watchConditions(condition, onMet)[0]({ steps })).toBe(true);
  expect(onMet.mock.calls).toEqual([[basis]]);
});

it('never repeats the side effect of a condition', async () => {
  let effectCount = 0;
  const addEffect = () => ++effectCount;
  const hooks = { addEffect };
  const conditions = [
    ({ steps }) => steps.length > MAX_STEPS || ++effectCount > 0,
    ({ steps }) => steps.length > MAX_STEPS || addEffect() > 0,
    ({ steps }) => steps.length > MAX_STEPS || hooks.addEffect?.() > 0,
    ({ steps }) => {
      effectCount += 1;
      return steps.length > MAX_STEPS || isDone;
    },
  ];
  for (const condition of watchConditions(conditions, vi.fn())) await condition({ steps });
  expect(effectCount).toBe(conditions.length);
});

it('calls a condition once, and reports nothing while it is false', async () => {
  const [condition, onMet] = [vi.fn(({ steps }) => steps.length > 9), vi.fn()];
  expect(await watchConditions(condition, onMet)[0]({ steps })).toBe(false);
  expect([condition.mock.calls.length, onMet.mock.calls.length]).toEqual([1, 0]);
});

it('keeps the identity of registered caps, and finds the lowest finite one', () => {
  const caps = [8, 3, Infinity].map((stepCount) => registerStepCap(() => false, stepCount));
  expect(watchConditions(caps, vi.fn())).toEqual(caps);
  expect([getStepCap(caps), getStepCap(caps[2]), getStepCap(() => true)]).toEqual([3, undefined, undefined]);
});
