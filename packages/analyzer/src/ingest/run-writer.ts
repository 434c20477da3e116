import type { Clock } from '../common/clock.ts';
import { countFinishedRun } from '../metrics/count-finished-run.ts';
import type { RunCounters } from '../metrics/run-counters.ts';
import type { SelfMetrics } from '../metrics/self-metrics.ts';
import { classifyRun } from '../model/classify-run.ts';
import type { RunRecord } from '../model/run-record.ts';
import type { RunStore } from '../store/store.ts';
import type { OpenTrace } from './open-trace.ts';
import type { CountedStall, RunState } from './run-state.ts';

interface RunWriterDependencies {
  store: RunStore;
  counters: RunCounters;
  selfMetrics: SelfMetrics;
  clock: Clock;
}

const isFinal = (record: RunRecord | undefined): record is RunRecord =>
  record !== undefined && record.stop_reason !== 'continue';

/** Whether `record` may replace a final record that was made from other facts. */
const isMoreComplete = (record: RunRecord, previous: RunRecord): boolean =>
  isFinal(record) &&
  (record.turns.length >= previous.turns.length ||
    (previous.stop_reason === 'unknown' && record.stop_reason !== 'unknown'));

/** Stores runs, and keeps the counters equal to the sum of the stored records that are no backfill. */
export class RunWriter {
  readonly #store: RunStore;
  readonly #counters: RunCounters;
  readonly #selfMetrics: SelfMetrics;
  readonly #clock: Clock;
  readonly #backfillAgeMs: number;
  #rollbacks: (() => void)[] = [];
  #backfilledRunCount = 0;

  constructor({ store, counters, selfMetrics, clock }: RunWriterDependencies, backfillAgeMs: number) {
    this.#store = store;
    this.#counters = counters;
    this.#selfMetrics = selfMetrics;
    this.#clock = clock;
    this.#backfillAgeMs = backfillAgeMs;
  }

  /** Changes the stored runs, the counters and the runs' states atomically. */
  transaction(work: () => void): void {
    try {
      this.#store.transaction(() => {
        work();
        this.#counters.save();
      });
      this.#counters.onTransactionEnd(true);
      if (this.#backfilledRunCount > 0) this.#reportBackfill();
    } catch (error) {
      this.#counters.onTransactionEnd(false);
      for (const rollBack of this.#rollbacks.reverse()) rollBack();
      throw error;
    } finally {
      this.#rollbacks = [];
      this.#backfilledRunCount = 0;
    }
  }

  /** A record without timestamps is never a backfill. */
  isBackfill(record: RunRecord, state: RunState): boolean {
    const arrivedAt = this.#clock.getEpochMs() - (this.#clock.getElapsedMs() - state.activeAt);
    return record.ended_at > 0 && record.ended_at < arrivedAt - this.#backfillAgeMs;
  }

  save(trace: OpenTrace, state: RunState, record: RunRecord): void {
    const { saved } = state;
    const now = this.#clock.getEpochMs();
    const previous = this.#store.saveRun(record, now);
    const traceSpanCount = isFinal(record) ? trace.spanCount : 0;
    // The run finished just before a crash, or so long ago that retention has deleted its facts.
    if (isFinal(previous) && !(saved.isFinal && saved.isOwnRecord) && !isMoreComplete(record, previous)) {
      this.#store.saveRun(previous, now);
      this.#rollbacks.push(state.onSaved({ ...saved, isOwnRecord: false, isFinal: true, traceSpanCount }));
      return;
    }

    const counted = this.#selectCounted(state, previous);
    const isCounted = counted !== undefined || !this.isBackfill(record, state);
    if (isFinal(record)) {
      if (isCounted) countFinishedRun(this.#counters, record, 1);
      else if (!isFinal(previous)) this.#backfilledRunCount++;
    }
    if (isFinal(counted)) countFinishedRun(this.#counters, counted, -1);
    const countedStall = this.#recountStall(state, counted, isCounted ? record : undefined);
    this.#rollbacks.push(
      state.onSaved({ isOwnRecord: true, isFinal: isFinal(record), isCounted, countedStall, traceSpanCount }),
    );
  }

  /** For a run that later spans have shown to be part of another. */
  remove({ traceId }: OpenTrace, state: RunState): void {
    state.setStalled(undefined);
    const previous = this.#store.removeRun({ trace_id: traceId, run_id: state.id, attempt: state.attempt });
    const counted = this.#selectCounted(state, previous);
    if (isFinal(counted)) countFinishedRun(this.#counters, counted, -1);
    this.#recountStall(state, counted, undefined);
  }

  /** `stored`, if the counters include it. */
  #selectCounted(state: RunState, stored: RunRecord | undefined): RunRecord | undefined {
    return stored && (state.saved.isCounted ?? !this.isBackfill(stored, state)) ? stored : undefined;
  }

  /** Replaces the stall of `counted` with that of `record` in `loop_stalls_total`. */
  #recountStall(state: RunState, counted: RunRecord | undefined, record: RunRecord | undefined): CountedStall | null {
    const { countedStall: before = this.#findStall(counted) } = state.saved;
    const after = this.#findStall(record);
    // Once a scraper has seen the stall under a provisional task class, moving it would show it twice.
    if (before && after && !before.set.hasUnexposedCount('stalls', [before.kind])) after.set = before.set;
    if (before?.set === after?.set && before?.kind === after?.kind) return before;
    if (after) this.#counters.beginChange(after.set).add('stalls', [after.kind], 1);
    if (before) this.#counters.beginChange(before.set).add('stalls', [before.kind], -1);
    return after;
  }

  #findStall(record: RunRecord | undefined): CountedStall | null {
    const stall = record?.stall && classifyRun(record).stall;
    return stall ? { set: this.#counters.getLabelSet(record), kind: stall.kind } : null;
  }

  #reportBackfill(): void {
    this.#selfMetrics.countBackfilledRuns(this.#backfilledRunCount);
    this.#selfMetrics.reportError(
      `runs that ended over ${this.#backfillAgeMs / 1000} s before they arrived are stored, and left out of /metrics: ` +
        "if they are live, correct the sender's clock or raise --backfill-age",
    );
  }
}
