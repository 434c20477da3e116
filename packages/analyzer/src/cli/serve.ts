import { Command } from 'commander';
import type { ServerOptions } from '../server/options.ts';
import { loadConfig } from './config.ts';
import { createForwardOptions, createPushOptions } from './forward-options.ts';
import { createNotifyOptions, type NotifyFlags, readReceivers } from './notify-options.ts';
import { createConfigOption, createTraceUrlOption } from './options.ts';
import { createQuantityOption, parseDuration, parseInteger, parseSize } from './quantities.ts';

const parsePort = parseInteger(0, 65_535);
const parseCount = parseInteger(1, 1e9);

const ENVIRONMENT_HELP = `
Environment:
  LOOPLEDGER_SEND_TOKEN       bearer token for sending spans
  LOOPLEDGER_READ_TOKEN       bearer token for the metrics, the API and the page
  LOOPLEDGER_FORWARD_HEADERS  headers for --forward, as name=value,name=value
  LOOPLEDGER_NOTIFY           URLs for alerts as --notify takes them, separated by spaces
  OTEL_EXPORTER_OTLP_METRICS_HEADERS  headers for --push-metrics
  A --host that is not a loopback address needs both tokens.`;

type ServeFlags = Omit<ServerOptions, 'config' | 'receivers' | 'environment'> & NotifyFlags & { config?: string };

export async function toServerOptions(
  flags: ServeFlags,
  environment: ServerOptions['environment'],
): Promise<ServerOptions> {
  return {
    ...flags,
    environment,
    receivers: readReceivers(flags, environment),
    config: await loadConfig(flags.config),
  };
}

export function createServeCommand(): Command {
  const command = new Command('serve')
    .description('receive OTLP traces and logs, and serve metrics, an API and a page about the runs in them')
    .option('--host <address>', 'address to listen on', '127.0.0.1')
    .addOption(
      createQuantityOption('--port <port>', 'port for OTLP/HTTP, the metrics, the API and the page', parsePort, '4318'),
    )
    .option('--grpc-port <port>', 'port for OTLP/gRPC (default: 4317, if it is free)', parsePort)
    .option('--data <directory>', 'where runs are stored', 'loopledger-data')
    .addOption(createConfigOption())
    .addOption(createTraceUrlOption())
    .addOption(
      createQuantityOption(
        '--grace <time>',
        "wait after a run's own span for the rest of its spans",
        parseDuration,
        '10s',
      ),
    )
    .addOption(
      createQuantityOption(
        '--idle <time>',
        'close a run whose trace has had no span for this long',
        parseDuration,
        '30m',
      ),
    )
    .addOption(
      createQuantityOption(
        '--backfill-age <time>',
        'leave runs that ended this long before they arrived out of the metrics',
        parseDuration,
        '1h',
      ),
    )
    .addOption(
      createQuantityOption('--retention-age <time>', 'delete runs this long after they arrived', parseDuration, '30d'),
    )
    .addOption(
      createQuantityOption('--retention-size <size>', 'delete the oldest runs past this store size', parseSize, '2GiB'),
    )
    .addOption(createQuantityOption('--max-body <size>', 'maximum request size, uncompressed', parseSize, '64MiB'))
    .addOption(
      createQuantityOption('--max-spans-per-trace <count>', 'maximum spans judged in one trace', parseCount, '100000'),
    )
    .addOption(createQuantityOption('--max-open-runs <count>', 'maximum runs open at once', parseCount, '100000'))
    .addOption(
      createQuantityOption('--max-label-sets <count>', 'maximum task classes on the metrics', parseCount, '1000'),
    )
    .option('--allow-host <name...>', "names besides localhost for the Host header, such as a proxy's")
    .option('--tls-cert <file>', 'PEM certificate chain, for TLS on both ports')
    .option('--tls-key <file>', 'PEM private key')
    .addHelpText('after', ENVIRONMENT_HELP)
    .action(async (flags: ServeFlags) => {
      const { runServer } = await import('../server/serve.ts');
      await runServer(await toServerOptions(flags, process.env));
    });
  for (const option of [...createForwardOptions(), ...createNotifyOptions(), ...createPushOptions()])
    command.addOption(option);
  return command;
}
