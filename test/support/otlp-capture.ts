import { writeFile } from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import { createGunzip } from 'node:zlib';
import { type Loopback, serveOnLoopback } from '../../examples/support/loopback.ts';

export interface CapturedSpan {
  traceId: string;
  spanId: string;
  parentSpanId: string | undefined;
  name: string;
  /** The instrumentation scope's name. */
  scope: string;
  start: bigint;
  end: bigint;
  status: { code?: number; message?: string };
  attributes: Record<string, unknown>;
  resource: Record<string, unknown>;
}

export interface OtlpCapture extends Loopback {
  /** Each export request's JSON text, in order of arrival. */
  payloads: string[];
  spans: CapturedSpan[];
  /** Points an OpenTelemetry SDK at this server. */
  env: Record<string, string>;
  /** Writes the payloads as JSON Lines, which `loopledger analyze` reads. */
  save(file: string): Promise<void>;
}

/** Collects the traces that are sent to it as OTLP/JSON over HTTP. */
export async function startOtlpCapture(): Promise<OtlpCapture> {
  const payloads: string[] = [];
  const spans: CapturedSpan[] = [];
  const server = await serveOnLoopback(async (request, response) => {
    const body = await text(request.headers['content-encoding'] === 'gzip' ? request.pipe(createGunzip()) : request);
    if (request.url === '/v1/traces') {
      spans.push(...parseSpans(JSON.parse(body)));
      payloads.push(body);
    }
    response.writeHead(200, { 'content-type': 'application/json' }).end('{}');
  });
  return {
    ...server,
    payloads,
    spans,
    env: { OTEL_EXPORTER_OTLP_ENDPOINT: server.url, OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json' },
    save: (file) => writeFile(file, payloads.map((payload) => `${payload}\n`).join('')),
  };
}

/** The spans of an OTLP/JSON request. */
export function parseSpans({ resourceSpans = [] }): CapturedSpan[] {
  return resourceSpans.flatMap(({ resource, scopeSpans }) =>
    scopeSpans.flatMap(({ scope, spans }) =>
      spans.map((span) => ({
        traceId: span.traceId,
        spanId: span.spanId,
        parentSpanId: span.parentSpanId || undefined,
        name: span.name,
        scope: scope?.name,
        start: BigInt(span.startTimeUnixNano),
        end: BigInt(span.endTimeUnixNano),
        status: span.status ?? {},
        attributes: toRecord(span.attributes),
        resource: toRecord(resource?.attributes),
      })),
    ),
  );
}

function toRecord(attributes = []): Record<string, unknown> {
  return Object.fromEntries(attributes.map(({ key, value }) => [key, toPlainValue(value)]));
}

function toPlainValue(value): unknown {
  if (value.arrayValue) return (value.arrayValue.values ?? []).map(toPlainValue);
  return 'intValue' in value ? Number(value.intValue) : Object.values(value)[0];
}
