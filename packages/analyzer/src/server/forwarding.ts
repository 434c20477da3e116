import type { Clock } from '../common/clock.ts';
import { isLoopback } from '../common/loopback.ts';
import { HEADERS_VARIABLE, OtlpHttpClient, parseHeaders } from '../forward/otlp-client.ts';
import { Outbox } from '../forward/outbox.ts';
import { targetsListener } from '../forward/own-address.ts';
import { QueueingForwarder } from '../forward/queueing-forwarder.ts';
import { METRICS } from '../metrics/catalogue.ts';
import type { SelfMetrics } from '../metrics/self-metrics.ts';
import type { AnalyzerOptions } from './analyzer.ts';
import type { ServerOptions } from './options.ts';

/** Validates the forwarding options. The returned function opens the outbox, so it needs the directory's lock. */
export async function createForwarderFactory(
  options: ServerOptions,
  selfMetrics: SelfMetrics,
  clock: Clock,
): Promise<AnalyzerOptions['createForwarder']> {
  const { forward, host } = options;
  if (!forward) return undefined;
  for (const port of [options.port, options.grpcPort]) {
    if (port && (await targetsListener(forward, host, port))) {
      throw new Error(`--forward ${forward.origin} is this analyzer itself: give the address of the next hop`);
    }
  }
  // Within one host, compression saves no bandwidth and costs both ends CPU time.
  const prefersGzip = !isLoopback(forward.hostname);
  const client = new OtlpHttpClient(forward, parseHeaders(options.environment[HEADERS_VARIABLE]), prefersGzip);
  return (traces) => {
    const outbox = new Outbox(options.data);
    selfMetrics.observe(METRICS.forwardQueueBytes, () => outbox.sizeBytes);
    return new QueueingForwarder({ outbox, traces, selfMetrics, clock }, client, {
      hold: options.forwardHold,
      maxHoldMs: options.forwardMaxHold,
      waitForRunMs: options.forwardWait,
      maxQueueBytes: options.forwardQueue,
    });
  };
}
