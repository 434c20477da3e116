import type { TurnEvidence } from '../common/evidence.ts';
import { GenerationalMap, type GenerationalMapState } from '../common/generational-map.ts';
import { hashText } from '../common/hash.ts';
import type { Config } from '../config/config.ts';
import { CallClassifier } from './call-classifier.ts';
import { type Call, CallHistory, type CallHistoryState, describeCall } from './call-history.ts';
import { type Cycle, type CycleWindow, createCycleWindow, detectCycle } from './cycles.ts';
import { FINDINGS, type Finding, selectBestFinding } from './findings.ts';
import { evaluateMeasures, type Measures } from './measures.ts';
import type { Policy } from './policy.ts';

const MAX_STATES_PER_GENERATION = 256;
const MAX_RETRYING_TOOLS = 16;
/** From this time per call between two model calls, the run counts as having slept. */
const MIN_SLEEP_MS = 4000;
/** A wait with sleeps gets at most this many times the turns of one without. */
const MAX_SLEEP_ALLOWANCE_FACTOR = 4;
/** New failures in a row that still count as progress. */
const MAX_NEW_FAILURES = 4;

/** Stored in checkpoints. Optional keys are absent from format 1. */
export interface TurnCounters {
  iteration: number;
  trail: CycleWindow;
  /** Turns in a row, up to the previous one, that called no tools. */
  talked: number;
  /** Retry turns since the last progress, by the tool that they called. */
  retries: [tool: string, count: number][];
  /** When the first of those turns started. */
  waitStartedAt?: number;
  actionRepeatCount?: number;
  /** Turns in a row in which every call failed. */
  failedTurnCount?: number;
  /** When the previous turn's calls would have ended, had none of them slept. */
  sleepThresholdAt?: number;
  /** The previous turn called a tool that sleeps. */
  slept?: boolean;
}

export interface AssessorState {
  history: CallHistoryState;
  bestProgress?: number;
  states: GenerationalMapState<number, number>;
}

/** What one turn amounts to. It does not depend on the weights. */
export interface Assessment {
  iteration: number;
  finding: Finding;
  /** The cycle that a turn without progress continues. */
  cycle: Cycle | undefined;
  afterPerson: boolean;
}

/** Compares each turn of one run with the turns before it. */
export class TurnAssessor {
  readonly counters: TurnCounters;
  readonly #config: Config;
  readonly #policy: Policy;
  readonly #measures: Measures;
  #history: CallHistory;

  constructor(config: Config, policy: Policy, saved?: AssessorState, counters?: TurnCounters) {
    this.#config = config;
    this.#policy = policy;
    this.#history = new CallHistory(saved?.history);
    const seen = new GenerationalMap(MAX_STATES_PER_GENERATION, saved?.states);
    this.#measures = { bestProgress: saved?.bestProgress, seen };
    this.counters = counters ?? { iteration: 0, trail: createCycleWindow(), talked: 0, retries: [] };
  }

  snapshot(): AssessorState {
    const { bestProgress, seen } = this.#measures;
    return { history: this.#history.snapshot(), bestProgress, states: seen.snapshot() };
  }

  assess(turn: TurnEvidence): Assessment {
    const { counters } = this;
    const iteration = ++counters.iteration;
    const afterPerson = turn.afterPerson === true && iteration > 1;
    if (afterPerson) this.#resetHistory();

    const tools = turn.calls.map((call) => call.tool).sort();
    const calls: Call[] = [];
    for (const call of turn.blind ? [] : turn.calls) {
      if (call.result) calls.push(describeCall(this.#config, call, call.result));
    }
    const followsSleep = counters.slept === true || (turn.startedAt ?? 0) >= (counters.sleepThresholdAt ?? Infinity);
    const classifier = new CallClassifier(this.#history, iteration, followsSleep);
    const findings = calls.map((call) => classifier.classify(call));
    this.#history.add(calls, findings, iteration);
    if (calls.length < tools.length) findings.push({ name: 'unrecorded' });

    const sleeps = calls.some(({ toolRole, traits }) => toolRole === 'polls' && !traits.isStatusCheck);
    const isPaced = followsSleep || sleeps || calls.some(({ evidence }) => evidence.arguments?.sleeps);
    const failed = calls.length > 0 && calls.every((call) => call.failed);
    // One tool that rejects its fields one after another is being used better each time.
    const refines =
      calls[0]?.evidence.arguments?.role === undefined && tools[0] === counters.trail.turns.at(-1)?.tools[0];
    counters.failedTurnCount = failed ? (counters.failedTurnCount ?? 0) + Number(!refines) : 0;
    const finding = this.#applyAllowances(this.#selectFinding(turn, findings), turn, tools[0] ?? '', isPaced);
    const { deltaKind } = FINDINGS[finding.name];
    const signature = deltaKind === 'unknown' ? null : computeSignature(turn, calls);
    const cycle = detectCycle(counters.trail, { signature, tools, node: turn.node });

    counters.talked = !turn.blind && tools.length === 0 ? counters.talked + 1 : 0;
    counters.slept = sleeps;
    counters.sleepThresholdAt = turn.respondedAt && turn.respondedAt + MIN_SLEEP_MS * Math.max(1, tools.length);
    return { iteration, finding, cycle: deltaKind === 'no-progress' ? cycle : undefined, afterPerson };
  }

  #selectFinding(turn: TurnEvidence, findings: readonly Finding[]): Finding {
    const { talked, iteration } = this.counters;
    const measured = evaluateMeasures(this.#measures, turn, iteration);
    if (measured?.name === 'measure-moved') return measured;
    if (turn.blind) return { name: 'unrecorded' };
    if (findings.length === 0) {
      return talked > 0 ? (measured ?? { name: 'talk', recurrences: talked - 1 }) : { name: 'answer' };
    }
    const best = selectBestFinding(findings);
    return best.name === 'answer' || FINDINGS[best.name].deltaKind === 'retry' ? best : (measured ?? best);
  }

  /** Turns that prove neither progress nor its absence are counted, and become waste past the policy's allowance. */
  #applyAllowances(finding: Finding, { startedAt = 0 }: TurnEvidence, tool: string, isPaced: boolean): Finding {
    const { counters } = this;
    const policy = this.#policy;
    const { name } = finding;
    if (name === 'transient' || name === 'waiting') {
      const count = this.#countRetry(tool);
      counters.waitStartedAt ??= startedAt;
      const hasTimeLeft =
        name === 'waiting' && isPaced && Math.abs(startedAt - counters.waitStartedAt) < policy.maxWaitMs;
      return count > policy[name] * (hasTimeLeft ? MAX_SLEEP_ALLOWANCE_FACTOR : 1)
        ? { name: 'retries-spent' }
        : finding;
    }
    if (name === 'repeated-action') {
      const isLookedAt = this.#history.lastNewResultAt === counters.iteration - 1;
      counters.actionRepeatCount = isLookedAt ? 0 : (counters.actionRepeatCount ?? 0) + this.#weighActionRepeat();
      return counters.actionRepeatCount > policy.maxActionRepeats ? { name: 'actions-spent' } : finding;
    }
    if (name === 'new-failure' && (counters.failedTurnCount ?? 0) > MAX_NEW_FAILURES) return { name: 'failure-streak' };
    if (isProgress(finding) && name !== 'reread') this.#resetAllowances();
    return finding;
  }

  /** Actions in no fixed order, like the moves of a game, count half. */
  #weighActionRepeat(): number {
    return this.counters.trail.matches.some((count, index) => count > index) ? 1 : 0.5;
  }

  #countRetry(tool: string): number {
    const { retries } = this.counters;
    const entry = retries.find(([name]) => name === tool) ?? retries[MAX_RETRYING_TOOLS - 1];
    if (entry) return ++entry[1];
    retries.push([tool, 1]);
    return 1;
  }

  #resetAllowances(): void {
    const { counters } = this;
    if (counters.retries.length > 0) counters.retries = [];
    counters.waitStartedAt = undefined;
    counters.actionRepeatCount = 0;
  }

  /** A person's message is new evidence, and may well ask for the same things again. */
  #resetHistory(): void {
    const { counters } = this;
    this.#history = new CallHistory();
    this.#resetAllowances();
    counters.trail = createCycleWindow();
    counters.talked = 0;
    counters.failedTurnCount = 0;
  }
}

/** False also for the turns that prove nothing: they neither end a stall nor interrupt a streak of waste. */
export function isProgress({ name }: Finding): boolean {
  const { deltaKind } = FINDINGS[name];
  if (name === 'answer' || name === 'repeated-action') return false;
  return deltaKind !== 'no-progress' && deltaKind !== 'retry' && deltaKind !== 'unknown';
}

/** Equal for two turns that did the same and left the same state. */
function computeSignature({ stateDigest }: TurnEvidence, calls: readonly Call[]): number | null {
  const sum = calls.reduce((total, { pairKey }) => (total + pairKey) | 0, 0);
  if (stateDigest !== undefined) return hashText(sum, stateDigest);
  return calls.length > 0 ? sum : null;
}
