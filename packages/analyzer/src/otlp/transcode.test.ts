import { expect, it } from 'vitest';
import { buildLogRecord, serializeLogs } from '../../test-support/otlp-logs.ts';
import { buildAgentRunSpans, buildHttpSpan, serializeSpans } from '../../test-support/otlp-spans.ts';
import { decodeLogsRequest, decodeTraceRequest } from './decode-request.ts';
import { transcodeRequest } from './transcode.ts';

const attributes = { empty: '', zero: 0, off: false, ratio: 0.25, negative: -7, list: ['a', 'b'], wide: '日本語' };
const spans = [...buildAgentRunSpans(), buildHttpSpan({ attributes, failed: true, kind: 2 })];
const { traceId, spanId } = spans[0];
const logs = [
  buildLogRecord({ traceId, spanId, eventName: 'gen_ai.choice', body: { message: { parts: [1, 'two'] } }, attributes }),
  buildLogRecord({ attributes: { 'event.name': 'codex.tool_result' } }),
];

const FIELDS = ['traceId', 'spanId', 'parentSpanId', 'name', 'start', 'end', 'failed', 'time', 'eventName', 'body'];
const toPlainItem = (item) => ({
  ...Object.fromEntries([...FIELDS, 'resource', 'scope'].map((field) => [field, item[field]])),
  attributes: [...item.attributes.keys()].map((key) => [key, item.attributes.get(key)]),
});

const SIGNALS = {
  traces: [(encoding) => serializeSpans(spans, encoding), (body, encoding) => decodeTraceRequest(body, encoding).spans],
  logs: [(encoding) => serializeLogs(logs, encoding), (body, encoding) => decodeLogsRequest(body, encoding).logs],
};

it.each([
  ['traces', 'json', 'protobuf'],
  ['traces', 'protobuf', 'json'],
  ['logs', 'json', 'protobuf'],
  ['logs', 'protobuf', 'json'],
])('converts %s from %s to what the official %s serializer gives', (signal, encoding, target) => {
  const [serialize, decode] = SIGNALS[signal];
  const expected = decode(serialize(target), target).map(toPlainItem);
  expect(decode(serialize(encoding), encoding).map(toPlainItem)).toEqual(expected);
  expect(decode(transcodeRequest({ signal, encoding }, serialize(encoding)), target).map(toPlainItem)).toEqual(
    expected,
  );
});

it('accepts snake case and enum names, and keeps links, events and every digit of a time', () => {
  const link = { trace_id: traceId.toUpperCase(), span_id: spanId };
  const span = {
    ...link,
    kind: 'SPAN_KIND_CLIENT',
    start_time_unix_nano: 'TIME',
    links: [link],
    events: [{ name: 'retry' }],
  };
  const json = JSON.stringify({ resourceSpans: [{ scopeSpans: [{ spans: [span] }] }] }).replace(
    '"TIME"',
    '1780000000123456789',
  );
  const protobuf = transcodeRequest({ signal: 'traces', encoding: 'json' }, Buffer.from(json));
  const request = JSON.parse(String(transcodeRequest({ signal: 'traces', encoding: 'protobuf' }, protobuf)));
  expect(request.resourceSpans[0].scopeSpans[0].spans).toEqual([
    {
      traceId,
      spanId,
      kind: 3,
      startTimeUnixNano: '1780000000123456789',
      links: [{ traceId, spanId }],
      events: [{ name: 'retry' }],
    },
  ]);
});
