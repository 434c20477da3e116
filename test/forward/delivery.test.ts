import { describe, expect, it } from 'vitest';
import { serveOnLoopback } from '../../examples/support/loopback.ts';
import { OtlpHttpClient } from '../../packages/analyzer/src/forward/otlp-client.ts';
import { buildLogRecord, serializeLogs } from '../../packages/analyzer/test-support/otlp-logs.ts';
import { buildAgentRunSpans, buildHttpSpan, serializeSpans } from '../../packages/analyzer/test-support/otlp-spans.ts';
import { JSON_TYPE, PROTOBUF, postLogs } from '../server/client.ts';
import { startInProcessAnalyzer } from '../server/in-process.ts';
import { findAttributes, findFilesContaining, getSortedIds, sendEncoded, waitForEmptyQueue } from './helpers.ts';
import { startNextHop } from './next-hop.ts';

describe('a next hop that fails', () => {
  it('gets the verdicts of runs that finished while it was down, in both encodings', async () => {
    const hop = await startNextHop();
    hop.respond = () => [503];
    const server = await hop.startAnalyzer();
    const runs = ['protobuf', 'json', 'protobuf'].map((encoding) => [buildAgentRunSpans({ capped: true }), encoding]);
    for (const [index, [run, encoding]] of runs.entries()) {
      await sendEncoded(server, run, encoding);
      await server.finishedRuns(index + 1);
    }
    hop.respond = () => [200];
    await waitForEmptyQueue(server);
    expect(getSortedIds(hop.spans)).toEqual(getSortedIds(runs.flatMap(([run]) => run)));
    for (const [run] of runs)
      expect(findAttributes(hop, run.at(-1))).toMatchObject({ 'loop.stop_reason': 'budget-exhausted' });
  });

  it('causes backpressure, and loses nothing acknowledged, even across kill -9', async () => {
    const hop = await startNextHop();
    hop.respond = () => [503];
    const first = await hop.startAnalyzer(['--forward-queue', '40KB']);
    const acknowledged = [];
    let response = { status: 200 };
    for (let i = 0; i < 1000 && response.status === 200; i++) {
      // Few runs, since held spans that fill half the queue are released before their verdict.
      const spans = [...(i < 3 ? buildAgentRunSpans({ content: 'CANARY' }) : []), buildHttpSpan()];
      response = await sendEncoded(first, spans);
      if (response.status === 200) acknowledged.push(...spans);
    }
    expect(response).toMatchObject({ status: 503, headers: { 'retry-after': expect.any(String) } });
    const data = await first.crash();
    expect(await findFilesContaining(data, 'CANARY')).toEqual(['outbox.db']);

    hop.respond = () => [200];
    const second = await hop.startAnalyzer([], { data });
    await waitForEmptyQueue(second);
    expect(getSortedIds(hop.spans)).toEqual(getSortedIds(acknowledged));
    const reasons = hop.spans
      .filter((span) => span.name === 'reconcile')
      .map((span) => span.attributes['loop.stop_reason']);
    expect(new Set(reasons)).toEqual(new Set(['success']));
    expect(await findFilesContaining(data, 'CANARY')).toEqual([]);
  });

  it('gets no request before its Retry-After', async () => {
    const hop = await startNextHop();
    hop.respond = () => (hop.attempts.length === 0 ? [429, { 'retry-after': '2' }] : [200]);
    await sendEncoded(await hop.startAnalyzer(), [buildHttpSpan()]);
    await hop.waitForSpans(1);
    expect(hop.attempts[1].time - hop.attempts[0].time).toBeGreaterThanOrEqual(2000);
  });

  it.each([400, 401, 404, 500])('loses nothing by responding %i to everything for a while', async (status) => {
    const hop = await startNextHop();
    hop.respond = () => [hop.attempts.length < 4 ? status : 200];
    await sendEncoded(await hop.startAnalyzer(), [buildHttpSpan()]);
    expect(await hop.waitForSpans(1)).toHaveLength(1);
  });

  it('costs only the span that it will never accept', async () => {
    const hop = await startNextHop();
    hop.respond = (spans) => [spans.some((span) => span.name === 'huge') ? 413 : 200];
    const server = await hop.startAnalyzer();
    const good = Array.from({ length: 9 }, () => buildHttpSpan());
    await sendEncoded(server, good.toSpliced(3, 0, buildHttpSpan({ name: 'huge' })));
    await waitForEmptyQueue(server);
    expect(getSortedIds(hop.spans)).toEqual(getSortedIds(good));
    expect(await server.metric('loopledger_forwarded_spans_total', { outcome: 'refused' })).toBe(1);
  });
});

describe('a next hop with one format', () => {
  it.each([
    ['JSON with 415', 'json', (headers) => headers['content-type'] === 'application/json' && 415],
    ['JSON with 400', 'json', (headers) => headers['content-type'] === 'application/json' && 400],
    ['protobuf', 'protobuf', (headers) => headers['content-type'] !== 'application/json' && 415],
    ['requests without gzip', 'protobuf', (headers) => !headers['content-encoding'] && 415],
  ])('gets every span converted if it refuses %s', async (_name, encoding, getErrorStatus) => {
    const hop = await startNextHop();
    hop.respond = (_spans, { headers }) => [getErrorStatus(headers) || 200];
    const server = await hop.startAnalyzer();
    const sent = [buildHttpSpan(), ...buildAgentRunSpans({ capped: true })];
    await sendEncoded(server, sent, encoding);
    await waitForEmptyQueue(server);
    expect(getSortedIds(hop.spans)).toEqual(getSortedIds(sent));
    for (const span of sent) expect(findAttributes(hop, span)).toMatchObject(span.attributes);
    expect(findAttributes(hop, sent.at(-1))).toMatchObject({ 'loop.stop_reason': 'budget-exhausted' });
    // Only the first request is tried in the formats that are refused.
    expect(hop.attempts.length - hop.bodies.length).toBeLessThanOrEqual(2);
  });
});

describe('a span that needs no verdict', () => {
  it('is acknowledged after the next hop has it, and never reaches the disk', async () => {
    const hop = await startNextHop();
    const server = await hop.startAnalyzer();
    let files: string[];
    hop.respond = async () => {
      files = await findFilesContaining(server.data, 'CANARY');
      return [200];
    };
    await sendEncoded(server, [buildHttpSpan({ name: 'CANARY' })]);
    expect([hop.spans.length, files]).toEqual([1, []]);
  });

  it('is queued if the next hop is slow, and still delivered only once', async () => {
    const hop = await startNextHop();
    const server = await hop.startAnalyzer();
    const slowResponse = Promise.withResolvers();
    hop.respond = () => {
      server.clock.advance(1000);
      return slowResponse.promise;
    };
    expect(await sendEncoded(server, [buildHttpSpan({ name: 'CANARY' })])).toMatchObject({ status: 200 });
    expect(await findFilesContaining(server.data, 'CANARY')).toEqual(['outbox.db']);
    slowResponse.resolve([200]);
    await waitForEmptyQueue(server);
    await server.stop();
    expect(hop.spans).toHaveLength(1);
  });
});

describe('a span that arrives twice', () => {
  const original = buildHttpSpan({ name: 'original' });
  const copy = { ...original, name: 'copy', resource: { 'loop.private_export': true } };

  it.each([
    ['is forwarded once', [original, original], ['original']],
    ['is forwarded once if it is a copy', [copy, copy], ['copy']],
    ['is not followed by its copy', [original, copy], ['original']],
    ['is not displaced by its copy', [copy, original], ['copy', 'original']],
  ])('%s', async (_, spans, expectedNames) => {
    const hop = await startNextHop();
    const server = await hop.startAnalyzer();
    for (const span of spans) await sendEncoded(server, [span]);
    expect(hop.spans.map(({ name }) => name)).toEqual(expectedNames);
  });
});

describe('logs', () => {
  const logs = ['first', 'second'].map((body) => buildLogRecord({ body }));

  it.each(['protobuf', 'json'])('are forwarded, also after an outage and a crash (%s)', async (encoding) => {
    const hop = await startNextHop();
    hop.respond = () => [503];
    const first = await hop.startAnalyzer();
    await postLogs(first, serializeLogs(logs, encoding), encoding === 'json' ? JSON_TYPE : PROTOBUF);
    const data = await first.crash();
    hop.respond = (_spans, { headers }) => [headers['content-type'] === 'application/json' ? 415 : 200];
    await waitForEmptyQueue(await hop.startAnalyzer([], { data }));
    expect(hop.logs.map(({ body }) => body)).toEqual(['first', 'second']);
  });

  it('are dropped and counted if the next hop has no logs endpoint, and do not block spans', async () => {
    const hop = await startNextHop();
    hop.respond = (_spans, { url }) => [url === '/v1/logs' ? 404 : 200];
    const server = await hop.startAnalyzer();
    expect(await postLogs(server, serializeLogs(logs))).toMatchObject({ status: 200 });
    await sendEncoded(server, [buildHttpSpan()]);
    expect(hop.spans).toHaveLength(1);
    expect(await server.metric('loopledger_log_records_total', { outcome: 'refused' })).toBe(2);
    expect(server.output()).toContain('/v1/logs');
  });
});

describe('the next hop', () => {
  it('gets no gzip on loopback', async () => {
    const hop = await startNextHop();
    await sendEncoded(await hop.startAnalyzer(), [buildHttpSpan()]);
    expect(hop.attempts.map(({ headers }) => headers['content-encoding'])).toEqual([undefined]);
  });

  it('gets gzip from a client that prefers it, until it refuses that', async () => {
    const hop = await startNextHop();
    const client = new OtlpHttpClient(new URL('/v1/traces', hop.url), {}, true);
    hop.respond = (_spans, { headers }) => [hop.spans.length > 0 && headers['content-encoding'] ? 415 : 200];
    const format = { signal: 'traces', encoding: 'protobuf' };
    for (let count = 0; count < 3; count++)
      await client.send(format, serializeSpans([buildHttpSpan()]), new AbortController().signal);
    const encodings = hop.attempts.map(({ headers }) => headers['content-encoding']);
    expect([hop.spans.length, encodings]).toEqual([3, ['gzip', 'gzip', 'gzip', undefined, undefined]]);
  });

  it('gets the headers from the environment', async () => {
    const hop = await startNextHop();
    const env = { LOOPLEDGER_FORWARD_HEADERS: 'authorization=Bearer%20abc=, x-tenant=billing' };
    await sendEncoded(await hop.startAnalyzer([], { env }), [buildHttpSpan()]);
    await hop.waitForSpans(1);
    expect(hop.attempts[0]).toMatchObject({
      url: '/v1/traces',
      headers: { authorization: 'Bearer abc=', 'x-tenant': 'billing' },
    });
  });

  it.each(['127.0.0.1', 'localhost'])('cannot be the analyzer itself, as %s', async (host) => {
    const probe = await serveOnLoopback(async () => {});
    const { port } = new URL(probe.url);
    await probe.close();
    await expect(
      startInProcessAnalyzer({ args: ['--port', port, '--forward', `http://${host}:${port}`] }),
    ).rejects.toThrow('this analyzer itself');
  });
});
