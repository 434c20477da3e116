import { setImmediate } from 'node:timers/promises';
import { sleep } from '../common/clock.ts';
import { deliverRequest, RetryableError } from './deliver.ts';
import type { ExportBatcher } from './export-batcher.ts';
import type { OtlpHttpClient } from './otlp-client.ts';
import type { QueueEntryMetadata } from './outbox.ts';
import { type ExportRequest, freeBodies, type QueueEntry } from './queue-entries.ts';
import type { ForwarderDependencies } from './release-scheduler.ts';

const MIN_BACKOFF_MS = 200;
const MAX_BACKOFF_MS = 10_000;
const MAX_RETRY_AFTER_MS = 300_000;
/** An acknowledgement waits this long for the next hop. After that the entry is written to the outbox. */
const DIRECT_TIMEOUT_MS = 250;
const MAX_DIRECT_REQUESTS = 8;

/** Sends entries to the next hop. An entry is in the outbox from its acknowledgement until it is delivered. */
export class Sender {
  readonly #dependencies: ForwarderDependencies;
  readonly #batcher: ExportBatcher;
  readonly #client: OtlpHttpClient;
  readonly #abortController = new AbortController();
  /** Requests that bypass the outbox. None of these promises rejects. */
  readonly #directRequests = new Set<Promise<unknown>>();
  /** Those of them that timed out, and so have a copy in the outbox. */
  readonly #slowRequests = new Set<Promise<unknown>>();
  #sending: Promise<void> | undefined;
  /** 0 while the next hop is healthy. */
  #backoffMs = 0;
  #retryAt = 0;

  constructor(dependencies: ForwarderDependencies, batcher: ExportBatcher, client: OtlpHttpClient) {
    this.#dependencies = dependencies;
    this.#batcher = batcher;
    this.#client = client;
  }

  /** Resolves when each of `entries` is delivered or in the outbox. A healthy next hop spares a ready one the disk. */
  async submit(entries: QueueEntry[]): Promise<void> {
    const { outbox } = this.#dependencies;
    const isHealthy = this.#backoffMs === 0 && outbox.ready.size === 0;
    const directCount = isHealthy ? Math.max(0, MAX_DIRECT_REQUESTS - this.#directRequests.size) : 0;
    const direct = entries.filter(({ heldFor }) => heldFor === undefined).slice(0, directCount);
    const queued = entries.filter((entry) => !direct.includes(entry));
    outbox.add(queued);
    freeBodies(queued);
    await Promise.all(direct.map((entry) => this.#sendDirectly(entry)));
  }

  /** Starts to send from the outbox, unless that is in progress. */
  wake(): void {
    if (this.#batcher.isEmpty) return;
    this.#sending ??= this.#sendAll().finally(() => {
      this.#sending = undefined;
    });
  }

  /** Sends what it can within `timeoutMs`. The rest stays on disk for the next process. */
  async stop(timeoutMs: number): Promise<void> {
    const cancelTimeout = this.#dependencies.clock.schedule(timeoutMs, () => this.#abortController.abort());
    this.wake();
    await Promise.all([this.#sending, ...this.#directRequests]);
    cancelTimeout();
  }

  async #sendDirectly(entry: QueueEntry): Promise<void> {
    const { outbox, clock, selfMetrics } = this.#dependencies;
    let stored: QueueEntryMetadata[] = [];
    const { promise: isDelivered, resolve } = Promise.withResolvers<boolean>();
    const cancelTimeout = clock.schedule(DIRECT_TIMEOUT_MS, () => resolve(false));
    const request = this.#deliver(entry)
      .then(
        () => {
          resolve(true);
          outbox.remove(stored);
        },
        (error) => this.#onFailure(error),
      )
      .catch((error) => selfMetrics.reportError(error))
      .finally(() => {
        resolve(false);
        cancelTimeout();
        this.#directRequests.delete(request);
        this.#slowRequests.delete(request);
      });
    this.#directRequests.add(request);
    if (await isDelivered) return;
    stored = outbox.add([entry]);
    if (this.#directRequests.has(request)) this.#slowRequests.add(request);
  }

  async #sendAll(): Promise<void> {
    const batcher = this.#batcher;
    const { signal } = this.#abortController;
    try {
      while (!batcher.isEmpty) {
        const requests = await this.#retryWithBackoff(async () => {
          // Their copies in the outbox must not be sent a second time.
          while (this.#slowRequests.size > 0) await Promise.all(this.#slowRequests);
          return batcher.loadBatch();
        });
        for (const request of requests) await this.#retryWithBackoff(() => this.#deliver(request));
        await this.#retryWithBackoff(() => batcher.onBatchDelivered());
        // A batch may be empty, and a long series of those must not block the event loop.
        await setImmediate(undefined, { signal });
      }
    } catch (error) {
      if (!signal.aborted) this.#dependencies.selfMetrics.reportError(error);
    }
  }

  async #deliver(request: ExportRequest): Promise<void> {
    await deliverRequest(this.#client, request, this.#dependencies.selfMetrics, this.#abortController.signal);
    this.#backoffMs = 0;
  }

  /** Repeats `step` until it succeeds. Throws only after `stop` has timed out. */
  async #retryWithBackoff<Result>(step: () => Result | Promise<Result>): Promise<Result> {
    const { clock } = this.#dependencies;
    const { signal } = this.#abortController;
    for (;;) {
      const delayMs = this.#retryAt - clock.getElapsedMs();
      if (delayMs > 0) await sleep(clock, delayMs, signal);
      try {
        return await step();
      } catch (error) {
        signal.throwIfAborted();
        this.#onFailure(error);
      }
    }
  }

  #onFailure(error: unknown): void {
    const { clock, selfMetrics } = this.#dependencies;
    const retryAfterMs = error instanceof RetryableError ? Math.min(error.retryAfterMs, MAX_RETRY_AFTER_MS) : 0;
    this.#backoffMs = Math.min(Math.max(this.#backoffMs * 2, MIN_BACKOFF_MS), MAX_BACKOFF_MS);
    const delayMs = Math.max(this.#backoffMs * (0.5 + Math.random() / 2), retryAfterMs);
    this.#retryAt = Math.max(this.#retryAt, clock.getElapsedMs() + delayMs);
    selfMetrics.reportError(`cannot forward, and will retry: ${(error as Error).message}`);
  }
}
