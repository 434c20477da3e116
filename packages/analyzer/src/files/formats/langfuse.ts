// Langfuse's observations and traces, converted to the attributes that its SDK exports.

import { memoizeByName } from '@loopledger/ledger';
import { toJsonObject } from '../../dialects/values.ts';
import { isObject, type JsonObject } from '../../otlp/json-attributes.ts';
import { readResource } from '../../otlp/span.ts';
import {
  getField,
  parseEmbeddedJson,
  SPAN_ID_BYTES,
  setAttributes,
  TRACE_ID_BYTES,
  toAttributes,
  toId,
  toJsonText,
  toMicroseconds,
  toStringOrEmpty,
} from './fields.ts';
import type { SpanFormat } from './format.ts';

const OBSERVATION_TYPE = /^(span|generation|event|agent|tool|chain|retriever|evaluator|embedding|guardrail)$/i;

const getSpellings = memoizeByName((snakeCase, camelCase) => [camelCase, snakeCase]);

/** The API and the page write camel case. The Python client and blob storage exports write snake case. */
function getObservationField(item: JsonObject, ...names: string[]): unknown {
  return getField(item, ...names.flatMap(getSpellings));
}

function readUsage(item: JsonObject): string | undefined {
  const details = toJsonObject(parseEmbeddedJson(getObservationField(item, 'usageDetails')));
  if (Object.keys(details).length > 0) return JSON.stringify(details);
  const usage = toJsonObject(item.usage);
  const input = usage.input ?? usage.promptTokens ?? getObservationField(item, 'inputUsage', 'promptTokens');
  const output = usage.output ?? usage.completionTokens ?? getObservationField(item, 'outputUsage', 'completionTokens');
  return input || output ? JSON.stringify({ input, output }) : undefined;
}

/** The page's download holds content as JSON text, which may itself encode JSON text. */
function readContent(value: unknown): string | undefined {
  const isEncodedTwice = typeof value === 'string' && /^"[{[].*"$/s.test(value);
  return toJsonText(isEncodedTwice ? (parseEmbeddedJson(`[${value}]`) as unknown[])[0] : value);
}

export const langfuseObservation: SpanFormat = {
  matches: (item) =>
    OBSERVATION_TYPE.test(toStringOrEmpty(item.type)) &&
    'id' in item &&
    getField(item, 'startTime', 'start_time') !== undefined,

  read(item, ancestry) {
    const get = (...names: string[]): unknown => getObservationField(item, ...names);
    // Langfuse keeps what an OpenTelemetry span had under these three keys.
    const {
      attributes: original,
      resourceAttributes,
      scope,
      ...metadata
    } = toJsonObject(parseEmbeddedJson(item.metadata));
    const attributes = toAttributes(toJsonObject(parseEmbeddedJson(original)));
    for (const [key, value] of Object.entries(metadata)) {
      attributes.set(`langfuse.observation.metadata.${key}`, JSON.stringify(value));
    }
    setAttributes(attributes, {
      'langfuse.observation.type': toStringOrEmpty(item.type).toLowerCase(),
      'langfuse.observation.input': readContent(item.input),
      'langfuse.observation.output': readContent(item.output),
      'langfuse.observation.level': toStringOrEmpty(item.level),
      'langfuse.observation.status_message': toStringOrEmpty(get('statusMessage')),
      'langfuse.observation.model.name': toStringOrEmpty(get('model', 'providedModelName')),
      'langfuse.observation.usage_details': readUsage(item),
      'langfuse.trace.name': toStringOrEmpty(get('traceName')),
      'session.id': toStringOrEmpty(get('sessionId')),
    });
    const resource = toAttributes(toJsonObject(parseEmbeddedJson(resourceAttributes)));
    setAttributes(resource, {
      'deployment.environment.name': item.environment === 'default' ? undefined : item.environment,
      'service.version': item.release,
    });
    return {
      traceId: toId(get('traceId'), TRACE_ID_BYTES) ?? ancestry.traceId,
      spanId: toId(item.id, SPAN_ID_BYTES),
      parentSpanId: toId(get('parentObservationId'), SPAN_ID_BYTES) ?? ancestry.spanId,
      name: toStringOrEmpty(item.name),
      start: toMicroseconds(get('startTime'), "an observation's startTime") ?? 0,
      end: toMicroseconds(get('endTime'), "an observation's endTime"),
      failed: item.level === 'ERROR',
      statusMessage: toStringOrEmpty(get('statusMessage')),
      resource: readResource(resource),
      scope: toStringOrEmpty(toJsonObject(parseEmbeddedJson(scope)).name),
      attributes,
      droppedAttributes: 0,
      events: [],
    };
  },
};

/**
 * The observations of a trace, or of the page's `{ trace, observations }`. Before SDK 3 the trace itself was the root,
 * so where no single observation is, the trace becomes one.
 */
export function listLangfuseObservations(item: JsonObject): JsonObject[] | undefined {
  const trace = isObject(item.trace) ? item.trace : item;
  if (!trace.observations && !item.observations) return undefined;
  // A download lists each observation twice, and only one of the two may have its content.
  const listed = [trace.observations, item.observations].flat().filter(isObject);
  if (listed.length === 0) return undefined;
  const { id: traceId, release, environment } = trace;
  const observations = Array.from(Map.groupBy(listed, ({ id }) => id).values(), (copies): JsonObject => {
    const fields = copies.flatMap(Object.entries).filter(([, value]) => value !== null);
    return { traceId, release, environment, ...Object.fromEntries(fields) };
  });
  const roots = observations.filter((each) => !getObservationField(each, 'parentObservationId'));
  if (roots.length < 2 || traceId === undefined) return observations;

  const id = `trace:${traceId}`;
  const root = { ...trace, observations: undefined, id, traceId, type: 'SPAN', startTime: Infinity, endTime: 0 };
  for (const each of roots) {
    const { start, end = start } = langfuseObservation.read(each, {});
    root.startTime = Math.min(root.startTime, start);
    root.endTime = Math.max(root.endTime, end);
    each.parentObservationId = id;
  }
  return [root, ...observations];
}
