// Builds small traces for tests.
import { type Config, DEFAULT_CONFIG, Digester } from '@loopledger/ledger';
import { createSpanReader, type SpanReader } from '../src/dialects/read-span.ts';
import { Trace } from '../src/judge/trace.ts';
import type { RunRecord } from '../src/model/run-record.ts';
import type { AttributeValue, Span } from '../src/otlp/span.ts';

type Values = Record<string, AttributeValue | undefined>;

export interface SpanSpec {
  id?: string;
  name?: string;
  scope?: string;
  attributes?: Values;
  events?: [name: string, attributes: Values][];
  /** Makes the span a failed one, with this status message. */
  error?: string;
  dropped?: number;
  /** The span is never sent; its children are. */
  lost?: boolean;
  /** Overrules the times, which otherwise follow the order of the specs. */
  time?: [start: number, end: number];
  children?: SpanSpec[];
}

export interface SampleCall {
  tool: string;
  id?: string;
  arguments?: AttributeValue;
  result?: AttributeValue;
  error?: string;
}

const TRACE_ID = 'a'.repeat(32);

export const toAttributeMap = (values: Values = {}): Map<string, AttributeValue> =>
  new Map(Object.entries(values).filter((entry): entry is [string, AttributeValue] => entry[1] !== undefined));

/** In the order in which they end, as an SDK sends them. */
export function buildSpans(...roots: SpanSpec[]): Span[] {
  const spans: Span[] = [];
  let clock = 0;
  const visit = (spec: SpanSpec, parentSpanId: string | undefined): void => {
    const start = ++clock * 1000;
    const spanId = spec.id ?? clock.toString(16).padStart(16, '0');
    for (const child of spec.children ?? []) visit(child, spanId);
    const end = ++clock * 1000;
    if (spec.lost) return;
    spans.push({
      traceId: TRACE_ID,
      spanId,
      parentSpanId,
      name: spec.name ?? 'span',
      start: spec.time?.[0] ?? start,
      end: spec.time?.[1] ?? end,
      failed: spec.error !== undefined,
      statusMessage: spec.error ?? '',
      resource: { service: 'billing', version: '1.0.0', environment: 'test' },
      scope: spec.scope ?? 'sample',
      attributes: toAttributeMap(spec.attributes),
      droppedAttributes: spec.dropped ?? 0,
      events: (spec.events ?? []).map(([name, values]) => ({ name, attributes: toAttributeMap(values) })),
    });
  };
  for (const root of roots) visit(root, undefined);
  return spans;
}

export const createTestReader = (): SpanReader => createSpanReader(new Digester('sample', DEFAULT_CONFIG));

export function buildTrace(spans: readonly Span[], config: Config = DEFAULT_CONFIG): Trace {
  const trace = new Trace(TRACE_ID, config);
  for (const fact of spans.map(createTestReader())) trace.add(fact);
  return trace;
}

/** In the order in which they started. */
export const closeRuns = (trace: Trace): RunRecord[] =>
  trace
    .getRuns()
    .map((run) => run.close())
    .sort((a, b) => a.started_at - b.started_at || a.run_id.localeCompare(b.run_id));

export const analyzeSpans = (...roots: SpanSpec[]): RunRecord[] => closeRuns(buildTrace(buildSpans(...roots)));

export const withAttributes = (spec: SpanSpec, attributes: Values): SpanSpec => ({
  ...spec,
  attributes: { ...spec.attributes, ...attributes },
});

export const buildOperationSpan = (name: string, ...children: SpanSpec[]): SpanSpec => ({
  attributes: { 'gen_ai.operation.name': name },
  children,
});

export const buildAgentSpan = (name: string, ...children: SpanSpec[]): SpanSpec =>
  withAttributes(buildOperationSpan('invoke_agent', ...children), { 'gen_ai.agent.name': name });

/** A span of the application's own. */
export const buildAppSpan = (...children: SpanSpec[]): SpanSpec => ({ children });

export const buildChatSpan = (...calls: SampleCall[]): SpanSpec =>
  withAttributes(buildOperationSpan('chat'), {
    'gen_ai.usage.input_tokens': 90,
    'gen_ai.usage.output_tokens': 10,
    'gen_ai.output.messages': JSON.stringify([
      {
        role: 'assistant',
        parts: calls.map((call) => ({ type: 'tool_call', id: call.id, name: call.tool, arguments: call.arguments })),
      },
    ]),
  });

export const buildToolSpan = (call: SampleCall, ...children: SpanSpec[]): SpanSpec => ({
  ...withAttributes(buildOperationSpan('execute_tool', ...children), {
    'gen_ai.tool.name': call.tool,
    'gen_ai.tool.call.id': call.id,
    'gen_ai.tool.call.arguments': JSON.stringify(call.arguments),
    'gen_ai.tool.call.result': call.error ? undefined : call.result,
  }),
  error: call.error,
});

/** A model call and the tool calls it asks for. */
export const buildTurn = (...calls: SampleCall[]): SpanSpec[] => [
  buildChatSpan(...calls),
  ...calls.map((call) => buildToolSpan(call)),
];

export const buildReadCall = (path: string): SampleCall => ({
  tool: 'read_file',
  arguments: { path },
  result: `text of ${path}`,
});

/** One turn for each file. */
export const buildReadTurns = (...paths: string[]): SpanSpec[] =>
  paths.flatMap((path) => buildTurn(buildReadCall(path)));
