import type { StallKind } from '@loopledger/ledger';
import { applyObservedCaps } from '../judge/apply-caps.ts';
import type { ObservedCaps } from '../judge/observed-caps.ts';
import type { CapQuestion } from '../judge/stop-reason.ts';
import type { Run } from '../judge/trace.ts';
import type { LabelSet } from '../metrics/label-set.ts';
import type { RunRecord } from '../model/run-record.ts';
import type { ArchivedRun } from '../store/archive.ts';
import { getMissingSpanTimeoutMs, type Timing } from './timing.ts';

/**
 * - `open`: the run's own span has not arrived.
 * - `ended`: it has, and the run waits for the grace period or for visibly missing spans.
 * - `finished`: the store has its final record, and the counters include that record.
 * - `corrected`: a late span has changed a finished run, whose new record is still to be saved.
 *
 * A late span returns a finished run to `open` or `ended` if the run is then still incomplete.
 */
export type RunLifecycle = 'open' | 'ended' | 'finished' | 'corrected';

/** The series of `loop_stalls_total` that includes a run. */
export interface CountedStall {
  set: LabelSet;
  kind: StallKind;
}

/** What the store and the counters hold of a run. It is replaced as a whole, so that a rollback can restore it. */
export interface SavedRun {
  /** False if the store keeps a more complete record instead, from facts that retention has deleted. */
  readonly isOwnRecord: boolean;
  readonly isFinal: boolean;
  /** False for a backfill. Undefined if only the stored record can tell. */
  readonly isCounted: boolean | undefined;
  /** Undefined if only the stored record can tell. */
  readonly countedStall: CountedStall | null | undefined;
  /** The trace's span count when a final record was saved. Any span of the trace can change that record. */
  readonly traceSpanCount: number;
}

const NOT_SAVED: SavedRun = {
  isOwnRecord: false,
  isFinal: false,
  isCounted: undefined,
  countedStall: undefined,
  traceSpanCount: 0,
};

export const getRunKey = ({ id, attempt }: { id: string; attempt: number }): string =>
  attempt === 1 ? id : `${id}\0${attempt}`;

/** The server's state for one attempt of a run. Times are those of `Clock.getElapsedMs`. */
export class RunState {
  readonly id: string;
  readonly attempt: number;
  #lifecycle: RunLifecycle = 'open';
  #saved = NOT_SAVED;
  #spanCount = 0;
  #isTentative = false;
  #idleTimeoutMs: number | undefined;
  /** When its latest new span arrived. 0 until the first `update`. */
  #activeAt = 0;
  #missingSpansSince: number | undefined;
  #unsavedSince: number | undefined;
  #hasUncheckedSpans = false;
  #isObserved = false;
  /** The label set whose `loop_stalled_runs` includes this run. */
  #stalledIn: LabelSet | undefined;
  /** Without the observed caps, which other runs can change at any time. */
  #finalRecord: RunRecord | undefined;
  #capQuestion: CapQuestion | undefined;

  constructor(id: string, attempt: number) {
    // A copy, since a slice of the encoded facts would keep them all in memory.
    this.id = ` ${id}`.slice(1);
    this.attempt = attempt;
  }

  static fromArchive([id, attempt, spanCount, isFinal, , isCounted]: ArchivedRun): RunState {
    const state = new RunState(id, attempt);
    state.#spanCount = spanCount;
    state.#lifecycle = isFinal ? 'finished' : 'open';
    state.#isObserved = isFinal;
    state.#saved = { ...NOT_SAVED, isOwnRecord: true, isFinal, isCounted: isCounted ?? undefined };
    return state;
  }

  toArchive(): ArchivedRun {
    const { isFinal, countedStall, isCounted } = this.#saved;
    return [this.id, this.attempt, this.#spanCount, isFinal, Boolean(countedStall), isCounted ?? null];
  }

  get lifecycle(): RunLifecycle {
    return this.#lifecycle;
  }

  /** Finished or corrected. */
  get hasFinished(): boolean {
    return this.#lifecycle === 'finished' || this.#lifecycle === 'corrected';
  }

  /** A tentative run is a lone turn that will most likely join another run, and is not shown meanwhile. */
  get isShownAsOpen(): boolean {
    return !this.hasFinished && !this.#isTentative;
  }

  /** No span encloses its calls, so none will name its task class. */
  get isRootless(): boolean {
    return this.#idleTimeoutMs !== undefined;
  }

  get isStalled(): boolean {
    return this.#stalledIn !== undefined;
  }

  get saved(): SavedRun {
    return this.#saved;
  }

  get activeAt(): number {
    return this.#activeAt;
  }

  /** Since when it has had spans that the stored record lacks. */
  get unsavedSince(): number | undefined {
    return this.#unsavedSince;
  }

  /** The span count of the cached final record, or undefined without one. */
  get cachedSpanCount(): number | undefined {
    return this.#finalRecord && this.#spanCount;
  }

  /** When the run finishes if no span arrives. `traceActiveAt` is the time of its trace's latest span. */
  getFinishTime(timing: Timing, traceActiveAt: number, minIdleCloseAt: number): number {
    const hasMissingSpans = this.#missingSpansSince !== undefined;
    const graceMs = hasMissingSpans ? getMissingSpanTimeoutMs(timing) : timing.graceMs;
    if (this.#lifecycle === 'ended') return this.#activeAt + graceMs;
    const idleMs = Math.min(timing.idleMs, Math.max(this.#idleTimeoutMs ?? Infinity, graceMs));
    // The whole trace must be idle: a run has no new spans of its own while it waits for a sub-agent.
    return Math.max(traceActiveAt + idleMs, minIdleCloseAt);
  }

  /** While this holds, turns that merely look consecutive could show a stall that the whole run lacks. */
  isWaitingForSpans(now: number, timing: Timing): boolean {
    return now < (this.#missingSpansSince ?? -Infinity) + getMissingSpanTimeoutMs(timing);
  }

  /**
   * Takes the run as it is now assembled. `changedAt` and `activeAt` are the times of the trace's first and latest
   * span since the previous update. Returns the number of spans that arrived after the run had finished.
   */
  update(run: Run, changedAt: number, activeAt: number, matchesArchive: boolean): number {
    const newSpanCount = run.spans - this.#spanCount;
    const { hasFinished } = this;
    const lifecycle = run.ended ? 'ended' : 'open';
    const isChanged = this.#activeAt === 0 || newSpanCount !== 0 || (!hasFinished && lifecycle !== this.#lifecycle);
    this.#finalRecord = undefined;
    if (isChanged || this.#missingSpansSince !== undefined) {
      this.#missingSpansSince = run.hasMissingSpans ? (this.#missingSpansSince ?? activeAt) : undefined;
      this.#hasUncheckedSpans ||= !hasFinished && !run.tentative;
    }
    if (!isChanged) return 0;

    this.#spanCount = run.spans;
    this.#activeAt = activeAt;
    this.#isTentative = run.tentative && !this.#saved.isOwnRecord;
    this.#idleTimeoutMs = run.idleTimeoutMs;
    const isComplete = run.ended && this.#missingSpansSince === undefined;
    if (!hasFinished || (newSpanCount > 0 && !isComplete)) this.#lifecycle = lifecycle;
    else if (!matchesArchive) this.#lifecycle = 'corrected';
    if (this.#lifecycle !== 'finished' && !this.#isTentative) {
      this.#unsavedSince ??= changedAt;
      this.#hasUncheckedSpans = true;
    }
    return hasFinished ? Math.max(0, newSpanCount) : 0;
  }

  /** Returns whether it has had spans since the previous call, which must be checked for a stall. */
  takeUncheckedSpans(): boolean {
    const hasUncheckedSpans = this.#hasUncheckedSpans;
    this.#hasUncheckedSpans = false;
    return hasUncheckedSpans;
  }

  /** Returns true only once, so that the observed caps include each run once. */
  markObserved(): boolean {
    const isFirstCall = !this.#isObserved;
    this.#isObserved = true;
    return isFirstCall;
  }

  /** The record that the run has if no more spans arrive. */
  getFinalRecord(findRun: () => Run, caps: ObservedCaps): RunRecord {
    if (!this.#finalRecord) {
      const run = findRun();
      this.#finalRecord = run.closeWithoutCaps();
      this.#capQuestion = run.capQuestion;
    }
    return this.#capQuestion ? applyObservedCaps(this.#finalRecord, this.#capQuestion, caps) : this.#finalRecord;
  }

  releaseFinalRecord(): void {
    this.#finalRecord = undefined;
  }

  /** Moves the run in `loop_stalled_runs` to `set`, or removes it from that gauge. */
  setStalled(set: LabelSet | undefined): void {
    if (this.#stalledIn) this.#stalledIn.stalledRunCount--;
    this.#stalledIn = set;
    if (set) set.stalledRunCount++;
  }

  /** Takes over the counted stall of a fragment that later spans have shown to be part of this run. */
  inheritStall(fragment: RunState): void {
    const { countedStall } = fragment.#saved;
    if (!countedStall) return;
    this.#saved = { ...this.#saved, countedStall };
    fragment.#saved = { ...fragment.#saved, countedStall: null };
  }

  /** Returns a function that reverts this call, for when the transaction rolls back. */
  onSaved(saved: SavedRun): () => void {
    const before = [this.#saved, this.#lifecycle, this.#unsavedSince] as const;
    this.#saved = saved;
    this.#unsavedSince = undefined;
    if (saved.isFinal) this.#lifecycle = 'finished';
    return () => {
      [this.#saved, this.#lifecycle, this.#unsavedSince] = before;
    };
  }
}
