import { expect, it, onTestFinished } from 'vitest';
import { waitFor } from '../../examples/support/analyzer.ts';
import { buildLogRecord, serializeLogs } from '../../packages/analyzer/test-support/otlp-logs.ts';
import { buildAgentRunSpans, serializeSpans } from '../../packages/analyzer/test-support/otlp-spans.ts';
import { postLogs, postTraces } from '../server/client.ts';
import { startTestAnalyzer } from '../server/fixtures.ts';
import { startCollector } from './tools/collector.ts';
import { findFreePort, LOOPBACK } from './tools/service.ts';

const HTTP_COMPRESSIONS = ['gzip', 'zlib', 'deflate', 'zstd', 'snappy', 'x-snappy-framed', 'lz4'];
const GRPC_COMPRESSIONS = ['gzip', 'zstd', 'snappy'];

it('accepts spans and logs from a real Collector in each compression that it has', async () => {
  const server = await startTestAnalyzer();
  const port = await findFreePort();
  const exporters = Object.fromEntries([
    ...HTTP_COMPRESSIONS.map((compression) => [`otlp_http/${compression}`, { endpoint: server.url, compression }]),
    ...GRPC_COMPRESSIONS.map((compression) => [
      `otlp_grpc/${compression}`,
      { endpoint: new URL(server.grpcUrl).host, compression, tls: { insecure: true } },
    ]),
  ]);
  const pipeline = { receivers: ['otlp'], exporters: Object.keys(exporters) };
  const receivers = { otlp: { protocols: { http: { endpoint: `${LOOPBACK}:${port}` } } } };
  const config = { receivers, exporters, service: { pipelines: { traces: pipeline, logs: pipeline } } };
  const collector = await startCollector([config], { ports: [port] });
  onTestFinished(async () => void (await collector.stop()));

  // Large enough for several snappy chunks.
  const spans = buildAgentRunSpans({ turns: 100, content: 'invoice '.repeat(200) });
  const receiver = { url: `http://${LOOPBACK}:${port}` };
  await postTraces(receiver, serializeSpans(spans));
  await postLogs(receiver, serializeLogs([buildLogRecord({ body: 'started' })]));

  const exporterCount = pipeline.exporters.length;
  await waitFor(
    () => server.metric('loopledger_requests_total'),
    (requestCount) => requestCount >= 2 * exporterCount,
  );
  expect(await server.metric('loopledger_requests_total', { outcome: 'accepted' })).toBe(2 * exporterCount);
  expect(await server.metric('loopledger_spans_total', { outcome: 'genai' })).toBe(exporterCount * spans.length);
  expect(await server.metric('loopledger_log_records_total', { outcome: 'accepted' })).toBe(exporterCount);
  expect(await server.finishedRuns(1)).toMatchObject([{ stop_reason: 'success', iterations: 100 }]);
});
