import { InvalidArgumentError, Option } from 'commander';
import { NOTIFY_VARIABLE, parseReceivers, type Receiver } from '../alerts/receivers.ts';

export interface NotifyFlags {
  notify?: string[];
  publicUrl?: URL;
  acceptRate?: Map<string, number>;
}

function parsePublicUrl(text: string): URL {
  const url = URL.parse(text);
  if (url?.protocol === 'http:' || url?.protocol === 'https:') return url;
  throw new InvalidArgumentError('Expected an http:// or https:// URL, such as https://loopledger.example.com.');
}

function parseAcceptedRate(text: string, previous: Map<string, number> = new Map()): Map<string, number> {
  const [, taskClass, percent] = /^(.+)=(\d+(?:\.\d+)?)%$/s.exec(text) ?? [];
  if (taskClass && Number(percent) <= 100) return previous.set(taskClass, Number(percent) / 100);
  throw new InvalidArgumentError(
    'Expected [SERVICE/]TASK_CLASS=PERCENT% with 0 to 100, such as billing/reconcile=15%.',
  );
}

export function createNotifyOptions(): Option[] {
  return [
    // `readReceivers` validates the URLs, because commander prints an invalid argument and these are secrets.
    new Option(
      '--notify <url...>',
      `send alerts to a webhook, slack+URL or alertmanager+URL (also ${NOTIFY_VARIABLE}, separated by spaces)`,
    ),
    new Option('--public-url <url>', 'base URL of this analyzer, for links in alerts').argParser(parsePublicUrl),
    new Option('--accept-rate <class=percent...>', 'treat this stop rate as normal, such as reconcile=15%').argParser(
      parseAcceptedRate,
    ),
  ];
}

/** The receivers of `--notify`, followed by those of the environment variable. Throws for an invalid URL. */
export function readReceivers({ notify = [] }: NotifyFlags, environment: NodeJS.ProcessEnv = process.env): Receiver[] {
  return parseReceivers([...notify, ...(environment[NOTIFY_VARIABLE]?.match(/\S+/g) ?? [])]);
}
