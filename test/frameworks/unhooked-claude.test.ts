import { expect, it } from 'vitest';
import { createScript } from '../../examples/support/model-server.ts';
import { runApp } from '../apps/support/harness.ts';
import { ANSWER } from '../conformance/scenarios.ts';

// `query` is bound before the instrumentation starts, as it is in a bundle.
const APP = `import { query } from '@anthropic-ai/claude-agent-sdk';
await import('@loopledger/instrumentation/register');
const options = { tools: ['Glob'], maxTurns: 6, settingSources: [], persistSession: false, cwd: process.env.HOME };
try {
  for await (const { result } of query({ prompt: 'Look.', options })) if (result) console.log(result);
} catch (error) {
  console.log(error.message);
}`;
const SEARCH = { calls: [{ tool: 'Glob', args: { pattern: '*.txt' } }] };

const runUnhooked = (script: ReturnType<typeof createScript>, env = {}) =>
  runApp({ directory: import.meta.dirname }, { args: ['--input-type=module', '--eval', APP], script, env });

it('records a run of a Claude Agent SDK without a hook', async () => {
  const { stdout, runs } = await runUnhooked(createScript(SEARCH, ANSWER));
  expect(stdout.trim()).toBe(ANSWER.text);
  expect(runs).toMatchObject([{ stop_reason: 'success', iterations: 2, tool_calls: 1, stall: null }]);
});

it("warns that it is not limited, and records the stall and the SDK's own cap as not enforced", async () => {
  const env = { LOOPLEDGER_MODE: 'enforce', LOOPLEDGER_MAX_TURNS: '3' };
  const { stderr, runs, spans } = await runUnhooked(createScript(SEARCH), env);
  expect(stderr).toContain('its runs are recorded but not limited');
  const budget = { resource: 'turns', limit: 6 };
  expect(runs).toMatchObject([{ stop_reason: 'budget-exhausted', iterations: 6, budget, stall: { kind: 'repeat' } }]);
  expect(spans.filter(({ attributes }) => attributes['loop.enforced'])).toEqual([]);
});
