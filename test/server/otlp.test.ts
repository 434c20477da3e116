import { request } from 'node:http';
import { deflateRawSync, deflateSync, gzipSync, zstdCompressSync } from 'node:zlib';
import { status as grpcStatus } from '@grpc/grpc-js';
import { OTLPTraceExporter as GrpcExporter } from '@opentelemetry/exporter-trace-otlp-grpc';
import { OTLPTraceExporter as JsonExporter } from '@opentelemetry/exporter-trace-otlp-http';
import { OTLPTraceExporter as ProtobufExporter } from '@opentelemetry/exporter-trace-otlp-proto';
import { ProtobufTraceSerializer } from '@opentelemetry/otlp-transformer';
import { beforeEach, describe, expect, it } from 'vitest';
import {
  buildAgentRunSpans,
  buildHttpSpan,
  serializeSpans,
  toSdkSpan,
} from '../../packages/analyzer/test-support/otlp-spans.ts';
import { callGrpc, JSON_TYPE, PROTOBUF, postTraces, sendRequest } from './client.ts';
import { startInProcessAnalyzer } from './in-process.ts';

let server: Awaited<ReturnType<typeof startInProcessAnalyzer>>;
beforeEach(async () => {
  server = await startInProcessAnalyzer();
});

async function expectRun([{ traceId }]) {
  const expected = { service: 'billing', task_class: 'reconcile', stop_reason: 'success', iterations: 3 };
  expect(await server.finishedRuns(1)).toMatchObject([{ ...expected, trace_id: traceId }]);
}

describe('the official exporters', () => {
  it.each([
    ['JSON', 'none', JsonExporter],
    ['JSON', 'gzip', JsonExporter],
    ['protobuf', 'none', ProtobufExporter],
    ['protobuf', 'gzip', ProtobufExporter],
    ['gRPC', 'none', GrpcExporter],
    ['gRPC', 'gzip', GrpcExporter],
  ])('deliver a run by %s with compression %s', async (protocol, compression, Exporter) => {
    const url = protocol === 'gRPC' ? server.grpcUrl : `${server.url}/v1/traces`;
    const exporter = new Exporter({ url, compression });
    const spans = buildAgentRunSpans();
    expect(await new Promise((done) => exporter.export(spans.map(toSdkSpan), done))).toEqual({ code: 0 });
    await exporter.shutdown();
    await expectRun(spans);
  });
});

describe('OTLP/HTTP', () => {
  it("responds in the request's encoding, and accepts an empty request", async () => {
    const json = await postTraces(server, '{}', { 'content-type': 'Application/JSON; charset=utf-8' });
    expect(json).toMatchObject({ status: 200, text: '{}', headers: JSON_TYPE });
    expect(await postTraces(server, Buffer.alloc(0))).toMatchObject({ status: 200, text: '', headers: PROTOBUF });
  });

  it.each([
    ['deflate', deflateSync],
    ['zlib', deflateSync],
    ['deflate', deflateRawSync],
    ['zstd', zstdCompressSync],
  ])('takes %s', async (name, compress) => {
    const spans = buildAgentRunSpans();
    await postTraces(server, compress(serializeSpans(spans)), { ...PROTOBUF, 'content-encoding': name });
    await expectRun(spans);
  });

  it.each(['/api/public/otel/v1/traces', '/otel/v1/traces', '/api/v2/otlp/v1/traces/', '/v2/trace/otlp'])(
    "accepts spans at a vendor's path %s",
    async (path) => {
      const spans = buildAgentRunSpans();
      await sendRequest(server.url + path, { body: serializeSpans(spans), headers: PROTOBUF });
      await expectRun(spans);
    },
  );

  it('takes JSON that begins with a byte order mark', async () => {
    const spans = buildAgentRunSpans();
    await postTraces(server, `\ufeff${serializeSpans(spans, 'json')}`, JSON_TYPE);
    await expectRun(spans);
  });

  it.each([
    ['truncated JSON', '{"resourceSpans": [', JSON_TYPE, 400, 'not valid JSON'],
    ['JSON of another shape', '{"resourceSpans": 1}', JSON_TYPE, 400, 'resourceSpans must be a list'],
    [
      'truncated protobuf',
      serializeSpans(buildAgentRunSpans()).subarray(0, 300),
      PROTOBUF,
      400,
      'not an OTLP protobuf request',
    ],
    ['truncated gzip', gzipSync('{}').subarray(0, 12), { ...JSON_TYPE, 'content-encoding': 'gzip' }, 400, 'valid gzip'],
    ['another compression', '{}', { ...JSON_TYPE, 'content-encoding': 'br' }, 415, 'gzip'],
    ['another content type', '{}', { 'content-type': 'text/plain' }, 415, 'application/x-protobuf'],
  ])('refuses %s and names the cause', async (_name, body, headers, status, cause) => {
    const response = await postTraces(server, body, headers);
    expect(response).toMatchObject({ status, text: expect.stringContaining(cause) });
    if (headers === PROTOBUF)
      expect([...response.body.subarray(0, 3)]).toEqual([0x08, grpcStatus.INVALID_ARGUMENT, 0x12]);
    else expect(JSON.parse(response.text)).toEqual({ code: expect.any(Number), message: expect.any(String) });
  });

  it('refuses other methods and other signals', async () => {
    expect(await sendRequest(`${server.url}/v1/traces`)).toMatchObject({ status: 405, headers: { allow: 'POST' } });
    expect(await sendRequest(`${server.url}/v1development/profiles`, { body: '{}', headers: JSON_TYPE })).toMatchObject(
      {
        status: 404,
      },
    );
  });

  it('reports an invalid span as a partial success and keeps the rest', async () => {
    const spans = buildAgentRunSpans();
    const all = [buildHttpSpan({ traceId: '0'.repeat(32) }), ...spans];
    const partialSuccess = { errorMessage: expect.stringContaining('trace id') };
    const json = await postTraces(server, serializeSpans(all, 'json'), JSON_TYPE);
    expect(JSON.parse(json.text)).toEqual({ partialSuccess: { ...partialSuccess, rejectedSpans: '1' } });
    const protobuf = ProtobufTraceSerializer.deserializeResponse((await postTraces(server, serializeSpans(all))).body);
    expect(protobuf).toEqual({ partialSuccess: { ...partialSuccess, rejectedSpans: 1 } });
    await expectRun(spans);
  });

  it('continues after a sender disconnects in the middle of a body', async () => {
    const countMalformed = () => server.metric('loopledger_requests_total', { protocol: 'http', outcome: 'malformed' });
    const before = await countMalformed();
    const sent = request(`${server.url}/v1/traces`, {
      method: 'POST',
      headers: { ...JSON_TYPE, 'content-length': 99 },
    });
    sent.on('error', () => {}).write('{"resourceSpans"', () => sent.destroy());
    await server.advanceUntil(async () => (await countMalformed()) === before + 1);
    expect(await sendRequest(`${server.url}/healthz`)).toMatchObject({ status: 200 });
  });
});

describe('OTLP/gRPC', () => {
  it('takes a message larger than the usual 4 MiB', async () => {
    const spans = buildAgentRunSpans();
    const padding = buildHttpSpan({ attributes: { padding: 'x'.repeat(6 * 2 ** 20) } });
    expect(await callGrpc(server.grpcUrl, serializeSpans([...spans, padding]))).toEqual(Buffer.alloc(0));
    await expectRun(spans);
  });

  it('refuses bad data as an invalid argument', async () => {
    expect(await callGrpc(server.grpcUrl, Buffer.from([0x0a, 0x7f]))).toMatchObject({
      code: grpcStatus.INVALID_ARGUMENT,
      details: expect.stringContaining('not an OTLP protobuf request'),
    });
  });

  it('refuses other signals as unimplemented', async () => {
    const method = '/opentelemetry.proto.collector.profiles.v1development.ProfilesService/Export';
    expect(await callGrpc(server.grpcUrl, Buffer.alloc(0), { method })).toMatchObject({
      code: grpcStatus.UNIMPLEMENTED,
    });
  });
});
