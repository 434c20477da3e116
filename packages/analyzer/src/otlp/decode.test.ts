import { JsonTraceSerializer, ProtobufTraceSerializer } from '@opentelemetry/otlp-transformer';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { decodeJson } from './json.ts';
import { decodeProtobuf } from './protobuf.ts';
import { DecodeError, MAX_NESTING } from './span.ts';

const TRACE = '0af7651916cd43dd8448eb211c80319c';
const SPAN = 'b7ad6b7169203331';
const resource = { attributes: { 'service.name': 'billing', 'deployment.environment': 'prod' } };

function toSdkSpan({ traceId = TRACE, spanId = SPAN, ...fields } = {}) {
  return {
    name: 'chat',
    kind: 0,
    spanContext: () => ({ traceId, spanId, traceFlags: 1 }),
    startTime: [1_800_000_000, 123_456_789],
    endTime: [1_800_000_001, 999],
    status: { code: 0 },
    attributes: {},
    events: [],
    links: [],
    resource,
    instrumentationScope: { name: 'scope' },
    droppedAttributesCount: 0,
    ...fields,
  };
}

const toProtobuf = (spans) => Buffer.from(ProtobufTraceSerializer.serializeRequest(spans));
const toJson = (spans) => JSON.parse(Buffer.from(JsonTraceSerializer.serializeRequest(spans)).toString());
const listEntries = (attributes) => Object.fromEntries([...attributes.keys()].map((key) => [key, attributes.get(key)]));

/** Reads everything that a decoder may have put off. */
function toPlainSpan(span) {
  const { traceId, spanId, parentSpanId, name, start, end, failed, statusMessage, scope } = span;
  return {
    ...{ traceId, spanId, parentSpanId, name, start, end, failed, statusMessage, scope },
    resource: span.resource,
    droppedAttributes: span.droppedAttributes,
    attributes: listEntries(span.attributes),
    events: span.events.map((event) => ({ name: event.name, attributes: listEntries(event.attributes) })),
  };
}

const buildNestedValue = (depth) => (depth === 0 ? 'leaf' : [buildNestedValue(depth - 1)]);
const id = (bytes) => fc.bigInt(1n, 2n ** BigInt(bytes * 8) - 1n).map((n) => n.toString(16).padStart(bytes * 2, '0'));
const text = fc.string({ unit: 'grapheme', maxLength: 12 });
const key = fc.oneof(fc.constantFrom('a', 'gen_ai.tool.name', 'gen_ai.tool.type', 'constructor'), text);
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 2 },
    text,
    fc.boolean(),
    fc.maxSafeInteger(),
    fc.double({ noNaN: true, noInteger: true, min: -1e9, max: 1e9 }),
    fc.array(tie('value'), { maxLength: 3 }),
    fc.dictionary(key, tie('value'), { maxKeys: 3, noNullPrototype: true }),
  ),
}));
const attributes = fc.dictionary(key, value, { maxKeys: 6, noNullPrototype: true });
const time = fc.tuple(fc.integer({ min: 0, max: 4e9 }), fc.integer({ min: 0, max: 999_999_999 }));
const spanFields = fc.record({
  traceId: id(16),
  spanId: id(8),
  parentSpanContext: fc.option(fc.record({ spanId: id(8), isRemote: fc.boolean() }), { nil: undefined }),
  name: text,
  startTime: time,
  endTime: time,
  status: fc.record({ code: fc.constantFrom(0, 1, 2), message: text }),
  attributes,
  droppedAttributesCount: fc.nat(),
  events: fc.array(fc.record({ name: text, time, attributes }), { maxLength: 2 }),
});
const toMicroseconds = ([seconds, nanoseconds]) => seconds * 1e6 + Math.floor(nanoseconds / 1000);

describe.each([
  ['protobuf', (spans) => decodeProtobuf(toProtobuf(spans))],
  ['JSON', (spans) => decodeJson(toJson(spans))],
])('%s from the official serializer', (_name, roundTrip) => {
  it('gives back what went in', async () => {
    await fc.assert(
      fc.property(fc.array(spanFields, { maxLength: 4 }), (inputs) => {
        expect(roundTrip(inputs.map(toSdkSpan)).spans.map(toPlainSpan)).toEqual(
          inputs.map((input) => ({
            traceId: input.traceId,
            spanId: input.spanId,
            parentSpanId: input.parentSpanContext?.spanId,
            name: input.name,
            start: toMicroseconds(input.startTime),
            end: Math.max(toMicroseconds(input.startTime), toMicroseconds(input.endTime)),
            failed: input.status.code === 2,
            statusMessage: input.status.message,
            scope: 'scope',
            resource: { service: 'billing', version: '', environment: 'prod' },
            droppedAttributes: input.droppedAttributesCount,
            attributes: input.attributes,
            events: input.events.map(({ name, attributes }) => ({ name, attributes })),
          })),
        );
      }),
    );
  });

  it('rejects only the spans with a bad id or too deep a value', () => {
    const { spans, rejected } = roundTrip([
      toSdkSpan({ traceId: '0'.repeat(32) }),
      toSdkSpan({ attributes: { deep: buildNestedValue(MAX_NESTING + 1) } }),
      toSdkSpan({ spanId: 'abcd' }),
      toSdkSpan({ attributes: { deep: buildNestedValue(MAX_NESTING) } }),
    ]);
    expect(rejected).toEqual(['id', 'nesting', 'id']);
    expect(spans.map((span) => span.attributes.get('deep'))).toEqual([buildNestedValue(MAX_NESTING)]);
  });
});

describe('protobuf', () => {
  it('keeps keys apart when there are more of them than it remembers', () => {
    const inputs = Array.from({ length: 30_000 }, (_, n) =>
      toSdkSpan({ attributes: { shared: n, [`key.${n}`]: true } }),
    );
    const { spans } = decodeProtobuf(toProtobuf(inputs));
    expect(spans.every((span, n) => span.attributes.get('shared') === n && span.attributes.has(`key.${n}`))).toBe(true);
  });

  it('either refuses damaged bytes or can read all of them', async () => {
    const damage = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 4 });
    await fc.assert(
      fc.property(fc.array(spanFields, { minLength: 1, maxLength: 2 }), damage, fc.nat(), (inputs, changes, cut) => {
        const bytes = toProtobuf(inputs.map(toSdkSpan));
        for (const [position, byte] of changes) bytes[position % bytes.length] = byte;
        expectRefusedOrReadable(() => decodeProtobuf(cut % 4 ? bytes : bytes.subarray(0, cut % bytes.length)));
      }),
      { numRuns: 3000 },
    );
  });
});

function expectRefusedOrReadable(decode) {
  let spans = [];
  try {
    ({ spans } = decode());
  } catch (error) {
    expect(error).toBeInstanceOf(DecodeError);
  }
  for (const span of spans.map(toPlainSpan)) {
    expect(span.traceId + span.spanId).toMatch(/^[0-9a-f]{48}$/);
    expect(Number.isSafeInteger(span.start) && span.end >= span.start).toBe(true);
  }
}

describe('JSON', () => {
  const toBase64 = (hex) => Buffer.from(hex, 'hex').toString('base64');
  const expected = { traceId: TRACE, spanId: SPAN, start: 1_800_000_000_000_000, failed: true, attributes: { n: 7 } };

  it('reads snake_case keys, enum names, upper-case ids and numbers for 64-bit values', () => {
    const span = {
      trace_id: TRACE.toUpperCase(),
      span_id: SPAN,
      start_time_unix_nano: 1.8e18,
      status: { code: 'STATUS_CODE_ERROR' },
      attributes: [{ key: 'n', value: { int_value: 7 } }],
      a_field_from_the_future: {},
    };
    const { spans } = decodeJson({ resource_spans: [{ scope_spans: [{ spans: [span] }] }] });
    expect(toPlainSpan(spans[0])).toMatchObject({ ...expected, resource: { service: 'unknown_service' } });
  });

  it("reads Tempo's batches, with their base64 ids", () => {
    const span = {
      traceId: toBase64(TRACE),
      spanId: toBase64(SPAN),
      startTimeUnixNano: '1800000000000000000',
      status: { code: 2 },
      attributes: [{ key: 'n', value: { intValue: '7' } }],
    };
    const library = { instrumentationLibrary: { name: 'old' }, spans: [span] };
    const { spans } = decodeJson({ batches: [{ instrumentationLibrarySpans: [library] }] });
    expect(toPlainSpan(spans[0])).toMatchObject({ ...expected, scope: 'old' });
  });

  it.each([
    [[], 'must be a JSON object'],
    [{ resourceSpans: {} }, 'resourceSpans must be a list'],
    [
      { resourceSpans: [{ scopeSpans: [{ spans: [{ traceId: TRACE, spanId: SPAN, endTimeUnixNano: 'noon' }] }] }] },
      'endTime',
    ],
  ])('names what is wrong with %j', (request, cause) => {
    expect(() => decodeJson(request)).toThrow(cause);
  });

  it('either refuses a request with any one value replaced or can read all of it', async () => {
    const listFields = (node) =>
      node && typeof node === 'object'
        ? Object.keys(node).flatMap((name) => [[node, name], ...listFields(node[name])])
        : [];
    await fc.assert(
      fc.property(spanFields, fc.nat(), fc.jsonValue({ maxDepth: 2 }), (input, choice, replacement) => {
        const request = toJson([toSdkSpan(input)]);
        const candidates = listFields(request);
        const [parent, name] = candidates[choice % candidates.length];
        parent[name] = replacement;
        expectRefusedOrReadable(() => decodeJson(request));
      }),
      { numRuns: 2000 },
    );
  });
});

it('decodes the end of a long text alone, and of no other value', () => {
  const attributes = { long: `${'a'.repeat(200)}end`, short: 'end', list: ['a'.repeat(200)] };
  const [span] = decodeProtobuf(toProtobuf([toSdkSpan({ attributes })])).spans;
  const ends = ['long', 'short', 'list', 'absent'].map((key) => span.attributes.readTextSuffix(key, 10));
  expect(ends).toEqual(['aaaaaaaend', undefined, undefined, undefined]);
});
