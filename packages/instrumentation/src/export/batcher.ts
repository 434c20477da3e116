import { clearTimeout, setTimeout } from 'node:timers';
import { getPositiveNumber } from '../common/environment.ts';
import { runSafely } from '../common/log.ts';
import type { SpanData } from '../tracing/span-copy.ts';
import type { Batch, EncodedBatch } from './messages.ts';

/** Short, since a signal that the app does not handle ends the process with no chance to flush. */
const DEFAULT_DELAY_MS = 200;
const DEFAULT_MAX_BATCH_SPANS = 512;

/** Collects the spans of one resource into batches. */
export class SpanBatcher {
  readonly #delayMs = getPositiveNumber('OTEL_BSP_SCHEDULE_DELAY') ?? DEFAULT_DELAY_MS;
  readonly #maxBatchSpans = getPositiveNumber('OTEL_BSP_MAX_EXPORT_BATCH_SIZE') ?? DEFAULT_MAX_BATCH_SPANS;
  readonly #resource: Batch['resource'];
  readonly #onBatch: (batch: EncodedBatch) => void;
  #spans: SpanData[] = [];
  #timer: NodeJS.Timeout | undefined;

  constructor(resource: Batch['resource'], onBatch: (batch: EncodedBatch) => void) {
    this.#resource = resource;
    this.#onBatch = onBatch;
  }

  add(span: SpanData): void {
    if (this.#spans.push(span) >= this.#maxBatchSpans) this.flush();
    else this.#timer ??= setTimeout(() => runSafely(() => this.flush()), this.#delayMs).unref();
  }

  flush(): void {
    const batch: Batch = { resource: this.#resource, spans: this.#spans };
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#spans = [];
    if (batch.spans.length > 0) this.#onBatch({ json: JSON.stringify(batch), spanCount: batch.spans.length });
  }
}
