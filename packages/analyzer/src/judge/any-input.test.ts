import { LOOP } from '@loopledger/ledger';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  buildAgentSpan,
  buildAppSpan,
  buildChatSpan,
  buildOperationSpan,
  buildReadCall,
  buildSpans,
  buildToolSpan,
  buildTrace,
  buildTurn,
  closeRuns,
  createTestReader,
  withAttributes,
} from '../../test-support/sample-spans.ts';

const KEYS = [
  ...Object.values(LOOP),
  ...`gen_ai.operation.name gen_ai.input.messages gen_ai.output.messages gen_ai.tool.name gen_ai.tool.call.id
    gen_ai.tool.call.arguments gen_ai.tool.call.result gen_ai.response.finish_reasons gen_ai.usage.input_tokens
    gen_ai.agent.name gen_ai.agent.finish_reason gen_ai.event.content gen_ai.prompt.0.role gen_ai.prompt.0.content
    gen_ai.completion.0.role gen_ai.completion.0.tool_calls.0.name error.type exception.type exception.message message
    content events metadata input.value output.value llm.input_messages.0.message.role llm.input_messages.x.message.role
    llm.output_messages.0.message.role llm.request.type traceloop.entity.input traceloop.entity.output ai.prompt.messages
    ai.response.toolCalls mastra.model_step.output gcp.vertex.agent.llm_request gcp.vertex.agent.llm_response
    gen_ai.prompt gen_ai.completion gen_ai.output gen_ai.conversation.id gen_ai.request.model langfuse.observation.input
    langfuse.observation.output langfuse.observation.usage_details llm.openai.messages llm.openai.choices request_data
    response response_data llm.invocation_parameters`.split(/\s+/),
];
const MARKS = {
  'gen_ai.operation.name': ['chat', 'execute_tool', 'invoke_agent', 'invoke_workflow', 'agent_step'],
  'openinference.span.kind': ['LLM', 'TOOL', 'AGENT', 'CHAIN'],
  'traceloop.span.kind': ['tool', 'workflow', 'agent'],
  'ai.operationId': ['ai.generateText', 'ai.generateText.doGenerate', 'ai.toolCall'],
  'mastra.span.type': ['agent_run', 'model_step', 'tool_call'],
  'langfuse.observation.type': ['generation', 'tool', 'span'],
  'langsmith.span.kind': ['llm', 'tool', 'chain'],
  unmarked: [''],
};

const word = fc.constantFrom(
  'assistant',
  'user',
  'tool',
  'tool_call',
  'tool_result',
  'success',
  'repeat',
  'turns',
  'stop',
  'transfer_to_b',
  '__proto__',
  '',
);
const field = fc.constantFrom(
  ...'role parts content type tool_calls toolCalls function name id output choices message messages contents kwargs tool_call_id raw_input function_call generations candidates lc input'.split(
    ' ',
  ),
);
const { nested } = fc.letrec((tie) => ({
  nested: fc.oneof(
    { maxDepth: 4 },
    word,
    fc.constant(null),
    fc.double(),
    fc.array(tie('nested'), { maxLength: 3 }),
    fc.dictionary(field, tie('nested'), { maxKeys: 4 }),
  ),
}));
const value = fc.oneof(
  word,
  fc.nat(3),
  fc.double(),
  fc.boolean(),
  fc.uint8Array(),
  nested,
  nested.map((each) => JSON.stringify(each)),
);
const attributes = fc.dictionary(fc.constantFrom(...KEYS), value, { maxKeys: 8 });
const time = fc.oneof(fc.nat(5), fc.constant(Number.MAX_SAFE_INTEGER), fc.maxSafeNat());
const spanId = fc.nat(11).map(String);

const anySpan = fc
  .record({
    id: spanId,
    parent: fc.option(spanId, { nil: undefined }),
    mark: fc.constantFrom(...Object.entries(MARKS).flatMap(([key, values]) => values.map((each) => ({ [key]: each })))),
    name: fc.constantFrom('call_llm', 'turn', 'agent run', 'claude_code.tool', 'claude_code.llm_request', ''),
    scope: fc.constantFrom(
      '',
      '',
      'pydantic-ai',
      'gcp.vertex.agent',
      'com.anthropic.sdk',
      'com.anthropic.claude_code',
      'litellm',
      'logfire.openai',
      'gemini-cli',
      'codex',
      'strands',
      'opentelemetry.instrumentation.google_genai',
    ),
    attributes,
    events: fc.array(fc.tuple(fc.constantFrom('exception', 'gen_ai.choice', 'gen_ai.tool.message'), attributes), {
      maxLength: 2,
    }),
    error: fc.option(fc.constantFrom('', 'Max turns (3)'), { nil: undefined, freq: 2 }),
    dropped: fc.nat(1),
    time: fc.tuple(time, time).map((times) => times.sort((a, b) => a - b)),
  })
  .map(({ parent, mark, ...spec }) => ({ ...buildSpans(withAttributes(spec, mark))[0], parentSpanId: parent }));

function addOneByOne(spans) {
  const trace = buildTrace([]);
  for (const fact of spans.map(createTestReader())) {
    trace.add(JSON.parse(JSON.stringify(fact)));
    for (const run of trace.getRuns()) run.open();
  }
  return trace;
}

test('any spans, with cycles of parents and absurd times, give well-formed runs', async () => {
  await fc.assert(
    fc.property(fc.array(anySpan, { maxLength: 16, size: 'max' }), (spans) => {
      for (const trace of [buildTrace(spans), addOneByOne(spans)]) {
        const runs = closeRuns(trace);
        for (const span of spans) trace.getSpanPosition(span.spanId);
        expect(new Set(runs.map((run) => `${run.attempt} ${run.run_id}`)).size).toBe(runs.length);
        for (const run of runs) {
          const counts = [
            run.started_at,
            run.ended_at - run.started_at,
            run.iterations ?? 0,
            run.tool_calls,
            run.tokens,
          ];
          expect(counts.filter((count) => !Number.isSafeInteger(count) || count < 0)).toEqual([]);
          expect(run.run_id).not.toBe('');
          expect(run.service).toBe('billing');
          expect(run.parent_run_id).not.toBe(run.run_id);
        }
      }
    }),
    { numRuns: 500 },
  );
});

const call = fc.constantFrom(buildReadCall('a'), buildReadCall('b'), {
  tool: 'transfer_to_b',
  arguments: {},
  result: 'ok',
});
const { tree } = fc.letrec((tie) => {
  const children = fc.array(tie('tree'), { maxLength: 4 }).map((lists) => lists.flat());
  const enclosure = fc.constantFrom(
    buildAppSpan,
    (...inside) => buildAgentSpan('fixer', ...inside),
    (...inside) => buildOperationSpan('agent_step', ...inside),
    (...inside) => buildOperationSpan('invoke_workflow', ...inside),
    (...inside) => buildOperationSpan('chat', ...inside),
    (...inside) => buildToolSpan(buildReadCall('c'), ...inside),
    (...inside) => ({ ...buildAppSpan(...inside), lost: true }),
    (...inside) => ({ ...buildAgentSpan('fixer', ...inside), error: 'failed' }),
  );
  return {
    tree: fc.oneof(
      { maxDepth: 4 },
      fc.array(call, { maxLength: 2 }).map((calls) => buildTurn(...calls)),
      fc.constant([{ ...buildChatSpan(), error: 'failed' }]),
      { weight: 3, arbitrary: fc.tuple(enclosure, children).map(([enclose, inside]) => [enclose(...inside)]) },
    ),
  };
});

test('the runs do not depend on the order in which spans arrive, nor on when they are asked for', async () => {
  const arrivals = fc
    .array(tree, { maxLength: 4 })
    .map((lists) => buildSpans(buildAppSpan(...lists.flat())))
    .chain((spans) => fc.tuple(fc.constant(spans), fc.shuffledSubarray(spans, { minLength: spans.length })));
  await fc.assert(
    fc.property(arrivals, ([spans, shuffled]) => {
      const expected = closeRuns(buildTrace(spans));
      expect(closeRuns(addOneByOne(spans))).toEqual(expected);
      expect(closeRuns(addOneByOne([...shuffled, ...spans]))).toEqual(expected);
    }),
    { numRuns: 500 },
  );
});

test('a chain of 50,000 ancestors is no trouble', () => {
  const [link, first, second, last] = buildSpans(buildAppSpan(), ...buildTurn(buildReadCall('a')), buildChatSpan());
  const chain = Array.from({ length: 50_000 }, (_, index) => ({
    ...link,
    spanId: `${index}`,
    parentSpanId: `${index + 1}`,
  }));
  const calls = [first, second, last].map((span) => ({ ...span, parentSpanId: '0' }));
  expect(closeRuns(buildTrace([...chain, ...calls]))).toMatchObject([{ stop_reason: 'success', iterations: 2 }]);
});
