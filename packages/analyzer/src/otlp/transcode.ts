import protobuf from 'protobufjs';
import type { RequestFormat } from './codec.ts';
import { readId } from './json.ts';
import { parseExactJson } from './json-codec.ts';

// The messages of opentelemetry-proto that a trace or logs request can hold. A field that is not here is dropped.
const SCHEMA = `
  syntax = "proto3";
  message AnyValue {
    oneof value {
      string string_value = 1; bool bool_value = 2; int64 int_value = 3; double double_value = 4;
      ArrayValue array_value = 5; KeyValueList kvlist_value = 6; bytes bytes_value = 7;
    }
  }
  message ArrayValue { repeated AnyValue values = 1; }
  message KeyValueList { repeated KeyValue values = 1; }
  message KeyValue { string key = 1; AnyValue value = 2; }
  message EntityRef { string schema_url = 1; string type = 2; repeated string id_keys = 3; repeated string description_keys = 4; }
  message Resource { repeated KeyValue attributes = 1; uint32 dropped_attributes_count = 2; repeated EntityRef entity_refs = 3; }
  message Scope { string name = 1; string version = 2; repeated KeyValue attributes = 3; uint32 dropped_attributes_count = 4; }

  message Traces { repeated ResourceSpans resource_spans = 1; }
  message ResourceSpans { Resource resource = 1; repeated ScopeSpans scope_spans = 2; string schema_url = 3; }
  message ScopeSpans { Scope scope = 1; repeated Span spans = 2; string schema_url = 3; }
  enum SpanKind {
    SPAN_KIND_UNSPECIFIED = 0; SPAN_KIND_INTERNAL = 1; SPAN_KIND_SERVER = 2; SPAN_KIND_CLIENT = 3;
    SPAN_KIND_PRODUCER = 4; SPAN_KIND_CONSUMER = 5;
  }
  enum StatusCode { STATUS_CODE_UNSET = 0; STATUS_CODE_OK = 1; STATUS_CODE_ERROR = 2; }
  message Status { string message = 2; StatusCode code = 3; }
  message Event { fixed64 time_unix_nano = 1; string name = 2; repeated KeyValue attributes = 3; uint32 dropped_attributes_count = 4; }
  message Link {
    bytes trace_id = 1; bytes span_id = 2; string trace_state = 3; repeated KeyValue attributes = 4;
    uint32 dropped_attributes_count = 5; fixed32 flags = 6;
  }
  message Span {
    bytes trace_id = 1; bytes span_id = 2; string trace_state = 3; bytes parent_span_id = 4; string name = 5;
    SpanKind kind = 6; fixed64 start_time_unix_nano = 7; fixed64 end_time_unix_nano = 8;
    repeated KeyValue attributes = 9; uint32 dropped_attributes_count = 10; repeated Event events = 11;
    uint32 dropped_events_count = 12; repeated Link links = 13; uint32 dropped_links_count = 14; Status status = 15;
    fixed32 flags = 16;
  }

  message Logs { repeated ResourceLogs resource_logs = 1; }
  message ResourceLogs { Resource resource = 1; repeated ScopeLogs scope_logs = 2; string schema_url = 3; }
  message ScopeLogs { Scope scope = 1; repeated LogRecord log_records = 2; string schema_url = 3; }
  message LogRecord {
    fixed64 time_unix_nano = 1; int32 severity_number = 2; string severity_text = 3; AnyValue body = 5;
    repeated KeyValue attributes = 6; uint32 dropped_attributes_count = 7; fixed32 flags = 8; bytes trace_id = 9;
    bytes span_id = 10; fixed64 observed_time_unix_nano = 11; string event_name = 12;
  }`;

const { root } = protobuf.parse(SCHEMA);
const REQUEST_TYPES = { traces: root.lookupType('Traces'), logs: root.lookupType('Logs') };

/** OTLP/JSON writes these in hex, where standard protobuf JSON has base64. */
const ID_BYTES = new Map([
  ['traceId', 16],
  ['spanId', 8],
  ['parentSpanId', 8],
]);
const SEVERITIES = ['TRACE', 'DEBUG', 'INFO', 'WARN', 'ERROR', 'FATAL'];

function toSeverityNumber(name: string): number {
  const [, level = '', step] = /^SEVERITY_NUMBER_([A-Z]+)(\d)?$/.exec(name) ?? [];
  return SEVERITIES.includes(level) ? SEVERITIES.indexOf(level) * 4 + Number(step ?? 1) : Number(name) || 0;
}

/** Converts parsed OTLP/JSON, in any accepted spelling, to what `Type.fromObject` takes. */
function toMessageObject(value: unknown, field = ''): unknown {
  const idBytes = ID_BYTES.get(field);
  if (idBytes) return Buffer.from(readId(value, idBytes) ?? '', 'hex');
  if (field === 'severityNumber' && typeof value === 'string') return toSeverityNumber(value);
  if (typeof value !== 'object' || value === null) return value;
  if (JSON.isRawJSON(value)) return value.rawJSON;
  if (Array.isArray(value)) return value.map((item) => toMessageObject(item));
  const entries = Object.entries(value).map(([key, child]) => {
    const name = protobuf.util.camelCase(key);
    return [name, toMessageObject(child, name)];
  });
  return Object.fromEntries(entries);
}

const encodeIdsAsHex = (field: string, value: unknown): unknown =>
  ID_BYTES.has(field) ? Buffer.from(value as string, 'base64').toString('hex') : value;

/** Converts a request to the other encoding. A JSON request must come from `Codec.join` or `Codec.merge`. */
export function transcodeRequest({ signal, encoding }: RequestFormat, body: Buffer): Buffer {
  const type = REQUEST_TYPES[signal];
  if (encoding === 'json') {
    return Buffer.from(type.encode(type.fromObject(toMessageObject(parseExactJson(body)) as object)).finish());
  }
  const request = type.toObject(type.decode(body), { longs: String, bytes: String, json: true });
  return Buffer.from(JSON.stringify(request, encodeIdsAsHex));
}
