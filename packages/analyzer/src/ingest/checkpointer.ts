import type { Clock } from '../common/clock.ts';
import type { RunStore } from '../store/store.ts';
import type { OpenTrace } from './open-trace.ts';
import type { OpenTraces } from './open-traces.ts';

/** Once over the limit, memory is reduced to this share of it. */
const LOW_WATER_MARK = 0.85;
/** Facts and assemblies keep this share of the limit, however much the traces and run states need. */
const MIN_SPAN_SHARE = 0.2;

/** Bounds the memory of the open traces and the size of the journal, by writing traces to the archive. */
export class Checkpointer {
  readonly #store: RunStore;
  readonly #traces: OpenTraces;
  readonly #clock: Clock;
  /** How many more bytes the traces may take before the next `evictTraces`. */
  #availableBytes = Infinity;

  constructor(store: RunStore, traces: OpenTraces, clock: Clock) {
    this.#store = store;
    this.#traces = traces;
    this.#clock = clock;
  }

  /** Accounts for the growth of `trace` from `previousBytes` of derived data, or releases that data if it is too much. */
  onDerivedDataChanged(trace: OpenTrace, previousBytes: number): void {
    if (trace.derivedBytes - previousBytes > this.#availableBytes) trace.releaseDerivedData();
    this.#availableBytes -= trace.derivedBytes - previousBytes;
  }

  /** Past `maxBytes`, evicts the least recently active traces: first their derived data, then their encoded facts. */
  evictTraces(maxBytes: number): void {
    let fixedBytes = 0;
    let spanBytes = 0;
    for (const trace of this.#traces.list()) {
      fixedBytes += trace.fixedBytes;
      spanBytes += trace.facts.encodedBytes + trace.derivedBytes;
    }
    const maxSpanBytes = Math.max(maxBytes - fixedBytes, maxBytes * MIN_SPAN_SHARE);
    this.#availableBytes = Math.max(0, maxSpanBytes - spanBytes);
    if (spanBytes <= maxSpanBytes) return;
    let excessBytes = spanBytes - maxSpanBytes * LOW_WATER_MARK;
    const byActivity = [...this.#traces.list()].sort((a, b) => a.activeAt - b.activeAt);
    for (const trace of byActivity) {
      if (excessBytes <= 0) return;
      excessBytes -= trace.derivedBytes;
      trace.releaseDerivedData();
    }
    const evicted: OpenTrace[] = [];
    for (const trace of byActivity) {
      if (excessBytes <= 0) break;
      excessBytes -= trace.facts.encodedBytes;
      evicted.push(trace);
    }
    this.#checkpoint(evicted);
    for (const trace of evicted) trace.facts.unload();
  }

  truncateJournal(maxBytes: number): void {
    const { journal } = this.#store.ingest;
    // The latest entries always stay, for their spans that belong to no GenAI trace yet.
    if (journal.sizeBytes <= maxBytes / 8) return;
    if (journal.sizeBytes > maxBytes) {
      const oldestRetained = journal.findOldestWithin(maxBytes / 2);
      this.#checkpoint([...this.#traces.list()].filter((trace) => trace.oldestEntry < oldestRetained));
    }
    let oldestNeeded = journal.findOldestWithin(maxBytes / 16);
    for (const trace of this.#traces.list()) oldestNeeded = Math.min(oldestNeeded, trace.oldestEntry);
    journal.deleteBefore(oldestNeeded);
  }

  /** Writes `traces` to the archive, after which they need neither the journal nor their facts in memory. */
  #checkpoint(traces: OpenTrace[]): void {
    const unarchived = traces.filter((trace) => trace.oldestEntry !== Infinity);
    if (unarchived.length === 0) return;
    this.#store.transaction(() => {
      for (const trace of unarchived) trace.writeToArchive(true, this.#clock.getEpochMs());
    });
    for (const trace of unarchived) trace.onCheckpoint();
  }
}
