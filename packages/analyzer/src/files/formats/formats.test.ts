import { inspect } from 'node:util';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readSignals } from '../requests.ts';
import { toMicroseconds } from './fields.ts';
import { convertInspectOutput } from './inspect-output.ts';

const TRACE_ID = '0123456789abcdef0123456789abcdef';
const ROOT_ID = 'aaaaaaaaaaaaaaa1';
const CHILD_ID = 'bbbbbbbbbbbbbbb2';
const START = Date.UTC(2026, 4, 6, 7, 8, 9) * 1000 + 123_456;
const [START_TEXT, END_TEXT] = ['2026-05-06T07:08:09.123456', '2026-05-06T07:08:11.123456'];
const CONTENT = `it's "quoted" \`here\` { [Object] undefined: \\n\n}\n`.repeat(3);

async function readFile(content, chunkBytes = 50) {
  const bytes = Buffer.from(typeof content === 'string' ? content : JSON.stringify(content));
  async function* readChunks() {
    for (let offset = 0; offset < bytes.length; offset += chunkBytes) yield bytes.subarray(offset, offset + chunkBytes);
  }
  const errors = [];
  const signals = await Array.fromAsync(readSignals('file', readChunks(), (error) => errors.push(error)));
  const toPlain = (item) => ({ ...item, attributes: Object.fromEntries(item.attributes) });
  return {
    spans: signals.flatMap(({ spans }) => spans).map(toPlain),
    logs: signals.flatMap(({ logs }) => logs).map(toPlain),
    errors,
  };
}

const toLines = (items) => items.map((item) => JSON.stringify(item)).join('\n');

describe('a span as one object', () => {
  const attributes = {
    'llm.input_messages.0.message.content': CONTENT,
    'llm.token_count.total': 7,
    metadata: '{"a":1}',
  };
  const python = {
    name: 'chat',
    context: { trace_id: `0x${TRACE_ID}`, span_id: `0x${CHILD_ID}`, trace_state: '[]' },
    kind: 'SpanKind.CLIENT',
    parent_id: `0x${ROOT_ID}`,
    start_time: `${START_TEXT}Z`,
    end_time: `${END_TEXT}Z`,
    status: { status_code: 'ERROR', description: 'boom' },
    attributes,
    resource: { attributes: { 'service.name': 'billing' }, schema_url: '' },
  };
  const javascript = {
    resource: { attributes: { 'service.name': 'billing' } },
    instrumentationScope: { name: 'scope', version: undefined },
    traceId: TRACE_ID,
    parentSpanContext: { traceId: TRACE_ID, spanId: ROOT_ID },
    traceState: undefined,
    name: 'chat',
    id: CHILD_ID,
    timestamp: START,
    duration: 2e6,
    attributes,
    status: { code: 2, message: 'boom' },
    events: [{ name: 'e', attributes: { list: ['too deep to print'] } }],
  };
  const status = { name: 'chat', parent_id: ROOT_ID, status_code: 'ERROR', status_message: 'boom' };
  const phoenix = {
    ...status,
    id: 'U3Bhbjox',
    context: { trace_id: TRACE_ID, span_id: CHILD_ID },
    start_time: `${START_TEXT}+00:00`,
    end_time: `${END_TEXT}+00:00`,
    attributes: {
      llm: { input_messages: [{ message: { content: CONTENT } }], token_count: { total: 7 } },
      metadata: { a: 1 },
    },
  };
  const row = {
    ...status,
    'context.trace_id': TRACE_ID,
    'context.span_id': CHILD_ID,
    start_time: START / 1000,
    end_time: START / 1000 + 2000,
    'attributes.llm.input_messages': [{ 'message.content': CONTENT }],
    'attributes.llm.token_count.total': 7,
    'attributes.tool.name': null,
    'attributes.metadata': { a: 1 },
  };
  const otlp = {
    traceId: TRACE_ID,
    spanId: CHILD_ID,
    parentSpanId: ROOT_ID,
    name: 'chat',
    startTimeUnixNano: `${START}000`,
    endTimeUnixNano: `${START + 2e6}000`,
    status: { code: 'STATUS_CODE_ERROR', message: 'boom' },
    attributes: Object.entries(attributes).map(([key, value]) => ({
      key,
      value: typeof value === 'string' ? { stringValue: value } : { intValue: value },
    })),
  };
  const request = { resourceSpans: [{ scopeSpans: [{ spans: [otlp] }] }] };
  const withAppOutput = (text) => `Starting\n[INFO] ready\n{'a': 1}\n{"level":"info"}\n${text}\nDone.\n`;

  test.each([
    ["Python's console", withAppOutput(JSON.stringify(python, null, 4))],
    ["Python's console on Windows", withAppOutput(JSON.stringify(python, null, 4)).replaceAll('\n', '\r\n')],
    ['one Python span a line', toLines([python])],
    ["JavaScript's console", withAppOutput(inspect(javascript, { depth: 3 }))],
    ["JavaScript's console in colour", inspect(javascript, { depth: 3, colors: true })],
    ['one JavaScript span a line', toLines([javascript])],
    ['one OTLP span a line', toLines([otlp])],
    ["Phoenix's API", { data: [phoenix], next_cursor: null }],
    ['spans under their trace id', { trace_id: TRACE_ID, spans: [{ ...phoenix, context: { span_id: CHILD_ID } }] }],
    ["Phoenix's data frame as records", [row]],
    ['as Python writes its empty cells', JSON.stringify([row]).replace(':null', ':NaN')],
    ['as columns', Object.fromEntries(Object.entries(row).map(([key, value]) => [key, { [CHILD_ID]: value }]))],
    ['as a split frame', { columns: Object.keys(row), index: [0], data: [Object.values(row)] }],
    ['OTLP in a data wrapper', { data: request }],
    ['a list of requests in a data wrapper', { data: [request] }],
    ['OTLP as text in a data wrapper', { data: JSON.stringify(request) }],
  ])('%s', async (_, content) => {
    const { spans, errors } = await readFile(content);
    expect(errors).toEqual([]);
    expect(spans).toMatchObject([
      { traceId: TRACE_ID, spanId: CHILD_ID, parentSpanId: ROOT_ID, name: 'chat', failed: true, statusMessage: 'boom' },
    ]);
    expect(spans[0]).toMatchObject({ start: START, end: START + 2e6 });
    expect(spans[0].attributes).toEqual(attributes);
  });

  test('a console dump reports a span that is cut off, and keeps the next', async () => {
    const text = inspect(javascript, { depth: 3 });
    const { spans, errors } = await readFile(`${text.slice(0, 300)}\n${text}`, 4096);
    expect(spans).toHaveLength(1);
    expect(errors).toMatchObject([{ line: 1, message: 'the record is cut off' }]);
  });

  test('a log record in a console dump is read', async () => {
    const log = { body: { content: 'x' }, severity_number: 9, attributes: { 'event.name': 'gen_ai.choice' } };
    const { logs } = await readFile({ ...log, timestamp: `${START_TEXT}Z`, ...python.context });
    expect(logs).toMatchObject([
      { traceId: TRACE_ID, spanId: CHILD_ID, time: START, eventName: 'gen_ai.choice', body: { content: 'x' } },
    ]);
  });

  test('an unreadable time names its field', async () => {
    const { errors } = await readFile({ ...phoenix, start_time: '05/06/2026' });
    expect(errors).toMatchObject([{ message: "a span's start time must be an ISO 8601 time or a time since 1970" }]);
  });
});

describe('Langfuse', () => {
  const times = { startTime: `${START_TEXT}Z`, endTime: `${END_TEXT}Z` };
  const root = { id: 'root', traceId: 'trace-1', type: 'AGENT', name: 'reconcile', ...times };
  const output = { role: 'assistant', content: 'Done.' };
  const generation = {
    ...root,
    id: 'call',
    type: 'GENERATION',
    parentObservationId: 'root',
    model: 'gpt-4o',
    output,
    usageDetails: { input: 5, output: 2 },
    metadata: { langgraph_node: 'model' },
  };
  const toSnakeCase = (item) =>
    Object.fromEntries(Object.entries(item).map(([key, value]) => [key.replace(/[A-Z]/g, '_$&').toLowerCase(), value]));
  const asText = { ...generation, output: JSON.stringify(output), metadata: JSON.stringify(generation.metadata) };

  test.each([
    ["the page's download", { trace: { id: 'trace-1' }, observations: [root, asText] }],
    [
      'a download with two lists',
      { trace: { id: 'trace-1', observations: [root, asText] }, observations: [root, { ...asText, output: null }] },
    ],
    ['content that is encoded twice', [root, { ...asText, output: JSON.stringify(asText.output) }]],
    ['a trace from the API', { id: 'trace-1', observations: [root, generation] }],
    ['observations from the API', { data: [root, generation], meta: {} }],
    ['a blob storage export', toLines([root, generation].map(toSnakeCase))],
  ])('%s', async (_, content) => {
    const { spans, errors } = await readFile(content);
    expect(errors).toEqual([]);
    expect(spans).toMatchObject([
      { name: 'reconcile', parentSpanId: undefined, start: START },
      { traceId: spans[0].traceId, parentSpanId: spans[0].spanId },
    ]);
    expect(spans[1].attributes).toEqual({
      'langfuse.observation.type': 'generation',
      'langfuse.observation.output': JSON.stringify(output),
      'langfuse.observation.model.name': 'gpt-4o',
      'langfuse.observation.usage_details': '{"input":5,"output":2}',
      'langfuse.observation.metadata.langgraph_node': '"model"',
    });
  });

  test('a trace whose observations have no parent becomes their root', async () => {
    const observations = ['a', 'b'].map((id) => ({ ...generation, id, parentObservationId: null }));
    const { spans } = await readFile({ id: 'trace-1', name: 'reconcile', observations });
    const child = { parentSpanId: spans[0].spanId };
    expect(spans).toMatchObject([{ name: 'reconcile', start: START, end: START + 2e6 }, child, child]);
  });
});

describe('LangSmith', () => {
  // Version 7 UUIDs of one millisecond share their first bytes.
  const [rootId, childId] = [1, 2].map((n) => `01234567-89ab-7def-8123-00000000000${n}`);
  const times = { start_time: START_TEXT, end_time: END_TEXT.replace('T', ' ') };
  const root = { id: rootId, name: 'reconcile', run_type: 'chain', error: 'GraphRecursionError()', ...times };
  const tool = { id: childId, name: 'lookup', run_type: 'tool', inputs: { id: 1 }, outputs: { output: 'x' }, ...times };

  test.each([
    ['a run with its children', { ...root, child_runs: [tool] }],
    ['one run a line', toLines([root, { ...tool, parent_run_id: rootId, trace_id: rootId }])],
    ["the API's list", { runs: [root, { ...tool, parent_run_id: rootId, trace_id: rootId }], cursors: {} }],
  ])('%s', async (_, content) => {
    const { spans, errors } = await readFile(content);
    expect(errors).toEqual([]);
    const traceId = rootId.replaceAll('-', '');
    expect(spans).toMatchObject([
      { traceId, failed: true, statusMessage: 'GraphRecursionError()', start: START, end: START + 2e6 },
      {
        traceId,
        parentSpanId: spans[0].spanId,
        attributes: {
          'gen_ai.tool.name': 'lookup',
          'gen_ai.prompt': '{"id":1}',
          'gen_ai.completion': '{"output":"x"}',
        },
      },
    ]);
    expect(spans[1].spanId).not.toBe(spans[0].spanId);
  });
});

test.each([
  ['CSV', 'name,span_kind,parent_id,start_time,end_time\nchat,LLM,,1,2\n'],
  ['Parquet', 'PAR1\x15\x04\x15'],
])('%s is refused with the format to use', async (_, content) => {
  expect((await readFile(content)).errors).toMatchObject([{ message: expect.stringContaining('export it as JSON') }]);
});

test('every notation of a time gives the same instant', () => {
  const notations = [START, START / 1e6, `${START}000`, '2026-05-06 09:08:09.123456+02:00', [1778051289, 123456000]];
  expect(notations.map((value) => toMicroseconds(value, 'time'))).toEqual(notations.map(() => START));
});

test('what console.dir prints of attributes converts to the same JSON', () => {
  const text = fc.oneof(
    fc.string({ unit: 'binary-ascii', maxLength: 200, size: 'max' }),
    fc.string({ unit: 'binary' }),
  );
  const value = fc.oneof(text, fc.integer(), fc.boolean(), fc.array(text));
  const key = text.filter((name) => name !== '__proto__');
  fc.assert(
    fc.property(fc.dictionary(key, value), (attributes) => {
      expect(JSON.parse(convertInspectOutput(inspect({ attributes }, { depth: 3 })))).toEqual({ attributes });
    }),
    { numRuns: 300 },
  );
});
