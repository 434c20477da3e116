// The ways in which an app, or a framework's own feature, could hide an enforced stop.
import { describe, expect, it } from 'vitest';
import { createScript, WRAP_UP_TEXT } from '../../examples/support/model-server.ts';
import { ANSWER, buildCallReply, readNextFile } from '../conformance/scenarios.ts';
import { getRuns, MODES, observeScenarios } from './support.ts';

const LIMIT = 4;
const config = { mode: 'enforce', budget: { max_turns: LIMIT, max_calls_per_tool: { save_report: 0 } } };
const exhausted = { status: 'stopped', stopReason: 'budget-exhausted' };
const wrappedUp = { ...exhausted, work: { summary: WRAP_UP_TEXT } };
const exploring = (variant: string) => ({ script: readNextFile, settings: { variant } });
const refusedLastTool = {
  script: createScript(buildCallReply('save_report', 'alder'), ANSWER),
  settings: { stopAfterTool: 'save_report' },
};

describe('the OpenAI Agents SDK', () => {
  const seen = observeScenarios(
    'openai-agents',
    {
      handler: exploring('error handler'),
      structured: exploring('structured output'),
      shell: exploring('shell tool'),
      refusedLastTool,
    },
    { config },
  );

  it.each(MODES)("hands a stop to the app's maxTurns handler, with the state, %s", (mode) => {
    expect(seen('handler', mode).endings).toMatchObject([{ text: 'Gave up after 7 items.', outcome: wrappedUp }]);
  });

  it.each(MODES)('does not parse the wrap-up as structured output, %s', (mode) => {
    expect(seen('structured', mode).endings).toMatchObject([
      { error: { type: 'MaxTurnsExceededError' }, outcome: wrappedUp },
    ]);
  });

  it.each(MODES)('refuses a tool limit that its shell tool would slip past, %s', (mode) => {
    expect(seen('shell', mode)).toMatchObject({ requests: [], endings: [{ outcome: { status: 'failed' } }] });
  });

  it.each(MODES)("does not take a refused call's note for the final output, %s", (mode) => {
    expect(seen('refusedLastTool', mode)).toMatchObject({
      executed: [],
      endings: [{ error: { type: 'MaxTurnsExceededError' }, outcome: exhausted }],
    });
  });
});

describe('LangChain', () => {
  const agent = observeScenarios(
    'langchain-agent',
    { retry: exploring('retry'), structured: exploring('output tool'), refusedLastTool },
    { config },
  );
  const graph = observeScenarios(
    'langgraph',
    {
      subgraph: exploring('subgraph'),
      streamed: exploring('model.stream'),
      swallowing: { script: ({ turn }) => ({ text: `Thought ${turn}.` }), settings: { variant: 'swallowing errors' } },
    },
    { config },
  );
  const scenarios = [
    ['retry middleware', agent, 'retry'],
    ['structured output', agent, 'structured'],
    ['a tool that returns directly', agent, 'refusedLastTool'],
    ['a subgraph', graph, 'subgraph'],
    ['a node that streams the model', graph, 'streamed'],
    ['a node that swallows errors', graph, 'swallowing'],
  ];

  describe.each(scenarios)('with %s', (_, seen, scenario) => {
    it.each(MODES)('throws its recursion error within the limit, %s', (mode) => {
      const { endings, requests } = seen(scenario, mode);
      expect(endings).toMatchObject([{ error: { type: 'GraphRecursionError' }, outcome: { status: 'stopped' } }]);
      expect(requests.length).toBeLessThanOrEqual(LIMIT);
      for (const run of getRuns(seen(scenario, mode)))
        expect(run['loop.stop_reason']).toBe(endings[0].outcome.stopReason);
    });
  });
});

describe('Mastra', () => {
  const scenarios = { structured: exploring('structured output'), fallback: exploring('fallback model') };
  const added = { script: refusedLastTool.script, settings: { variant: 'tools added by a processor' } };
  const seen = observeScenarios('mastra', { ...scenarios, added }, { config });

  it.each(MODES)('limits a tool that a processor adds, %s', (mode) => {
    expect(seen('added', mode)).toMatchObject({ executed: [], endings: [{ text: '', outcome: exhausted }] });
  });

  describe.each(Object.keys(scenarios))('with a %s set-up', (scenario) => {
    it.each(MODES)('ends as at its own cap, %s', (mode) => {
      const { endings, requests } = seen(scenario, mode);
      expect(endings).toMatchObject([{ text: '', details: { finishReason: 'tool-calls' }, outcome: wrappedUp }]);
      expect(requests).toHaveLength(LIMIT);
    });
  });
});
