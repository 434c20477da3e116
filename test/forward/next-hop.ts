import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { onTestFinished } from 'vitest';
import { serveOnLoopback } from '../../examples/support/loopback.ts';
import { decodeLogsRequest, decodeTraceRequest } from '../../packages/analyzer/src/otlp/decode-request.ts';
import { ManualClock } from '../../packages/analyzer/test-support/manual-clock.ts';
import { type InProcessOptions, startInProcessAnalyzer } from '../server/in-process.ts';

const toPlainSpan = ({ spanId, name, attributes }) => ({
  spanId,
  name,
  attributes: Object.fromEntries([...attributes.keys()].map((key) => [key, attributes.get(key)])),
});

/** An OTLP endpoint that keeps what it accepts. A test can replace `respond`, which returns a status and headers. */
export async function startNextHop() {
  const clock = new ManualClock();
  let analyzer: Awaited<ReturnType<typeof startInProcessAnalyzer>>;
  const hop = {
    bodies: [],
    spans: [],
    logs: [],
    attempts: [],
    respond: (_spans, _request): [number, object?] | Promise<[number]> => [200],
    /** Starts an analyzer that forwards here. */
    async startAnalyzer(args: string[] = [], options: InProcessOptions = {}) {
      analyzer = await startInProcessAnalyzer({ ...options, clock, args: ['--forward', server.url, ...args] });
      return analyzer;
    },
    /** Advances the analyzer's clock until `spanCount` spans have been accepted. */
    async waitForSpans(spanCount: number) {
      await analyzer.advanceUntil(() => hop.spans.length >= spanCount);
      return hop.spans;
    },
  };
  const server = await serveOnLoopback(async (request, response) => {
    const { headers, url } = request;
    const payload = await buffer(request);
    const body = headers['content-encoding'] === 'gzip' ? gunzipSync(payload) : payload;
    const encoding = headers['content-type'] === 'application/json' ? 'json' : 'protobuf';
    const isLogs = url === '/v1/logs';
    const spans = isLogs ? [] : decodeTraceRequest(body, encoding).spans.map(toPlainSpan);
    const [status, responseHeaders] = await hop.respond(spans, request);
    hop.attempts.push({ time: clock.getElapsedMs(), headers, url });
    if (status === 200) {
      hop.bodies.push(body);
      hop.spans.push(...spans);
      if (isLogs) hop.logs.push(...decodeLogsRequest(body, encoding).logs);
    }
    response.writeHead(status, { ...responseHeaders }).end();
  });
  onTestFinished(() => server.close());
  return Object.assign(hop, { url: server.url });
}
