import { GenerationalMap } from '@loopledger/ledger';
import type { Clock } from '../common/clock.ts';
import type { TraceUpdate } from '../model/trace-update.ts';

const MAX_SPANS_PER_GENERATION = 100_000;

/** Spans of traces that have no GenAI span yet. Nearly all stay so, but one may link a model call to its agent. */
export class PendingSpanBuffer {
  readonly #updates: GenerationalMap<string, TraceUpdate>;
  #generationSpanCount = 0;

  constructor(clock: Clock, lifetimeMs: number) {
    let generationStartedAt = clock.getElapsedMs();
    this.#updates = new GenerationalMap(() => {
      const now = clock.getElapsedMs();
      if (this.#generationSpanCount < MAX_SPANS_PER_GENERATION && now - generationStartedAt <= lifetimeMs) return false;
      this.#generationSpanCount = 0;
      generationStartedAt = now;
      return true;
    });
  }

  add(update: TraceUpdate): void {
    this.#updates.updateCurrent(update.key, (pending) => {
      if (!pending) return update;
      pending.spanCount += update.spanCount;
      pending.encodedFacts += update.encodedFacts;
      return pending;
    });
    this.#generationSpanCount += update.spanCount;
  }

  getUpdates(traceId: string): TraceUpdate[] {
    return this.#updates.getAll(traceId);
  }
}
