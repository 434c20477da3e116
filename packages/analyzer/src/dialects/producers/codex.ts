import { hash } from 'node:crypto';
import type { LogRecord } from '../../otlp/log-record.ts';
import type { Attributes, Span } from '../../otlp/span.ts';
import type { Dialect } from '../dialect.ts';
import { ATTR_GEN_AI_USAGE_INPUT_TOKENS } from '../semconv.ts';
import { toAmount, toBoolean, toCount, toName, toText } from '../values.ts';
import { genAi } from './gen-ai.ts';

const TOOL_RESULT_EVENT = 'codex.tool_result';
const REQUEST_EVENTS = new Set<unknown>(['codex.api_request', 'codex.websocket_request']);
const MODEL_SPAN_NAME = 'run_sampling_request';
/** The scope of the spans that `convertCodexLog` makes. */
const LOG_SCOPE = 'codex-logs';
const MIN_HTTP_ERROR_STATUS = 400;

/** The lines before a command's output that differ on every call. */
const VOLATILE_HEADER = /^(?:(?:Chunk ID|Wall time|Original token count): .*\n|(?:Process |Exit code: ).*\n)+/;
const EXIT_LINE = /^(?:Process |Exit code: ).*\n/m;

const stripVolatileHeader = (output: unknown): unknown =>
  typeof output === 'string' ? output.replace(VOLATILE_HEADER, (header) => EXIT_LINE.exec(header)?.[0] ?? '') : output;

const isFailedRequest = (attributes: Attributes): boolean =>
  REQUEST_EVENTS.has(attributes.get('event.name')) &&
  (attributes.has('error.message') ||
    (toCount(attributes.get('http.response.status_code')) ?? 0) >= MIN_HTTP_ERROR_STATUS);

const hasFailedRequest = ({ attributes, events }: Span): boolean =>
  isFailedRequest(attributes) || events.some((event) => isFailedRequest(event.attributes));

/** Only the span of the response's last event has the usage. */
const completesResponse = ({ attributes }: Span): boolean => attributes.has(ATTR_GEN_AI_USAGE_INPUT_TOKENS);

/** The Codex CLI, which traces its own functions. Tool arguments and results are only in its log records. */
export const codex: Dialect = {
  name: 'codex',
  hint: "In the [otel] table of Codex's config.toml, point `exporter` at the analyzer's /v1/logs, beside `trace_exporter`.",
  conversationKeys: ['conversation.id', 'thread.id'],

  getRole(span) {
    if (!/^codex/i.test(span.scope)) return undefined;
    const { name, attributes } = span;
    if (name === 'session_task.turn') return 'agent';
    if (name === TOOL_RESULT_EVENT || attributes.get('codex.tool.phase') === 'dispatch') return 'tool';
    return name === MODEL_SPAN_NAME || completesResponse(span) || hasFailedRequest(span) ? 'model' : undefined;
  },

  readError: (span) => (hasFailedRequest(span) ? '' : undefined),

  readUsage: (span) => ({ ...genAi.readUsage(span), model: toName(span.attributes.get('model')) }),

  // The tool spans beneath a call show whether it asked for any.
  readModel: (span) => ({ agent: 'codex', finish: completesResponse(span) ? 'answer' : undefined }),

  readTool: ({ attributes }) => ({
    tool: toName(attributes.get('tool_name')),
    id: toName(attributes.get('call_id')),
    arguments: attributes.get('arguments'),
    result: stripVolatileHeader(attributes.get('output')),
    failed: toBoolean(attributes.get('success')) === false,
  }),

  readContainer: () => ({ name: 'codex' }),
};

const hashToHex = (text: string, length: number): string => hash('sha256', text).slice(0, length);

/**
 * The span that a log record stands for: a tool call, beneath the span that was active. Where Codex exports no spans, a
 * model request too, and all of a conversation's calls are root spans of one trace.
 */
export function convertCodexLog(log: LogRecord): Span | undefined {
  const { attributes, traceId, time } = log;
  const eventName = attributes.get('event.name') ?? log.eventName;
  const isRequest =
    !traceId &&
    REQUEST_EVENTS.has(eventName) &&
    /responses|completions|^$/.test(toText(attributes.get('endpoint')) ?? '');
  const conversationId = toText(attributes.get('conversation.id'));
  if (!conversationId || !(isRequest || eventName === TOOL_RESULT_EVENT)) return undefined;
  return {
    traceId: traceId ?? hashToHex(conversationId, 32),
    spanId: hashToHex(`${conversationId} ${eventName} ${time} ${attributes.get('call_id')}`, 16),
    parentSpanId: traceId && log.spanId,
    name: isRequest ? MODEL_SPAN_NAME : TOOL_RESULT_EVENT,
    start: Math.max(0, time - Math.round((toAmount(attributes.get('duration_ms')) ?? 0) * 1000)),
    end: time,
    failed: false,
    statusMessage: '',
    resource: log.resource,
    scope: LOG_SCOPE,
    attributes,
    droppedAttributes: 0,
    events: [],
  };
}
