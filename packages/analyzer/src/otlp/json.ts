import type { Resource } from '../model/resource.ts';
import {
  isObject,
  type JsonObject,
  readAttributes,
  readObject,
  readObjectList,
  readString,
} from './json-attributes.ts';
import {
  type DecodedRequest,
  DecodeError,
  NestingLimitError,
  type RejectionCause,
  readResource,
  type Span,
  STATUS_CODE_ERROR,
} from './span.ts';

const HEX = /^[0-9a-f]+$/i;
const ZEROS = /^0+$/;
const DIGITS = /^\d+$/;

/** OTLP writes ids in hex. Tempo and generic protobuf printers write base64, which has another length. */
export function readId(value: unknown, bytes: number): string | undefined {
  if (typeof value !== 'string') return undefined;
  const isBase64 = value.length === Math.ceil(bytes / 3) * 4 && value.endsWith('=');
  const hex = isBase64 ? Buffer.from(value, 'base64').toString('hex') : value;
  return hex.length === bytes * 2 && HEX.test(hex) && !ZEROS.test(hex) ? hex.toLowerCase() : undefined;
}

export function readMicroseconds(nanoseconds: unknown, field: string): number {
  if (nanoseconds === undefined || nanoseconds === null) return 0;
  // Cutting the text keeps the precision that a double of nanoseconds would lose.
  const microseconds =
    typeof nanoseconds === 'string' && DIGITS.test(nanoseconds)
      ? Number(nanoseconds.slice(0, -3))
      : typeof nanoseconds === 'number' || typeof nanoseconds === 'string'
        ? Math.floor(Number(nanoseconds) / 1000)
        : Number.NaN;
  if (!(microseconds >= 0)) throw new DecodeError(`${field} must be a count of nanoseconds since 1970`);
  return Math.min(microseconds, Number.MAX_SAFE_INTEGER);
}

const toCount = (value: unknown): number =>
  typeof value === 'number' || typeof value === 'string' ? Number(value) || 0 : 0;

function readSpan(span: JsonObject, resource: Resource, scope: string): Span | RejectionCause {
  const traceId = readId(span.traceId ?? span.trace_id, 16);
  const spanId = readId(span.spanId ?? span.span_id, 8);
  if (!traceId || !spanId) return 'id';
  const start = readMicroseconds(span.startTimeUnixNano ?? span.start_time_unix_nano, 'startTimeUnixNano');
  const end = readMicroseconds(span.endTimeUnixNano ?? span.end_time_unix_nano, 'endTimeUnixNano');
  const status = readObject(span.status, 'status');
  try {
    return {
      traceId,
      spanId,
      parentSpanId: readId(span.parentSpanId ?? span.parent_span_id, 8),
      name: readString(span.name, 'a span name'),
      start,
      end: Math.max(start, end),
      failed: toCount(status.code) === STATUS_CODE_ERROR || status.code === 'STATUS_CODE_ERROR',
      statusMessage: readString(status.message, 'a status message'),
      resource,
      scope,
      attributes: readAttributes(span.attributes),
      droppedAttributes: toCount(span.droppedAttributesCount ?? span.dropped_attributes_count),
      events: readObjectList(span.events, 'events').map((event) => ({
        name: readString(event.name, 'an event name'),
        attributes: readAttributes(event.attributes),
      })),
    };
  } catch (error) {
    if (error instanceof NestingLimitError) return 'nesting';
    throw error;
  }
}

export const getResourceSpans = (request: JsonObject): unknown =>
  request.resourceSpans ?? request.resource_spans ?? request.batches;

export const getScopeSpans = (group: JsonObject): unknown =>
  group.scopeSpans ?? group.scope_spans ?? group.instrumentationLibrarySpans ?? group.instrumentation_library_spans;

export const getScope = (scoped: JsonObject): unknown =>
  scoped.scope ?? scoped.instrumentationLibrary ?? scoped.instrumentation_library;

/** Whether a JSON value names spans at all. `{}` is a valid request, but as a file it is likely something else. */
export const isTraceRequest = (value: unknown): boolean => isObject(value) && getResourceSpans(value) !== undefined;

/** Reads a parsed OTLP/JSON export request, or Tempo's variant of one. Throws a DecodeError. */
export function decodeJson(request: unknown): DecodedRequest {
  if (!isObject(request)) throw new DecodeError('an export request must be a JSON object with resourceSpans');
  const decoded: DecodedRequest = { spans: [], rejected: [] };
  for (const group of readObjectList(getResourceSpans(request), 'resourceSpans')) {
    const resource = readResource(readAttributes(readObject(group.resource, 'resource').attributes));
    for (const scoped of readObjectList(getScopeSpans(group), 'scopeSpans')) {
      const library = readObject(getScope(scoped), 'scope');
      const scope = readString(library.name, 'a scope name');
      for (const input of readObjectList(scoped.spans, 'spans')) {
        const span = readSpan(input, resource, scope);
        if (typeof span === 'string') decoded.rejected.push(span);
        else decoded.spans.push(span);
      }
    }
  }
  return decoded;
}
