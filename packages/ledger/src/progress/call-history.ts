import type { CallEvidence, ResultEvidence, WordSketch } from '../common/evidence.ts';
import { GenerationalMap, type GenerationalMapState } from '../common/generational-map.ts';
import { combineHashes, hashText } from '../common/hash.ts';
import type { ToolRole } from '../common/vocabulary.ts';
import type { Config } from '../config/config.ts';
import { getCallRole, getToolConfig, getToolRole, getToolTraits, type ToolTraits } from '../config/tools.ts';
import type { Finding } from './findings.ts';
import { SeenParts, type SeenPartsState } from './seen-parts.ts';

const MAX_CALLS_PER_GENERATION = 256;
const MAX_SKETCH_AGE_TURNS = 10;
/** A larger batch is a fan-out, whose calls are meant to be alike. */
const MAX_SKETCHED_BATCH_SIZE = 3;
const MIN_NEAR_DUPLICATE_SIMILARITY = 0.6;
/** Stands for digests that differ within a batch, whose order must not show in the history. */
const MIXED = 0;

/** The latest call with one request. */
export interface RequestEntry {
  iteration: number;
  result: number;
  failed: boolean;
  /** How often in a row it has given that result. */
  count: number;
  itemIds?: number;
  partCount?: number;
}

/** The latest call that got one result from one tool. */
export interface ResultEntry {
  iteration: number;
  template: number | undefined;
  exact: number;
  /** Turns that have got it. */
  count: number;
  target?: number;
}

/** The latest call that failed in one way. */
export interface FailureEntry {
  iteration: number;
  /** Attempts that have ended in this failure, and the iteration of the second. */
  count: number;
  since: number;
}

/** The latest call that found nothing. */
export interface MissEntry {
  iteration: number;
  template: number | undefined;
  /** Turns in a row that have found nothing. */
  turns: number;
}

/** The sketches of a recent call. */
export interface SketchEntry {
  iteration: number;
  tool: number;
  target?: number;
  request: WordSketch;
  result?: WordSketch;
}

/** Optional keys are absent from format 1 checkpoints. */
export interface CallHistoryState {
  asked: GenerationalMapState<number, RequestEntry>;
  answered: GenerationalMapState<number, ResultEntry>;
  pairs: GenerationalMapState<number, number>;
  failures?: GenerationalMapState<number, FailureEntry>;
  sketches?: SketchEntry[];
  parts: SeenPartsState;
  lastWrite: number;
  lastNews: number;
  lastMiss?: MissEntry;
  completedCount?: number;
  lastBookkeepingAt?: number;
  lastNearDuplicateAt?: number;
}

/** One call, with the keys under which the history holds it. */
export interface Call {
  evidence: CallEvidence;
  result: ResultEvidence;
  role: ToolRole | undefined;
  /** The role by declaration or name alone. */
  toolRole: ToolRole | undefined;
  traits: ToolTraits;
  isBookkeeping: boolean;
  failed: boolean;
  toolKey: number;
  requestKey: number;
  resultKey: number;
  pairKey: number;
  failureKey: number;
}

export function describeCall(config: Config, evidence: CallEvidence, result: ResultEvidence): Call {
  const { tool, arguments: given } = evidence;
  const toolKey = hashText(0, tool);
  const requestKey = given?.request ?? toolKey;
  const pairKey = combineHashes(requestKey, result.digest);
  const traits = getToolTraits(tool);
  const toolRole = getToolRole(config, tool);
  const declared = getToolConfig(config, tool);
  return {
    evidence,
    result,
    role: getCallRole(config, evidence),
    toolRole,
    traits,
    isBookkeeping: !declared?.role && !declared?.effect && (traits.isBookkeeping || (!toolRole && !!given?.echoes)),
    failed: evidence.failed || result.failure === true,
    toolKey,
    requestKey,
    resultKey: combineHashes(toolKey, result.digest),
    pairKey,
    failureKey: result.exception ?? pairKey,
  };
}

/** What a run's tool calls have asked and shown so far. */
export class CallHistory {
  readonly requests: GenerationalMap<number, RequestEntry>;
  readonly results: GenerationalMap<number, ResultEntry>;
  /** Request and result together, by the iteration that last showed them. */
  readonly pairs: GenerationalMap<number, number>;
  readonly failures: GenerationalMap<number, FailureEntry>;
  readonly parts: SeenParts;
  readonly sketches: SketchEntry[];
  /** The latest iteration with a new write. */
  lastWriteAt: number;
  /** The latest iteration with a new result. */
  lastNewResultAt: number;
  lastMiss: MissEntry | undefined;
  /** The most completed items that a to-do list has had. */
  completedCount: number;
  lastBookkeepingAt: number | undefined;
  /** The latest iteration with a write that was nearly the same as a recent one. */
  lastNearDuplicateAt: number | undefined;

  constructor(saved?: CallHistoryState) {
    this.requests = new GenerationalMap(MAX_CALLS_PER_GENERATION, saved?.asked);
    this.results = new GenerationalMap(MAX_CALLS_PER_GENERATION, saved?.answered);
    this.pairs = new GenerationalMap(MAX_CALLS_PER_GENERATION, saved?.pairs);
    this.failures = new GenerationalMap(MAX_CALLS_PER_GENERATION, saved?.failures);
    this.parts = new SeenParts(saved?.parts);
    this.sketches = saved?.sketches ?? [];
    this.lastWriteAt = saved?.lastWrite ?? 0;
    this.lastNewResultAt = saved?.lastNews ?? 0;
    this.lastMiss = saved?.lastMiss;
    this.completedCount = saved?.completedCount ?? 0;
    this.lastBookkeepingAt = saved?.lastBookkeepingAt;
    this.lastNearDuplicateAt = saved?.lastNearDuplicateAt;
  }

  snapshot(): CallHistoryState {
    return {
      asked: this.requests.snapshot(),
      answered: this.results.snapshot(),
      pairs: this.pairs.snapshot(),
      failures: this.failures.snapshot(),
      sketches: this.sketches,
      parts: this.parts.snapshot(),
      lastWrite: this.lastWriteAt,
      lastNews: this.lastNewResultAt,
      lastMiss: this.lastMiss,
      completedCount: this.completedCount,
      lastBookkeepingAt: this.lastBookkeepingAt,
      lastNearDuplicateAt: this.lastNearDuplicateAt,
    };
  }

  /** Adds one turn's calls. `findings` has one entry for each. */
  add(calls: readonly Call[], findings: readonly Finding[], iteration: number): void {
    while ((this.sketches[0]?.iteration ?? iteration) <= iteration - MAX_SKETCH_AGE_TURNS) this.sketches.shift();
    for (const [index, call] of calls.entries()) {
      const { name, failures, similarity = 0 } = findings[index] as Finding;
      const { evidence, result } = call;
      this.#addRequest(call, iteration);
      this.#addResult(call, iteration);
      this.pairs.set(call.pairKey, iteration);
      this.parts.add(iteration, result.parts);
      if (call.failed) this.failures.set(call.failureKey, { count: 1, since: iteration, ...failures, iteration });
      const { sketch, target, completedCount = 0 } = evidence.arguments ?? {};
      if (sketch && calls.length <= MAX_SKETCHED_BATCH_SIZE) {
        this.sketches.push({ iteration, tool: call.toolKey, target, request: sketch, result: result.sketch });
      }
      if (call.isBookkeeping) {
        this.completedCount = Math.max(this.completedCount, completedCount);
        this.lastBookkeepingAt = iteration;
      }
      if (name === 'new-result') this.lastNewResultAt = iteration;
      if (name === 'new-write' && similarity >= MIN_NEAR_DUPLICATE_SIMILARITY) this.lastNearDuplicateAt = iteration;
      if (name === 'new-write') this.lastWriteAt = iteration;
      else if (result.empty) this.#addMiss(call, iteration);
    }
  }

  #addRequest({ requestKey, result: { digest, itemIds, parts }, failed }: Call, iteration: number): void {
    const entry = this.requests.get(requestKey);
    if (entry?.iteration !== iteration) {
      const count = entry?.result === digest ? entry.count + 1 : 1;
      this.requests.set(requestKey, { iteration, result: digest, failed, count, itemIds, partCount: parts.length });
    } else if (entry.result !== digest || entry.failed !== failed) {
      this.requests.set(requestKey, { iteration, result: MIXED, failed: failed || entry.failed, count: 1 });
    } else if (entry.itemIds !== itemIds) entry.itemIds = MIXED;
  }

  #addResult({ resultKey, result: { exact }, evidence }: Call, iteration: number): void {
    const { template, target } = evidence.arguments ?? {};
    const entry = this.results.get(resultKey);
    if (entry?.iteration !== iteration) {
      this.results.set(resultKey, { iteration, template, exact, count: (entry?.count ?? 0) + 1, target });
      return;
    }
    if (entry.template !== template) entry.template = MIXED;
    if (entry.exact !== exact) entry.exact = MIXED;
    if (entry.target !== target) entry.target = MIXED;
  }

  #addMiss({ evidence }: Call, iteration: number): void {
    const template = evidence.arguments?.template;
    const last = this.lastMiss;
    if (last?.iteration !== iteration) {
      this.lastMiss = { iteration, template, turns: last?.iteration === iteration - 1 ? last.turns + 1 : 1 };
    } else if (last.template !== template) last.template = MIXED;
  }
}
