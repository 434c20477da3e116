import { describe } from 'vitest';
import { getAgentsPackages, LANGGRAPH_0_4 } from '../../conformance/drivers/support/pinned-packages.ts';
import { testStandardRuns, useApp } from './support.ts';

// The SDK moved its tool calls in 0.4 and its model calls in 0.7.
describe.each([
  ['0.1.0', 'plain'],
  ['0.3.9', 'stream'],
  ['0.6.0', 'plain'],
  ['0.7.0', 'stream'],
  ['0.14.3', 'plain'],
])('OpenAI Agents %s, %s', (version, mode) => {
  const getApp = useApp(`openai-agents-${version}`, getAgentsPackages(version));
  testStandardRuns(getApp, ['openai-agents.mjs', mode], { stopOutput: 'MaxTurnsExceededError' });
});

describe('LangGraph 0.4', () => {
  testStandardRuns(useApp('langgraph-0.4', LANGGRAPH_0_4), ['langgraph.mjs'], { stopOutput: 'GraphRecursionError' });
});
