import { InvalidArgumentError, Option } from 'commander';
import { DAY } from '../common/time.ts';
import { createQuantityOption, parseDuration, parseSize } from './quantities.ts';

/** Returns a parser that appends `signalPath` to a URL which lacks it. */
const createEndpointParser =
  (signalPath: string, headersVariable: string) =>
  (text: string): URL => {
    const url = URL.parse(text);
    if (url?.protocol !== 'http:' && url?.protocol !== 'https:') {
      throw new InvalidArgumentError('Give the URL of an OTLP/HTTP endpoint, such as http://localhost:4328.');
    }
    if (url.username || url.password) throw new InvalidArgumentError(`Put credentials in ${headersVariable}.`);
    const path = url.pathname.replace(/\/$/, '');
    url.pathname = path.endsWith(signalPath) ? path : path + signalPath;
    return url;
  };

export function createPushOptions(): Option[] {
  return [
    new Option('--push-metrics <url>', 'push the metrics to this OTLP/HTTP endpoint').argParser(
      createEndpointParser('/v1/metrics', 'OTEL_EXPORTER_OTLP_METRICS_HEADERS'),
    ),
    createQuantityOption('--push-interval <time>', 'time between two pushes of the metrics', parsePushInterval, '30s'),
    new Option('--push-temporality <kind>', 'how pushed counters are reported')
      .choices(['cumulative', 'delta'])
      .default('cumulative'),
  ];
}

function parsePushInterval(text: string): number {
  const intervalMs = parseDuration(text);
  if (intervalMs > 0 && intervalMs <= DAY) return intervalMs;
  throw new InvalidArgumentError('It must be more than zero and at most 1d.');
}

export function createForwardOptions(): Option[] {
  return [
    new Option('--forward <url>', 'forward spans and logs to this OTLP/HTTP endpoint, with loop.* added').argParser(
      createEndpointParser('/v1/traces', 'LOOPLEDGER_FORWARD_HEADERS'),
    ),
    new Option(
      '--forward-hold <until>',
      'hold GenAI spans until their turn is judged, or whole traces until their runs end',
    )
      .choices(['turn', 'run'])
      .default('turn'),
    createQuantityOption('--forward-max-hold <time>', 'maximum time that a span is held', parseDuration, '30m'),
    createQuantityOption(
      '--forward-wait <time>',
      'with --forward-hold run: how long a trace waits for its first GenAI span',
      parseDuration,
      '1m',
    ),
    createQuantityOption('--forward-queue <size>', 'maximum size of the queue on disk', parseSize, '512MiB'),
  ];
}
