import { OTLPMetricExporter } from '@opentelemetry/exporter-metrics-otlp-proto';
import { resourceFromAttributes } from '@opentelemetry/resources';
import { ATTR_SERVICE_INSTANCE_ID, ATTR_SERVICE_NAME } from '@opentelemetry/semantic-conventions';
import type { Family } from './family.ts';
import { MetricPusher } from './push.ts';
import { type Point, toMetricData } from './push-points.ts';

export interface MetricPushOptions {
  url: URL;
  intervalMs: number;
  temporality: 'cumulative' | 'delta';
  /** Distinguishes this replica's series. It must not change with a restart. */
  instanceId: string;
  collectFamilies(): Family[];
  reportError(message: string): void;
}

/** Pushes over OTLP/HTTP at each interval, and once more on `close`. */
export function startMetricPush(options: MetricPushOptions): { close(): Promise<void> } {
  const { url, collectFamilies } = options;
  const isDelta = options.temporality === 'delta';
  const exporter = new OTLPMetricExporter({ url: url.href });
  const resource = resourceFromAttributes({
    [ATTR_SERVICE_NAME]: 'loopledger',
    [ATTR_SERVICE_INSTANCE_ID]: options.instanceId,
  });
  const sendPoints = (points: Point[]): Promise<void> =>
    new Promise((resolve, reject) => {
      const scopeMetrics = [{ scope: { name: 'loopledger' }, metrics: toMetricData(points, isDelta) }];
      exporter.export({ resource, scopeMetrics }, ({ error }) => (error ? reject(error) : resolve()));
    });
  const pusher = new MetricPusher({ collectFamilies, sendPoints, isDelta, now: Date.now });

  let pendingPush: Promise<void> | undefined;
  const push = (): Promise<void> =>
    (pendingPush ??= pusher
      .push()
      .catch(({ message, code }: NodeJS.ErrnoException) =>
        options.reportError(`cannot push metrics to ${url.origin}: ${message || code}`),
      )
      .finally(() => {
        pendingPush = undefined;
      }));
  const timer = setInterval(push, options.intervalMs);

  return {
    async close() {
      clearInterval(timer);
      await pendingPush;
      await push();
      await exporter.shutdown();
    },
  };
}
