import { installCollector } from './install.ts';
import { type Service, type ServiceOptions, startService } from './service.ts';

const NO_OWN_METRICS = { service: { telemetry: { metrics: { level: 'none' } } } };

/**
 * Starts the real Collector and waits for `ports`. Each config is a file's path or an object; later ones override
 * earlier ones. Its own metrics are off, as their port is fixed.
 */
export async function startCollector(configs: readonly (string | object)[], options: ServiceOptions): Promise<Service> {
  const args = [...configs, NO_OWN_METRICS].map(
    (config) => `--config=${typeof config === 'string' ? config : `yaml:${JSON.stringify(config)}`}`,
  );
  return startService(await installCollector(), args, options);
}
