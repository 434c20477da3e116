import { request } from 'node:http';
import { gzipSync } from 'node:zlib';
import { status as grpcStatus } from '@grpc/grpc-js';
import { expect, it } from 'vitest';
import { sumSamples } from '../../examples/support/analyzer.ts';
import {
  buildAgentRunSpans,
  buildHttpSpan,
  buildStatedRunSpans,
  serializeSpans,
} from '../../packages/analyzer/test-support/otlp-spans.ts';
import { callGrpc, JSON_TYPE, PROTOBUF, postTraces, sendSpans } from './client.ts';
import { IDLE_MS, startInProcessAnalyzer } from './in-process.ts';

const countLimitHits = (server, limit) => server.metric('loopledger_limit_hits_total', { limit });
const buildPaddedRequest = (bytes) => serializeSpans([buildHttpSpan({ attributes: { padding: 'x'.repeat(bytes) } })]);

it('refuses a body that is too large, before or after decompression, permanently', async () => {
  const server = await startInProcessAnalyzer({ args: ['--max-body', '1MiB'] });
  const large = buildPaddedRequest(2 ** 21);
  const refused = { status: 413, text: expect.stringContaining('--max-body') };
  expect(await postTraces(server, large)).toMatchObject(refused);
  expect(await postTraces(server, gzipSync(large), { ...PROTOBUF, 'content-encoding': 'gzip' })).toMatchObject(refused);
  for (const gzip of [false, true]) {
    const error = await callGrpc(server.grpcUrl, large, { gzip });
    expect(error.code).toBe(grpcStatus.RESOURCE_EXHAUSTED);
    expect(String(error.metadata.get('grpc-status-details-bin'))).not.toContain('RetryInfo');
  }
  expect(await countLimitHits(server, 'body_size')).toBe(4);
  expect(await postTraces(server, buildPaddedRequest(2 ** 19))).toMatchObject({ status: 200 });
});

it('asks senders to wait while incomplete bodies exceed the limit on bytes in flight, and recovers', async () => {
  const server = await startInProcessAnalyzer();
  const slow = request(`${server.url}/v1/traces`, { method: 'POST', headers: PROTOBUF }).on('error', () => {});
  await new Promise((written) => slow.write(Buffer.alloc(60 * 2 ** 20), written));
  const body = buildPaddedRequest(30 * 2 ** 20);
  expect(await postTraces(server, body)).toMatchObject({ status: 429, headers: { 'retry-after': '1' } });
  expect(await countLimitHits(server, 'bytes_in_flight')).toBeGreaterThan(0);
  slow.destroy();
  await server.advanceUntil(async () => (await postTraces(server, body)).status === 200);
});

it('refuses new requests while many bodies are incomplete', async () => {
  const server = await startInProcessAnalyzer();
  const slowRequests = [];
  while (slowRequests.length < 17) {
    const slow = request(`${server.url}/v1/traces`, { method: 'POST', headers: PROTOBUF }).on('error', () => {});
    slowRequests.push(slow);
    await new Promise((written) => slow.write(Buffer.alloc(2 ** 20), written));
  }
  const post = () => postTraces(server, buildPaddedRequest(100));
  await server.advanceUntil(async () => (await post()).status === 429);
  expect((await post()).text).toContain('too many requests at once');
  for (const slow of slowRequests) slow.destroy();
  await server.advanceUntil(async () => (await post()).status === 200);
});

it('rejects only the span whose value is nested too deep, at any depth', async () => {
  const server = await startInProcessAnalyzer();
  const depth = 100_000;
  const deep = `${'{"arrayValue":{"values":['.repeat(depth)}${']}}'.repeat(depth)}`;
  const spans = [buildHttpSpan({ attributes: { deep: 'here' } }), ...buildAgentRunSpans()];
  const response = await postTraces(
    server,
    serializeSpans(spans, 'json').toString().replace('{"stringValue":"here"}', deep),
    JSON_TYPE,
  );
  expect(JSON.parse(response.text).partialSuccess).toEqual({
    rejectedSpans: '1',
    errorMessage: expect.stringContaining('nested'),
  });
  expect(await server.finishedRuns(1)).toMatchObject([{ stop_reason: 'success' }]);
  expect(await countLimitHits(server, 'nesting')).toBe(1);
});

it('rejects the spans past the limit for a trace, but still learns how the run ended', async () => {
  const server = await startInProcessAnalyzer({ args: ['--max-spans-per-trace', '20'] });
  const response = await postTraces(
    server,
    serializeSpans(buildStatedRunSpans({ turns: 30, capped: true }), 'json'),
    JSON_TYPE,
  );
  expect(JSON.parse(response.text).partialSuccess).toEqual({
    rejectedSpans: '40',
    errorMessage: 'a trace has more than 20 spans',
  });
  server.clock.advance(IDLE_MS);
  expect(await server.finishedRuns(1)).toMatchObject([{ stop_reason: 'budget-exhausted', iterations: 30 }]);
  expect(await countLimitHits(server, 'spans_per_trace')).toBe(1);
});

it('refuses new runs at the limit on open runs, lets the open ones finish, and recovers', async () => {
  const server = await startInProcessAnalyzer({ args: ['--max-open-runs', '2'] });
  const open = [buildAgentRunSpans(), buildAgentRunSpans()];
  await sendSpans(
    server,
    open.flatMap((spans) => spans.slice(0, -1)),
  );
  const another = serializeSpans(buildAgentRunSpans());
  expect(await postTraces(server, another)).toMatchObject({ status: 429, headers: { 'retry-after': '1' } });
  const error = await callGrpc(server.grpcUrl, another);
  expect(error.code).toBe(grpcStatus.UNAVAILABLE);
  expect(String(error.metadata.get('grpc-status-details-bin'))).toContain('google.rpc.RetryInfo');
  expect(await countLimitHits(server, 'open_runs')).toBe(2);

  await sendSpans(
    server,
    open.flatMap((spans) => spans.slice(-1)),
  );
  await server.finishedRuns(2);
  expect(await postTraces(server, another)).toMatchObject({ status: 200 });
  expect(await server.finishedRuns(3)).toHaveLength(3);
});

it('at the limit of open runs, still takes a request that ends one and begins another', async () => {
  const server = await startInProcessAnalyzer({ args: ['--max-open-runs', '1'] });
  const open = buildAgentRunSpans();
  await sendSpans(server, open.slice(0, -1));
  expect(await postTraces(server, serializeSpans([...open.slice(-1), ...buildAgentRunSpans()]))).toMatchObject({
    status: 200,
  });
  expect(await server.finishedRuns(2)).toHaveLength(2);
});

it('counts runs past the label caps under an overflow value, and keeps label sets free for other services', async () => {
  const server = await startInProcessAnalyzer({ args: ['--max-label-sets', '10'] });
  await sendSpans(
    server,
    Array.from({ length: 30 }, (_, n) => buildStatedRunSpans({ service: 'noisy', name: `ticket-${n}` })).flat(),
  );
  await sendSpans(
    server,
    buildStatedRunSpans({ service: 'quiet', turns: 150, stuck: true, capped: true, tool: (turn) => `tool-${turn}` }),
  );
  await server.finishedRuns(31);

  const samples = await server.metrics();
  expect(sumSamples(samples, 'loop_runs_total')).toBe(31);
  expect(sumSamples(samples, 'loop_runs_total', { service: 'noisy', task_class: '_other' })).toBe(25);
  expect(sumSamples(samples, 'loop_runs_total', { service: 'quiet', task_class: 'reconcile' })).toBe(1);
  expect(sumSamples(samples, 'loop_no_progress_iterations_total')).toBe(149);
  expect(sumSamples(samples, 'loop_no_progress_iterations_total', { tool: '_other' })).toBe(49);
  expect(await countLimitHits(server, 'label_sets')).toBe(25);
  expect(await countLimitHits(server, 'tool_labels')).toBe(49);
});
