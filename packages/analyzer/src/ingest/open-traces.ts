import type { Clock } from '../common/clock.ts';
import type { SpanFact } from '../model/fact.ts';
import { type TraceUpdate, UPDATE_PRIORITY } from '../model/trace-update.ts';
import type { ArchivedTrace } from '../store/archive.ts';
import type { RunStore } from '../store/store.ts';
import type { TraceView } from './forwarder.ts';
import { OpenTrace } from './open-trace.ts';
import { PendingSpanBuffer } from './pending-spans.ts';
import type { TraceContext } from './trace-facts.ts';

/** The traces in memory. The constructor restores them from the archive and the journal. */
export class OpenTraces {
  readonly #traces = new Map<string, OpenTrace>();
  /** For each open trace that others were joined to, the ids of those that have had spans while it was open. */
  readonly #joinedIds = new Map<string, Set<string>>();
  readonly #keysByJoinedId = new Map<string, string>();
  readonly #store: RunStore;
  readonly #clock: Clock;
  readonly #context: TraceContext;
  readonly #pendingSpans: PendingSpanBuffer;
  #openRunCount = 0;

  constructor(store: RunStore, clock: Clock, context: TraceContext) {
    this.#store = store;
    this.#clock = clock;
    this.#context = context;
    this.#pendingSpans = new PendingSpanBuffer(clock, context.timing.idleMs);
    this.#recover();
  }

  get size(): number {
    return this.#traces.size;
  }

  get openRunCount(): number {
    return this.#openRunCount;
  }

  list(): IteratorObject<OpenTrace> {
    return this.#traces.values();
  }

  /** The open trace with this key, or the one that it was joined to. */
  get(key: string): OpenTrace | undefined {
    return this.#traces.get(this.#keysByJoinedId.get(key) ?? key);
  }

  /** As `get`, but an archived trace is read too, without being opened. */
  find(key: string): OpenTrace | undefined {
    const trace = this.get(key);
    if (trace) return trace;
    const archived = this.#context.archive.find(key);
    if (!archived?.joinedTo) return archived && this.#create(key, archived);
    const target = this.find(archived.joinedTo);
    if (target && this.#traces.has(target.key)) this.#addJoinedId(target.key, key);
    return target;
  }

  /** As `find`, but the trace is opened. A new one is created unless `priority` says that it has no GenAI span. */
  open(key: string, priority: number): OpenTrace | undefined {
    let trace = this.get(key);
    if (trace) return trace;
    trace = this.find(key) ?? (priority === UPDATE_PRIORITY.plain ? undefined : this.#create(key, undefined));
    if (!trace) return undefined;
    // Retention may delete its closed copy at any moment.
    trace.facts.load();
    this.#traces.set(trace.key, trace);
    if (trace.key !== key) this.#addJoinedId(trace.key, key);
    return trace;
  }

  /** The key of the segment of `trace` that has `id` as a span id or run id. */
  findSegmentKey(trace: OpenTrace, id: string | undefined): string | undefined {
    return trace.hasSegments && id !== undefined ? this.#store.ingest.links.find(`${trace.key}/${id}`) : undefined;
  }

  /** Returns a function that finds the part of a trace in which a span is judged. It reads each part once. */
  createViewFinder(traceId: string): (span: Pick<SpanFact, 'id' | 'parent'>) => TraceView | undefined {
    const views = new Map<string, OpenTrace | undefined>();
    const findOnce = (key: string): OpenTrace | undefined => views.getOrInsertComputed(key, () => this.find(key));
    return ({ id, parent }) => {
      const trace = findOnce(traceId);
      const key = trace && (this.findSegmentKey(trace, id) ?? this.findSegmentKey(trace, parent));
      return key ? findOnce(key) : trace;
    };
  }

  /** Its own id and those of the traces that were joined to it. */
  listTraceIds(trace: OpenTrace): string[] {
    return [trace.traceId, ...(this.#joinedIds.get(trace.key) ?? [])];
  }

  /** The plain spans that arrived before the trace had a GenAI span. */
  getPendingUpdates(traceId: string): TraceUpdate[] {
    return this.#pendingSpans.getUpdates(traceId);
  }

  /** Gives each trace its updates from the journal's `entry`. */
  apply(updates: readonly TraceUpdate[], entry: number): void {
    const now = this.#clock.getElapsedMs();
    for (const update of updates) {
      const trace = this.#traces.get(update.key);
      if (!trace) {
        this.#pendingSpans.add(update);
        continue;
      }
      const wasChanged = trace.isChanged;
      trace.onUpdate(update, entry, now);
      if (!wasChanged) this.recountOpenRuns(trace);
    }
  }

  recountOpenRuns(trace: OpenTrace): void {
    this.#openRunCount += trace.takeOpenRunChange(false);
  }

  /** Adds `trace`, which is in the archive as open. It replaces any trace with its key. */
  replace(trace: OpenTrace): void {
    this.#openRunCount += this.#traces.get(trace.key)?.takeOpenRunChange(true) ?? 0;
    this.#traces.set(trace.key, trace);
    trace.onCheckpoint();
    this.recountOpenRuns(trace);
  }

  /** Removes `sources`, whose ids from now on lead to `target`. */
  join(target: OpenTrace, sources: readonly OpenTrace[]): void {
    for (const source of sources) {
      const traceIds = this.listTraceIds(source);
      this.remove(source);
      for (const traceId of traceIds) this.#addJoinedId(target.key, traceId);
    }
  }

  remove(trace: OpenTrace): void {
    this.#openRunCount += trace.takeOpenRunChange(true);
    this.#traces.delete(trace.key);
    for (const traceId of this.#joinedIds.get(trace.key) ?? []) this.#keysByJoinedId.delete(traceId);
    this.#joinedIds.delete(trace.key);
  }

  #addJoinedId(key: string, traceId: string): void {
    this.#joinedIds.getOrInsertComputed(key, () => new Set()).add(traceId);
    this.#keysByJoinedId.set(traceId, key);
  }

  #create(key: string, archived: ArchivedTrace | undefined): OpenTrace {
    return new OpenTrace(key, archived, this.#context, this.#clock.getElapsedMs());
  }

  #recover(): void {
    const { archive, journal } = this.#store.ingest;
    for (const archived of archive.listOpenTraces())
      this.#traces.set(archived.key, this.#create(archived.key, archived));
    for (const [entry, updates] of journal.replay()) {
      const unarchived = updates.filter(({ key }) => entry > (archive.find(key)?.latestEntry ?? 0));
      for (const { key, priority } of unarchived) this.open(key, priority);
      this.apply(unarchived, entry);
    }
    // These may have ids that later spans have superseded.
    for (const { trace_id, run_id, attempt } of this.#store.listOpenRuns()) {
      const trace = this.#traces.get(trace_id);
      if (trace && !this.findSegmentKey(trace, run_id)) trace.restoreRun([run_id, attempt, 0, false, false]);
    }
    for (const trace of this.#traces.values()) trace.scheduleUpdate();
  }
}
