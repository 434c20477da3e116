import { DEFAULT_TASK_CLASS, GenerationalMap } from '@loopledger/ledger';
import type { Clock } from '../common/clock.ts';
import { KnownClasses } from '../judge/known-classes.ts';
import type { ObservedCaps } from '../judge/observed-caps.ts';
import type { RunCounters } from '../metrics/run-counters.ts';
import type { SelfMetrics } from '../metrics/self-metrics.ts';
import type { RunRecord } from '../model/run-record.ts';
import type { RunStore } from '../store/store.ts';
import type { Checkpointer } from './checkpointer.ts';
import type { Forwarder } from './forwarder.ts';
import type { OpenTrace } from './open-trace.ts';
import type { OpenTraces } from './open-traces.ts';
import type { RunState } from './run-state.ts';
import { RunWriter } from './run-writer.ts';
import { MAX_OPEN_RUN_LAG_MS, type Timing } from './timing.ts';
import { TraceJoiner } from './trace-joiner.ts';

interface SweeperDependencies {
  store: RunStore;
  traces: OpenTraces;
  checkpointer: Checkpointer;
  counters: RunCounters;
  selfMetrics: SelfMetrics;
  caps: ObservedCaps;
  clock: Clock;
  forwarder: Forwarder | undefined;
}

const MAX_TRACES_PER_TRANSACTION = 4000;
/** Senders whose requests were refused need this long to retry. */
const RETRY_ALLOWANCE_MS = 60_000;

const MIN_INDEXED_STALLED_RUNS = 10_000;

const isStorageError = (error: unknown): boolean => (error as NodeJS.ErrnoException).code === 'ERR_SQLITE_ERROR';

/** Visits the open traces that are due: joins linked traces, detects stalls and finishes runs. */
export class Sweeper {
  readonly #dependencies: SweeperDependencies;
  readonly #timing: Timing;
  readonly #writer: RunWriter;
  readonly #joiner: TraceJoiner;
  readonly #classes = new KnownClasses();
  readonly #stalledRunsById = new GenerationalMap<string, RunState>(MIN_INDEXED_STALLED_RUNS);
  #minIdleCloseAt = 0;

  constructor(dependencies: SweeperDependencies, timing: Timing) {
    const { store, traces, clock } = dependencies;
    this.#dependencies = dependencies;
    this.#timing = timing;
    this.#writer = new RunWriter(dependencies, timing.backfillAgeMs);
    this.#joiner = new TraceJoiner(store.ingest, traces, this.#writer, clock);
    this.#classes.restore(store.reader.iterateRuns({}));
  }

  get hasRecentOutage(): boolean {
    return this.#dependencies.clock.getElapsedMs() < this.#minIdleCloseAt;
  }

  /** While requests are refused, a run without new spans may not be idle. */
  onOutage(): void {
    this.#minIdleCloseAt = this.#dependencies.clock.getElapsedMs() + Math.min(this.#timing.idleMs, RETRY_ALLOWANCE_MS);
  }

  /** With `isPublishing`, every open run in the store is updated too. Throws if the store cannot be written. */
  sweep(isPublishing: boolean): void {
    const { traces, clock } = this.#dependencies;
    const now = clock.getElapsedMs();
    const saveOpenBefore = isPublishing ? Infinity : now - MAX_OPEN_RUN_LAG_MS;
    let due: OpenTrace[] = [];
    for (const trace of traces.list()) if (trace.isDue(now, isPublishing)) due.push(trace);
    try {
      while (due.length > 0) {
        // Removed from the list, so that settled traces can be garbage-collected while the rest are visited.
        this.#visitAll(due.splice(0, MAX_TRACES_PER_TRANSACTION), now, saveOpenBefore);
        if (due.length === 0) due = this.#joiner.mergeLinkedTraces();
      }
    } catch (error) {
      this.#joiner.reset();
      throw error;
    }
  }

  #visitAll(batch: OpenTrace[], now: number, saveOpenBefore: number): void {
    const { traces, checkpointer, selfMetrics, forwarder } = this.#dependencies;
    const failed = new Set<OpenTrace>();
    this.#writer.transaction(() => {
      for (const trace of batch) {
        try {
          const previousBytes = trace.derivedBytes;
          this.#visit(trace, now, saveOpenBefore);
          trace.releaseIdleAssembly();
          checkpointer.onDerivedDataChanged(trace, previousBytes);
        } catch (error) {
          if (isStorageError(error)) throw error;
          // A trace that cannot be judged must not block all the others.
          selfMetrics.reportError(`dropped trace ${trace.traceId}: ${error}`);
          for (const run of trace.runs) run.setStalled(undefined);
          failed.add(trace);
        }
      }
    });
    for (const trace of batch) {
      if (this.#joiner.isLinked(trace)) continue;
      const isSettled = failed.has(trace) || trace.isSettled(now);
      const traceIds = forwarder ? traces.listTraceIds(trace) : [];
      if (isSettled) traces.remove(trace);
      else {
        trace.onSwept(this.#minIdleCloseAt);
        traces.recountOpenRuns(trace);
      }
      for (const traceId of traceIds) forwarder?.onTraceChanged(traceId, isSettled && trace.key === trace.traceId);
    }
  }

  #visit(trace: OpenTrace, now: number, saveOpenBefore: number): void {
    const { selfMetrics, clock } = this.#dependencies;
    if (trace.isChanged) this.#joiner.link(trace);
    if (this.#joiner.isLinked(trace)) return;
    const lateSpanCount = trace.isChanged ? trace.updateRunStates(now) : 0;
    if (lateSpanCount > 0) selfMetrics.countSpans('late', lateSpanCount);
    const duplicateCount = trace.facts.takeDuplicateCount();
    if (duplicateCount > 0) selfMetrics.countSpans('duplicate', duplicateCount);
    for (const run of trace.supersededRuns) this.#writer.remove(trace, run);
    for (const run of trace.runs) this.#advanceRun(trace, run, now, saveOpenBefore);

    if (trace.matchesArchive || !trace.isSettled(now)) return;
    for (const run of trace.runs) if (run.saved.traceSpanCount !== trace.spanCount) this.#finishRun(trace, run);
    trace.writeToArchive(false, clock.getEpochMs());
    trace.releaseDerivedData();
  }

  #advanceRun(trace: OpenTrace, run: RunState, now: number, saveOpenBefore: number): void {
    if (run.lifecycle === 'finished') return;
    // An earlier attempt that is still open was killed, and is no longer stalled.
    const stalled = run.attempt > 1 ? this.#stalledRunsById.get(run.id) : undefined;
    if (stalled && stalled.attempt < run.attempt) stalled.setStalled(undefined);
    if (run.lifecycle === 'corrected' || now >= run.getFinishTime(this.#timing, trace.activeAt, this.#minIdleCloseAt)) {
      this.#finishRun(trace, run);
      return;
    }
    const isStale = (run.unsavedSince ?? Infinity) < saveOpenBefore;
    if (!run.takeUncheckedSpans() && !isStale) return;
    const isComplete = !run.isWaitingForSpans(now, this.#timing);
    if (run.lifecycle === 'ended' && isComplete) this.#learnFrom(trace, run);
    const record = this.#getOpenRecord(trace, run, isComplete);
    if (this.#updateStalledGauge(run, record) || isStale) this.#writer.save(trace, run, record);
    if (run.hasFinished) run.setStalled(undefined);
  }

  #finishRun(trace: OpenTrace, run: RunState): void {
    this.#learnFrom(trace, run);
    this.#writer.save(trace, run, trace.getFinalRecord(run));
    run.setStalled(undefined);
  }

  /** Called as soon as a run has ended, so that runs which end together inform each other before any is counted. */
  #learnFrom(trace: OpenTrace, run: RunState): void {
    if (!run.markObserved()) return;
    const record = trace.getFinalRecord(run);
    this.#dependencies.caps.observe(record);
    if (trace.isWatched && !record.abandoned) this.#classes.learn(record);
  }

  #getOpenRecord(trace: OpenTrace, run: RunState, isComplete: boolean): RunRecord {
    const record = trace.getOpenRecord(run);
    const classified = run.lifecycle === 'open' && !run.isRootless ? this.#classes.classify(record) : record;
    return isComplete || run.saved.countedStall ? classified : { ...classified, stall: null, stalled: false };
  }

  /** Returns true if a stall has begun or ended. */
  #updateStalledGauge(run: RunState, record: RunRecord): boolean {
    if (!run.saved.isCounted && this.#writer.isBackfill(record, run)) return false;
    const isOpen = run.lifecycle === 'open';
    const isStalled = isOpen && record.stalled;
    // Its series appear now, at zero, unless the span that names its task class may still arrive.
    const isNamed = !isOpen || record.task_class !== DEFAULT_TASK_CLASS;
    const labelSet = isNamed || isStalled ? this.#dependencies.counters.getLabelSet(record) : undefined;
    const wasStalled = run.isStalled;
    run.setStalled(isStalled ? labelSet : undefined);
    if (isStalled) this.#stalledRunsById.set(run.id, run);
    return isStalled !== wasStalled || (isOpen && record.stall !== null && !run.saved.countedStall);
  }
}
