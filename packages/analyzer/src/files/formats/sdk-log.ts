// A log record as the console exporters of the Python and JavaScript SDKs print it.
import { toJsonObject } from '../../dialects/values.ts';
import type { JsonObject } from '../../otlp/json-attributes.ts';
import type { LogRecord } from '../../otlp/log-record.ts';
import type { AttributeValue } from '../../otlp/span.ts';
import { getField, SPAN_ID_BYTES, TRACE_ID_BYTES, toId, toMicroseconds, toStringOrEmpty } from './fields.ts';
import { getSpanId, getTraceId, readItemResource, readItemScope } from './sdk-span.ts';

export const isSdkLog = (item: JsonObject): boolean =>
  'body' in item && ('severity_number' in item || 'severityNumber' in item);

export function readSdkLog(item: JsonObject): LogRecord {
  // Unlike a span's attributes, those of a log record may be structured, so they are not flattened.
  const attributes = new Map(Object.entries(toJsonObject(item.attributes)) as [string, AttributeValue][]);
  return {
    traceId: toId(getTraceId(item), TRACE_ID_BYTES),
    spanId: toId(getSpanId(item), SPAN_ID_BYTES),
    time:
      toMicroseconds(getField(item, 'timestamp', 'timeUnixNano', 'observed_timestamp'), "a log record's timestamp") ??
      0,
    eventName: toStringOrEmpty(getField(item, 'event_name', 'eventName') || attributes.get('event.name')),
    body: (item.body ?? undefined) as AttributeValue | undefined,
    attributes,
    resource: readItemResource(item),
    scope: readItemScope(item),
  };
}
