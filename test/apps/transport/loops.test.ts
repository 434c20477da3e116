import { afterAll, describe, expect, it } from 'vitest';
import { createScript } from '../../../examples/support/model-server.ts';
import { APP_CAP, checkEnforcedStop, checkHealthyRun, checkObservedStall, HEALTHY_SCRIPT } from '../support/checks.ts';
import { createApp, PRELOAD, runApp } from '../support/harness.ts';

const app = await createApp('undici', { undici: '8.14.1' }, new URL('apps', import.meta.url));
afterAll(() => app.remove());

const getArgs = (variant: string) => [...PRELOAD, 'loops.mjs', variant];
const enforceTurns = (limit: number) => ({ LOOPLEDGER_MODE: 'enforce', LOOPLEDGER_MAX_TURNS: String(limit) });

describe.each([
  ['plain', APP_CAP],
  ['stepCounter', APP_CAP],
  ['replacedFetch', APP_CAP],
  ['forcedAnswer', APP_CAP + 1],
  ['forcedAnswerWithoutTools', APP_CAP + 1],
])('a loop: %s', (variant, iterations) => {
  const args = getArgs(variant);
  it('completes a healthy run', () => checkHealthyRun(app, { args }));
  it('is an inferred budget stop at its cap', () => checkObservedStall(app, { args }, { iterations, inferred: true }));
  it('is stopped with its outcome', async () => {
    expect((await checkEnforcedStop(app, { args })).stdout).toMatch(/^RunStoppedError.*outcome: stopped/);
  });
});

it('reports the declared cap that an observed loop reached', async () => {
  const options = { args: getArgs('plain'), env: { LOOPLEDGER_MAX_TURNS: String(APP_CAP) } };
  await checkObservedStall(app, options, { budget: { resource: 'turns', limit: APP_CAP } });
});

it.each(['slidingWindow', 'compactionWithTask', 'compactionWithoutTask', 'compactionByModel'])(
  'keeps one budget across compactions: %s',
  async (variant) => {
    let requestCount = 0;
    const script = () => ({
      calls: [{ tool: 'read_file', args: { path: `ledger-${'abcdefghijklmnop'[requestCount++]}` } }],
    });
    const config = { budget: { stall_grace_turns: 20 } };
    const { runs, requests } = await runApp(app, { args: getArgs(variant), script, config, env: enforceTurns(14) });
    expect(runs).toMatchObject([{ stop_reason: 'budget-exhausted', inferred: false, iterations: 14 }]);
    expect(requests).toHaveLength(14);
  },
);

it.each([
  ['throwingAfterLongerRun', ['success', 'unknown']],
  ['throwingWithExitCode', ['unknown']],
])("does not take a tool's exception for the cap: %s", async (variant, expected) => {
  const { runs } = await runApp(app, { args: getArgs(variant), script: HEALTHY_SCRIPT });
  expect(runs.map((run) => run.stop_reason).sort()).toEqual(expected);
});

it('stops a loop that nudges a model which only talks', async () => {
  const script = createScript({ text: 'I will look into it.' });
  const { runs, requests } = await runApp(app, { args: getArgs('nudge'), script, env: enforceTurns(20) });
  expect(runs).toMatchObject([{ stop_reason: 'no-progress', iterations: requests.length }]);
  expect(requests.length).toBeLessThan(20);
});

it("limits a loop whose validator's message differs on each turn", async () => {
  const script = createScript({ text: '{}' });
  const { runs, requests } = await runApp(app, { args: getArgs('validator'), script, env: enforceTurns(12) });
  expect(runs).toMatchObject([{ stop_reason: 'budget-exhausted', iterations: 12 }]);
  expect(requests).toHaveLength(12);
});
