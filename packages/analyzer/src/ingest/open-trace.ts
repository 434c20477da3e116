import { IdMap } from '../common/id-map.ts';
import type { Run, Trace } from '../judge/trace.ts';
import type { SpanFact } from '../model/fact.ts';
import type { RunRecord } from '../model/run-record.ts';
import { type TraceUpdate, UPDATE_PRIORITY } from '../model/trace-update.ts';
import type { ArchivedRun, ArchivedTrace } from '../store/archive.ts';
import { encodeFacts } from '../store/encoding/facts.ts';
import type { TraceView } from './forwarder.ts';
import { getRunKey, RunState } from './run-state.ts';
import { getTraceId } from './segments.ts';
import { MAX_OPEN_RUN_LAG_MS } from './timing.ts';
import { type TraceContext, TraceFacts } from './trace-facts.ts';

/** An update can take time in proportion to the whole trace, so a trace past this size is updated less often. */
const MAX_UNTHROTTLED_SPANS = 2000;
const UPDATE_INTERVAL_MS_PER_SPAN = 0.1;

/** The heap size of a trace, a run's state and a run's record, fitted to real traces. */
const HEAP_BYTES = { trace: 600, run: 400, record: 600, recordPerSpan: 150 };

const NO_RUNS: readonly RunState[] = [];

/** A trace, or a segment of one, that has an open run or a recent span. Times are those of `Clock.getElapsedMs`. */
export class OpenTrace implements TraceView {
  readonly key: string;
  readonly traceId: string;
  readonly facts: TraceFacts;
  readonly #context: TraceContext;
  readonly #runs = new IdMap<RunState>();
  #supersededRuns = NO_RUNS;
  #reportedOpenRunCount = 0;
  #activeAt: number;
  #nextSweepAt: number;
  /** The time of the first span that `updateRunStates` has not seen. */
  #changedAt: number | undefined;
  #updatedAt = -Infinity;
  #updatedSpanCount: number;
  #isWatched: boolean;
  #hasSegments: boolean;
  /** The journal entries from `#oldestEntry` to `#latestEntry` hold facts that the archive lacks. */
  #oldestEntry = Infinity;
  #latestEntry: number;
  #matchesArchive: boolean;
  #wasArchived: boolean;
  /** Valid until the trace changes or its assembly is released. */
  #assembledRuns: IdMap<Run> | undefined;

  constructor(key: string, archived: ArchivedTrace | undefined, context: TraceContext, now: number) {
    this.key = key;
    this.traceId = getTraceId(key);
    this.facts = new TraceFacts(key, this.traceId, context, archived?.spanCount);
    this.#context = context;
    this.#activeAt = now;
    // It is removed again even if the write that it was opened for fails.
    this.#nextSweepAt = now + context.timing.idleMs;
    this.#isWatched = this.#wasArchived = archived !== undefined;
    this.#hasSegments = archived?.hasSegments ?? false;
    this.#matchesArchive = !archived?.isOpen;
    this.#latestEntry = archived?.latestEntry ?? 0;
    this.#updatedSpanCount = archived?.spanCount ?? 0;
    for (const run of archived?.runs ?? []) this.restoreRun(run);
  }

  /** The part of this trace that has `facts` and the states in `runs`: a segment, or with its own `key` the remainder. */
  createPart(key: string, facts: SpanFact[], runs: readonly RunState[]): OpenTrace {
    const part = new OpenTrace(key, undefined, this.#context, this.#activeAt);
    part.facts.add({ spanCount: facts.length, encodedFacts: encodeFacts(facts) });
    for (const run of runs) part.#runs.set(getRunKey(run), run);
    if (key === this.key) part.#supersededRuns = this.#supersededRuns;
    part.#isWatched = this.#isWatched;
    part.#hasSegments = key === this.key;
    part.#latestEntry = this.#latestEntry;
    part.#wasArchived = true;
    part.scheduleUpdate();
    return part;
  }

  get assembly(): Trace {
    return this.facts.assemble();
  }

  get isAssembled(): boolean {
    return this.facts.isAssembled;
  }

  get spanCount(): number {
    return this.facts.count;
  }

  get runs(): Iterable<RunState> {
    return this.#runs.values();
  }

  /** Runs that later spans have shown to be parts of others, and that the store may still hold. */
  get supersededRuns(): readonly RunState[] {
    return this.#supersededRuns;
  }

  /** When its latest span arrived. */
  get activeAt(): number {
    return this.#activeAt;
  }

  /** Any new span may begin or end a stall, so each is checked without delay. */
  get isWatched(): boolean {
    return this.#isWatched;
  }

  get isChanged(): boolean {
    return this.#changedAt !== undefined;
  }

  get hasSegments(): boolean {
    return this.#hasSegments;
  }

  get mayHaveFinishedRun(): boolean {
    return this.#hasSegments || this.#runs.listValues().some((run) => run.hasFinished);
  }

  /** The oldest journal entry that it needs, or infinity. */
  get oldestEntry(): number {
    return this.#oldestEntry;
  }

  /** The archive has it as closed, or not at all, and no new span has arrived since. */
  get matchesArchive(): boolean {
    return this.#matchesArchive;
  }

  /** The memory that it needs for as long as it is open. */
  get fixedBytes(): number {
    return HEAP_BYTES.trace + HEAP_BYTES.run * this.#runs.size;
  }

  /** The memory that `releaseDerivedData` frees. */
  get derivedBytes(): number {
    let bytes = this.facts.assembledBytes;
    if (this.#runs.size === 0) return bytes;
    for (const { cachedSpanCount } of this.#runs.values()) {
      if (cachedSpanCount !== undefined) bytes += HEAP_BYTES.record + HEAP_BYTES.recordPerSpan * cachedSpanCount;
    }
    return bytes;
  }

  hasFinished(run: { id: string; attempt: number }): boolean {
    return this.#runs.get(getRunKey(run))?.hasFinished ?? false;
  }

  /** All its runs have finished, and it has had no span for the grace period. */
  isSettled(now: number): boolean {
    if (now < this.#activeAt + this.#context.timing.graceMs) return false;
    for (const run of this.#runs.values()) if (!run.hasFinished) return false;
    return true;
  }

  /** With `isPublishing`, a trace is also due if the store lacks any of its spans. */
  isDue(now: number, isPublishing: boolean): boolean {
    if (this.#nextSweepAt > now && !(isPublishing && this.#isAheadOfStore())) return false;
    const intervalMs = (this.spanCount - MAX_UNTHROTTLED_SPANS) * UPDATE_INTERVAL_MS_PER_SPAN;
    return !this.isChanged || now - this.#updatedAt >= intervalMs;
  }

  /** Returns how much its number of open runs has changed since the previous call. */
  takeOpenRunChange(isRemoved: boolean): number {
    // Until it is assembled, a trace with no known run is assumed to hold one.
    let count = this.#runs.size === 0 && this.isChanged ? 1 : 0;
    if (this.#runs.size > 0) for (const run of this.#runs.values()) if (run.isShownAsOpen) count++;
    const change = (isRemoved ? 0 : count) - this.#reportedOpenRunCount;
    this.#reportedOpenRunCount += change;
    return change;
  }

  /** Adds the state of a run that the store holds, unless it has one. */
  restoreRun(run: ArchivedRun): void {
    const state = RunState.fromArchive(run);
    if (!this.#runs.has(getRunKey(state))) this.#runs.set(getRunKey(state), state);
  }

  /** Most instrumented runs are assembled only once, after their grace period: until then nothing depends on it. */
  onUpdate(update: TraceUpdate, entry: number, now: number): void {
    const { graceMs, idleMs } = this.#context.timing;
    this.facts.add(update);
    this.#activeAt = now;
    this.#changedAt ??= now;
    this.#oldestEntry = Math.min(this.#oldestEntry, entry);
    this.#latestEntry = entry;
    this.#isWatched ||= update.priority === UPDATE_PRIORITY.stall;
    const delayMs = update.priority === UPDATE_PRIORITY.ending ? graceMs : Math.min(idleMs, MAX_OPEN_RUN_LAG_MS);
    this.#nextSweepAt = Math.min(this.#nextSweepAt, this.#isWatched ? now : now + delayMs);
  }

  scheduleUpdate(): void {
    this.#changedAt ??= this.#activeAt;
    this.#nextSweepAt = 0;
  }

  /** Call after the sweep's transaction has committed. */
  onSwept(minIdleCloseAt: number): void {
    const { timing } = this.#context;
    let nextSweepAt = Infinity;
    for (const run of this.#runs.values()) {
      if (run.hasFinished) continue;
      const saveAt = (run.unsavedSince ?? Infinity) + MAX_OPEN_RUN_LAG_MS;
      nextSweepAt = Math.min(nextSweepAt, saveAt, run.getFinishTime(timing, this.#activeAt, minIdleCloseAt));
    }
    this.#nextSweepAt = nextSweepAt === Infinity ? this.#activeAt + timing.graceMs : nextSweepAt;
    this.#supersededRuns = NO_RUNS;
  }

  /** Updates the runs' states from the facts. Returns the number of spans that arrived after their run had finished. */
  updateRunStates(now: number): number {
    const changedAt = this.#changedAt ?? now;
    this.#changedAt = undefined;
    this.#updatedAt = now;
    this.#assembledRuns = undefined;
    const current = this.#getAssembledRuns();
    this.#matchesArchive &&= this.spanCount === this.#updatedSpanCount;
    this.#updatedSpanCount = this.spanCount;
    const removed = this.#runs.listValues().filter((state) => !current.has(getRunKey(state)));
    for (const state of removed) this.#runs.delete(getRunKey(state));
    if (removed.length > 0) this.#supersededRuns = [...this.#supersededRuns, ...removed];

    let lateSpanCount = 0;
    for (const run of current.values()) {
      let state = this.#runs.get(getRunKey(run));
      if (!state) {
        state = new RunState(run.id, run.attempt);
        const fragment = removed.pop();
        if (fragment) state.inheritStall(fragment);
        this.#runs.set(getRunKey(state), state);
      }
      lateSpanCount += state.update(run, changedAt, this.#activeAt, this.#matchesArchive);
    }
    return lateSpanCount;
  }

  /** The record that the run has if no more spans arrive. */
  getFinalRecord(state: RunState): RunRecord {
    return state.getFinalRecord(() => this.#getRun(state), this.#context.caps);
  }

  /** The record that the run shows until it finishes. */
  getOpenRecord(state: RunState): RunRecord {
    if (state.lifecycle === 'open') return this.#getRun(state).open();
    return { ...this.getFinalRecord(state), stop_reason: 'continue', inferred: false, abandoned: false };
  }

  releaseAssembly(): void {
    this.facts.releaseAssembly();
    this.#assembledRuns = undefined;
  }

  /** Releases the assembly unless it will soon be needed again. The cached records stay. */
  releaseIdleAssembly(): void {
    if (!this.#isWatched || this.#runs.listValues().every((run) => run.lifecycle !== 'open')) this.releaseAssembly();
  }

  /** Releases everything that can be computed again from the facts. */
  releaseDerivedData(): void {
    this.releaseAssembly();
    for (const run of this.#runs.values()) run.releaseFinalRecord();
  }

  writeToArchive(isOpen: boolean, writtenAt: number): void {
    const { key, spanCount, hasSegments } = this;
    const runs = this.#runs
      .listValues()
      .filter((run) => run.saved.isOwnRecord)
      .map((run) => run.toArchive());
    const archived = { key, latestEntry: this.#latestEntry, spanCount, runs, isOpen, hasSegments };
    const { encoded } = this.facts;
    if (this.#wasArchived) this.#context.archive.remove(key);
    this.#wasArchived = true;
    this.#context.archive.write(archived, encoded, writtenAt);
  }

  /** Makes the archive point from this trace to `joinedTo`, which has taken over its facts. */
  writeRedirect(joinedTo: string, writtenAt: number): void {
    const { key } = this;
    const redirect = { key, latestEntry: this.#latestEntry, spanCount: 0, runs: [], isOpen: false, joinedTo };
    this.#context.archive.remove(key);
    this.#context.archive.write(redirect, '', writtenAt);
    this.#wasArchived = true;
  }

  /** Call after `writeToArchive(true)` has committed. */
  onCheckpoint(): void {
    this.#oldestEntry = Infinity;
    this.#matchesArchive = false;
  }

  #isAheadOfStore(): boolean {
    return this.isChanged || this.#runs.listValues().some((run) => run.unsavedSince !== undefined);
  }

  #getAssembledRuns(): IdMap<Run> {
    if (!this.#assembledRuns) {
      const runs = this.assembly.getRuns();
      this.#assembledRuns = new IdMap();
      for (const run of runs) this.#assembledRuns.set(getRunKey(run), run);
    }
    return this.#assembledRuns;
  }

  #getRun(state: RunState): Run {
    const run = this.#getAssembledRuns().get(getRunKey(state));
    if (!run) throw new Error(`trace ${this.traceId} has no run ${state.id}`);
    return run;
  }
}
