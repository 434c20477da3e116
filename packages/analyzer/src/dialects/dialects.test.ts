import { describe, expect, test } from 'vitest';
import {
  analyzeSpans,
  buildAppSpan,
  buildSpans,
  createTestReader,
  type SpanSpec,
} from '../../test-support/sample-spans.ts';

const json = JSON.stringify;
const PATH = 'canary-path';
const TEXT = 'canary-text';
const ARGUMENTS = json({ path: PATH });

/** How a producer records a run, a turn that reads a file with the call id given, and the answer. */
interface Producer {
  run(children: SpanSpec[]): SpanSpec;
  turn(id: string, previousId: string | undefined): SpanSpec[];
  answer(previousId: string): SpanSpec;
  /** The error on the run's span at the cap, where the framework raises one. */
  capError?: string;
}

const span = (attributes, more: SpanSpec = {}): SpanSpec => ({ attributes, ...more });
const genAi = (operation, attributes = {}, more: SpanSpec = {}) =>
  span({ 'gen_ai.operation.name': operation, ...attributes }, more);
const createAgentBuilder = (scope?) => (children) => genAi('invoke_agent', {}, { scope, children });
const buildFinishedCall = (reason, more?) => genAi('chat', { 'gen_ai.response.finish_reasons': [reason] }, more);
const buildToolMessage = (id) => json({ lc: 1, kwargs: { content: TEXT, tool_call_id: id, name: 'read_file' } });
const node = (name) => json({ langgraph_node: name });

/** A hand-written loop has no tool spans: a result shows only in the next request. */
function createMessageProducer(
  model: (request: unknown[], reply: unknown) => SpanSpec,
  buildReply,
  buildResult,
  answer,
): Producer {
  const request = (id) => [{ role: 'user', content: 'Fix it' }, ...(id ? [buildReply(id), buildResult(id)] : [])];
  return {
    run: (children) => buildAppSpan(...children),
    turn: (id, previousId) => [model(request(previousId), buildReply(id))],
    answer: (previousId) => model(request(previousId), answer),
  };
}
const buildConventionalCall = (request, reply) =>
  genAi('chat', { 'gen_ai.input.messages': json(request), 'gen_ai.output.messages': json([reply]) });
const createOpenAiProducer = (model) =>
  createMessageProducer(
    model,
    (id) => ({ role: 'assistant', tool_calls: [{ id, function: { name: 'read_file', arguments: ARGUMENTS } }] }),
    (id) => ({ role: 'tool', tool_call_id: id, content: TEXT }),
    { role: 'assistant', content: TEXT },
  );
function flatten(value, key: string, rename: (key: string) => string) {
  if (typeof value !== 'object') return { [rename(key)]: value };
  return Object.assign({}, ...Object.entries(value).map(([name, inner]) => flatten(inner, `${key}.${name}`, rename)));
}
const toOpenInferenceKey = (key) => key.replace(/\d+\./, '$&message.').replace(/tool_calls\.\d+\./, '$&tool_call.');
const toTraceloopKey = (key) => key.replace('function.', '');

const PRODUCERS: Record<string, Producer> = {
  'GenAI messages': createMessageProducer(
    buildConventionalCall,
    (id) => ({ role: 'assistant', parts: [{ type: 'tool_call', id, name: 'read_file', arguments: { path: PATH } }] }),
    (id) => ({ role: 'tool', parts: [{ type: 'tool_call_response', id, response: TEXT }] }),
    { role: 'assistant', parts: [{ type: 'text', content: TEXT }] },
  ),
  'Anthropic’s content blocks': createMessageProducer(
    buildConventionalCall,
    (id) => ({ role: 'assistant', content: [{ type: 'tool_use', id, name: 'read_file', input: { path: PATH } }] }),
    (id) => ({ role: 'user', content: [{ type: 'tool_result', tool_use_id: id, content: TEXT }] }),
    { role: 'assistant', content: [{ type: 'text', text: TEXT }] },
  ),
  'GenAI events': createOpenAiProducer((request, reply) =>
    genAi(
      'chat',
      {},
      {
        events: [
          ...request.map(({ role, ...body }) => [`gen_ai.${role}.message`, { 'gen_ai.event.content': json(body) }]),
          ['gen_ai.choice', { message: json(reply) }],
        ],
      },
    ),
  ),
  'OpenInference messages': createOpenAiProducer((request, reply) =>
    span({
      'openinference.span.kind': 'LLM',
      ...flatten(request, 'llm.input_messages', toOpenInferenceKey),
      ...flatten([reply], 'llm.output_messages', toOpenInferenceKey),
    }),
  ),
  'OpenInference past the attribute limit': createOpenAiProducer((messages, message) =>
    span(
      {
        'openinference.span.kind': 'LLM',
        'input.value': json({ messages }),
        'output.value': json({ choices: [{ message }] }),
      },
      { dropped: 9 },
    ),
  ),
  'OpenLLMetry messages': createOpenAiProducer((request, reply) =>
    span({
      'llm.request.type': 'chat',
      ...flatten(request, 'gen_ai.prompt', toTraceloopKey),
      ...flatten([reply], 'gen_ai.completion', toTraceloopKey),
    }),
  ),
  'Langfuse on the OpenAI client': createOpenAiProducer((request, reply) =>
    span({
      'langfuse.observation.type': 'generation',
      'langfuse.observation.input': json([...request, { role: 'tool', content: { type: 'function', function: {} } }]),
      'langfuse.observation.output': json(reply),
    }),
  ),
  'LangSmith on the OpenAI client': createOpenAiProducer((messages, message) =>
    span({
      'langsmith.span.kind': 'llm',
      'gen_ai.prompt': Buffer.from(json({ messages })),
      'gen_ai.completion': json({ choices: [{ message }] }),
    }),
  ),
  'LangSmith on LangChain': createMessageProducer(
    (request, message) =>
      span({
        'langsmith.span.kind': 'llm',
        'gen_ai.prompt': json({ messages: [request] }),
        'gen_ai.completion': json({ generations: [[{ message }]] }),
      }),
    (id) => ({ lc: 1, id: ['AIMessage'], kwargs: { tool_calls: [{ id, name: 'read_file', args: { path: PATH } }] } }),
    (id) => ({ type: 'tool', id: `message-${id}`, tool_call_id: id, content: TEXT }),
    { lc: 1, id: ['AIMessageChunk'], kwargs: { content: TEXT } },
  ),
  'Logfire on the OpenAI client': createOpenAiProducer((messages, message) =>
    genAi('chat', { request_data: json({ messages }), response_data: json({ message }) }, { scope: 'logfire.openai' }),
  ),
  'LiteLLM, which overwrites the application’s span': {
    ...createOpenAiProducer((messages, message) =>
      span({ 'llm.openai.messages': json(messages), 'llm.openai.choices': json([{ message }]) }, { scope: 'litellm' }),
    ),
    run: (children) =>
      genAi('chat', { 'litellm.call_id': '1', 'gen_ai.response.finish_reasons': 'stop' }, { children }),
  },
  'Logfire on OpenAI Agents': {
    capError: 'Max turns exceeded',
    run: (children) => span({}, { scope: 'logfire.openai_agents', name: 'Agent run: {name!r}', children }),
    turn: (call_id) => [
      span(
        { response: json({ output: [{ type: 'function_call', call_id, name: 'read_file', arguments: ARGUMENTS }] }) },
        { scope: 'logfire.openai_agents', name: 'Responses API' },
      ),
      span(
        { name: 'read_file', input: ARGUMENTS, output: TEXT },
        { scope: 'logfire.openai_agents', name: 'Function: {name}' },
      ),
    ],
    answer: () =>
      span(
        { output: json([{ role: 'assistant', content: TEXT }]) },
        { scope: 'logfire.openai_agents', name: 'Chat completion' },
      ),
  },
  'any-agent': {
    run: createAgentBuilder(),
    turn: () => [
      genAi('call_llm', { 'gen_ai.output': json([{ 'tool.name': 'read_file', 'tool.args': ARGUMENTS }]) }),
      genAi('execute_tool', { 'gen_ai.tool.name': 'read_file', 'gen_ai.tool.args': ARGUMENTS, 'gen_ai.output': TEXT }),
    ],
    answer: () => genAi('call_llm', { 'gen_ai.output': TEXT }),
  },
  'OpenInference on LangGraph': {
    run: (children) => span({ 'openinference.span.kind': 'CHAIN' }, { children }),
    turn: (id) => [
      span(
        { 'openinference.span.kind': 'AGENT', metadata: node('agent') },
        {
          name: 'agent',
          children: [span({ 'openinference.span.kind': 'LLM', 'llm.finish_reason': 'tool_calls' })],
        },
      ),
      span(
        { 'openinference.span.kind': 'CHAIN', metadata: node('tools') },
        {
          name: 'tools',
          children: [
            span({
              'openinference.span.kind': 'TOOL',
              'tool.name': 'read_file',
              'input.value': PATH,
              'output.value': buildToolMessage(id),
            }),
          ],
        },
      ),
    ],
    answer: () => span({ 'openinference.span.kind': 'LLM', 'llm.finish_reason': 'stop' }),
  },
  'OpenInference on LlamaIndex': {
    run: (children) => span({ 'openinference.span.kind': 'CHAIN' }, { children }),
    turn: () => [
      span({ 'openinference.span.kind': 'LLM' }, { name: 'OpenAI._prepare_chat_with_tools' }),
      span({ 'openinference.span.kind': 'LLM', 'llm.finish_reason': 'tool_calls' }),
      span({
        'openinference.span.kind': 'TOOL',
        'tool.name': 'read_file',
        'input.value': ARGUMENTS,
        'output.value': json({ raw_input: {}, raw_output: TEXT }),
      }),
    ],
    answer: () => span({ 'openinference.span.kind': 'LLM', 'llm.finish_reason': 'stop' }),
  },
  'OpenLLMetry on LangChain': {
    run: (children) => span({ 'traceloop.span.kind': 'workflow' }, { children }),
    turn: (id) => [
      buildFinishedCall('tool_call'),
      span({
        'traceloop.span.kind': 'tool',
        'traceloop.entity.name': 'DynamicStructuredTool',
        'traceloop.entity.input': json({ input_str: ARGUMENTS, metadata: { checkpoint: id } }),
        'traceloop.entity.output': buildToolMessage(id),
      }),
    ],
    answer: () => buildFinishedCall('stop'),
  },
  'the AI SDK’s legacy spans': {
    run: (children) => span({ 'ai.operationId': 'ai.generateText' }, { children }),
    turn: (id) => [
      span(
        { 'ai.operationId': 'ai.generateText.doGenerate', 'ai.response.finishReason': 'tool-calls' },
        {
          children: [
            span({
              'ai.operationId': 'ai.toolCall',
              'ai.toolCall.name': 'read_file',
              'ai.toolCall.id': id,
              'ai.toolCall.args': ARGUMENTS,
              'ai.toolCall.result': TEXT,
            }),
          ],
        },
      ),
    ],
    answer: () => span({ 'ai.operationId': 'ai.generateText.doGenerate', 'ai.response.text': TEXT }),
  },
  'the Claude Agent SDK': {
    run: (children) => span({}, { scope: 'com.anthropic.claude_code', name: 'claude_code.interaction', children }),
    turn: () => [
      span({ stop_reason: 'tool_use' }, { scope: 'com.anthropic.claude_code', name: 'claude_code.llm_request' }),
      span(
        { tool_name: 'read_file' },
        {
          scope: 'com.anthropic.claude_code',
          name: 'claude_code.tool',
          events: [['tool.output', { output: TEXT }]],
          children: [
            span(
              { tool_name: 'read_file' },
              { scope: 'com.anthropic.claude_code', name: 'claude_code.tool.execution' },
            ),
          ],
        },
      ),
    ],
    answer: () =>
      span({ stop_reason: 'end_turn' }, { scope: 'com.anthropic.claude_code', name: 'claude_code.llm_request' }),
  },
  'the Anthropic SDK': {
    run: createAgentBuilder('com.anthropic.sdk.typescript'),
    turn: () => [
      genAi('chat', { 'anthropic.message.stop_reason': 'tool_use' }, { scope: 'com.anthropic.sdk.typescript' }),
      genAi(
        'execute_tool',
        {
          'gen_ai.tool.name': 'read_file',
          'gen_ai.tool.call.arguments': ARGUMENTS,
          'anthropic.tool_result.content': TEXT,
        },
        { scope: 'com.anthropic.sdk.typescript' },
      ),
    ],
    answer: () =>
      genAi('chat', { 'anthropic.message.stop_reason': 'end_turn' }, { scope: 'com.anthropic.sdk.typescript' }),
  },
  Mastra: {
    run: (children) =>
      span(
        { 'mastra.span.type': 'agent_run' },
        { children: [genAi('chat', { 'mastra.span.type': 'model_generation' }, { children })] },
      ),
    turn: (id) => [
      span(
        {
          'mastra.span.type': 'model_step',
          'mastra.model_step.output': json({
            toolCalls: [{ toolCallId: id, toolName: 'read_file', args: { path: PATH } }],
          }),
        },
        {
          children: [
            span({ 'mastra.span.type': 'model_inference' }),
            span({ 'mastra.span.type': 'tool_call', 'gen_ai.tool.name': 'read_file', 'gen_ai.tool.call.result': TEXT }),
          ],
        },
      ),
    ],
    answer: () => span({ 'mastra.span.type': 'model_step', 'mastra.model_step.output': json({ text: TEXT }) }),
  },
  'Google ADK': {
    capError: 'LlmCallsLimitExceededError: Max number of llm calls limit of `5` exceeded',
    run: createAgentBuilder('gcp.vertex.agent'),
    turn: (id) => [
      span(
        {
          'gcp.vertex.agent.llm_response': json({
            content: { role: 'model', parts: [{ function_call: { id, name: 'read_file', args: { path: PATH } } }] },
          }),
        },
        {
          scope: 'gcp.vertex.agent',
          name: 'call_llm',
          children: [
            genAi('generate_content', { 'gen_ai.response.finish_reasons': ['stop'] }),
            span(
              { 'gcp.vertex.agent.tool_response': json({ result: TEXT }) },
              { scope: 'gcp.vertex.agent', name: 'execute_tool read_file' },
            ),
            genAi('execute_tool', {}, { scope: 'gcp.vertex.agent', name: 'execute_tool (merged)' }),
          ],
        },
      ),
    ],
    answer: () => buildFinishedCall('stop', { scope: 'gcp.vertex.agent', name: 'call_llm' }),
  },
  'Pydantic AI before the conventions': {
    capError: 'The next request would exceed the request_limit of 5',
    run: (children) => span({ agent_name: 'fixer' }, { scope: 'pydantic-ai', name: 'agent run', children }),
    turn: () => [
      buildFinishedCall('tool_call', { scope: 'pydantic-ai' }),
      span(
        { 'gen_ai.tool.name': 'read_file', tool_arguments: ARGUMENTS, tool_response: TEXT },
        { scope: 'pydantic-ai' },
      ),
    ],
    answer: () => buildFinishedCall('stop', { scope: 'pydantic-ai' }),
  },
};

describe.each(Object.entries(PRODUCERS))('%s', (_, producer) => {
  const ids = ['ant', 'bee', 'cat', 'dog', 'eel'];
  const turns = ids.flatMap((id, index) => producer.turn(id, ids[index - 1]));

  test('a repeating run that is cut off is a stalled budget stop', () => {
    const runs = analyzeSpans({ ...producer.run(turns), error: producer.capError });
    expect(runs).toMatchObject([
      {
        stop_reason: 'budget-exhausted',
        inferred: !producer.capError,
        judged: true,
        iterations: 5,
        tool_calls: 5,
        stall: { kind: 'repeat', since_iteration: 2, detected_at_iteration: 3 },
      },
    ]);
    expect(runs[0].turns[0].calls[0].tool).toBe('read_file');
  });

  test('a run that answers is a success', () => {
    expect(analyzeSpans(producer.run([...producer.turn('ant', undefined), producer.answer('ant')]))).toMatchObject([
      { stop_reason: 'success', inferred: false, judged: true, iterations: 2, tool_calls: 1, stall: null },
    ]);
  });

  test('no content is kept', () => {
    const spans = buildSpans({ ...producer.run([...turns, producer.answer('eel')]), error: TEXT });
    expect(json(spans.map(createTestReader()))).not.toContain('canary');
  });
});
