import { validateConfig } from '@loopledger/ledger';
import { expect, test } from 'vitest';
import {
  analyzeSpans,
  buildAgentSpan,
  buildAppSpan,
  buildChatSpan,
  buildOperationSpan,
  buildReadCall,
  buildReadTurns,
  buildSpans,
  buildToolSpan,
  buildTrace,
  buildTurn,
  closeRuns,
  withAttributes,
} from '../../test-support/sample-spans.ts';

const work = buildReadTurns('a', 'b');
const call = (name, input = {}) => ({ tool: name, arguments: input, result: 'ok' });
const buildFinishedChatSpan = (reason) =>
  withAttributes(buildOperationSpan('chat'), { 'gen_ai.response.finish_reasons': [reason] });
const withMessages = (spec, ...messages) => withAttributes(spec, { 'gen_ai.input.messages': JSON.stringify(messages) });
const failed = { ...buildOperationSpan('chat'), error: '500' };

test.each([
  ['an answer', [...work, buildChatSpan()], 'success', false],
  ['a tool call', work, 'budget-exhausted', true],
  ['a final-answer tool', [...work, ...buildTurn(call('final_answer'))], 'success', true],
  ['a final-answer tool that has no span', [...work, buildChatSpan(call('final_result'))], 'success', true],
  [
    'a final-answer tool that failed',
    [...work, ...buildTurn({ ...call('submit'), error: 'no' })],
    'budget-exhausted',
    true,
  ],
  ['a command that submits', [...work, ...buildTurn(call('bash', { command: 'echo TASK_COMPLETE' }))], 'success', true],
  ['code that answers', [...work, ...buildTurn(call('python', { code: 'x = 1\nfinal_answer(x)' }))], 'success', true],
  [
    'a command that mentions submitting',
    [...work, ...buildTurn(call('bash', { command: 'grep submit a' }))],
    'budget-exhausted',
    true,
  ],
  [
    'a call that it does not run, of a tool that it ran before',
    [...work, buildChatSpan(buildReadCall('c'))],
    'budget-exhausted',
    true,
  ],
  ['a tool call in its only step', buildReadTurns('a'), 'success', true],
  ['a tool call that nobody ran', [...work, buildChatSpan(call('refund'))], 'needs-human', true],
  ['a transfer to a person', [...work, ...buildTurn(call('escalate_to_human'))], 'needs-human', true],
  [
    'a tool that pauses the graph',
    [...work, ...buildTurn({ ...call('confirm'), error: 'GraphInterrupt' })],
    'needs-human',
    true,
  ],
  ['a failed stream', [...work, failed], 'error', false],
  ['a provider’s own limit', [...work, { ...failed, error: 'request_limit exceeded' }], 'error', false],
  ['a reply that was cut off', [...work, buildFinishedChatSpan('length')], 'budget-exhausted', true],
  ['a refusal', [...work, buildFinishedChatSpan('content_filter')], 'policy-blocked', true],
  [
    'an answer that the framework forced',
    [
      ...work,
      withMessages(buildChatSpan(), { role: 'user', content: 'You have reached the maximum number of steps.' }),
    ],
    'budget-exhausted',
    true,
  ],
  ['a call that shows nothing', [buildOperationSpan('chat'), buildOperationSpan('chat')], 'unknown', false],
])('an agent that ends cleanly on %s', (_, children, stop_reason, inferred) => {
  expect(analyzeSpans(buildAgentSpan('fixer', ...children))).toMatchObject([{ stop_reason, inferred }]);
});

test.each([
  ['MaxTurnsExceededError: Max turns (10) exceeded', 'budget-exhausted', { resource: 'turns', limit: 10 }],
  ['Recursion limit of 25 reached', 'budget-exhausted', { resource: 'graph_steps', limit: 25 }],
  ['The next request would exceed the request_limit of 50', 'budget-exhausted', { resource: 'turns', limit: 50 }],
  ['Exceeded the total_tokens_limit of 1000', 'budget-exhausted', { resource: 'tokens', limit: 1000 }],
  ['Reached maximum budget ($0.5)', 'budget-exhausted', { resource: 'cost', limit: 0.5 }],
  ['InputGuardrailTripwireTriggered', 'policy-blocked', null],
  ['AbortError', 'cancelled', null],
  ['Rate limit reached', 'error', null],
  ['maximum recursion depth exceeded', 'error', null],
])('an agent that fails with "%s"', (error, stop_reason, budget) => {
  expect(analyzeSpans({ ...buildAgentSpan('fixer', ...work), error })).toMatchObject([
    { stop_reason, inferred: false, budget },
  ]);
});

test.each([
  ['completed', 'success'],
  ['max_iterations', 'budget-exhausted'],
  ['guardrail', 'policy-blocked'],
  ['max_tokens', 'budget-exhausted'],
  ['TIMEOUT', 'budget-exhausted'],
  ['aborted', 'cancelled'],
  ['loop-detected', 'no-progress'],
])('an agent whose finish reason is %s', (reason, stop_reason) => {
  const root = withAttributes(buildAgentSpan('fixer', ...work), { 'gen_ai.agent.finish_reason': reason });
  expect(analyzeSpans(root)).toMatchObject([{ stop_reason, inferred: false }]);
});

test('turns that begin long after the run’s span are a fragment, unless a span or a prompt accounts for the wait', () => {
  const at = (spec, start, end) => ({ ...spec, time: [start * 1e6, end * 1e6] });
  const getStopReason = (...children) => analyzeSpans(at(buildAgentSpan('fixer', ...children), 1, 22))[0].stop_reason;
  const answer = at(buildChatSpan(), 20, 22);
  expect(getStopReason(answer)).toBe('unknown');
  expect(getStopReason(at(buildOperationSpan('retrieval'), 2, 19), answer)).toBe('success');
  expect(getStopReason(withMessages(answer, { role: 'user', content: 'Hello' }))).toBe('success');
  expect(getStopReason(at(buildChatSpan(), 5, 22))).toBe('success');
});

test('a tool that is declared to end runs gives a success', () => {
  const config = validateConfig({ tools: { read_file: { role: 'ends-run' } } }, 'test');
  expect(closeRuns(buildTrace(buildSpans(buildAgentSpan('fixer', ...work)), config))).toMatchObject([
    { stop_reason: 'success' },
  ]);
});

test('a call that the framework refuses is no iteration', () => {
  const refused = { ...buildOperationSpan('chat'), error: 'LlmCallsLimitExceededError: limit of `2` exceeded' };
  expect(analyzeSpans(buildAgentSpan('fixer', ...work, refused))).toMatchObject([
    { stop_reason: 'budget-exhausted', iterations: 2 },
  ]);
});

test.each([
  [
    'whose answer was lost',
    withAttributes(buildAgentSpan('fixer', ...work), { 'gen_ai.response.finish_reasons': ['stop'] }),
  ],
  [
    'of which only the last turn came',
    buildAgentSpan('fixer', ...buildReadTurns('a', 'b', 'c').map((span, index) => ({ ...span, lost: index < 4 }))),
  ],
  [
    'whose first request answers a tool',
    buildAgentSpan('fixer', withMessages(buildChatSpan(), { role: 'tool', tool_call_id: '1', content: 'text' })),
  ],
  [
    'that starts at step 7',
    buildAgentSpan('fixer', { ...buildOperationSpan('agent_step', buildChatSpan()), name: 'step 7' }),
  ],
  ['whose span never came', { ...buildAgentSpan('fixer', ...work, buildChatSpan()), lost: true }],
  ['that is a lone call', buildChatSpan(buildReadCall('a'))],
  [
    'that began in another trace',
    buildAppSpan(withMessages(buildChatSpan(), { role: 'tool', tool_call_id: '1', content: 'text' })),
  ],
])('a run %s is unknown', (_, root) => {
  expect(analyzeSpans(root)).toMatchObject([{ stop_reason: 'unknown' }]);
});

test('a run whose span never came still has a cap that another span names', () => {
  const capped = { ...buildOperationSpan('agent_step', ...buildReadTurns('c')), error: 'Max turns exceeded' };
  expect(analyzeSpans({ ...buildAgentSpan('fixer', ...work, capped), lost: true })).toMatchObject([
    { stop_reason: 'budget-exhausted', abandoned: false },
  ]);
});

test('a smolagents run ends with a model error, though its span never does and encloses later runs', () => {
  const scope = 'openinference.instrumentation.smolagents';
  const buildSpan = (kind, fields) => ({ scope, attributes: { 'openinference.span.kind': kind }, ...fields });
  const step = buildSpan('CHAIN', { name: 'Step 1', error: '400', children: [buildSpan('LLM', { error: '400' })] });
  const trace = buildTrace(buildSpans({ lost: true, children: [step] }));
  expect(trace.getRuns()).toMatchObject([{ ended: true, tentative: false }]);
  expect(analyzeSpans({ lost: true, children: [step, buildAgentSpan('next', buildChatSpan())] })).toMatchObject([
    { stop_reason: 'error', abandoned: false, iterations: 1 },
    { stop_reason: 'success', parent_run_id: null },
  ]);
});

test('an agent with no model spans and no scope is known by the workflow around it', () => {
  const agent = { ...buildAgentSpan('fixer', buildToolSpan({ tool: 'read_file' })), scope: '' };
  const workflow = withAttributes(buildOperationSpan('invoke_workflow', agent), {
    'gen_ai.agent.invocation.root': true,
  });
  expect(analyzeSpans({ ...workflow, scope: '' })).toMatchObject([{ stop_reason: 'success', task_class: 'fixer' }]);
});
