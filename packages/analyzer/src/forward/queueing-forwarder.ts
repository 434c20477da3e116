import { LOOP } from '@loopledger/ledger';
import { scheduleRepeatedly } from '../common/clock.ts';
import { RecentIdPairs } from '../common/fingerprint.ts';
import type { AcceptedRequest, Forwarder } from '../ingest/forwarder.ts';
import type { EncodedItem, RequestFormat } from '../otlp/codec.ts';
import { getCodec, joinItems } from '../otlp/codecs.ts';
import { decodeTraceRequest } from '../otlp/decode-request.ts';
import { OtlpRequestError } from '../otlp/request-error.ts';
import type { Span } from '../otlp/span.ts';
import { ExportBatcher } from './export-batcher.ts';
import type { OtlpHttpClient } from './otlp-client.ts';
import { createQueueEntries, MAX_REQUEST_BYTES, type QueueEntry } from './queue-entries.ts';
import { type ForwarderDependencies, type HoldOptions, ReleaseScheduler } from './release-scheduler.ts';
import { Sender } from './sender.ts';

const TICK_INTERVAL_MS = 100;
/** A tick visits every held trace, so its interval grows with their number. */
const TICK_INTERVAL_MS_PER_TRACE = 0.01;
const MIN_RECENT_SPANS = 100_000;
const DRAIN_TIMEOUT_MS = 3000;

/** A copy lacks the app's attributes and events, so it must not be taken for its original. */
const getSalt = ({ start, resource }: Span): number => (resource.isPrivateExport ? -1 - start : start);

/** The encoded spans of `body`, without those that the decoder rejects. */
function splitValidSpans(format: RequestFormat, body: Buffer, validCount: number): EncodedItem[] {
  const items = getCodec(format).split(body);
  if (items.length === validCount) return items;
  return items.filter((item) => decodeTraceRequest(joinItems(format, [item]), format.encoding).spans.length > 0);
}

/** Sends or queues everything that is acknowledged, and releases held spans when they have their verdicts. */
export class QueueingForwarder implements Forwarder {
  readonly #dependencies: ForwarderDependencies;
  readonly #options: HoldOptions;
  readonly #scheduler: ReleaseScheduler;
  readonly #batcher: ExportBatcher;
  readonly #sender: Sender;
  readonly #cancelTicks: () => void;
  /** A span that arrives again is a retry, or has returned through a pipeline that loops. */
  readonly #recentSpans = new RecentIdPairs(MIN_RECENT_SPANS);

  constructor(dependencies: ForwarderDependencies, client: OtlpHttpClient, options: HoldOptions) {
    const { outbox, traces, selfMetrics, clock } = dependencies;
    this.#dependencies = dependencies;
    this.#options = options;
    this.#scheduler = new ReleaseScheduler(dependencies, options);
    this.#batcher = new ExportBatcher(outbox, this.#scheduler, traces, selfMetrics);
    this.#sender = new Sender(dependencies, this.#batcher, client);
    const getIntervalMs = (): number => TICK_INTERVAL_MS + outbox.held.size * TICK_INTERVAL_MS_PER_TRACE;
    this.#cancelTicks = scheduleRepeatedly(clock, getIntervalMs, () => this.#onTick());
  }

  assertCapacity(sizeBytes: number): void {
    const queuedBytes = this.#dependencies.outbox.sizeBytes;
    const { maxQueueBytes } = this.#options;
    // With nothing waiting for the next hop, refusing would not free any space.
    if (queuedBytes + sizeBytes <= maxQueueBytes || this.#batcher.isEmpty) return;
    const message = `forward queue is full: ${queuedBytes} of ${maxQueueBytes} bytes used (--forward-queue)`;
    throw new OtlpRequestError('unavailable', message);
  }

  async acceptSpans(request: AcceptedRequest, spans: readonly Span[]): Promise<void> {
    const indexesByHold = new Map<string | undefined, number[]>();
    for (const [index, span] of spans.entries()) {
      if (!this.#markAsSeen(span)) continue;
      indexesByHold.getOrInsertComputed(this.#mustHold(span) ? span.traceId : undefined, () => []).push(index);
    }
    try {
      const submitted = this.#sender.submit(this.#createEntries(request, spans, indexesByHold));
      for (const traceId of indexesByHold.keys()) if (traceId) this.#scheduler.onTraceChanged(traceId, false);
      await submitted;
    } catch (error) {
      for (const index of [...indexesByHold.values()].flat()) {
        const span = spans[index] as Span;
        this.#recentSpans.delete(span.traceId, span.spanId, getSalt(span));
      }
      throw error;
    }
    this.#sender.wake();
  }

  async acceptLogs({ body, encoding }: AcceptedRequest): Promise<void> {
    const format = { signal: 'logs', encoding } as const;
    const queuedAt = this.#dependencies.clock.getEpochMs();
    await this.#sender.submit(createQueueEntries(format, getCodec(format).split(body), queuedAt));
    this.#sender.wake();
  }

  onTraceChanged(traceId: string, isSettled: boolean): void {
    this.#scheduler.onTraceChanged(traceId, isSettled);
  }

  async drain(): Promise<void> {
    this.#cancelTicks();
    await this.#sender.stop(DRAIN_TIMEOUT_MS);
    this.#dependencies.outbox.close();
  }

  /** Returns false for a span that was seen before, or whose original was. */
  #markAsSeen(span: Span): boolean {
    const { traceId, spanId, start, resource } = span;
    if (resource.isPrivateExport && this.#recentSpans.has(traceId, spanId, start)) return false;
    return this.#recentSpans.add(traceId, spanId, getSalt(span));
  }

  #createEntries(
    request: AcceptedRequest,
    spans: readonly Span[],
    indexesByHold: Map<string | undefined, number[]>,
  ): QueueEntry[] {
    const { body, encoding, rejectedCount } = request;
    const format = { signal: 'traces', encoding } as const;
    const queuedAt = this.#dependencies.clock.getEpochMs();
    const isUnchanged = rejectedCount === 0 && indexesByHold.get(undefined)?.length === spans.length;
    if (isUnchanged && encoding === 'protobuf' && body.length <= MAX_REQUEST_BYTES) {
      return [{ ...format, body: Buffer.from(body), itemCount: spans.length, queuedAt }];
    }
    const items = splitValidSpans(format, body, spans.length);
    return [...indexesByHold].flatMap(([heldFor, indexes]) => {
      const selected = indexes.map((index) => items[index] as EncodedItem);
      const isAnnotated = indexes.every((index) => spans[index]?.attributes.has(LOOP.runId));
      return createQueueEntries(format, selected, queuedAt, { heldFor, isAnnotated });
    });
  }

  /** Any span of a GenAI trace may be a hand-written loop's own, and the next tick tells which. */
  #mustHold(span: Span): boolean {
    if (this.#options.hold === 'run') return true;
    return !span.attributes.has(LOOP.runId) && this.#dependencies.traces.get(span.traceId) !== undefined;
  }

  #onTick(): void {
    const { outbox, selfMetrics } = this.#dependencies;
    this.#batcher.takeDueTasks();
    try {
      outbox.shrink();
    } catch (error) {
      selfMetrics.reportError(`cannot shrink the forward queue's file: ${(error as Error).message}`);
    }
    this.#sender.wake();
  }
}
