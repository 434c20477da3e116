import { DEFAULT_CONFIG, Digester, validateConfig } from '@loopledger/ledger';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  analyzeSpans,
  buildAgentSpan,
  buildAppSpan,
  buildOperationSpan,
  buildReadTurns,
  buildSpans,
  buildToolSpan,
  buildTrace,
  closeRuns,
  createTestReader,
  toAttributeMap,
  withAttributes,
} from '../../test-support/sample-spans.ts';
import { createLogReader } from '../dialects/read-logs.ts';
import { isUniqueCallId } from '../model/fact-keys.ts';
import { TraceLinker } from './trace-linker.ts';

const buildUniqueId = (name, index) => `call_9f3a61c7${name}${index}`;
const buildRepeatedId = () => 'call_0';

/** Each call's request and reply. `paths` are read one a turn, and then the model answers unless `isCutOff`. */
function buildExchanges(name: string, paths: string[], buildId, isCutOff = false) {
  const messages: object[] = [{ role: 'user', content: `Task ${name}` }];
  const exchanges = paths.map((path, index) => {
    const id = buildId(name, index);
    const reply = {
      role: 'assistant',
      tool_calls: [{ id, function: { name: 'read_file', arguments: JSON.stringify({ path }) } }],
    };
    const request = [...messages];
    messages.push(reply, { role: 'tool', tool_call_id: id, content: `text of ${path}` });
    return { request, reply };
  });
  return isCutOff ? exchanges : [...exchanges, { request: messages, reply: { role: 'assistant', content: 'Done' } }];
}

const toChatSpan = ({ request, reply }) =>
  withAttributes(buildOperationSpan('chat'), {
    'gen_ai.input.messages': JSON.stringify(request),
    'gen_ai.output.messages': JSON.stringify([reply]),
  });
const buildCalls = (...parameters) => buildExchanges(...parameters).map(toChatSpan);
const interleave = (a, b) =>
  Array.from({ length: Math.max(a.length, b.length) }, (_, index) => [a[index], b[index]])
    .flat()
    .filter(Boolean);

/** Each root span is a trace of its own, and traces are merged by their link keys alone. */
function linkTraces(spans) {
  const linker = new TraceLinker();
  for (const span of spans) {
    const trace = buildTrace([span]);
    linker.add(span.spanId, trace.startedAt, trace.takeLoneKeys().linkKeys);
  }
  return [...Map.groupBy(spans, ({ spanId }) => linker.resolve(spanId)).values()].map((linked) => buildTrace(linked));
}

const closeLinkedRuns = (spans) =>
  linkTraces(spans)
    .flatMap(closeRuns)
    .sort((a, b) => a.started_at - b.started_at);

test.each([
  ['call_Tz8WLXOFa6np870K', true],
  ['call_abcdefabcdef', true],
  ['toolu_01A09q90qw90lq917835lq9', true],
  ['read_file_1799300994364_0', true],
  ['call_0', false],
  ['call_00000012', false],
  ['functions.searchInvoices:3', false],
  ['reconcile_0', false],
])('the call id %s is unique: %s', (id, expected) => {
  expect(isUniqueCallId(id)).toBe(expected);
});

describe.each([
  ['unique', buildUniqueId],
  ['repeated', buildRepeatedId],
  ['absent', () => undefined],
])('with %s call ids', (_, buildId) => {
  const calls = interleave(buildCalls('a', ['x', 'y'], buildId), buildCalls('b', ['x', 'x', 'x', 'x'], buildId, true));
  const expected = [
    { stop_reason: 'success', iterations: 3, tool_calls: 2, stall: null, abandoned: false },
    { stop_reason: 'budget-exhausted', iterations: 4, stall: { kind: 'repeat' }, abandoned: false },
  ];

  test('concurrent loops with no span around them are one run each, in any order of arrival', async () => {
    const spans = buildSpans(...calls);
    expect(linkTraces(spans)).toHaveLength(2);
    expect(closeLinkedRuns(spans)).toMatchObject(expected);
    await fc.assert(
      fc.property(fc.shuffledSubarray(spans, { minLength: spans.length }), (shuffled) => {
        expect(closeLinkedRuns(shuffled)).toEqual(closeLinkedRuns(spans));
      }),
      { numRuns: 15 },
    );
  });

  test('calls that are added one at a time give the same runs as all at once', () => {
    const twin = buildCalls('c', ['x', 'y'], buildId);
    const spans = buildSpans(...calls, ...interleave(twin, twin));
    const facts = [...buildTrace(spans).listFacts()];
    const mostlySorted = fc.subarray(facts).map((late) => [...facts.filter((fact) => !late.includes(fact)), ...late]);
    fc.assert(
      fc.property(fc.oneof(fc.constant(facts), mostlySorted), (ordered) => {
        const trace = buildTrace([]);
        for (const fact of ordered) {
          trace.add(fact);
          for (const run of trace.getRuns()) run.open();
        }
        expect(closeRuns(trace)).toEqual(closeRuns(buildTrace(spans)));
      }),
      { numRuns: 40 },
    );
  });

  test('identical conversations stay apart', () => {
    const twin = buildCalls('a', ['x', 'y'], buildId);
    expect(closeLinkedRuns(buildSpans(...interleave(twin, twin)))).toMatchObject([expected[0], expected[0]]);
  });
});

test('concurrent loops under one span of the application’s are one run each', () => {
  const calls = interleave(buildCalls('a', ['x', 'y'], buildUniqueId), buildCalls('b', ['x', 'y', 'z'], buildUniqueId));
  expect(analyzeSpans(buildAppSpan(...calls))).toMatchObject([
    { stop_reason: 'success', iterations: 3 },
    { stop_reason: 'success', iterations: 4 },
  ]);
});

test('a conversation id joins calls without content, and an answer ends the run', () => {
  const buildConversation = (id) =>
    ['tool_calls', undefined, 'stop', 'tool_calls', undefined, 'tool_calls', undefined, 'stop'].map((reason) =>
      withAttributes(reason ? buildOperationSpan('chat') : buildToolSpan({ tool: 'read_file' }), {
        'gen_ai.conversation.id': id,
        'gen_ai.response.finish_reasons': reason,
      }),
    );
  const runs = closeLinkedRuns(buildSpans(...interleave(buildConversation('a'), buildConversation('b'))));
  expect(runs.map((run) => `${run.conversation_id} ${run.stop_reason} ${run.iterations} ${run.tool_calls}`)).toEqual([
    'a success 2 1',
    'b success 2 1',
    'a success 3 2',
    'b success 3 2',
  ]);
});

test('OpenLLMetry’s LangChain calls, which record no tool calls, are joined by their transcripts', () => {
  const buildLoop = (name, paths) =>
    buildExchanges(name, paths, () => undefined).map(({ request, reply }) => ({
      ...withAttributes(
        toChatSpan({
          request: request.map(({ role, content }) => ({ role, content })),
          reply: { role: 'assistant', content: '' },
        }),
        { 'gen_ai.response.finish_reasons': reply.tool_calls ? 'tool_call' : 'stop' },
      ),
      scope: '@traceloop/instrumentation-langchain',
    }));
  const calls = interleave(buildLoop('a', ['x']), buildLoop('b', ['x', 'y', 'z']));
  expect(closeLinkedRuns(buildSpans(...calls, buildToolSpan({ tool: 'read_file' })))).toMatchObject([
    { stop_reason: 'success', iterations: 2, tool_calls: 1, judged: false },
    { stop_reason: 'success', iterations: 4, tool_calls: 3, judged: false },
  ]);
});

test('calls in different traces may have the same span id', () => {
  const facts = buildSpans(...buildCalls('a', ['x', 'y'], buildUniqueId))
    .map(createTestReader())
    .map((fact, index) => ({ ...fact, id: 'same', traceId: `trace${index}` }));
  const trace = buildTrace([]);
  expect([...facts, ...facts].map((fact) => trace.add(fact))).toEqual([true, true, true, false, false, false]);
  expect(closeRuns(trace)).toMatchObject([{ stop_reason: 'success', iterations: 3 }]);
});

test('a failed call and its retry are one turn', () => {
  const [first, second, answer] = buildCalls('a', ['x', 'y'], buildUniqueId);
  const failed = { ...withAttributes(second, { 'gen_ai.output.messages': undefined }), error: '503' };
  expect(closeLinkedRuns(buildSpans(first, failed, second, answer))).toMatchObject([
    { stop_reason: 'success', iterations: 3 },
  ]);
  expect(closeLinkedRuns(buildSpans(first, failed))).toMatchObject([{ stop_reason: 'error', iterations: 2 }]);
});

test('a run ends with its answer or at the declared cap, and else after a short silence', () => {
  const spans = buildSpans(...buildCalls('a', ['x', 'y'], buildUniqueId));
  const capped = validateConfig({ budget: { max_turns: 2 } }, 'test');
  expect(buildTrace(spans).getRuns()).toMatchObject([{ ended: true }]);
  expect(buildTrace(spans.slice(0, 2), capped).getRuns()).toMatchObject([{ ended: true }]);
  expect(buildTrace(spans.slice(0, 2)).getRuns()).toMatchObject([{ ended: false, idleTimeoutMs: 60_000 }]);
  expect(buildTrace(spans.slice(1)).getRuns()).toMatchObject([{ hasMissingSpans: true }]);
});

test('a run with a span of its own has no link keys', () => {
  expect(buildTrace(buildSpans(buildAgentSpan('fixer', ...buildReadTurns('a')))).takeLoneKeys().linkKeys).toEqual([]);
  expect(
    buildTrace(buildSpans(buildAppSpan(...buildCalls('a', ['x'], buildUniqueId)))).takeLoneKeys().linkKeys,
  ).toEqual([]);
});

describe('content in log records', () => {
  const exchanges = buildExchanges('a', Array(4).fill('canary-path'), buildUniqueId, true);
  const spans = buildSpans(buildAppSpan(...exchanges.map(() => buildOperationSpan('chat'))));
  const readLogs = createLogReader(new Digester('sample', DEFAULT_CONFIG));
  const buildLogs = (toEvents) =>
    exchanges.flatMap((exchange, turn) =>
      toEvents(exchange).map(([eventName, body, attributes], index) => {
        const { traceId, spanId, start, resource } = spans[turn];
        return {
          traceId,
          spanId,
          time: start + index,
          eventName,
          body,
          attributes: toAttributeMap(attributes),
          resource,
          scope: '',
        };
      }),
    );
  const toMessageEvents = ({ request, reply }) => [
    ...request.map(({ role, tool_call_id: id, ...body }) => [`gen_ai.${role}.message`, { id, ...body }]),
    ['gen_ai.choice', { finish_reason: 'tool_calls', message: reply }],
  ];

  test.each([
    ['one record a message', toMessageEvents],
    [
      'JSON text as the body',
      (exchange) => toMessageEvents(exchange).map(([name, body]) => [name, JSON.stringify(body)]),
    ],
    [
      'one record a call',
      ({ request, reply }) => [
        [
          'gen_ai.client.inference.operation.details',
          '',
          { 'gen_ai.input.messages': request, 'gen_ai.output.messages': [reply] },
        ],
      ],
    ],
  ])('joins its spans however it is batched and ordered: %s', async (_, toEvents) => {
    const logs = buildLogs(toEvents);
    const expected = analyzeSpans(buildAppSpan(...exchanges.map(toChatSpan)));
    expect(expected).toMatchObject([{ stall: { kind: 'repeat' }, iterations: 4 }]);
    const arrivals = fc.integer({ min: 1, max: logs.length }).chain((batchSize) => {
      const batches = Array.from({ length: Math.ceil(logs.length / batchSize) }, (_, index) =>
        logs.slice(index * batchSize, (index + 1) * batchSize),
      );
      const facts = [...batches.flatMap(readLogs).map(([, fact]) => fact), ...spans.map(createTestReader())];
      return fc.shuffledSubarray(facts, { minLength: facts.length });
    });
    await fc.assert(
      fc.property(arrivals, (facts) => {
        const trace = buildTrace([]);
        for (const fact of facts) {
          expect(trace.add(fact)).toBe(true);
          for (const run of trace.getRuns()) run.open();
        }
        expect(closeRuns(trace)).toEqual(expected);
        expect(JSON.stringify([...trace.listFacts()])).not.toContain('canary');
      }),
      { numRuns: 20 },
    );
  });

  test('gives the same facts when an export is retried, and none for other records', () => {
    const logs = buildLogs(toMessageEvents);
    expect(readLogs(logs)).toEqual(readLogs(logs));
    expect(
      readLogs([
        { ...logs[0], eventName: 'app.started' },
        { ...logs[0], traceId: undefined },
      ]),
    ).toEqual([]);
  });
});
