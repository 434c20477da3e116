import { setTimeout as sleep } from 'node:timers/promises';

/** `code` is a system error code, an HTTP status or a gRPC status. */
type ExportError = Error & { code?: string | number };

interface TransportResponse {
  status: 'success' | 'retryable' | 'failure';
  error?: ExportError;
  retryInMillis?: number;
}

export interface Transport {
  send(data: Uint8Array, timeoutMs: number): Promise<TransportResponse>;
}

export interface FailedAttempt {
  cause: string;
  isConnectionFailure: boolean;
  /** Since the request's first attempt. */
  elapsedMs: number;
}

const MIN_BACKOFF_MS = 100;
const MAX_BACKOFF_MS = 5000;
const MAX_RETRY_AFTER_MS = 60_000;
const GRPC_UNAVAILABLE = 14;
/** CANCELLED, DEADLINE_EXCEEDED, ABORTED, OUT_OF_RANGE, UNAVAILABLE and DATA_LOSS, as OTLP specifies. */
const RETRYABLE_GRPC_CODES: readonly unknown[] = [1, 4, 10, 11, GRPC_UNAVAILABLE, 15];
const MIN_HTTP_STATUS = 100;

export function describeExportError(error: ExportError | undefined): string {
  if (typeof error?.code !== 'number') return error?.code ?? error?.message ?? 'HTTP 429, 502, 503 or 504';
  return `${error.code < MIN_HTTP_STATUS ? 'gRPC status' : 'HTTP'} ${error.code}`;
}

/** A reset is no such failure: the server may only have closed an idle connection. */
const isConnectionFailure = (code: ExportError['code']): boolean =>
  typeof code === 'string' ? code !== 'ECONNRESET' && code !== 'EPIPE' : code === GRPC_UNAVAILABLE;

/** Retries for as long as a failure is transient. The OTLP exporters' own retries end after 10 seconds. */
export class RetryingTransport implements Transport {
  readonly #inner: Transport;
  readonly #onFailure: (attempt: FailedAttempt) => void;
  #backoff = new AbortController();

  constructor(inner: Transport, onFailure: (attempt: FailedAttempt) => void) {
    this.#inner = inner;
    this.#onFailure = onFailure;
  }

  async send(data: Uint8Array, timeoutMs: number): Promise<TransportResponse> {
    const startedAt = performance.now();
    for (let backoffMs = MIN_BACKOFF_MS; ; backoffMs = Math.min(2 * backoffMs, MAX_BACKOFF_MS)) {
      const response = await this.#inner.send(data, timeoutMs);
      const { status, error, retryInMillis = 0 } = response;
      if (status !== 'retryable' && !RETRYABLE_GRPC_CODES.includes(error?.code)) return response;
      this.#onFailure({
        cause: describeExportError(error),
        isConnectionFailure: isConnectionFailure(error?.code),
        elapsedMs: performance.now() - startedAt,
      });
      const delayMs = Math.max(backoffMs * (0.5 + Math.random() / 2), Math.min(retryInMillis, MAX_RETRY_AFTER_MS));
      await sleep(delayMs, undefined, { signal: this.#backoff.signal }).catch(() => {});
    }
  }

  /** Ends the backoff of every waiting request. */
  retryNow(): void {
    this.#backoff.abort();
    this.#backoff = new AbortController();
  }
}

/** The exporters have no option for their retry policy. They are bundled, so these private fields cannot change. */
export function installRetryingTransport(
  exporter: object,
  onFailure: (attempt: FailedAttempt) => void,
): RetryingTransport {
  const delegate = (exporter as { _delegate: { _transport: Transport & { _transport?: Transport } } })._delegate;
  const transport = new RetryingTransport(delegate._transport._transport ?? delegate._transport, onFailure);
  delegate._transport = transport;
  return transport;
}
