import type { Clock } from '../common/clock.ts';
import { HOUR, MINUTE } from '../common/time.ts';
import type { AlertRecord, AlertStatus } from '../store/alert-record.ts';
import type { AlertStore } from '../store/alert-store.ts';
import { PAYLOAD_FORMATS } from './payloads.ts';
import type { Receiver } from './receivers.ts';

export interface NotifierOptions {
  clock: Clock;
  publicUrl: string;
  /** Aborts the request in flight, which stays queued. */
  signal: AbortSignal;
  reportError(message: string): void;
}

interface Failure {
  /** Contains no part of the receiver's URL, and nothing from its response body. */
  reason: string;
  /** The receiver rejects this body, so a retry would block the queue. */
  isPermanent?: boolean;
  retryAfterMs?: number;
}

const REQUEST_TIMEOUT_MS = 10_000;
const BACKOFF_MS = { min: 1000, max: 5 * MINUTE };
const MAX_RETRY_AFTER_MS = HOUR;
/** Alertmanager does not store alerts, and expects its clients to send the firing ones repeatedly. */
const ALERTMANAGER_RESEND_INTERVAL_MS = MINUTE;
/** A wrong token or path can be corrected, so 401, 403 and 404 are retried. */
const PERMANENT_STATUS_CODES = [400, 413, 422];

/** Sends one receiver's queued notifications in order, at least once. */
export class Notifier {
  readonly #store: AlertStore;
  readonly #receiver: Receiver;
  readonly #options: NotifierOptions;
  #delivery: Promise<void> | undefined;
  #backoffMs = BACKOFF_MS.min;
  #nextAttemptAt = Number.NEGATIVE_INFINITY;
  #nextResendAt = Number.NEGATIVE_INFINITY;

  constructor(store: AlertStore, receiver: Receiver, options: NotifierOptions) {
    this.#store = store;
    this.#receiver = receiver;
    this.#options = options;
  }

  /** Resolves when the queue is empty or an attempt has failed. Sends nothing during a backoff. Never rejects. */
  deliver(): Promise<void> {
    this.#delivery ??= this.#sendQueue()
      .catch((error) => this.#options.reportError(`cannot update the notification queue: ${error.message}`))
      .finally(() => {
        this.#delivery = undefined;
      });
    return this.#delivery;
  }

  async #sendQueue(): Promise<void> {
    const { id, format } = this.#receiver;
    const { clock, signal } = this.#options;
    const { maxAlertCount } = PAYLOAD_FORMATS[format];
    if (signal.aborted || clock.getElapsedMs() < this.#nextAttemptAt) return;
    for (;;) {
      const queued = this.#store.listNotifications(id, maxAlertCount);
      const status = queued[0]?.status;
      if (!status) break;
      const endIndex = queued.findIndex((notification) => notification.status !== status);
      const batch = endIndex < 0 ? queued : queued.slice(0, endIndex);
      const alerts = batch.map(({ alert }) => alert);
      if (!(await this.#sendBatch(status, alerts))) return;
      this.#store.deleteNotifications(id, batch.at(-1)?.id as number);
    }
    if (format !== 'alertmanager' || clock.getElapsedMs() < this.#nextResendAt) return;
    const firing = this.#store.listFiring();
    for (let offset = 0; offset < firing.length; offset += maxAlertCount) {
      if (!(await this.#sendBatch('firing', firing.slice(offset, offset + maxAlertCount)))) return;
    }
    this.#nextResendAt = clock.getElapsedMs() + ALERTMANAGER_RESEND_INTERVAL_MS;
  }

  /** False if the batch has to be sent again. */
  async #sendBatch(status: AlertStatus, alerts: AlertRecord[]): Promise<boolean> {
    const { clock, publicUrl, signal, reportError } = this.#options;
    const { id, name, format } = this.#receiver;
    const payload = PAYLOAD_FORMATS[format].buildPayload({ status, alerts, publicUrl, now: clock.getEpochMs() });
    const failure = await this.#post(payload);
    if (failure && signal.aborted) return false;
    this.#store.setReceiverError(id, failure?.reason ?? null);
    if (failure) {
      reportError(`cannot notify ${name}: ${failure.reason}; ${failure.isPermanent ? 'dropped' : 'will retry'}`);
    }
    if (!failure || failure.isPermanent) {
      this.#backoffMs = BACKOFF_MS.min;
      return true;
    }
    const retryAfterMs = Math.min(failure.retryAfterMs ?? 0, MAX_RETRY_AFTER_MS);
    this.#nextAttemptAt = clock.getElapsedMs() + Math.max(this.#backoffMs, retryAfterMs);
    this.#backoffMs = Math.min(2 * this.#backoffMs, BACKOFF_MS.max);
    return false;
  }

  async #post(payload: unknown): Promise<Failure | undefined> {
    try {
      const { ok, status, headers, body } = await fetch(this.#receiver.url, {
        method: 'POST',
        headers: { ...this.#receiver.headers, 'content-type': 'application/json' },
        body: JSON.stringify(payload),
        redirect: 'manual',
        signal: AbortSignal.any([this.#options.signal, AbortSignal.timeout(REQUEST_TIMEOUT_MS)]),
      });
      await body?.cancel().catch(() => {});
      if (ok) return undefined;
      const retryAfterMs = 1000 * Number(headers.get('retry-after')) || 0;
      return { reason: `HTTP ${status}`, isPermanent: PERMANENT_STATUS_CODES.includes(status), retryAfterMs };
    } catch (error) {
      // The error's message may quote the URL, so only its code is reported.
      const { name, cause } = error as Error & { cause?: NodeJS.ErrnoException };
      if (name === 'TimeoutError') return { reason: `no response within ${REQUEST_TIMEOUT_MS / 1000} s` };
      return { reason: cause?.code ?? 'the request failed' };
    }
  }
}
