import { toJsonObject } from '../../dialects/values.ts';
import { decodeJaeger, isJaegerTrace } from '../../otlp/jaeger.ts';
import { decodeJson, isTraceRequest } from '../../otlp/json.ts';
import { isObject, type JsonObject } from '../../otlp/json-attributes.ts';
import { decodeJsonLogs, isLogsRequest } from '../../otlp/json-logs.ts';
import type { DecodedLogs } from '../../otlp/log-record.ts';
import { type DecodedRequest, MAX_NESTING, NestingLimitError } from '../../otlp/span.ts';
import { parseEmbeddedJson, TRACE_ID_BYTES, toId } from './fields.ts';
import type { Ancestry, SpanFormat } from './format.ts';
import { langfuseObservation, listLangfuseObservations } from './langfuse.ts';
import { langSmithRun } from './langsmith.ts';
import { isSdkLog, readSdkLog } from './sdk-log.ts';
import { getTraceId, sdkSpan } from './sdk-span.ts';

export type DecodedRecord = DecodedRequest & DecodedLogs;

const SPAN_FORMATS: readonly SpanFormat[] = [langSmithRun, langfuseObservation, sdkSpan];

/** Where APIs, pages and scripts put what they export. */
const WRAPPER_KEYS = ['data', 'trace', 'traces', 'result', 'results', 'spans', 'runs', 'items', 'records'];
const CHILD_KEYS = ['child_runs', 'child_spans', 'children'];
const OTHER_SIGNAL = /^resource_?(metrics|profiles)$/i;

/** pandas writes a data frame as an object of columns by default, and as `columns` and `data` with `orient="split"`. */
function listDataFrameRows(frame: JsonObject): JsonObject[] | undefined {
  const { columns, data } = frame;
  if (Array.isArray(columns) && Array.isArray(data)) {
    return data.map((row) => Object.fromEntries(columns.map((column, index) => [column, row?.[index]])));
  }
  if (!isObject(frame['context.trace_id'])) return undefined;
  return Object.keys(frame['context.trace_id']).map((index) => ({
    'context.span_id': index,
    ...Object.fromEntries(Object.entries(frame).map(([column, values]) => [column, toJsonObject(values)[index]])),
  }));
}

/** Collects the spans and log records of one JSON value, in whichever formats it holds them. */
class RecordDecoder {
  readonly decoded: DecodedRecord = { spans: [], logs: [], rejected: [] };

  /** Returns false if `value` is of no known format. */
  visit(value: unknown, ancestry: Ancestry, depth: number): boolean {
    if (depth >= MAX_NESTING * 2) throw new NestingLimitError();
    if (Array.isArray(value)) {
      // An empty list is an export without spans.
      return value.reduce((found, item) => this.visit(item, ancestry, depth + 1) || found, value.length === 0);
    }
    if (!isObject(value)) return false;
    if (isTraceRequest(value)) return this.#append(decodeJson(value));
    if (isLogsRequest(value)) return this.#append(decodeJsonLogs(value));
    if (isJaegerTrace(value)) return this.#append(decodeJaeger(value));
    if (isSdkLog(value)) return this.#append({ logs: [readSdkLog(value)] });
    const items = listDataFrameRows(value) ?? listLangfuseObservations(value);
    if (items) return this.visit(items, ancestry, depth + 1);

    const format = SPAN_FORMATS.find((candidate) => candidate.matches(value));
    if (format) {
      const own = this.#appendSpan(format, value, ancestry);
      for (const key of CHILD_KEYS) this.visit(value[key], own, depth + 1);
      return true;
    }
    const inherited = { ...ancestry, traceId: toId(getTraceId(value), TRACE_ID_BYTES) ?? ancestry.traceId };
    const found = WRAPPER_KEYS.map((key) => this.visit(parseEmbeddedJson(value[key]), inherited, depth + 1));
    return found.includes(true) || Object.keys(value).every((key) => OTHER_SIGNAL.test(key));
  }

  #append({ spans = [], logs = [], rejected = [] }: Partial<DecodedRecord>): true {
    for (const span of spans) this.decoded.spans.push(span);
    for (const log of logs) this.decoded.logs.push(log);
    for (const cause of rejected) this.decoded.rejected.push(cause);
    return true;
  }

  #appendSpan(format: SpanFormat, item: JsonObject, ancestry: Ancestry): Ancestry {
    try {
      const { traceId, spanId, end, ...fields } = format.read(item, ancestry);
      if (!traceId || !spanId) this.decoded.rejected.push('id');
      else this.decoded.spans.push({ ...fields, traceId, spanId, end: Math.max(fields.start, end ?? 0) });
      return { traceId, spanId };
    } catch (error) {
      if (!(error instanceof NestingLimitError)) throw error;
      this.decoded.rejected.push('nesting');
      return ancestry;
    }
  }
}

/** Undefined if `value` is of no known format. Throws a DecodeError if it is of one, and malformed. */
export function decodeJsonRecord(value: unknown): DecodedRecord | undefined {
  const decoder = new RecordDecoder();
  return decoder.visit(value, {}, 0) ? decoder.decoded : undefined;
}
