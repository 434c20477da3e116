import type { OpenTraces } from '../ingest/open-traces.ts';
import type { SelfMetrics } from '../metrics/self-metrics.ts';
import type { Outbox, QueueEntryMetadata } from './outbox.ts';
import { type ExportRequest, freeBodies, MAX_REQUEST_BYTES, mergeQueueEntries } from './queue-entries.ts';
import { type PartitionedEntries, partitionHeldSpans } from './release.ts';
import type { ReleaseScheduler, ReleaseTask } from './release-scheduler.ts';
import { SpanAnnotator } from './span-annotator.ts';

/** Once `requests`, which hold `released`, have been delivered, `retained` replaces `sources` in the outbox. */
interface ExportBatch extends PartitionedEntries {
  requests: ExportRequest[];
  sources: QueueEntryMetadata[];
}

const createEmptyBatch = (): ExportBatch => ({ released: [], requests: [], retained: [], sources: [] });

/**
 * Reads from the outbox what is to be sent next. Spans are annotated as they are sent, so that they are not written
 * to disk again: after a crash they are held and annotated once more.
 */
export class ExportBatcher {
  readonly #outbox: Outbox;
  readonly #scheduler: ReleaseScheduler;
  readonly #traces: OpenTraces;
  readonly #selfMetrics: SelfMetrics;
  /** In reverse order. */
  #tasks: ReleaseTask[] = [];
  /** For the task in progress. */
  #annotator: SpanAnnotator | undefined;
  #batch = createEmptyBatch();

  constructor(outbox: Outbox, scheduler: ReleaseScheduler, traces: OpenTraces, selfMetrics: SelfMetrics) {
    this.#outbox = outbox;
    this.#scheduler = scheduler;
    this.#traces = traces;
    this.#selfMetrics = selfMetrics;
  }

  get #isReleasing(): boolean {
    return this.#tasks.length > 0 || this.#batch.sources.some((entry) => entry.heldFor !== undefined);
  }

  get isEmpty(): boolean {
    return this.#outbox.ready.size === 0 && !this.#isReleasing;
  }

  /** Does nothing until the earlier tasks are done, or an entry would be sent twice. */
  takeDueTasks(): void {
    if (!this.#isReleasing) this.#tasks = this.#scheduler.takeDueTasks().reverse();
  }

  /** Ready and held entries each get a share, so that neither kind waits for the other. May be retried if it throws. */
  loadBatch(): ExportRequest[] {
    if (this.#batch.sources.length === 0) this.#loadReadyEntries();
    for (let totalBytes = 0; totalBytes < MAX_REQUEST_BYTES && this.#tasks.length > 0;) {
      const task = this.#tasks.at(-1) as ReleaseTask;
      const metadata = task.entries[0] as QueueEntryMetadata;
      this.#loadHeldEntry(metadata, task);
      totalBytes += metadata.sizeBytes;
      task.entries.shift();
      if (task.entries.length > 0) continue;
      this.#tasks.pop();
      this.#annotator?.releaseAssemblies();
      this.#annotator = undefined;
    }
    this.#batch.requests = mergeQueueEntries(this.#batch.released);
    return this.#batch.requests;
  }

  onBatchDelivered(): void {
    const { sources, released, retained, requests } = this.#batch;
    // In this order, so that a crash in between loses nothing.
    this.#outbox.add(retained);
    freeBodies([...released, ...retained.splice(0), ...requests]);
    this.#outbox.remove(sources);
    this.#batch = createEmptyBatch();
  }

  #loadReadyEntries(): void {
    let totalBytes = 0;
    for (const metadata of this.#outbox.ready) {
      if (totalBytes > 0 && totalBytes + metadata.sizeBytes > MAX_REQUEST_BYTES) return;
      totalBytes += metadata.sizeBytes;
      this.#batch.released.push(this.#outbox.read(metadata));
      this.#batch.sources.push(metadata);
    }
  }

  #loadHeldEntry(metadata: QueueEntryMetadata, { traceId, isForced }: ReleaseTask): void {
    const startedAt = performance.now();
    const entry = this.#outbox.read(metadata);
    let parts: PartitionedEntries = { released: [entry], retained: [] };
    try {
      if (!metadata.isAnnotated) {
        this.#annotator ??= new SpanAnnotator(this.#traces.createViewFinder(traceId));
        parts = partitionHeldSpans(entry, this.#annotator, isForced);
      }
    } catch (error) {
      // A trace that cannot be judged must not block all the others.
      this.#selfMetrics.reportError(`trace ${traceId} is forwarded without its verdicts: ${error}`);
    }
    if (!isForced) this.#scheduler.onAnnotated(traceId, performance.now() - startedAt);
    if (parts.released[0] !== entry) freeBodies([entry]);
    if (parts.released.length === 0) {
      metadata.hasOnlyRunSpans = parts.retained[0]?.hasOnlyRunSpans;
      return;
    }
    this.#batch.sources.push(metadata);
    this.#batch.released.push(...parts.released);
    this.#batch.retained.push(...parts.retained);
  }
}
