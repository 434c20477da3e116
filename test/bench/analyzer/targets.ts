import { readFileSync } from 'node:fs';
import { parseMetrics, startAnalyzer, sumSamples } from '../../../examples/support/analyzer.ts';
import { startCollector } from '../../stack/tools/collector.ts';
import { findFreePort, LOOPBACK } from '../../stack/tools/service.ts';

export interface Target {
  url: string;
  grpcUrl: string;
  pid: number;
  /** Whether all of this has been counted and, where there is a store, stored. */
  hasFinished(sent: { spans: number; runs: number }): Promise<boolean>;
  stop(): Promise<unknown>;
}

/** The analyzer's default grace, and the same wait for the Collector. */
export const WAIT_SECONDS = 10;
const CLOCK_TICKS_PER_SECOND = 100;

/** User and system time of all threads. */
export function readCpuSeconds(pid: number): number {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
  return (Number(fields[11]) + Number(fields[12])) / CLOCK_TICKS_PER_SECOND;
}

export function readPeakMegabytes(pid: number): number {
  return (Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) * 1024) / 1e6;
}

export async function startServe(nextHop?: { url: string; hold: string }): Promise<Target> {
  const forwarding = nextHop ? ['--forward', nextHop.url, '--forward-hold', nextHop.hold] : [];
  const server = await startAnalyzer({ args: ['--grace', `${WAIT_SECONDS}s`, ...forwarding] });
  return {
    ...server,
    async hasFinished({ spans, runs }) {
      const samples = await server.metrics();
      const delivered = sumSamples(samples, 'loopledger_forwarded_spans_total', { outcome: 'delivered' });
      // A run that was scraped as `unknown` before its late spans came stays in that series too, so the store decides.
      const unknownCount = sumSamples(samples, 'loop_runs_total', { stop_reason: 'unknown' });
      if (sumSamples(samples, 'loop_runs_total') - unknownCount !== runs || delivered !== (nextHop ? spans : 0))
        return false;
      if (unknownCount === 0) return true;
      return (await (await fetch(`${server.url}/api/runs?stop_reason=unknown&limit=1`)).json()).runs.length === 0;
    },
  };
}

/** A queue in memory, which costs less than the durable delivery of `serve`. */
const createExporters = (endpoint: string) => ({
  otlp_http: { endpoint, sending_queue: { sizer: 'items', queue_size: 1e6, batch: { min_size: 512, max_size: 2048 } } },
});

export async function startSpanMetrics(groupsByTrace: boolean, nextHop?: { url: string }): Promise<Target> {
  const ports = [await findFreePort(), await findFreePort(), await findFreePort()];
  const [http, grpc, metrics] = ports.map((port) => `${LOOPBACK}:${port}`);
  const service = await startCollector(
    [
      {
        receivers: { otlp: { protocols: { http: { endpoint: http }, grpc: { endpoint: grpc } } } },
        processors: { groupbytrace: { wait_duration: `${WAIT_SECONDS}s` } },
        connectors: { span_metrics: { metrics_flush_interval: '1s' } },
        exporters: { prometheus: { endpoint: metrics }, ...(nextHop && createExporters(nextHop.url)) },
        service: {
          pipelines: {
            traces: {
              receivers: ['otlp'],
              processors: groupsByTrace ? ['groupbytrace'] : [],
              exporters: nextHop ? ['span_metrics', 'otlp_http'] : ['span_metrics'],
            },
            metrics: { receivers: ['span_metrics'], exporters: ['prometheus'] },
          },
        },
      },
    ],
    { ports },
  );
  let latest = { counted: -1, since: 0 };
  return {
    ...service,
    url: `http://${http}`,
    grpcUrl: `http://${grpc}`,
    async hasFinished({ spans }) {
      const samples = parseMetrics(await (await fetch(`http://${metrics}/metrics`)).text());
      const counted = sumSamples(samples, 'traces_span_metrics_calls_total');
      if (counted !== latest.counted) latest = { counted, since: Date.now() };
      // groupbytrace drops spans that arrive as it releases their trace. It is credited with them all the same.
      return counted === spans || Date.now() - latest.since > WAIT_SECONDS * 1000;
    },
  };
}
