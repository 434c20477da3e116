import type { StallKind } from '../common/vocabulary.ts';
import { FINDINGS, type Finding, type FindingName } from './findings.ts';
import type { Policy } from './policy.ts';
import { type Assessment, isProgress } from './turn-assessor.ts';
import type { Stall } from './types.ts';
import type { Weights } from './weights.ts';

const MAX_CREDIT = 32;
/** A turn with progress leaves at least this much, so that one slip after it cannot stall the run. */
const MIN_CREDIT_AFTER_PROGRESS = 3;
const RECURRENCE_CREDIT = -0.5;
const MAX_CHARGED_COUNT = 3;
/** The share of its credit that a result earns if almost none of it is new. */
const MIN_NOVELTY_FACTOR = 0.4;
/** The share of its credit that a call loses if it has all the words of a recent one. */
const SIMILARITY_DISCOUNT = 0.5;
/** Each turn multiplies the count of unproductive turns by this, which halves it in 34 turns. */
const WASTE_DECAY = 0.98;
/** A result earns its full credit from this share of new lines or records. */
const FULL_NOVELTY = 0.5;
/** Agents go back and forth between pages to compare them, so only the credit ends such a cycle. */
const NAVIGATIONS: readonly FindingName[] = ['repeated-gesture', 'return'];
const REVISITS: readonly FindingName[] = [
  'repeat',
  'revisit',
  'repeated-failure',
  'known-parts',
  'known-state',
  'repeated-gesture',
  'revisited-state',
];

/** Stored in checkpoints. */
export interface StallState {
  credit: number;
  /** The decaying count of unproductive turns. Absent from format 1. */
  waste?: number;
  /** The first iteration without progress since the last one with it. */
  wastedSince?: number;
  stall?: Stall;
  /** The stall in force is about a failing check, so further edits do not end it. */
  awaitsCheck?: boolean;
  firstStall?: Stall;
  /** The iteration that ended the latest stall. */
  recoveredAt?: number;
}

/** `streakLength` is the number of turns without progress directly before this one. */
function computeCredit(finding: Finding, streakLength: number, weights: Weights): number {
  const { name, recurrences = 0, novelty = 1, similarity = 0 } = finding;
  const { credit, isRoutine } = FINDINGS[name];
  const noveltyFactor = MIN_NOVELTY_FACTOR + (1 - MIN_NOVELTY_FACTOR) * Math.min(1, novelty / FULL_NOVELTY);
  return (
    (typeof credit === 'number' ? credit : weights[credit]) * noveltyFactor * (1 - SIMILARITY_DISCOUNT * similarity) +
    RECURRENCE_CREDIT * Math.min(MAX_CHARGED_COUNT, recurrences) +
    (isRoutine ? 0 : weights.streak * Math.min(MAX_CHARGED_COUNT, streakLength))
  );
}

function computeWaste({ name, repeatsRequest, novelty = 1 }: Finding): number {
  return repeatsRequest && novelty < FULL_NOVELTY ? 1 : FINDINGS[name].waste;
}

/** Accumulates the assessments of one run's turns, and decides when a stall begins and ends. */
export class StallDetector {
  readonly state: StallState;
  readonly #policy: Policy;
  readonly #weights: Weights;
  readonly #startCredit: number;

  constructor(policy: Policy, weights: Weights, saved?: StallState) {
    this.#policy = policy;
    this.#weights = weights;
    this.#startCredit = policy.creditFactor * weights.startCredit;
    this.state = saved ?? { credit: this.#startCredit };
  }

  /** Returns the stall in force after the turn. */
  add(assessment: Assessment): Stall | undefined {
    const { state } = this;
    const { iteration, finding } = assessment;
    if (assessment.afterPerson) {
      this.#endStall(iteration);
      state.credit = Math.max(state.credit, this.#startCredit);
      state.waste = 0;
      state.wastedSince = undefined;
    }
    const { creditFactor } = this.#policy;
    const credit = state.credit + computeCredit(finding, iteration - (state.wastedSince ?? iteration), this.#weights);
    state.credit = Math.max(0, Math.min(creditFactor * MAX_CREDIT, credit));
    state.waste = WASTE_DECAY * (state.waste ?? 0) + computeWaste(finding);
    if (FINDINGS[finding.name].deltaKind === 'no-progress') {
      state.wastedSince ??= iteration;
      if (!state.stall) this.#detectStall(assessment, state.wastedSince);
    } else if (isProgress(finding)) {
      state.wastedSince = undefined;
      state.credit = Math.max(state.credit, creditFactor * MIN_CREDIT_AFTER_PROGRESS);
      if (!(state.awaitsCheck && finding.name === 'new-write')) this.#endStall(iteration);
    }
    return state.stall;
  }

  #detectStall({ iteration, finding, cycle }: Assessment, wastedSince: number): void {
    const { state } = this;
    const { creditFactor, maxSameFailures, maxCycleRepeats } = this.#policy;
    const { name, failures } = finding;
    const stuckCheck = failures && failures.count >= maxSameFailures ? failures : undefined;
    const minMatchCount = cycle ? cycle.period + Math.min(cycle.period, 2) * (maxCycleRepeats - 1) : 0;
    const isCycling = cycle && cycle.matches >= minMatchCount && !NAVIGATIONS.includes(name);
    const isWasteful = (state.waste ?? 0) >= creditFactor * this.#weights.maxWaste && FINDINGS[name].waste === 1;
    const isPastAllowance = name === 'retries-spent' || name === 'actions-spent';
    if (state.credit > 0 && !isWasteful && !stuckCheck && !isCycling && !isPastAllowance) return;
    state.credit = 0;
    state.awaitsCheck = stuckCheck !== undefined && name !== 'repeated-failure';
    let kind: StallKind = REVISITS.includes(name) ? 'revisit' : 'no-progress';
    if (cycle) kind = cycle.period === 1 ? 'repeat' : 'oscillation';
    // Stalls never overlap, so each turn's cost belongs to at most one.
    const cycleSince = cycle && name !== 'retries-spent' ? iteration - cycle.matches + 1 : Infinity;
    const loopSince = Math.max(Math.min(cycleSince, stuckCheck?.since ?? Infinity), (state.recoveredAt ?? 0) + 1);
    state.stall = { kind, sinceIteration: Math.min(wastedSince, loopSince), detectedAtIteration: iteration };
    state.firstStall ??= state.stall;
  }

  #endStall(iteration: number): void {
    const { state } = this;
    if (!state.stall) return;
    if (state.firstStall && state.firstStall.recoveredAtIteration === undefined) {
      state.firstStall = { ...state.firstStall, recoveredAtIteration: iteration };
    }
    state.stall = undefined;
    state.awaitsCheck = false;
    state.recoveredAt = iteration;
    state.waste = (state.waste ?? 0) / 2;
    state.credit = this.#startCredit;
  }
}
