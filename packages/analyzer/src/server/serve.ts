import { hostname } from 'node:os';
import { resolve } from 'node:path';
import { resolvePublicUrl } from '../alerts/links.ts';
import { AlertService } from '../alerts/service.ts';
import { type Clock, SYSTEM_CLOCK } from '../common/clock.ts';
import { limitHeapGrowth } from '../common/heap.ts';
import { SelfMetrics } from '../metrics/self-metrics.ts';
import { Access, TOKEN_VARIABLES } from '../receive/access.ts';
import { BodyReader } from '../receive/body.ts';
import type { Receiver } from '../receive/receiver.ts';
import { Analyzer } from './analyzer.ts';
import { createForwarderFactory } from './forwarding.ts';
import type { ServerOptions } from './options.ts';
import { loadTls, openPorts } from './ports.ts';
import { createRoutes } from './routes.ts';

export interface Server {
  url: string;
  grpcUrl: string | undefined;
  /** Finishes the requests in progress, and releases the data directory. */
  close(): Promise<void>;
}

function createAccess({ host, allowHost = [], environment }: ServerOptions): Access {
  const readToken = (variable: string): string | undefined => environment[variable]?.trim() || undefined;
  const tokens = { send: readToken(TOKEN_VARIABLES.send), read: readToken(TOKEN_VARIABLES.read) };
  return new Access({ host, tokens, allowedHosts: allowHost });
}

function createReceiver(
  { ingester }: Analyzer,
  access: Access,
  selfMetrics: SelfMetrics,
  maxBodyBytes: number,
): Receiver {
  return {
    access,
    selfMetrics,
    bodyReader: new BodyReader(maxBodyBytes),
    assertCapacity: () => ingester.assertCapacity(),
    async submit(signal, body, encoding) {
      // SDKs send all signals to one endpoint, and would log an error at each export of their metrics.
      if (signal === 'metrics') return { rejectedCount: 0, message: '' };
      limitHeapGrowth();
      return signal === 'logs' ? ingester.submitLogs(body, encoding) : ingester.submitSpans(body, encoding);
    },
  };
}

/** Starts the server. If that fails, whatever had been started is closed again. */
export async function startServer(options: ServerOptions, clock: Clock, log: (line: string) => void): Promise<Server> {
  const access = createAccess(options);
  const tls = loadTls(options);
  const selfMetrics = new SelfMetrics(log);
  const reportError = (message: string): void => void selfMetrics.reportError(message);
  const pushExporter = options.pushMetrics && (await import('../metrics/push-exporter.ts'));
  const analyzer = new Analyzer({
    dataDirectory: options.data,
    config: options.config,
    graceMs: options.grace,
    idleMs: options.idle,
    backfillAgeMs: options.backfillAge,
    retention: { maxAgeMs: options.retentionAge, maxBytes: options.retentionSize },
    maxSpansPerTrace: options.maxSpansPerTrace,
    maxOpenRuns: options.maxOpenRuns,
    maxLabelSets: options.maxLabelSets,
    clock,
    selfMetrics,
    createForwarder: await createForwarderFactory(options, selfMetrics, clock),
  });
  // Before the first sweep, since it takes the stored totals as its baseline.
  const pusher = pushExporter?.startMetricPush({
    url: options.pushMetrics as URL,
    intervalMs: options.pushInterval,
    temporality: options.pushTemporality,
    instanceId: `${hostname()}:${resolve(options.data)}`,
    collectFamilies: () => analyzer.collectFamilies(),
    reportError,
  });
  await using resources = new AsyncDisposableStack();
  resources.defer(() => analyzer.close(pusher?.close));

  const receiver = createReceiver(analyzer, access, selfMetrics, options.maxBody);
  const { http, grpc } = await openPorts(options, createRoutes(analyzer, receiver, options), receiver, tls);
  resources.defer(async () => void (await Promise.all([http.close(), grpc?.close()])));
  const publicUrl = resolvePublicUrl(options.publicUrl, http.url);
  selfMetrics.setPublicUrl(publicUrl);
  const alerts = new AlertService(analyzer.store, {
    receivers: options.receivers,
    acceptedRates: options.acceptRate,
    maxClassCount: options.maxLabelSets,
    backfillAgeMs: options.backfillAge,
    publicUrl,
    clock,
    reportError,
  }).start();
  resources.defer(() => alerts.close());

  const running = resources.move();
  return { url: http.url, grpcUrl: grpc?.url, close: () => running.disposeAsync() };
}

/** Runs the server until SIGTERM or SIGINT, and then drains it. */
export async function runServer(options: ServerOptions): Promise<void> {
  const stopped = new Promise((stop) => process.once('SIGTERM', stop).once('SIGINT', stop));
  // A log on a full disk, or a closed pipe, must not stop the server.
  for (const stream of [process.stdout, process.stderr]) stream.removeAllListeners('error').on('error', () => {});
  const { url, grpcUrl, close } = await startServer(options, SYSTEM_CLOCK, console.error);
  const grpcLine = grpcUrl ? `OTLP/gRPC                  ${grpcUrl}\n` : '';
  console.log(`OTLP/HTTP, page, metrics   ${url}\n${grpcLine}Data                       ${resolve(options.data)}`);
  await stopped;
  await close();
}
