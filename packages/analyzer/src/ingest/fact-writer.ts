import type { Clock } from '../common/clock.ts';
import type { SelfMetrics } from '../metrics/self-metrics.ts';
import type { SpanFact } from '../model/fact.ts';
import { getUpdatePriority, type TraceUpdate } from '../model/trace-update.ts';
import { encodeFacts } from '../store/encoding/facts.ts';
import type { RunStore } from '../store/store.ts';
import type { OpenTrace } from './open-trace.ts';
import type { OpenTraces } from './open-traces.ts';
import { getRunKey } from './run-state.ts';
import { MIN_SPLIT_RUNS, MIN_SPLIT_SPANS, splitTrace } from './segments.ts';
import { toJoinedFact } from './trace-joiner.ts';

/** One request's facts, by trace id. */
export type Batch = Map<string, SpanFact[]>;

interface FactWriterDependencies {
  store: RunStore;
  traces: OpenTraces;
  selfMetrics: SelfMetrics;
  clock: Clock;
}

/** The spans that say how runs ended may exceed `maxSpansPerTrace` by this factor. */
const RUN_SPAN_HEADROOM = 1.1;

const countGenAiFacts = (facts: SpanFact[]): number => facts.filter((fact) => fact.kind !== 'link').length;
const mayEndRun = (fact: SpanFact): boolean => fact.kind === 'agent' || fact.parent === undefined;

/** Writes facts to the journal, so that a restart finds them, and then to their traces. */
export class FactWriter {
  readonly #store: RunStore;
  readonly #traces: OpenTraces;
  readonly #selfMetrics: SelfMetrics;
  readonly #clock: Clock;
  readonly #maxSpansPerTrace: number;
  /** A large trace is tried again when it has grown by half, which keeps the total time linear. */
  readonly #nextSplitSpanCounts = new WeakMap<OpenTrace, number>();

  constructor({ store, traces, selfMetrics, clock }: FactWriterDependencies, maxSpansPerTrace: number) {
    this.#store = store;
    this.#traces = traces;
    this.#selfMetrics = selfMetrics;
    this.#clock = clock;
    this.#maxSpansPerTrace = maxSpansPerTrace;
  }

  /** Stores `batches` in one transaction. Returns how many GenAI facts of each were over `maxSpansPerTrace`. */
  write(batches: readonly Batch[]): number[] {
    const updates: TraceUpdate[] = [];
    const rejectedCounts: number[] = [];
    const entry = this.#store.transaction(() => {
      for (const batch of batches) {
        let rejectedCount = 0;
        for (const [traceId, facts] of batch) rejectedCount += this.#route(traceId, facts, updates);
        rejectedCounts.push(rejectedCount);
      }
      return updates.length > 0 ? this.#store.ingest.journal.append(updates) : 0;
    });
    this.#traces.apply(updates, entry);
    for (const { key } of updates) {
      const trace = this.#traces.get(key);
      if (trace && trace.spanCount >= MIN_SPLIT_SPANS && trace.key === trace.traceId) this.#splitIfDue(trace);
    }
    return rejectedCounts;
  }

  #route(traceId: string, facts: SpanFact[], updates: TraceUpdate[]): number {
    const priority = getUpdatePriority(facts);
    const trace = this.#traces.open(traceId, priority);
    if (trace?.spanCount === 0) updates.push(...this.#traces.getPendingUpdates(traceId));
    const key = trace?.key ?? traceId;
    const routed = key === traceId ? facts : facts.map((fact) => toJoinedFact(fact, traceId));
    if (!trace?.hasSegments) return this.#addUpdate(key, routed, priority, updates);
    let rejectedCount = 0;
    for (const [partKey, part] of this.#groupBySegment(trace, routed)) {
      this.#traces.open(partKey, priority);
      rejectedCount += this.#addUpdate(partKey, part, priority, updates);
    }
    return rejectedCount;
  }

  #groupBySegment(trace: OpenTrace, facts: SpanFact[]): Map<string, SpanFact[]> {
    const factsById = new Map(facts.map((fact) => [fact.id, fact]));
    const keysById = new Map<string | undefined, string | undefined>();
    const findKey = (id: string | undefined): string | undefined => {
      if (keysById.has(id)) return keysById.get(id);
      // Set first, since parent ids can form a cycle.
      keysById.set(id, undefined);
      const fact = factsById.get(id ?? '');
      const key = this.#traces.findSegmentKey(trace, id) ?? (fact && (findKey(fact.loop?.run) ?? findKey(fact.parent)));
      keysById.set(id, key);
      return key;
    };
    // From the earliest start, so that parents are resolved first and the recursion stays shallow.
    for (const { id } of facts.toSorted((a, b) => a.start - b.start)) findKey(id);
    return Map.groupBy(facts, ({ id }) => findKey(id) ?? trace.key);
  }

  #addUpdate(key: string, facts: SpanFact[], priority: number, updates: TraceUpdate[]): number {
    const accepted = this.#selectWithinLimit(facts, this.#traces.get(key));
    if (accepted.length > 0)
      updates.push({ key, spanCount: accepted.length, priority, encodedFacts: encodeFacts(accepted) });
    return accepted === facts ? 0 : countGenAiFacts(facts) - countGenAiFacts(accepted);
  }

  #selectWithinLimit(facts: SpanFact[], trace: OpenTrace | undefined): SpanFact[] {
    const limit = this.#maxSpansPerTrace;
    if ((trace?.spanCount ?? 0) + facts.length <= limit) return facts;
    // Only an assembled trace knows how many of its spans were duplicates.
    let count = trace?.assembly.size ?? 0;
    // The ended runs of this request are about to move to segments.
    if (count < limit && limit >= MIN_SPLIT_SPANS && facts.filter(mayEndRun).length >= MIN_SPLIT_RUNS) return facts;
    if (count + facts.length > limit) this.#selfMetrics.countLimit('spans_per_trace');
    return facts.filter((fact) => {
      const isWithinLimit = count < (mayEndRun(fact) ? limit * RUN_SPAN_HEADROOM : limit);
      if (isWithinLimit) count++;
      return isWithinLimit;
    });
  }

  /** The facts are already durable, so a failure here only leaves the trace whole. */
  #splitIfDue(trace: OpenTrace): void {
    if (trace.spanCount < (this.#nextSplitSpanCounts.get(trace) ?? 0)) return;
    let remainder = trace;
    try {
      remainder = this.#split(trace);
    } catch (error) {
      this.#selfMetrics.reportError(`cannot split trace ${trace.traceId}: ${(error as Error).message}`);
    }
    this.#nextSplitSpanCounts.set(remainder, remainder.spanCount * 1.5);
  }

  /** Returns the trace that now has the key of `trace`. */
  #split(trace: OpenTrace): OpenTrace {
    const { segments, remainingFacts } = splitTrace(trace.assembly) ?? {};
    if (!segments || !remainingFacts) return trace;
    const keysByRun = new Map(
      segments.flatMap(({ key, runKeys }) => [...runKeys].map((runKey) => [runKey, key] as const)),
    );
    const runsByKey = Map.groupBy(trace.runs, (run) => keysByRun.get(getRunKey(run)) ?? trace.key);
    const createPart = (key: string, facts: SpanFact[]): OpenTrace =>
      trace.createPart(key, facts, runsByKey.get(key) ?? []);
    const remainder = createPart(trace.key, remainingFacts);
    const parts = [...segments.map(({ key, facts }) => createPart(key, [...facts.values()])), remainder];
    const now = this.#clock.getEpochMs();
    this.#store.transaction(() => {
      for (const part of parts) part.writeToArchive(true, now);
      for (const { key, routingIds } of segments) {
        for (const id of routingIds) this.#store.ingest.links.write(`${trace.key}/${id}`, key, now);
      }
    });
    this.#selfMetrics.countSpans('duplicate', trace.facts.takeDuplicateCount());
    for (const part of parts) this.#traces.replace(part);
    return remainder;
  }
}
