import type { IncomingMessage } from 'node:http';
import { type Config, Digester } from '@loopledger/ledger';
import { type Clock, scheduleRepeatedly } from '../common/clock.ts';
import { scaleToResidentSize } from '../common/heap.ts';
import { createLogReader } from '../dialects/read-logs.ts';
import { createSpanReader } from '../dialects/read-span.ts';
import { Checkpointer } from '../ingest/checkpointer.ts';
import { FactWriter } from '../ingest/fact-writer.ts';
import type { Forwarder } from '../ingest/forwarder.ts';
import { Ingester } from '../ingest/ingester.ts';
import { OpenTraces } from '../ingest/open-traces.ts';
import { Sweeper } from '../ingest/sweeper.ts';
import type { Timing } from '../ingest/timing.ts';
import { ObservedCaps } from '../judge/observed-caps.ts';
import { METRICS } from '../metrics/catalogue.ts';
import { type Family, renderExposition } from '../metrics/family.ts';
import { RunCounters } from '../metrics/run-counters.ts';
import { Scrapes } from '../metrics/scrapes.ts';
import type { SelfMetrics } from '../metrics/self-metrics.ts';
import { type Limits, MAX_JOURNAL_BYTES, MAX_OPEN_TRACE_BYTES } from '../model/limits.ts';
import { lockDataDirectory } from '../store/directory-lock.ts';
import { pruneOnce } from '../store/retention.ts';
import { type Retention, RunStore } from '../store/store.ts';

export interface AnalyzerOptions extends Timing, Limits {
  dataDirectory: string;
  config: Config;
  retention: Retention;
  clock: Clock;
  selfMetrics: SelfMetrics;
  createForwarder?: (traces: OpenTraces) => Forwarder;
}

const MIN_SWEEP_INTERVAL_MS = 20;
const MAX_SWEEP_INTERVAL_MS = 1000;
const MAINTENANCE_INTERVAL_MS = 1000;
const SAVE_CAPS_INTERVAL_MS = 10_000;
const MAX_PRUNE_DURATION_MS = 200;

/** Everything between the receivers and the readers, on one data directory. It runs from construction until `close`. */
export class Analyzer {
  readonly store: RunStore;
  readonly ingester: Ingester;
  readonly #options: AnalyzerOptions;
  readonly #unlock: () => void;
  readonly #caps: ObservedCaps;
  readonly #counters: RunCounters;
  readonly #scrapes: Scrapes;
  readonly #checkpointer: Checkpointer;
  readonly #sweeper: Sweeper;
  readonly #forwarder: Forwarder | undefined;
  readonly #cancelTimers: (() => void)[];
  #savedCaps: string | undefined;

  constructor(options: AnalyzerOptions) {
    const { config, clock, selfMetrics } = options;
    this.#options = options;
    this.#unlock = lockDataDirectory(options.dataDirectory);
    const store = RunStore.open(options.dataDirectory);
    this.#savedCaps = store.ingest.readObservedCaps();
    const caps = new ObservedCaps(this.#savedCaps && JSON.parse(this.#savedCaps));
    const traces = new OpenTraces(store, clock, { config, caps, archive: store.ingest.archive, timing: options });
    const counters = new RunCounters(store.ingest, selfMetrics, clock, options.maxLabelSets);
    const checkpointer = new Checkpointer(store, traces, clock);
    const digester = new Digester(store.ingest.loadDigestKey(), config);
    const forwarder = options.createForwarder?.(traces);
    const dependencies = { store, traces, checkpointer, counters, selfMetrics, caps, clock, forwarder };
    const sweeper = new Sweeper(dependencies, options);
    const factWriter = new FactWriter(dependencies, options.maxSpansPerTrace);
    const readers = { readSpan: createSpanReader(digester, config), readLogs: createLogReader(digester) };
    this.store = store;
    this.ingester = new Ingester({ ...dependencies, ...readers, sweeper, factWriter }, options);
    this.#caps = caps;
    this.#counters = counters;
    this.#scrapes = new Scrapes(store.ingest, clock);
    this.#checkpointer = checkpointer;
    this.#sweeper = sweeper;
    this.#forwarder = forwarder;
    selfMetrics.observe(METRICS.openRuns, () => traces.openRunCount);
    selfMetrics.observe(METRICS.storeBytes, () => store.bytes);

    const quarterMs = Math.min(options.graceMs, options.idleMs) / 4;
    const sweepIntervalMs = Math.max(MIN_SWEEP_INTERVAL_MS, Math.min(MAX_SWEEP_INTERVAL_MS, quarterMs));
    const timers: [intervalMs: number, callback: () => void][] = [
      [sweepIntervalMs, () => this.#sweep(false)],
      [MAINTENANCE_INTERVAL_MS, () => this.#runMaintenance()],
      [SAVE_CAPS_INTERVAL_MS, () => this.#saveCaps()],
    ];
    this.#cancelTimers = timers.map(([intervalMs, callback]) => scheduleRepeatedly(clock, () => intervalMs, callback));
  }

  /** Open runs are written to the store when somebody is about to read it, rather than with each new span. */
  publishOpenRuns(): void {
    this.#sweep(true);
  }

  /** Throws if the store cannot be written. It makes a test write only after requests have been refused. */
  assertWritable(): void {
    if (this.#sweeper.hasRecentOutage) this.store.ingest.writeProbe();
  }

  /** A series that was created at `zeroSince` or later reads as zero. */
  collectFamilies(zeroSince = Infinity): Family[] {
    return [...this.#counters.collectFamilies(zeroSince), ...this.#options.selfMetrics.collectFamilies()];
  }

  renderMetrics(request: IncomingMessage): Promise<string> {
    this.#sweep(false);
    return renderExposition(this.collectFamilies(this.#scrapes.begin(request)));
  }

  /** Open runs stay open: the next process restores them from the journal. `onStopped` runs after the last sweep. */
  async close(onStopped?: () => Promise<void>): Promise<void> {
    for (const cancel of this.#cancelTimers) cancel();
    this.publishOpenRuns();
    this.#saveCaps();
    await Promise.all([this.#forwarder?.drain(), onStopped?.()]);
    this.store.close();
    this.#unlock();
  }

  #sweep(isPublishing: boolean): void {
    try {
      this.#sweeper.sweep(isPublishing);
    } catch (error) {
      this.#sweeper.onOutage();
      this.#options.selfMetrics.reportError(`cannot store runs: ${(error as Error).message}`);
    }
  }

  #saveCaps(): void {
    const snapshot = JSON.stringify(this.#caps.snapshot());
    if (snapshot === this.#savedCaps) return;
    try {
      this.store.ingest.writeObservedCaps(snapshot);
      this.#savedCaps = snapshot;
    } catch (error) {
      this.#options.selfMetrics.reportError(`cannot store the observed caps: ${(error as Error).message}`);
    }
  }

  #runMaintenance(): void {
    const { retention, clock, selfMetrics } = this.#options;
    const deadline = clock.getElapsedMs() + MAX_PRUNE_DURATION_MS;
    try {
      this.#checkpointer.evictTraces(scaleToResidentSize(MAX_OPEN_TRACE_BYTES));
      this.#checkpointer.truncateJournal(Math.min(MAX_JOURNAL_BYTES, retention.maxBytes / 8));
      this.#counters.deleteUnusedSets();
      while (pruneOnce(this.store, retention, clock.getEpochMs()) && clock.getElapsedMs() < deadline);
    } catch (error) {
      selfMetrics.reportError(`cannot checkpoint or prune the store: ${(error as Error).message}`);
    }
  }
}
