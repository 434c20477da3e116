import { beforeAll, expect, it } from 'vitest';
import { createScript } from '../../examples/support/model-server.ts';
import { buildCases, loadDriver } from './cases.ts';
import { expectSpans } from './checks.ts';
import { buildAgentCall } from './drivers/claude-agent.ts';
import { type AppRun, runApp } from './harness.ts';
import { ANSWER, buildReadReply, expectSuccess, readNextFile, withDelegation } from './scenarios.ts';
import type { Scenario } from './types.ts';

const overBudget: Scenario = {
  name: 'sub-agent over budget',
  settings: { variant: 'built-in', runOptions: { budget: { max_turns: 4 } } },
  script: (request) => withDelegation(readNextFile, buildAgentCall(request))(request),
  runs: [{ stopReason: 'budget-exhausted' }, { stopReason: 'budget-exhausted', iterations: 2, isChild: true }],
};

const tooDeep: Scenario = {
  ...overBudget,
  name: 'sub-agent past the depth limit',
  settings: { variant: 'built-in', runOptions: { budget: { max_depth: 0 } } },
  runs: [
    expectSuccess(2, 1),
    { stopReason: 'budget-exhausted', iterations: 0, budget: { resource: 'depth' }, isChild: true },
  ],
};

const background: Scenario = {
  name: 'sub-agent in the background',
  settings: { variant: 'built-in' },
  script: (request) =>
    withDelegation(
      createScript(buildReadReply('birch'), buildReadReply('cedar'), ANSWER),
      buildAgentCall(request, true),
    )(request),
  runs: [],
};

// The CLI joins such replies in its transcript, so the server cannot tell the turn from a request.
const replies = [buildReadReply('birch'), buildReadReply('cedar')];
const sameIds: Scenario = {
  name: 'one id for every reply',
  script: () => ({ ...(replies.shift() ?? ANSWER), id: 'reply' }),
  runs: [expectSuccess(3, 2)],
};

let app: AppRun;
const getObservation = ({ name }: Scenario) => app.cases.get(`${name}, plain`);

beforeAll(async () => {
  const driver = await loadDriver('claude-agent');
  const cases = buildCases(driver, [overBudget, tooDeep, background]);
  app = await runApp(driver, cases, { env: { LOOPLEDGER_MODE: 'enforce' } });
});

it('stops a sub-agent at its share of the budget, and tells its parent so', () => {
  const observation = getObservation(overBudget);
  expectSpans(observation, overBudget.runs);
  expect(JSON.stringify(observation.requests.at(-1).body)).toContain('About the sub-agent: The run was stopped');
});

it('stops a sub-agent past the depth limit before it calls the model', () => {
  const observation = getObservation(tooDeep);
  expectSpans(observation, tooDeep.runs);
  expect(observation.requests.filter(({ prompt }) => prompt.endsWith('(delegated)'))).toEqual([]);
});

it('follows a sub-agent that runs in the background', () => {
  const { analyzed } = getObservation(background);
  expect(analyzed.filter((run) => run.parent_run_id)).toMatchObject([{ iterations: 3, tool_calls: 2 }]);
  expect(new Set(analyzed.map((run) => run.stop_reason))).toEqual(new Set(['success']));
});

it('counts the turns of a server that gives every reply the same id', async () => {
  const driver = await loadDriver('claude-agent');
  const id = `${sameIds.name}, plain`;
  const cases = buildCases(driver, [sameIds]).filter((each) => each.id === id);
  expectSpans((await runApp(driver, cases)).cases.get(id), sameIds.runs);
});

it('keeps the partial messages that enforcing needs from the app', () => {
  expect(getObservation(tooDeep).endings[0].details.types).not.toContain('stream_event');
});
