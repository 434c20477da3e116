import { Digester, validateConfig } from '@loopledger/ledger';
import { expect, test } from 'vitest';
import {
  analyzeSpans,
  buildAgentSpan,
  buildAppSpan,
  buildChatSpan,
  buildOperationSpan,
  buildReadCall,
  buildSpans,
  createTestReader,
  withAttributes,
} from '../../test-support/sample-spans.ts';
import { createTurnCostGetter } from '../model/cost.ts';
import { InputCensus } from './input-census.ts';
import { createSpanReader } from './read-span.ts';

const config = validateConfig({ prices: { small: { input: 1, cached_input: 0.5, output: 10 } } }, 'test');
const withModel = (spec, model) => withAttributes(spec, { 'gen_ai.request.model': model });

test.each([
  {
    'gen_ai.operation.name': 'chat',
    'gen_ai.request.model': 'small',
    'gen_ai.usage.input_tokens': 1000,
    'gen_ai.usage.cache_read.input_tokens': 400,
    'gen_ai.usage.output_tokens': 100,
    'gen_ai.conversation.id': 'c1',
  },
  {
    'openinference.span.kind': 'LLM',
    'llm.model_name': 'small',
    'llm.token_count.prompt': 1000,
    'llm.token_count.prompt_details.cache_read': 400,
    'llm.token_count.completion': 100,
    'session.id': 'c1',
  },
  {
    'langfuse.observation.type': 'generation',
    'langfuse.observation.model.name': 'small',
    'langfuse.observation.usage_details': '{"input": 600, "input_cache_read": 400, "output": 100, "total": 1100}',
    'session.id': 'c1',
  },
  {
    'langsmith.span.kind': 'llm',
    'gen_ai.request.model': 'small',
    'langsmith.metadata.usage_metadata':
      '{"input_tokens":1000,"output_tokens":100,"input_token_details":{"cache_read":400}}',
    'langsmith.metadata.thread_id': 'c1',
  },
])('usage with cached tokens is priced from the config (%#)', (attributes) => {
  const fact = createSpanReader(new Digester('key', config), config)(buildSpans({ attributes })[0]);
  expect(fact).toMatchObject({
    model: 'small',
    tokens: 1100,
    costUsd: expect.closeTo(0.0018, 9),
    conversationId: 'c1',
  });
});

test('a run has the model of most turns, and a cost only if every call has a price', () => {
  const buildRun = (...models) =>
    withAttributes(
      buildAgentSpan('fixer', ...models.map((model) => withModel(buildChatSpan(buildReadCall('a')), model))),
      {
        'loop.tenant': 'acme',
      },
    );
  const [priced, unpriced] = analyzeSpans(buildRun('gpt-4o-mini', 'gpt-4o', 'gpt-4o'), buildRun('gpt-4o', 'homemade'));
  expect(priced).toMatchObject({ model: 'gpt-4o', tenant: 'acme', cost_usd: 0.0006695 });
  expect(unpriced.cost_usd).toBeUndefined();
  expect(unpriced.turns.map((turn) => turn.cost_usd)).toEqual([expect.closeTo(0.000325, 9), undefined]);
});

test('nested spans of one call of ours are priced once', () => {
  const attributes = {
    'loop.run.id': 'r',
    'loop.iteration': 1,
    'loop.delta_kind': 'state-change',
    'gen_ai.conversation.id': 'c1',
  };
  const call = {
    ...withAttributes(withModel(buildChatSpan(), 'gpt-4o'), attributes),
    scope: '@loopledger/instrumentation',
  };
  expect(analyzeSpans({ ...call, children: [call] })).toMatchObject([
    { tokens: 100, cost_usd: 0.000325, model: 'gpt-4o', conversation_id: 'c1' },
  ]);
});

test.each([
  [buildChatSpan(), '1 model call, but no tool call'],
  [buildOperationSpan('chat'), 'neither a reply nor a finish reason'],
  [{ attributes: { 'mlflow.spanType': 'LLM' } }, '(mlflow.spanType), but in no known dialect'],
  [buildOperationSpan('embeddings'), 'no model call and no agent'],
  [buildAppSpan(), 'no GenAI attributes'],
])('input without a run says why (%#)', (spec, reason) => {
  const census = new InputCensus();
  for (const span of buildSpans(spec)) census.addSpan(span, createTestReader()(span));
  expect(analyzeSpans(spec)).toEqual([]);
  expect(census.explainMissingRuns()).toContain(reason);
});

test('a run has no cost if a successful call has no recorded tokens', () => {
  const buildCall = (tokens) =>
    withAttributes(buildChatSpan({ tool: 'read_file' }), {
      'gen_ai.request.model': 'gpt-4o',
      'gen_ai.usage.input_tokens': tokens,
      'gen_ai.usage.output_tokens': tokens,
    });
  const getCost = (...calls) => analyzeSpans(buildAgentSpan('fixer', ...calls))[0].cost_usd;
  expect(getCost(buildCall(10), buildCall(undefined))).toBeUndefined();
  expect(getCost(buildCall(10), { ...buildCall(undefined), error: '503' })).toBeGreaterThan(0);
});

test('a total on a span around the calls counts only where the calls have no tokens', () => {
  const buildRun = (callTokens) => {
    const buildSpan = (type, tokens, ...children) => ({
      attributes: {
        'mastra.span.type': type,
        'gen_ai.request.model': 'gemini-2.5-pro',
        'gen_ai.usage.input_tokens': tokens,
      },
      children,
    });
    const steps = [1, 2].map(() => buildSpan('model_step', callTokens));
    return analyzeSpans(buildSpan('agent_run', undefined, buildSpan('model_generation', 1_000_000, ...steps)))[0];
  };
  const [whole, perCall] = [buildRun(undefined), buildRun(1000)];
  expect([whole.tokens, perCall.tokens]).toEqual([1_000_000, 2000]);
  // This model charges more for a request of over 200,000 tokens.
  expect(whole.cost_usd).toBeCloseTo(500 * perCall.cost_usd);
  expect(createTurnCostGetter(whole)(whole.turns[0])).toBeUndefined();
});
