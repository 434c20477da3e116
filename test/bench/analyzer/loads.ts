import { randomBytes } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { buildHttpSpan, type SpanFields, serializeSpans } from '../../../packages/analyzer/test-support/otlp-spans.ts';
import type { Producer, Recording } from './record.ts';

export type Transport = 'protobuf' | 'gzip' | 'json' | 'grpc';

export interface Load {
  name: string;
  producer: Producer;
  length: keyof Recording;
  transport: Transport;
  runs: number;
  /** How many runs are open at once. Their spans are interleaved. */
  open: number;
  /** Plain spans for each GenAI span: half of them in the runs' traces, half in traces of their own. */
  plain?: number;
  /** Every target also forwards the spans. `serve` holds them as `--forward-hold` says. */
  forward?: 'turn' | 'run';
}

const INSTRUMENTED = {
  producer: 'loopledger',
  length: 'short',
  transport: 'protobuf',
  runs: 30_000,
  open: 100,
} as const;
const WITH_CONTENT = { ...INSTRUMENTED, runs: 12_000 };

export const LOADS: Load[] = [
  { ...INSTRUMENTED, name: 'short' },
  { ...INSTRUMENTED, name: 'long', length: 'long', runs: 2500 },
  { ...INSTRUMENTED, name: '10000-open', open: 10_000 },
  { ...INSTRUMENTED, name: 'gzip', transport: 'gzip' },
  { ...INSTRUMENTED, name: 'json', transport: 'json', runs: 15_000 },
  { ...INSTRUMENTED, name: 'grpc', transport: 'grpc' },
  { ...INSTRUMENTED, name: 'mostly-plain', runs: 4000, plain: 9 },
  { ...WITH_CONTENT, name: 'content-ai-sdk', producer: 'ai-sdk' },
  { ...WITH_CONTENT, name: 'content-ai-sdk-long', producer: 'ai-sdk', length: 'long', runs: 300, open: 20 },
  { ...WITH_CONTENT, name: 'content-openinference', producer: 'openinference', runs: 20_000 },
  { ...INSTRUMENTED, name: 'forward', forward: 'turn' },
  { ...INSTRUMENTED, name: 'forward-run', forward: 'run' },
  { ...WITH_CONTENT, name: 'forward-content', producer: 'ai-sdk', forward: 'turn' },
];

/** The SDKs' default. */
const SPANS_PER_REQUEST = 512;
const PLAIN_SPANS_PER_TRACE = 5;

const generateRandomId = (bytes: number): string => randomBytes(bytes).toString('hex');

function withNewIds(run: SpanFields[]): SpanFields[] {
  const traceId = generateRandomId(16);
  const ids = new Map<unknown, string>();
  const getNewId = (id: string): string =>
    ids.get(id) ?? (ids.set(id, generateRandomId(id.length >> 1)).get(id) as string);
  return run.map((span) => {
    const runId = span.attributes['loop.run.id'] as string | undefined;
    const attributes = runId ? { ...span.attributes, 'loop.run.id': getNewId(runId) } : span.attributes;
    return {
      ...span,
      traceId,
      spanId: getNewId(span.spanId),
      parent: span.parent && getNewId(span.parent),
      attributes,
    };
  });
}

function* interleaveRuns(templates: SpanFields[][], { runs, open }: Load): Generator<SpanFields> {
  let startedCount = 0;
  const startRun = () => withNewIds(templates[startedCount++ % templates.length]).reverse();
  for (let active = Array.from({ length: Math.min(open, runs) }, startRun); active.length > 0;) {
    for (const run of active) yield run.pop() as SpanFields;
    active = active.flatMap((run) => (run.length > 0 ? [run] : startedCount < runs ? [startRun()] : []));
  }
}

const SERVER_ATTRIBUTES = {
  ...buildHttpSpan().attributes,
  'url.scheme': 'https',
  'server.address': 'billing.internal',
  'server.port': 443,
  'network.protocol.version': '1.1',
  'user_agent.original': 'billing-client/4.2',
};

function* withPlainSpans(spans: Iterable<SpanFields>, share: number): Generator<SpanFields> {
  let plainCount = 0;
  let root = { traceId: '', spanId: '' };
  for (const span of spans) {
    for (let n = 0; n < share; n++, plainCount++) {
      const plain = { spanId: generateRandomId(8), attributes: SERVER_ATTRIBUTES, start: span.start, end: span.end };
      const isRoot = plainCount % (2 * PLAIN_SPANS_PER_TRACE) === 0;
      if (isRoot) root = { traceId: generateRandomId(16), spanId: plain.spanId };
      const parentSpan = plainCount % 2 ? span : root;
      yield buildHttpSpan({ ...plain, traceId: parentSpan.traceId, parent: isRoot ? undefined : parentSpan.spanId });
    }
    yield span;
  }
}

export interface Requests {
  bodies: Buffer[];
  spans: number;
  runs: number;
}

/** Copies of the recorded runs under new ids, encoded ahead of the measurement. */
export function buildRequests(load: Load, recording: Recording): Requests {
  const requests: Requests = { bodies: [], spans: 0, runs: load.runs };
  let batch: SpanFields[] = [];
  const flush = () => {
    const body = serializeSpans(batch, load.transport === 'json' ? 'json' : 'protobuf');
    requests.bodies.push(load.transport === 'gzip' ? gzipSync(body) : body);
    requests.spans += batch.length;
    batch = [];
  };
  // A long run's spans hold its whole transcript, and a Collector takes 20 MiB a request.
  const batchSize = load.length === 'long' && load.producer !== 'loopledger' ? 128 : SPANS_PER_REQUEST;
  for (const span of withPlainSpans(interleaveRuns(recording[load.length], load), load.plain ?? 0)) {
    if (batch.push(span) === batchSize) flush();
  }
  if (batch.length > 0) flush();
  return requests;
}
