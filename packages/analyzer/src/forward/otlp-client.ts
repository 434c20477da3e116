import { once } from 'node:events';
import * as http from 'node:http';
import * as https from 'node:https';
import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import type { RequestFormat } from '../otlp/codec.ts';
import { getCodec } from '../otlp/codecs.ts';
import { type Encoding, MEDIA_TYPES } from '../otlp/responses.ts';

export const HEADERS_VARIABLE = 'LOOPLEDGER_FORWARD_HEADERS';

const TIMEOUT_MS = 30_000;
const MAX_GZIP_CHUNK_BYTES = 2 ** 20;
const compress = promisify(gzip);

/** OTLP has senders drop data on more statuses, but a wrong token or path can be corrected, and the data was acknowledged. */
const REFUSAL_STATUSES = [400, 413];
/** Many trace backends have no logs endpoint, or none for this token, and logs must not block the spans behind them. */
const NO_LOGS_STATUSES = [401, 403, 404, 405, 415, 501];

export type Delivery =
  | { outcome: 'delivered'; rejectedCount: number }
  /** The next hop will never accept this request, but may accept a part of it. */
  | { outcome: 'refused'; reason: string }
  | { outcome: 'failed'; reason: string; retryAfterMs: number };

interface WireFormat {
  encoding: Encoding;
  isCompressed: boolean;
}

interface HttpResponse {
  status: number;
  retryAfterMs: number;
  body: Buffer;
}

/** `name=value` pairs between commas, as in `OTEL_EXPORTER_OTLP_HEADERS`. */
export function parseHeaders(text = ''): Record<string, string> {
  const headers = new Headers();
  for (const pair of text.split(',').filter((part) => part.trim())) {
    const [, name = '', value = ''] = /^([^=]+)=(.*)$/.exec(pair.trim()) ?? [];
    try {
      headers.append(name.trim(), decodeURIComponent(value));
    } catch {
      // The library's own message would show the token.
      throw new Error(`${HEADERS_VARIABLE} must be name=value pairs between commas, with percent-encoded values`);
    }
  }
  return Object.fromEntries(headers);
}

function parseRetryAfterMs(header: string | undefined): number {
  if (!header) return 0;
  return (/^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now()) || 0;
}

function countRejectedItems(format: RequestFormat, response: Buffer): number {
  try {
    return getCodec(format).countRejectedItems(response);
  } catch {
    // Some backends respond 200 with a body of their own.
    return 0;
  }
}

/** In order of preference. */
function listWireFormats(encoding: Encoding, prefersGzip: boolean): WireFormat[] {
  const encodings = [encoding, encoding === 'json' ? 'protobuf' : 'json'] as const;
  return [prefersGzip, !prefersGzip].flatMap((isCompressed) =>
    encodings.map((each) => ({ encoding: each, isCompressed })),
  );
}

/** An OTLP/HTTP endpoint. */
export class OtlpHttpClient {
  readonly #urls: Record<RequestFormat['signal'], URL>;
  readonly #headers: Record<string, string>;
  /** For each encoding that requests arrive in, the formats to try. The one that was last accepted comes first. */
  readonly #wireFormats: Record<Encoding, WireFormat[]>;

  /** `tracesUrl` ends in `/v1/traces`. */
  constructor(tracesUrl: URL, headers: Record<string, string>, prefersGzip: boolean) {
    const logsUrl = new URL(tracesUrl);
    logsUrl.pathname = logsUrl.pathname.replace(/traces$/, 'logs');
    this.#urls = { traces: tracesUrl, logs: logsUrl };
    this.#headers = headers;
    this.#wireFormats = {
      json: listWireFormats('json', prefersGzip),
      protobuf: listWireFormats('protobuf', prefersGzip),
    };
  }

  /** Tries the other encoding, and then the other of gzip and no compression, if the next hop does not support the request's. */
  async send(format: RequestFormat, body: Buffer, abortSignal: AbortSignal): Promise<Delivery> {
    const { signal, encoding } = format;
    const url = this.#urls[signal];
    const wireFormats = this.#wireFormats[encoding];
    let firstResponse: HttpResponse | undefined;
    try {
      for (const wireFormat of wireFormats) {
        const wireBody = wireFormat.encoding === encoding ? body : await transcode(format, body);
        if (!wireBody) return { outcome: 'refused', reason: `cannot convert the request to ${wireFormat.encoding}` };
        const response = await this.#post(url, wireFormat, wireBody, abortSignal);
        if (response.status >= 200 && response.status < 300) {
          this.#wireFormats[encoding] = [wireFormat, ...wireFormats.filter((other) => other !== wireFormat)];
          return { outcome: 'delivered', rejectedCount: countRejectedItems({ signal, ...wireFormat }, response.body) };
        }
        if (!firstResponse || firstResponse.status === 415) firstResponse = response;
        // A backend that ignores Content-Type fails to parse JSON as protobuf.
        if (response.status !== 415 && !(response.status === 400 && wireFormat.encoding === 'json')) break;
      }
    } catch (error) {
      const { message, code } = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
      return { outcome: 'failed', reason: `${url.origin}: ${message || code}`, retryAfterMs: 0 };
    }
    const { status, retryAfterMs } = firstResponse as HttpResponse;
    const reason = `${url.origin} responded with ${status}`;
    if (signal === 'logs' && NO_LOGS_STATUSES.includes(status))
      return { outcome: 'delivered', rejectedCount: Infinity };
    return REFUSAL_STATUSES.includes(status)
      ? { outcome: 'refused', reason }
      : { outcome: 'failed', reason, retryAfterMs };
  }

  async #post(
    url: URL,
    { encoding, isCompressed }: WireFormat,
    body: Buffer,
    abortSignal: AbortSignal,
  ): Promise<HttpResponse> {
    const headers: http.OutgoingHttpHeaders = {
      'user-agent': 'loopledger',
      ...this.#headers,
      'content-type': MEDIA_TYPES[encoding],
    };
    if (isCompressed) headers['content-encoding'] = 'gzip';
    // Each output chunk costs a round trip to the thread pool.
    const chunkSize = Math.min(1024 + (body.length >> 2), MAX_GZIP_CHUNK_BYTES);
    const payload = isCompressed ? await compress(body, { level: 1, chunkSize }) : body;
    const request = (url.protocol === 'https:' ? https : http).request(url, {
      method: 'POST',
      headers,
      signal: abortSignal,
    });
    const timer = setTimeout(() => request.destroy(new Error(`no response in ${TIMEOUT_MS} ms`)), TIMEOUT_MS);
    // The next hop may respond early and close the connection while the body is still being written.
    request.on('error', () => {});
    try {
      const [response] = (await once(request.end(payload), 'response')) as [http.IncomingMessage];
      const retryAfterMs = parseRetryAfterMs(response.headers['retry-after']);
      return { status: response.statusCode ?? 0, retryAfterMs, body: await buffer(response) };
    } finally {
      clearTimeout(timer);
    }
  }
}

/** Undefined if a field that the analyzer does not read has a wrong type. */
async function transcode(format: RequestFormat, body: Buffer): Promise<Buffer | undefined> {
  const { transcodeRequest } = await import('../otlp/transcode.ts');
  try {
    return transcodeRequest(format, body);
  } catch {
    return undefined;
  }
}
