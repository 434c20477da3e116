import type { SelfMetrics } from '../metrics/self-metrics.ts';
import type { EncodedItem } from '../otlp/codec.ts';
import { getCodec, joinItems } from '../otlp/codecs.ts';
import type { Delivery, OtlpHttpClient } from './otlp-client.ts';
import type { ExportRequest } from './queue-entries.ts';

/** The request may be accepted later. */
export class RetryableError extends Error {
  readonly retryAfterMs: number;

  constructor(message: string, retryAfterMs: number) {
    super(message);
    this.retryAfterMs = retryAfterMs;
  }
}

type Send = (items: EncodedItem[]) => Promise<Delivery>;

/** Delivers all of a refused request but the items that cause the refusal. */
async function bisectRejectedBatch(
  items: EncodedItem[],
  send: Send,
): Promise<Exclude<Delivery, { outcome: 'refused' }>> {
  const refused = [items];
  let rejectedCount = 0;
  for (const part of refused) {
    if (part.length <= 1) {
      rejectedCount += part.length;
      continue;
    }
    const middle = part.length >> 1;
    for (const half of [part.slice(0, middle), part.slice(middle)]) {
      const delivery = await send(half);
      if (delivery.outcome === 'failed') return delivery;
      if (delivery.outcome === 'refused') refused.push(half);
      else rejectedCount += delivery.rejectedCount;
    }
  }
  return { outcome: 'delivered', rejectedCount };
}

/** Makes one attempt to deliver `request`, and counts its items. Throws a RetryableError if it must be sent again. */
export async function deliverRequest(
  client: OtlpHttpClient,
  request: ExportRequest,
  selfMetrics: SelfMetrics,
  abortSignal: AbortSignal,
): Promise<void> {
  const { signal, body, itemCount } = request;
  const send: Send = (items) => client.send(request, joinItems(request, items), abortSignal);
  let delivery = await client.send(request, body, abortSignal);
  if (delivery.outcome === 'refused') {
    // A hop that refuses even an empty request, such as a TLS port that was sent plain HTTP, counts as down.
    if ((await send([])).outcome === 'delivered')
      delivery = await bisectRejectedBatch(getCodec(request).split(body), send);
    else if (signal === 'logs') delivery = { outcome: 'delivered', rejectedCount: itemCount };
    else delivery = { outcome: 'failed', reason: delivery.reason, retryAfterMs: 0 };
  }
  if (delivery.outcome === 'failed') {
    selfMetrics.countForwarded(signal, 'retried', itemCount);
    throw new RetryableError(delivery.reason, delivery.retryAfterMs);
  }
  const refusedCount = Math.min(delivery.rejectedCount, itemCount);
  selfMetrics.countForwarded(signal, 'delivered', itemCount - refusedCount);
  selfMetrics.countForwarded(signal, 'refused', refusedCount);
  if (refusedCount === 0) return;
  selfMetrics.reportError(
    signal === 'logs'
      ? 'the next hop rejected log records, or has no /v1/logs for these credentials: they are dropped'
      : 'the next hop rejected spans as invalid or too large: they are dropped',
  );
}
