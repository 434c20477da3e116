import { hash } from 'node:crypto';
import { JsonTraceSerializer, ProtobufTraceSerializer } from '@opentelemetry/otlp-transformer';

export interface SpanFields {
  traceId: string;
  spanId: string;
  parent?: string;
  name: string;
  /** Milliseconds since the epoch. */
  start: number;
  end: number;
  attributes: Record<string, unknown>;
  service?: string;
  /** More attributes of the resource. */
  resource?: Record<string, unknown>;
  scope?: string;
  kind?: number;
  failed?: boolean;
}

let idCount = 0;

/** Random to look at, and the same from one test run to the next. */
export const generateId = (bytes: number): string => hash('md5', String(idCount++)).slice(0, bytes * 2);

// The serializers group spans by the identity of these objects.
const shared = new Map<string, object>();
export function intern(value: object): object {
  const key = JSON.stringify(value);
  if (!shared.has(key)) shared.set(key, value);
  return shared.get(key) as object;
}

export const toHrTime = (ms: number) => [Math.floor(ms / 1000), Math.floor((ms % 1000) * 1e6)];

export function toSdkSpan({ traceId, spanId, parent, service = 'billing', scope = 'test', ...span }: SpanFields) {
  return {
    name: span.name,
    kind: span.kind ?? 0,
    spanContext: () => ({ traceId, spanId, traceFlags: 1 }),
    parentSpanContext: parent ? { spanId: parent } : undefined,
    startTime: toHrTime(span.start),
    endTime: toHrTime(span.end),
    status: { code: span.failed ? 2 : 0 },
    attributes: span.attributes,
    events: [],
    links: [],
    resource: intern({
      attributes: { 'service.name': service, 'deployment.environment.name': 'prod', ...span.resource },
    }),
    instrumentationScope: intern({ name: scope }),
  };
}

/** An export request, written by the official serializers. */
export function serializeSpans(spans: SpanFields[], encoding: 'protobuf' | 'json' = 'protobuf'): Buffer {
  const serializer = encoding === 'json' ? JsonTraceSerializer : ProtobufTraceSerializer;
  return Buffer.from(serializer.serializeRequest(spans.map(toSdkSpan) as never) ?? []);
}

export interface RunShape {
  name?: string;
  service?: string;
  traceId?: string;
  parent?: string;
  turns?: number;
  /** Every turn makes the same call and gets the same result. */
  stuck?: boolean;
  /** The last turn still asks for a tool, as when a step limit ends the run. */
  capped?: boolean;
  tool?: (turn: number) => string;
  /** Goes into every prompt, argument and result. */
  content?: string;
  /** Epoch milliseconds. By default the run began a minute ago. */
  endedAt?: number;
  /** How long a turn takes. The default is 10. */
  turnMs?: number;
  /** A model name for the model spans. */
  model?: string;
}

/** A run as the GenAI conventions record it, with content. Its spans are in the order they end, so its own is last. */
export function buildAgentRunSpans(shape: RunShape = {}): SpanFields[] {
  const { name = 'reconcile', service, traceId = generateId(16), turns = 3, content = 'invoice', turnMs = 10 } = shape;
  const root = generateId(8);
  const startedAt = shape.endedAt === undefined ? Date.now() - 60_000 : shape.endedAt - (turns + 1) * turnMs;
  const spans: SpanFields[] = [];
  const add = (operation: string, offsetMs: number, attributes: object) =>
    spans.push({
      ...{
        traceId,
        service,
        spanId: generateId(8),
        parent: root,
        name: operation,
        start: startedAt + offsetMs,
        end: startedAt + offsetMs + turnMs * 0.4,
      },
      attributes: { 'gen_ai.operation.name': operation, ...attributes },
    });

  for (let turn = 1; turn <= turns; turn++) {
    const subject = shape.stuck ? 'first' : `file-${'abcdefghijklmnopqrstuvwxyz'[turn % 26]}-${turn}`;
    const call = { type: 'tool_call', id: `call_${turn}`, name: shape.tool?.(turn) ?? 'read_file' };
    const args = { path: `${content}/${subject}` };
    const callsTool = turn < turns || shape.capped;
    const part = callsTool ? { ...call, arguments: args } : { type: 'text', content };
    add('chat', turn * turnMs, {
      'gen_ai.response.finish_reasons': [callsTool ? 'tool_calls' : 'stop'],
      ...(shape.model && { 'gen_ai.request.model': shape.model }),
      'gen_ai.usage.input_tokens': 100,
      'gen_ai.usage.output_tokens': 10,
      'gen_ai.input.messages': JSON.stringify([{ role: 'user', parts: [{ type: 'text', content }] }]),
      'gen_ai.output.messages': JSON.stringify([{ role: 'assistant', parts: [part] }]),
    });
    if (!callsTool) continue;
    add('execute_tool', (turn + 0.5) * turnMs, {
      'gen_ai.tool.name': call.name,
      'gen_ai.tool.call.id': call.id,
      'gen_ai.tool.call.arguments': JSON.stringify(args),
      'gen_ai.tool.call.result': `The ${content} in ${subject} says ${hash('md5', subject).replace(/\d/g, 'z ')}`,
    });
  }
  const attributes = { 'gen_ai.operation.name': 'invoke_agent', 'gen_ai.agent.name': name };
  const end = startedAt + (turns + 1) * turnMs;
  spans.push({ traceId, service, spanId: root, parent: shape.parent, name, start: startedAt, end, attributes });
  return spans;
}

/** A span that has nothing to do with GenAI. */
export function buildHttpSpan(fields: Partial<SpanFields> = {}): SpanFields {
  const attributes = { 'http.request.method': 'GET', 'url.path': '/invoices', 'http.response.status_code': 200 };
  const start = Date.now() - 61_000;
  return {
    traceId: generateId(16),
    spanId: generateId(8),
    name: 'GET',
    start,
    end: start + 50_000,
    attributes,
    ...fields,
  };
}

const CONTENT_KEYS = /messages|arguments|result$/;

/** The same run with no content, and with the verdicts that the instrumentation writes. */
export function buildStatedRunSpans(shape: RunShape = {}): SpanFields[] {
  const { name = 'reconcile', turns = 3, stuck, capped } = shape;
  const run = { 'loop.run.id': generateId(16) };
  const stall = { 'loop.stall.kind': 'repeat', 'loop.stall.since_iteration': 2, 'loop.stall.detected_at_iteration': 3 };
  const verdict = (turn: number) => ({
    'loop.delta_kind': stuck && turn > 1 ? 'no-progress' : 'evidence-change',
    'loop.allowed_next': !(stuck && turn > 2),
    'loop.stop_reason': 'continue',
    'loop.task_class': name,
    ...(stuck && turn > 2 ? stall : {}),
  });
  const totals = {
    'loop.stop_reason': capped ? 'budget-exhausted' : 'success',
    'loop.run.iterations': turns,
    'loop.run.judged': true,
  };
  return buildAgentRunSpans(shape).map((span, index) => {
    const turn = Math.floor(index / 2) + 1;
    const own = span.name === name ? { ...verdict(turns), ...totals } : span.name === 'chat' ? verdict(turn) : {};
    const kept = Object.entries(span.attributes).filter(([key]) => !CONTENT_KEYS.test(key));
    return {
      ...span,
      attributes: { ...Object.fromEntries(kept), ...run, 'loop.iteration': Math.min(turn, turns), ...own },
    };
  });
}
