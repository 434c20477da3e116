import { hash } from 'node:crypto';
import { unescape as decodePercent } from 'node:querystring';

export const NOTIFY_VARIABLE = 'LOOPLEDGER_NOTIFY';

const RECEIVER_FORMATS = ['webhook', 'slack', 'alertmanager'] as const;
export type ReceiverFormat = (typeof RECEIVER_FORMATS)[number];

/** `url` and `headers` are secrets. Logs, the store and the API use `id` and `name`. */
export interface Receiver {
  readonly id: string;
  readonly name: string;
  readonly format: ReceiverFormat;
  readonly url: URL;
  readonly headers: Record<string, string>;
}

const ALERTMANAGER_PATH = '/api/v2/alerts';
const SLACK_HOSTS = ['hooks.slack.com', 'hooks.slack-gov.com'];
const FORMAT_PREFIX = new RegExp(`^(${RECEIVER_FORMATS.join('|')})\\+`);

function inferFormat(url: URL): ReceiverFormat {
  if (SLACK_HOSTS.includes(url.hostname)) return 'slack';
  return url.pathname.replace(/\/$/, '').endsWith(ALERTMANAGER_PATH) ? 'alertmanager' : 'webhook';
}

/** Moves the URL's credentials, which `fetch` rejects, to a header. A password without a user is a bearer token. */
function extractCredentials(url: URL): Record<string, string> {
  if (!url.username && !url.password) return {};
  const [username, password] = [decodePercent(url.username), decodePercent(url.password)];
  url.username = '';
  url.password = '';
  const basic = Buffer.from(`${username}:${password}`).toString('base64');
  return { authorization: username ? `Basic ${basic}` : `Bearer ${password}` };
}

function parseReceiver(text: string, index: number): Receiver {
  const url = URL.parse(text.replace(FORMAT_PREFIX, ''));
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') {
    const prefixes = RECEIVER_FORMATS.map((format) => `${format}+`).join(', ');
    throw new Error(
      `URL ${index + 1} of --notify and ${NOTIFY_VARIABLE} is invalid: expected http:// or https://, optionally after one of ${prefixes}`,
    );
  }
  const format = (FORMAT_PREFIX.exec(text)?.[1] as ReceiverFormat | undefined) ?? inferFormat(url);
  if (format === 'alertmanager') {
    const path = url.pathname.replace(/\/$/, '');
    url.pathname = path.endsWith(ALERTMANAGER_PATH) ? path : path + ALERTMANAGER_PATH;
  }
  const headers = extractCredentials(url);
  // Without the credentials, so that a corrected password keeps the receiver's queue.
  return { id: hash('sha256', `${format} ${url}`), name: `receiver ${index + 1} (${format})`, format, url, headers };
}

/** Each text is `[FORMAT+]URL`. An error gives the position of the invalid text, never the text. */
export function parseReceivers(texts: readonly string[]): Receiver[] {
  return [...new Map(texts.map(parseReceiver).map((receiver) => [receiver.id, receiver])).values()];
}
