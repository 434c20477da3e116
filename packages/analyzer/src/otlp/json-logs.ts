import type { Resource } from '../model/resource.ts';
import { getScope, readId, readMicroseconds } from './json.ts';
import {
  isObject,
  type JsonObject,
  readAttributes,
  readObject,
  readObjectList,
  readString,
} from './json-attributes.ts';
import type { DecodedLogs, LogRecord } from './log-record.ts';
import { DecodeError, NestingLimitError, readResource } from './span.ts';

export const getResourceLogs = (request: JsonObject): unknown => request.resourceLogs ?? request.resource_logs;

export const getScopeLogs = (group: JsonObject): unknown => group.scopeLogs ?? group.scope_logs;

export const getLogRecords = (scoped: JsonObject): unknown => scoped.logRecords ?? scoped.log_records;

export const isLogsRequest = (value: unknown): boolean => isObject(value) && getResourceLogs(value) !== undefined;

function readLogRecord(record: JsonObject, resource: Resource, scope: string): LogRecord {
  const attributes = readAttributes(record.attributes);
  const nameAttribute = attributes.get('event.name');
  return {
    traceId: readId(record.traceId ?? record.trace_id, 16),
    spanId: readId(record.spanId ?? record.span_id, 8),
    time:
      readMicroseconds(record.timeUnixNano ?? record.time_unix_nano, 'timeUnixNano') ||
      readMicroseconds(record.observedTimeUnixNano ?? record.observed_time_unix_nano, 'observedTimeUnixNano'),
    eventName:
      readString(record.eventName ?? record.event_name, 'eventName') ||
      (typeof nameAttribute === 'string' ? nameAttribute : ''),
    body: readAttributes([{ key: 'body', value: record.body }]).get('body') ?? undefined,
    attributes,
    resource,
    scope,
  };
}

/** Reads a parsed OTLP/JSON logs request. Throws a DecodeError. */
export function decodeJsonLogs(request: unknown): DecodedLogs {
  if (!isObject(request)) throw new DecodeError('a logs request must be a JSON object with resourceLogs');
  const decoded: DecodedLogs = { logs: [], rejected: [] };
  for (const group of readObjectList(getResourceLogs(request), 'resourceLogs')) {
    const resource = readResource(readAttributes(readObject(group.resource, 'resource').attributes));
    for (const scoped of readObjectList(getScopeLogs(group), 'scopeLogs')) {
      const scope = readString(readObject(getScope(scoped), 'scope').name, 'a scope name');
      for (const record of readObjectList(getLogRecords(scoped), 'logRecords')) {
        try {
          decoded.logs.push(readLogRecord(record, resource, scope));
        } catch (error) {
          if (!(error instanceof NestingLimitError)) throw error;
          decoded.rejected.push('nesting');
        }
      }
    }
  }
  return decoded;
}
