// What is particular to one producer. dialects.test.ts has the cases that all of them share.
import { DEFAULT_CONFIG, Digester } from '@loopledger/ledger';
import { describe, expect, test } from 'vitest';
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
  closeRuns,
  toAttributeMap,
  withAttributes,
} from '../../../test-support/sample-spans.ts';
import { createLogReader } from '../read-logs.ts';

const json = JSON.stringify;
const withScope = (spec, scope) => ({
  ...spec,
  scope,
  children: spec.children?.map((child) => withScope(child, scope)),
});
const INDEXES = [0, 1, 2, 3];

test.each([
  ['limit_turns', 'budget-exhausted'],
  ['limitTotalTokens', 'budget-exhausted'],
  ['cancelled', 'cancelled'],
  ['interrupt', 'needs-human'],
  ['guardrail_intervened', 'policy-blocked'],
  ['end_turn', 'success'],
])('Strands states %s', (finish_reason, stop_reason) => {
  const root = {
    ...buildAgentSpan('fixer', ...buildReadTurns('a', 'b')),
    events: [['gen_ai.choice', { message: '', finish_reason }]],
  };
  expect(analyzeSpans(withScope(root, 'strands.telemetry.tracer'))).toMatchObject([{ stop_reason, inferred: false }]);
});

test('OpenLIT’s graph nodes are steps, and its failed workflow keeps its name', () => {
  const turns = INDEXES.flatMap((index) => [
    buildAgentSpan('model', buildChatSpan(buildReadCall('a'))),
    buildToolSpan({
      ...buildReadCall('a'),
      result: `content='text' name='read_file' id='m${index}x' tool_call_id='c${index}'`,
    }),
  ]);
  const root = {
    name: 'invoke_workflow fixer',
    attributes: { 'gen_ai.workflow.name': 'fixer' },
    error: 'GraphRecursionError',
    children: turns,
  };
  expect(analyzeSpans(withScope(root, 'openlit.instrumentation.langgraph'))).toMatchObject([
    { task_class: 'fixer', stop_reason: 'budget-exhausted', iterations: 4, stall: { kind: 'repeat' } },
  ]);
});

test.each([
  ['Model call limits exceeded: run limit (2/2)', 'budget-exhausted'],
  ['text of b', 'success'],
])('a graph that returns with the message "%s"', (content, stop_reason) => {
  const metadata = { 'langsmith.span.kind': 'llm', 'langsmith.metadata.langgraph_node': 'model' };
  const children = buildReadTurns('a', 'b').map((spec, index) =>
    index % 2 === 0 ? withAttributes(spec, metadata) : spec,
  );
  const attributes = {
    'langsmith.span.kind': 'chain',
    'gen_ai.completion': json({ messages: [{ content, type: 'ai' }] }),
  };
  expect(analyzeSpans({ attributes, children })).toMatchObject([{ stop_reason }]);
});

describe('google-genai runs the tools beneath one model span', () => {
  const analyzeCall = (call, toolCount) => {
    const children = Array.from({ length: toolCount }, () => buildToolSpan(buildReadCall('a')));
    const root = { ...withAttributes(call, { 'gen_ai.response.finish_reasons': ['stop'] }), children };
    return analyzeSpans(withScope(root, 'opentelemetry.instrumentation.google_genai'));
  };

  test.each([
    ['an answer', buildChatSpan(), 4, 'success'],
    ['a tool call', buildChatSpan(buildReadCall('a')), 4, 'budget-exhausted'],
    ['a truncated reply', withAttributes(buildChatSpan(), { 'gen_ai.output.messages': '[{"role' }), 4, 'unknown'],
    ['an unrecorded reply', buildOperationSpan('generate_content'), 4, 'success'],
    ['an unrecorded reply at its default cap', buildOperationSpan('generate_content'), 9, 'budget-exhausted'],
  ])('and ends on %s', (_, call, toolCount, stop_reason) => {
    expect(analyzeCall(call, toolCount)).toMatchObject([
      { stop_reason, iterations: null, tool_calls: toolCount, stall: { kind: 'repeat' } },
    ]);
  });
});

test.each([
  ['ab', 'success'],
  ['abcdef', 'budget-exhausted'],
  ['aaaaa', 'budget-exhausted'],
  ['abcdefg', 'unknown'],
])('a CrewAI agent with a cap of 6 and no model spans, which reads %s', (paths, stop_reason) => {
  const agent = {
    scope: 'openinference.instrumentation.crewai',
    attributes: { 'openinference.span.kind': 'AGENT', 'input.value': json({ agent: { max_iter: 6 } }) },
    children: [...paths].map((path) => buildToolSpan(buildReadCall(path))),
  };
  expect(analyzeSpans(agent)).toMatchObject([{ stop_reason }]);
});

test('a ReAct manager and its sub-agent are two runs, from their model spans alone', () => {
  const buildCall = (task, observations, code) => {
    const messages = [
      ['user', task],
      ...observations.flatMap((text) => [
        ['assistant', 'Calling'],
        ['user', `Observation:\n${text}`],
      ]),
    ];
    const input = messages.flatMap(([role, content], index) => [
      [`llm.input_messages.${index}.message.role`, role],
      [`llm.input_messages.${index}.message.content`, content],
    ]);
    return {
      attributes: {
        'openinference.span.kind': 'LLM',
        'llm.invocation_parameters': json({ stop: ['Observation:'] }),
        ...Object.fromEntries(input),
        'llm.output_messages.0.message.role': 'assistant',
        'llm.output_messages.0.message.content': `Thought: next\n<code>\n${code}\n</code>`,
      },
    };
  };
  const subAgent = INDEXES.map((index) => buildCall('Search', Array(index).fill('nothing'), 'search("a")'));
  const root = buildAppSpan(
    buildCall('Report', [], 'helper()'),
    ...subAgent,
    buildCall('Report', ['none'], 'final_answer(1)'),
  );
  expect(analyzeSpans(root)).toMatchObject([
    { stop_reason: 'success', iterations: 2, judged: true, stall: null },
    { stop_reason: 'budget-exhausted', iterations: 4, stall: { kind: 'repeat' } },
  ]);
});

test('Gemini CLI’s traces are one run, though its call ids differ between spans', () => {
  const buildSpan = (operation, attributes, children) => ({
    scope: 'gemini-cli',
    attributes: { 'gen_ai.operation.name': operation, 'gen_ai.conversation.id': 'c1', ...attributes },
    children,
  });
  const call = { name: 'read_file', args: { path: 'a' } };
  const buildResult = (id) => ({ functionResponse: { id, name: call.name, response: { output: 'text' } } });
  const buildId = (index) => `read_file_179930099${index}364_0`;
  const buildModelSpan = (index, part) =>
    buildSpan('llm_call', {
      'gen_ai.input.messages': json([
        { role: 'user', parts: [index === 0 ? { text: 'Go' } : buildResult(buildId(index - 1))] },
      ]),
      'gen_ai.output.messages': json([{ role: 'model', parts: [part] }]),
    });
  const roots = INDEXES.flatMap((index) => {
    const id = `read_file__${buildId(index)}`;
    const tool = buildSpan('tool_call', {
      'gen_ai.tool.name': call.name,
      'gen_ai.tool.call_id': id,
      'gen_ai.input.messages': json({ callId: id, ...call }),
      'gen_ai.output.messages': json({
        status: 'success',
        durationMs: index,
        response: { responseParts: [buildResult(id)] },
      }),
    });
    return [buildModelSpan(index, { functionCall: { id, ...call } }), buildSpan('schedule_tool_calls', {}, [tool])];
  });
  expect(analyzeSpans(...roots, buildModelSpan(4, { text: 'Done' }))).toMatchObject([
    { stop_reason: 'success', iterations: 5, tool_calls: 4, stall: { kind: 'repeat' }, conversation_id: 'c1' },
  ]);
});

describe('Codex', () => {
  const buildLog = (time, attributes, span?) => ({
    traceId: span?.traceId,
    spanId: span?.spanId,
    time,
    eventName: 'event otel/src/tool_result.rs:54',
    attributes: toAttributeMap({ 'conversation.id': 'c1', duration_ms: '0', ...attributes }),
    resource: { service: 'codex', version: '', environment: '' },
  });
  const buildResultAttributes = (index) => ({
    'event.name': 'codex.tool_result',
    tool_name: 'exec_command',
    call_id: `call_${index}`,
    arguments: '{"cmd": "cat canary"}',
    output: `Chunk ID: ${'xyzw'[index]}\nWall time: ${index} seconds\nProcess exited with code 0\nOutput:\ncanary\n`,
  });
  function closeWithLogs(spans, logs) {
    const trace = buildTrace(spans);
    for (const [, fact] of createLogReader(new Digester('sample', DEFAULT_CONFIG))(logs)) trace.add(fact);
    expect(json([...trace.listFacts()])).not.toContain('canary');
    return closeRuns(trace);
  }
  const buildRequest = (...children) => ({ name: 'run_sampling_request', children });
  const completed = { attributes: { 'gen_ai.usage.input_tokens': 90, 'gen_ai.usage.output_tokens': 10 } };
  const turns = INDEXES.map((index) =>
    buildRequest(
      {
        id: `tool${index}`,
        attributes: { 'codex.tool.phase': 'dispatch', tool_name: 'exec_command', call_id: `call_${index}` },
      },
      completed,
    ),
  );
  const buildTurnSpans = (last) =>
    buildSpans(withScope({ name: 'session_task.turn', children: [...turns, last] }, 'codex_exec'));
  const expected = {
    task_class: 'codex',
    stop_reason: 'success',
    iterations: 5,
    tool_calls: 4,
    stall: { kind: 'repeat' },
  };

  test('has its results in log records', () => {
    const spans = buildTurnSpans(buildRequest(completed));
    const tools = spans.filter(({ spanId }) => spanId.startsWith('tool'));
    const logs = tools.map((span, index) => buildLog(span.end, buildResultAttributes(index), span));
    expect(closeWithLogs(spans, logs)).toMatchObject([{ ...expected, tokens: 500 }]);
    expect(closeWithLogs(spans, [])).toMatchObject([{ judged: false, hint: expect.stringContaining('/v1/logs') }]);
  });

  test('shows a failed request only in an event', () => {
    const failed = { events: [['event', { 'event.name': 'codex.api_request', 'http.response.status_code': 400 }]] };
    expect(closeWithLogs(buildTurnSpans(buildRequest(failed)), [])).toMatchObject([{ stop_reason: 'error' }]);
  });

  test('gives a run from log records alone', () => {
    const request = { 'event.name': 'codex.api_request', endpoint: '/responses' };
    const logs = INDEXES.flatMap((index) => [
      buildLog(index * 10, request),
      buildLog(index * 10 + 5, buildResultAttributes(index)),
    ]);
    expect(closeWithLogs([], [...logs, buildLog(50, request)])).toMatchObject([expected]);
  });
});

test.each([
  { 'gen_ai.provider.name': 'microsoft.agent_framework' },
  { 'gen_ai.system': 'strands-agents' },
  { 'agno.agent.id': 'fixer' },
])('a span without a scope shows its framework by %j', (attributes) => {
  const root = withAttributes(buildAgentSpan('fixer', ...buildReadTurns('a', 'b')), attributes);
  expect(analyzeSpans(withScope(root, ''))).toMatchObject([{ stop_reason: 'success' }]);
});

test('LangSmith shows an error only in an event', () => {
  const events = [['exception', { 'exception.message': "GraphRecursionError('Recursion limit of 4 reached')" }]];
  const root = { attributes: { 'langsmith.span.kind': 'chain' }, events, children: buildReadTurns('a', 'b') };
  expect(analyzeSpans(root)).toMatchObject([
    { stop_reason: 'budget-exhausted', inferred: false, budget: { limit: 4 } },
  ]);
});

test('LiteLLM shows a failed call only on the application’s span', () => {
  const root = withAttributes(buildOperationSpan('chat', buildChatSpan(buildReadCall('a'))), {
    'litellm.call_id': '1',
  });
  const failed = { ...root, events: [['exception', {}]] };
  const retried = { ...failed, children: [...root.children, buildChatSpan()] };
  expect(analyzeSpans(failed, retried)).toMatchObject([
    { stop_reason: 'error', iterations: 1 },
    { stop_reason: 'success', iterations: 2 },
  ]);
});
