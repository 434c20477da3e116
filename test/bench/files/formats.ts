// Writes the same runs in each file format.
import { inspect } from 'node:util';
import { type SpanFields, serializeSpans } from '../../../packages/analyzer/test-support/otlp-spans.ts';

const toIso = (milliseconds: number) => new Date(milliseconds).toISOString();
const toLines = (spans: SpanFields[], format: (span: SpanFields) => string) => `${spans.map(format).join('\n')}\n`;
const toJsonLines = (spans: SpanFields[], convert: (span: SpanFields) => object) =>
  toLines(spans, (span) => JSON.stringify(convert(span)));

const toPythonSpan = (span: SpanFields) => ({
  name: span.name,
  context: { trace_id: `0x${span.traceId}`, span_id: `0x${span.spanId}` },
  parent_id: span.parent && `0x${span.parent}`,
  start_time: toIso(span.start),
  end_time: toIso(span.end),
  attributes: span.attributes,
  resource: { attributes: { 'service.name': 'billing' } },
});

const toJavaScriptSpan = (span: SpanFields) => ({
  resource: { attributes: { 'service.name': 'billing' } },
  traceId: span.traceId,
  parentSpanContext: span.parent && { spanId: span.parent },
  name: span.name,
  id: span.spanId,
  timestamp: span.start * 1000,
  duration: (span.end - span.start) * 1000,
  attributes: span.attributes,
});

/** A span's operation under the names of Langfuse and LangSmith, and its content as parsed JSON. */
function describeSpan({ name, attributes }: SpanFields) {
  const parse = (key: string) => JSON.parse(attributes[key] as string);
  if (name === 'chat') {
    const [input, output] = [parse('gen_ai.input.messages'), parse('gen_ai.output.messages')];
    return { name, type: 'GENERATION', runType: 'llm', input, output };
  }
  if (name !== 'execute_tool') return { name, type: 'AGENT', runType: 'chain' };
  const [input, output] = [parse('gen_ai.tool.call.arguments'), attributes['gen_ai.tool.call.result']];
  return { name: attributes['gen_ai.tool.name'], type: 'TOOL', runType: 'tool', input, output };
}

function toObservation(span: SpanFields) {
  const { name, type, input, output } = describeSpan(span);
  const times = { startTime: toIso(span.start), endTime: toIso(span.end) };
  return {
    id: span.spanId,
    traceId: span.traceId,
    parentObservationId: span.parent,
    name,
    type,
    input,
    output,
    ...times,
  };
}

function toLangSmithRun(span: SpanFields) {
  const { name, runType, input, output } = describeSpan(span);
  const content =
    runType === 'llm'
      ? { inputs: { messages: input }, outputs: { messages: output } }
      : { inputs: input, outputs: { output } };
  const times = { start_time: toIso(span.start), end_time: toIso(span.end) };
  return {
    id: span.spanId,
    trace_id: span.traceId,
    parent_run_id: span.parent,
    name,
    run_type: runType,
    ...content,
    ...times,
  };
}

function toPhoenixRow(span: SpanFields) {
  const columns = Object.entries(span.attributes).map(([key, value]) => [`attributes.${key}`, value]);
  const ids = { 'context.trace_id': span.traceId, 'context.span_id': span.spanId, parent_id: span.parent };
  return { name: span.name, ...ids, start_time: span.start, end_time: span.end, ...Object.fromEntries(columns) };
}

function toFramedProtobuf(spans: SpanFields[]): Buffer {
  const request = serializeSpans(spans);
  const length = Buffer.alloc(4);
  length.writeUInt32BE(request.length);
  return Buffer.concat([length, request]);
}

export const FORMATS: Record<string, (spans: SpanFields[]) => string | Buffer> = {
  'OTLP/JSON Lines': (spans) => `${serializeSpans(spans, 'json')}\n`,
  'OTLP protobuf': toFramedProtobuf,
  Langfuse: (spans) => toJsonLines(spans, toObservation),
  LangSmith: (spans) => toJsonLines(spans, toLangSmithRun),
  Phoenix: (spans) => toJsonLines(spans, toPhoenixRow),
  "Python's console": (spans) => toLines(spans, (span) => JSON.stringify(toPythonSpan(span), null, 4)),
  "JavaScript's console": (spans) => toLines(spans, (span) => inspect(toJavaScriptSpan(span), { depth: 3 })),
};
