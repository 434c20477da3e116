// A span as one object: the console exporters of the Python and JavaScript SDKs, Phoenix's API and data frames,
// a bare OTLP span, and rows of the Collector's ClickHouse table.

import { toJsonObject } from '../../dialects/values.ts';
import type { Resource } from '../../model/resource.ts';
import { isObject, type JsonObject } from '../../otlp/json-attributes.ts';
import { readResource, type SpanEvent, STATUS_CODE_ERROR } from '../../otlp/span.ts';
import {
  type AttributeMap,
  addAttribute,
  getField,
  parseEmbeddedJson,
  SPAN_ID_BYTES,
  setAttributes,
  TRACE_ID_BYTES,
  toAttributes,
  toId,
  toMicroseconds,
  toStringOrEmpty,
} from './fields.ts';
import type { SpanFormat } from './format.ts';

const START_KEYS = ['start_time', 'startTime', 'startTimeUnixNano', 'start_time_unix_nano', 'timestamp', 'Timestamp'];
const END_KEYS = ['end_time', 'endTime', 'endTimeUnixNano', 'end_time_unix_nano'];
const COLUMN_PREFIX = 'attributes.';
const OPEN_INFERENCE_KIND = /^(LLM|TOOL|CHAIN|AGENT|RETRIEVER|EMBEDDING|RERANKER|GUARDRAIL|EVALUATOR)$/;

function getContextField(item: JsonObject, snakeCase: string, camelCase: string, pascalCase: string): unknown {
  const context = toJsonObject(getField(item, 'context', 'spanContext', '_spanContext'));
  return (
    getField(context, snakeCase, camelCase) ?? getField(item, `context.${snakeCase}`, snakeCase, camelCase, pascalCase)
  );
}

export const getTraceId = (item: JsonObject): unknown => getContextField(item, 'trace_id', 'traceId', 'TraceId');

export const getSpanId = (item: JsonObject): unknown => getContextField(item, 'span_id', 'spanId', 'SpanId');

function getParentId(item: JsonObject): unknown {
  const parent = getField(item, 'parent_id', 'parentId', 'parent_span_id', 'parentSpanId', 'ParentSpanId');
  const context = getField(item, 'parentSpanContext', 'parent');
  return parent ?? (isObject(context) ? getSpanId(context) : context);
}

export function readItemResource(item: JsonObject): Resource {
  const resource = getField(item, 'resource', 'resource_attributes', 'resourceAttributes', 'ResourceAttributes');
  const attributes = toAttributes(toJsonObject(resource).attributes ?? resource);
  setAttributes(attributes, { 'service.name': getField(item, 'service_name', 'serviceName', 'ServiceName') });
  return readResource(attributes);
}

export function readItemScope(item: JsonObject): string {
  const scope = getField(item, 'instrumentationScope', 'instrumentation_scope', 'instrumentationLibrary', 'scope');
  return toStringOrEmpty(toJsonObject(scope).name ?? getField(item, 'scope_name', 'ScopeName'));
}

function readSpanAttributes(item: JsonObject): AttributeMap {
  const attributes = toAttributes(getField(item, 'attributes', 'span_attributes', 'SpanAttributes'));
  for (const [column, value] of Object.entries(item)) {
    if (!column.startsWith(COLUMN_PREFIX)) continue;
    const key = column.slice(COLUMN_PREFIX.length);
    addAttribute(attributes, key, /^llm\.\w+_messages$/.test(key) ? parseEmbeddedJson(value) : value);
  }
  // Phoenix moves this attribute to a field of its own.
  const kind = toStringOrEmpty(getField(item, 'span_kind', 'spanKind')).toUpperCase();
  if (OPEN_INFERENCE_KIND.test(kind)) attributes.getOrInsert('openinference.span.kind', kind);
  return attributes;
}

function readEvents(item: JsonObject): SpanEvent[] {
  const events = parseEmbeddedJson(getField(item, 'events', 'span_events', 'Events'));
  return (Array.isArray(events) ? events : []).filter(isObject).map((event) => ({
    name: toStringOrEmpty(getField(event, 'name', 'event_name', 'Name')),
    attributes: toAttributes(getField(event, 'attributes', 'Attributes')),
  }));
}

/** In microseconds. The JavaScript SDK writes microseconds, ClickHouse nanoseconds, and its exports ISO 8601. */
function readDuration({ duration, Duration }: JsonObject): number {
  if (Duration !== undefined) return Number(Duration) / 1000 || 0;
  const [, hours = 0, minutes = 0, seconds = 0] =
    /^PT(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?$/.exec(toStringOrEmpty(duration)) ?? [];
  return Number(duration) || ((Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds)) * 1e6 || 0;
}

export const sdkSpan: SpanFormat = {
  matches: (item) =>
    (getSpanId(item) ?? (item.traceId && item.id)) !== undefined &&
    getField(item, 'name', 'span_name', 'SpanName') !== undefined &&
    getField(item, ...START_KEYS) !== undefined,

  read(item, ancestry) {
    const start = toMicroseconds(getField(item, ...START_KEYS), "a span's start time") ?? 0;
    const status = toJsonObject(item.status);
    const code =
      getField(status, 'code', 'status_code') ?? getField(item, 'status_code', 'statusCode', 'StatusCode', 'status');
    return {
      traceId: toId(getTraceId(item), TRACE_ID_BYTES) ?? ancestry.traceId,
      spanId: toId(getSpanId(item) ?? item.id, SPAN_ID_BYTES),
      parentSpanId: toId(getParentId(item), SPAN_ID_BYTES) ?? ancestry.spanId,
      name: toStringOrEmpty(getField(item, 'name', 'span_name', 'SpanName')),
      start,
      end: toMicroseconds(getField(item, ...END_KEYS), "a span's end time") ?? start + Math.round(readDuration(item)),
      failed: code === STATUS_CODE_ERROR || /error$/i.test(toStringOrEmpty(code)),
      statusMessage: toStringOrEmpty(
        getField(status, 'message', 'description') ??
          getField(item, 'status_message', 'statusMessage', 'StatusMessage'),
      ),
      resource: readItemResource(item),
      scope: readItemScope(item),
      attributes: readSpanAttributes(item),
      droppedAttributes: Number(getField(item, 'droppedAttributesCount', 'dropped_attributes_count')) || 0,
      events: readEvents(item),
    };
  },
};
