import { afterEach, beforeAll, expect, test } from 'vitest';
import { parseMetrics, startAnalyzer, waitFor } from '../../../examples/support/analyzer.ts';
import { buildAgentRunSpans } from '../../../packages/analyzer/test-support/otlp-spans.ts';
import { sendSpans } from '../../server/client.ts';
import { startCollector } from '../tools/collector.ts';
import { installCollector } from '../tools/install.ts';
import { findFreePort, LOOPBACK } from '../tools/service.ts';
import { Stack } from './stack.ts';

const stack = new Stack();
beforeAll(async () => {
  await installCollector();
});
afterEach(() => stack.stop());

/** A Collector that takes OTLP metrics with a token, adds up deltas, and translates names as Prometheus does. */
async function startBackend() {
  const ports = [await findFreePort(), await findFreePort()];
  const [otlp, prometheus] = ports.map((port) => `${LOOPBACK}:${port}`);
  const config = {
    extensions: { bearertokenauth: { token: 'push-secret' } },
    receivers: { otlp: { protocols: { http: { endpoint: otlp, auth: { authenticator: 'bearertokenauth' } } } } },
    exporters: { prometheus: { endpoint: prometheus } },
    service: {
      extensions: ['bearertokenauth'],
      pipelines: { metrics: { receivers: ['otlp'], exporters: ['prometheus'] } },
    },
  };
  stack.register(await startCollector([config], { ports }));
  return {
    url: `http://${otlp}`,
    scrape: async () => parseMetrics(await (await fetch(`http://${prometheus}/metrics`)).text()),
  };
}

/** The non-zero run metrics, without the labels that the backend adds. */
function toRunSeries(samples) {
  const isOwnLabel = ([name, value]) => value !== '' && !/^(job|instance|otel_scope_\w+)$/.test(name);
  const entries = samples
    .filter(({ name, value }) => name.startsWith('loop_') && value > 0)
    .map(({ name, labels, value }) => [`${name} ${Object.entries(labels).filter(isOwnLabel).sort().join(' ')}`, value]);
  return Object.fromEntries(entries);
}

test.for(['cumulative', 'delta'])(
  '%s metrics reach a Collector with the names and values of /metrics',
  async (kind) => {
    const backend = await startBackend();
    const analyzer = stack.register(
      await startAnalyzer({
        args: ['--push-metrics', backend.url, '--push-interval', '200ms', '--push-temporality', kind],
        env: { OTEL_EXPORTER_OTLP_METRICS_HEADERS: 'authorization=Bearer%20push-secret' },
      }),
    );
    await sendSpans(analyzer, [
      ...buildAgentRunSpans(),
      ...buildAgentRunSpans({ turns: 8, stuck: true, capped: true }),
    ]);
    await analyzer.finishedRuns(2);
    await waitFor(backend.scrape, (samples) =>
      samples.some(({ name, value }) => name === 'loop_runs_total' && value > 0),
    );
    await sendSpans(analyzer, buildAgentRunSpans({ turns: 5 }));
    await analyzer.finishedRuns(3);
    const expected = toRunSeries(await analyzer.metrics());
    // The last push is part of the shutdown.
    expect(await analyzer.stop()).toBe(0);

    const pushed = await backend.scrape();
    expect(toRunSeries(pushed)).toEqual(expected);
    expect(pushed.find(({ name }) => name === 'loop_runs_total').labels.job).toBe('loopledger');
  },
);

test('a rejected push is reported, without the token', async () => {
  const backend = await startBackend();
  const env = { OTEL_EXPORTER_OTLP_METRICS_HEADERS: 'authorization=Bearer%20wrong-secret' };
  const analyzer = stack.register(
    await startAnalyzer({ args: ['--push-metrics', backend.url, '--push-interval', '200ms'], env }),
  );
  await waitFor(() => analyzer.output().includes(`cannot push metrics to ${backend.url}: Unauthorized`));
  expect(analyzer.output()).not.toContain('wrong-secret');
});
