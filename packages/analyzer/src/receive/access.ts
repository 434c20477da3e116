import { hash, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { isLoopback } from '../common/loopback.ts';
import { OtlpRequestError } from '../otlp/request-error.ts';

export const TOKEN_VARIABLES = { send: 'LOOPLEDGER_SEND_TOKEN', read: 'LOOPLEDGER_READ_TOKEN' } as const;
export type Permission = keyof typeof TOKEN_VARIABLES;

export interface AccessOptions {
  host: string;
  tokens: Partial<Record<Permission, string>>;
  /** Names, besides loopback ones, under which requests without a token may arrive. */
  allowedHosts: readonly string[];
}

/** A Collector drops its backlog on a 401. With this header set to `true`, a wrong token gets a retryable response. */
const RETRY_HEADER = 'x-loopledger-retry-unauthenticated';
/** Where the SDKs of tracing vendors put their key. */
const API_KEY_HEADERS = ['x-api-key', 'api-key', 'api_key'];

/** A browser and Langfuse's SDKs send the token as a Basic password, and Logfire's sends it without a scheme. */
function readAuthorization(authorization = ''): string {
  const [, scheme = '', credentials = authorization] = /^(\w+) +(.*)$/.exec(authorization) ?? [];
  if (scheme.toLowerCase() !== 'basic') return credentials;
  const pair = Buffer.from(credentials, 'base64').toString();
  return pair.slice(pair.indexOf(':') + 1);
}

const hashToken = (token: string): Buffer => hash('sha256', token, 'buffer');

function isCrossOrigin(headers: IncomingHttpHeaders): boolean {
  const site = headers['sec-fetch-site'];
  if (site === undefined) return headers.origin !== undefined && URL.parse(headers.origin)?.host !== headers.host;
  // Following a link, as from an alert, hands the other page nothing.
  const followsLink = headers['sec-fetch-dest'] === 'document' && headers.origin === undefined;
  return site !== 'same-origin' && site !== 'none' && !followsLink;
}

/** Decides who may send and who may read. */
export class Access {
  readonly #tokens: AccessOptions['tokens'];
  readonly #allowedHosts: Set<string>;

  /** Throws if the options would leave the server open to the network. */
  constructor({ host, tokens, allowedHosts }: AccessOptions) {
    if (!isLoopback(host) && !(tokens.send && tokens.read)) {
      throw new Error(
        `--host ${host} can be reached from other machines: set ${TOKEN_VARIABLES.send} and ${TOKEN_VARIABLES.read}`,
      );
    }
    if (tokens.send && tokens.send === tokens.read) {
      throw new Error(`${TOKEN_VARIABLES.send} and ${TOKEN_VARIABLES.read} must differ, or every sender could read`);
    }
    this.#tokens = tokens;
    this.#allowedHosts = new Set(allowedHosts.map((name) => name.toLowerCase()));
  }

  /** Throws an OtlpRequestError unless the request has `permission`. */
  assertPermission(permission: Permission, headers: IncomingHttpHeaders): void {
    if (isCrossOrigin(headers))
      throw new OtlpRequestError('forbidden', 'requests from other web pages are not allowed');
    const token = this.#tokens[permission];
    if (!token) {
      this.#assertAllowedHost(String(headers[':authority'] ?? headers.host ?? ''));
      return;
    }
    const presented = [
      readAuthorization(headers.authorization),
      ...API_KEY_HEADERS.flatMap((name) => headers[name] ?? []),
    ];
    if (presented.some((candidate) => timingSafeEqual(hashToken(candidate), hashToken(token)))) return;
    throw new OtlpRequestError(
      permission === 'send' && headers[RETRY_HEADER] === 'true' ? 'unauthenticated_retryable' : 'unauthenticated',
      `this needs the value of ${TOKEN_VARIABLES[permission]} as a bearer token`,
    );
  }

  /** Without a token, only this keeps out a web page whose own name has been pointed at the loopback address. */
  #assertAllowedHost(authority: string): void {
    const name = authority.replace(/:\d*$/, '').toLowerCase();
    if (isLoopback(name) || this.#allowedHosts.has(name)) return;
    throw new OtlpRequestError('forbidden', 'the Host header is not a loopback name: allow it with --allow-host');
  }
}
