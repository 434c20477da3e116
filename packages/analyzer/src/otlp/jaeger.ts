import { type JsonObject, readObject, readObjectList, readString } from './json-attributes.ts';
import { type AttributeValue, type DecodedRequest, readResource, type Span } from './span.ts';

const HEX_ID = /^0*[1-9a-f][0-9a-f]*$/i;

/** Jaeger leaves out leading zeros. */
function readId(value: unknown, bytes: number): string | undefined {
  const isValid = typeof value === 'string' && value.length <= bytes * 2 && HEX_ID.test(value);
  return isValid ? value.toLowerCase().padStart(bytes * 2, '0') : undefined;
}

function readTags(tags: unknown): Map<string, AttributeValue> {
  const attributes = new Map<string, AttributeValue>();
  for (const { key, value } of readObjectList(tags, 'tags')) {
    const isPlain = typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean';
    if (isPlain) attributes.set(readString(key, "a tag's key"), value);
  }
  return attributes;
}

const toMicroseconds = (value: unknown): number => Math.min(Math.max(0, Number(value) || 0), Number.MAX_SAFE_INTEGER);

function readSpan(span: JsonObject, processes: JsonObject): Span | undefined {
  const traceId = readId(span.traceID, 16);
  const spanId = readId(span.spanID, 8);
  if (!traceId || !spanId) return undefined;
  const attributes = readTags(span.tags);
  const process = readObject(span.process ?? processes[readString(span.processID, 'processID')], 'a process');
  const parent = readObjectList(span.references, 'references').find(({ refType }) => refType === 'CHILD_OF');
  const start = toMicroseconds(span.startTime);
  return {
    traceId,
    spanId,
    parentSpanId: readId(parent?.spanID ?? span.parentSpanID, 8),
    name: readString(span.operationName, 'operationName'),
    start,
    end: toMicroseconds(start + toMicroseconds(span.duration)),
    failed: attributes.get('error') === true || attributes.get('otel.status_code') === 'ERROR',
    statusMessage: String(attributes.get('otel.status_description') ?? ''),
    resource: readResource(readTags(process.tags).set('service.name', readString(process.serviceName, 'serviceName'))),
    scope: String(attributes.get('otel.scope.name') ?? attributes.get('otel.library.name') ?? ''),
    attributes,
    droppedAttributes: Number(attributes.get('otel.dropped_attributes_count')) || 0,
    events: readObjectList(span.logs, 'logs').map(({ fields }) => {
      const attributes = readTags(fields);
      return { name: String(attributes.get('event') ?? ''), attributes };
    }),
  };
}

/** Whether a JSON value is one trace as Jaeger's page or API gives it. */
export const isJaegerTrace = (value: JsonObject): boolean => 'traceID' in value && 'spans' in value;

/** Throws a DecodeError. */
export function decodeJaeger(trace: JsonObject): DecodedRequest {
  const decoded: DecodedRequest = { spans: [], rejected: [] };
  const processes = readObject(trace.processes, 'processes');
  for (const input of readObjectList(trace.spans, 'spans')) {
    const span = readSpan(input, processes);
    if (span) decoded.spans.push(span);
    else decoded.rejected.push('id');
  }
  return decoded;
}
