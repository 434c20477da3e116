import type { Config } from '@loopledger/ledger';
import { Assembly } from '../assemble/assembly.ts';
import { addEnclosedCallKeys, createDuplicateMarker } from '../assemble/call-keys.ts';
import type { CallGroup } from '../assemble/group.ts';
import { completeRunSpans, isRunSpanCandidate } from '../assemble/manual-attributes.ts';
import { mergeLogs } from '../assemble/merge-logs.ts';
import { listLinkKeys, type RootlessRuns } from '../assemble/rootless-runs.ts';
import { getAncestorIds } from '../assemble/span-tree.ts';
import { iterateTurns } from '../assemble/turns.ts';
import { IdMap } from '../common/id-map.ts';
import type { SpanFact } from '../model/fact.ts';
import type { ObservedCaps } from './observed-caps.ts';
import { Run, type RunContext } from './run.ts';

export type { Run };
export { createDuplicateMarker };

/** Where a span stands in its run. */
export interface SpanPosition {
  run: Run;
  iteration: number | undefined;
  /** The one span of its iteration that the verdict belongs on. */
  carriesVerdict: boolean;
  isRunSpan: boolean;
}

/** Empty unless the trace is a single call of a loop that has no span around it, or several such traces merged. */
export interface LoneKeys {
  /** Traces that share one of these belong in one `Trace`, which separates the conversations among them. */
  linkKeys: readonly string[];
  /** A call with a key that `listEnclosedCallKeys` gives for another trace is a second view of that call. */
  callKeys: readonly number[];
}

const NO_KEYS: LoneKeys = { linkKeys: [], callKeys: [] };
const NO_RUNS: ReadonlyMap<CallGroup, Run> = new Map();

/** The runs of one trace. Takes spans in any order, and twice. It has no clock: the caller says when a run is over. */
export class Trace implements RunContext {
  readonly traceId: string;
  readonly config: Config;
  readonly caps: ObservedCaps | undefined;
  /** The start of its earliest span, in microseconds since the epoch. */
  startedAt = Infinity;
  /** With the content of their log records. */
  readonly #spans = new IdMap<SpanFact>();
  /** By the id of the span that they belong to, and then by their own. */
  readonly #logs = new IdMap<IdMap<SpanFact>>();
  #logCount = 0;
  /** The spans that have log records, as they were added. */
  readonly #unmergedSpans = new IdMap<SpanFact>();
  /** The ids of the spans whose log records have changed since the last update. */
  #pendingMerges = new IdMap<string>();
  #spansByStart: SpanFact[] | undefined;
  #taken: { from: RootlessRuns; callCount: number } | undefined;
  #assembly: Assembly | undefined;
  #pendingFacts: SpanFact[] = [];
  #runs = NO_RUNS;
  #positions: IdMap<SpanPosition> | undefined;
  #hasRunIds = false;
  /** The few spans that may turn out to be a run's own. */
  readonly #runSpanCandidates: SpanFact[] = [];

  constructor(traceId: string, config: Config, caps?: ObservedCaps) {
    this.traceId = traceId;
    this.config = config;
    this.caps = caps;
  }

  get size(): number {
    return this.#spans.size + this.#logCount;
  }

  /** The facts as they were added. */
  *listFacts(): Generator<SpanFact> {
    for (const fact of this.#spans.listValues()) yield this.#unmergedSpans.get(fact.id) ?? fact;
    for (const logs of this.#logs.listValues()) yield* logs.listValues();
  }

  *listSpansWithin(start: number, end: number): Generator<SpanFact> {
    this.#spansByStart ??= this.#spans.listValues().sort((a, b) => a.start - b.start);
    const spans = this.#spansByStart;
    let [low, high] = [0, spans.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((spans[middle] as SpanFact).start < start) low = middle + 1;
      else high = middle;
    }
    for (let fact = spans[low]; fact && fact.start <= end; fact = spans[++low]) if (fact.end <= end) yield fact;
  }

  /** The keys of the lone calls that have been assembled since the previous call. After a reassembly, of all again. */
  takeLoneKeys(): LoneKeys {
    this.#update();
    const rootless = this.#assembly?.rootless;
    if (!rootless) return NO_KEYS;
    const calls = rootless.calls.slice(this.#taken?.from === rootless ? this.#taken.callCount : 0);
    this.#taken = { from: rootless, callCount: rootless.calls.length };
    return {
      linkKeys: [...new Set(calls.flatMap(listLinkKeys))],
      callKeys: calls.flatMap((call) => (rootless.isDuplicate(call) ? [] : call.callKeys)),
    };
  }

  listEnclosedCallKeys(): number[] {
    this.#update();
    const keys: number[] = [];
    for (const group of this.#runs.keys()) addEnclosedCallKeys(keys, group);
    return keys;
  }

  /** Returns false for a span that is already here. */
  add(fact: SpanFact): boolean {
    if (fact.kind === 'log') return this.#addLog(fact);
    const known = this.#spans.get(fact.id);
    if (known) {
      // A span id is unique only within its trace.
      const isOtherRoot =
        !fact.parent && !known.parent && (fact.traceId ?? this.traceId) !== (known.traceId ?? this.traceId);
      return isOtherRoot && this.add({ ...fact, id: `${fact.id}-${fact.traceId ?? this.traceId}` });
    }
    if (this.#logs.has(fact.id)) this.#pendingMerges.set(fact.id, fact.id);
    this.startedAt = Math.min(this.startedAt, fact.start);
    this.#spans.set(fact.id, fact);
    this.#pendingFacts.push(fact);
    this.#hasRunIds ||= fact.loop?.run !== undefined;
    if (isRunSpanCandidate(fact, true)) this.#runSpanCandidates.push(fact);
    return true;
  }

  /**
   * One for each attempt of a run. They hold until the next call: tell them apart by id and attempt.
   * The time goes with the new spans, unless one has come after an ancestor that it changes: then with all of them.
   */
  getRuns(): Run[] {
    this.#update();
    return [...this.#runs.values()];
  }

  getSpanPosition(spanId: string): SpanPosition | undefined {
    this.#update();
    const fact = this.#spans.get(spanId);
    if (!fact) return undefined;
    const positions = this.#getPositions();
    const own = positions.get(spanId);
    if (own) return own;
    for (const id of getAncestorIds(this.#spans, fact)) {
      const run = positions.get(id)?.run ?? this.#findRun(id);
      if (run) return { run, iteration: positions.get(id)?.iteration, carriesVerdict: false, isRunSpan: false };
    }
    return undefined;
  }

  findSpan(id: string): SpanFact | undefined {
    return this.#spans.get(id);
  }

  findParentRun(group: CallGroup): Run | undefined {
    const own = group.span ?? group.top ?? group.first;
    if (!own || this.#runs.size < 2) return undefined;
    for (const id of getAncestorIds(this.#spans, own)) {
      const run = this.#findRun(id);
      // A resumed attempt may hang under the one before it, and any later run under a span that was never ended.
      if (run && run.id !== this.#runs.get(group)?.id && !run.hasFailedBefore(own.start)) return run;
    }
    return undefined;
  }

  #addLog(log: SpanFact): boolean {
    const spanId = log.parent ?? '';
    const logs = this.#logs.get(spanId) ?? new IdMap();
    if (logs.has(log.id)) return false;
    this.#logs.set(spanId, logs);
    logs.set(log.id, log);
    this.#logCount++;
    if (this.#spans.has(spanId)) this.#pendingMerges.set(spanId, spanId);
    return true;
  }

  /** Merges new log records into their spans. A span that changes after it was assembled invalidates the assembly. */
  #mergeLogs(): void {
    const pendingIds = new IdMap<true>();
    for (const { id } of this.#pendingFacts) pendingIds.set(id, true);
    for (const id of this.#pendingMerges.listValues()) {
      const span = this.#unmergedSpans.get(id) ?? (this.#spans.get(id) as SpanFact);
      const merged = mergeLogs(span, this.#logs.get(id)?.listValues() ?? []);
      if (merged === span) continue;
      this.#unmergedSpans.set(id, span);
      this.#spans.set(id, merged);
      if (!pendingIds.has(id)) this.#assembly = undefined;
    }
    this.#pendingMerges = new IdMap();
    this.#pendingFacts = this.#pendingFacts.map(({ id }) => this.#spans.get(id) as SpanFact);
  }

  #update(): void {
    if (this.#pendingMerges.size > 0) this.#mergeLogs();
    const pendingFacts = this.#pendingFacts;
    if (pendingFacts.length === 0 && this.#assembly) return;
    this.#pendingFacts = [];
    this.#spansByStart = undefined;
    this.#positions = undefined;
    if (this.#runSpanCandidates.some((fact) => isRunSpanCandidate(fact, this.#hasRunIds))) {
      this.#assembly = new Assembly(completeRunSpans(this.#spans));
    } else if (!this.#assembly?.extend(pendingFacts)) this.#assembly = new Assembly(this.#spans);
    this.#listRuns(this.#assembly);
  }

  #listRuns(assembly: Assembly): void {
    const known = this.#runs;
    const taken = new IdMap<true>();
    const runs = new Map<CallGroup, Run>();
    for (const group of assembly.listGroups()) {
      const run = known.get(group) ?? new Run(this, group);
      run.id = assembly.getRunId(group);
      // Only a malformed tree gives two runs one id, but they must not overwrite each other.
      while (!group.isStated && taken.has(run.id)) run.id += '+';
      taken.set(run.id, true);
      runs.set(group, run);
    }
    this.#runs = runs;
  }

  #findRun(spanId: string): Run | undefined {
    const group = this.#assembly?.findGroup(spanId);
    return group && this.#runs.get(group);
  }

  #getPositions(): IdMap<SpanPosition> {
    if (this.#positions) return this.#positions;
    const positions = new IdMap<SpanPosition>();
    for (const [group, run] of this.#runs) {
      const setPosition = ({ id }: SpanFact, iteration: number | undefined, carriesVerdict = false): void => {
        positions.set(id, { run, iteration, carriesVerdict, isRunSpan: false });
      };
      for (const iterationSpan of group.iterationSpans)
        setPosition(iterationSpan, iterationSpan.loop?.iteration, iterationSpan.loop?.verdict !== undefined);
      let iteration = 0;
      for (const { modelCalls, toolSpans } of group.iterationSpans.length > 0 ? [] : iterateTurns(group)) {
        iteration++;
        for (const fact of [...toolSpans, ...modelCalls.map((call) => call.fact)]) setPosition(fact, iteration);
        const carrier = modelCalls.at(-1)?.step ?? modelCalls.at(-1)?.fact ?? toolSpans[0];
        if (carrier) setPosition(carrier, iteration, true);
      }
      const { span } = group;
      // A sub-agent with no span of its own ends with its parent's tool span, which stays the parent's.
      if (span && span.kind !== 'tool')
        positions.set(span.id, { run, iteration: undefined, carriesVerdict: false, isRunSpan: true });
    }
    this.#positions = positions;
    return positions;
  }
}
