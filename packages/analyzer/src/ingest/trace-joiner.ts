import { GenerationalMap } from '@loopledger/ledger';
import type { Clock } from '../common/clock.ts';
import { RecentIdPairs } from '../common/fingerprint.ts';
import { HOUR } from '../common/time.ts';
import { createDuplicateMarker } from '../judge/trace.ts';
import type { SpanFact } from '../model/fact.ts';
import { type TraceUpdate, UPDATE_PRIORITY } from '../model/trace-update.ts';
import { encodeFacts } from '../store/encoding/facts.ts';
import type { IngestStore } from '../store/ingest-store.ts';
import type { OpenTrace } from './open-trace.ts';
import type { OpenTraces } from './open-traces.ts';
import type { RunWriter } from './run-writer.ts';

/** Some model servers reuse tool call ids, so a key links traces only for this long. */
const MAX_LINK_AGE_MS = 2 * HOUR;
const MIN_INDEXED_CALL_KEYS = 50_000;

export const toJoinedFact = (fact: SpanFact, traceId: string): SpanFact => ({
  ...fact,
  traceId: fact.traceId ?? traceId,
});

/** The trace that began first gives its id to the runs, whatever the order of arrival. */
const sortByStart = (group: Set<OpenTrace>) =>
  [...group].sort((a, b) => a.assembly.startedAt - b.assembly.startedAt || a.key.localeCompare(b.key)) as [
    OpenTrace,
    ...OpenTrace[],
  ];

const createUpdate = (key: string, facts: SpanFact[]): TraceUpdate => ({
  key,
  spanCount: facts.length,
  priority: UPDATE_PRIORITY.stall,
  encodedFacts: encodeFacts(facts),
});

/**
 * Merges the traces that share a link key, so that a run which is spread over them is judged whole. Marks the lone
 * calls that a run in another trace has too, so that they form no second run.
 */
export class TraceJoiner {
  readonly #store: IngestStore;
  readonly #traces: OpenTraces;
  readonly #writer: RunWriter;
  readonly #clock: Clock;
  /** Each trace that is to be merged, with all the traces of its group. */
  readonly #groups = new Map<OpenTrace, Set<OpenTrace>>();
  /** For each trace, the link keys that are known to lead to it. */
  readonly #resolvedKeys = new WeakMap<OpenTrace, Set<string>>();
  /** A call key is a hash already, so it is stored as the salt of a pair of empty ids. */
  readonly #enclosedCallKeys = new RecentIdPairs(MIN_INDEXED_CALL_KEYS);
  readonly #traceKeysByLoneCallKey = new GenerationalMap<number, string>(MIN_INDEXED_CALL_KEYS);
  /** For each trace, the keys of its lone calls that are to be marked as duplicates. */
  readonly #duplicateKeys = new Map<OpenTrace, number[]>();

  constructor(store: IngestStore, traces: OpenTraces, writer: RunWriter, clock: Clock) {
    this.#store = store;
    this.#traces = traces;
    this.#writer = writer;
    this.#clock = clock;
  }

  /** Stores the link keys of a changed trace. Call inside a transaction, and `mergeLinkedTraces` after it. */
  link(trace: OpenTrace): void {
    const { linkKeys, callKeys } = trace.assembly.takeLoneKeys();
    this.#findDuplicateCalls(trace, callKeys);
    // A segment holds only complete runs.
    if (trace.key !== trace.traceId) return;
    for (const linkKey of linkKeys) {
      if (this.#resolvedKeys.get(trace)?.has(linkKey)) continue;
      const now = this.#clock.getEpochMs();
      const key = this.#store.links.find(linkKey, now - MAX_LINK_AGE_MS);
      const other = key === undefined ? undefined : this.#traces.open(key, UPDATE_PRIORITY.plain);
      if (!other) this.#store.links.write(linkKey, trace.key, now);
      else if (other !== trace) this.#uniteGroups(trace, other);
      else this.#resolvedKeys.getOrInsertComputed(trace, () => new Set()).add(linkKey);
    }
  }

  isLinked(trace: OpenTrace): boolean {
    return this.#groups.has(trace) || this.#duplicateKeys.has(trace);
  }

  /** Returns the merged and the marked traces, which are due for a sweep. */
  mergeLinkedTraces(): OpenTrace[] {
    if (this.#groups.size + this.#duplicateKeys.size === 0) return [];
    const groups = [...new Set(this.#groups.values())].map(sortByStart);
    const targets = new Map(groups.flatMap((group) => group.map((trace) => [trace, group[0]] as const)));
    const duplicateKeys = [...this.#duplicateKeys];
    this.#clear();
    const updates = duplicateKeys.map(([trace, keys]) => {
      const markers = keys.map((key) => createDuplicateMarker(key, trace.assembly.startedAt));
      return createUpdate(targets.getOrInsert(trace, trace).key, markers);
    });
    let entry = 0;
    this.#writer.transaction(() => {
      for (const [target, ...sources] of groups)
        for (const source of sources) updates.push(this.#moveFacts(source, target));
      entry = this.#store.journal.append(updates);
    });
    for (const [target, ...sources] of groups) this.#traces.join(target, sources);
    this.#traces.apply(updates, entry);
    for (const [, keys] of duplicateKeys) for (const key of keys) this.#traceKeysByLoneCallKey.delete(key);
    return [...new Set(targets.values())];
  }

  /** Forgets the links of a sweep that has failed. Their traces are still changed, and give all their keys again. */
  reset(): void {
    for (const trace of this.#traces.list()) trace.releaseDerivedData();
    this.#clear();
  }

  #clear(): void {
    this.#groups.clear();
    this.#duplicateKeys.clear();
  }

  #findDuplicateCalls({ assembly, key: traceKey }: OpenTrace, loneCallKeys: readonly number[]): void {
    for (const key of assembly.listEnclosedCallKeys()) {
      this.#enclosedCallKeys.add('', '', key);
      this.#addDuplicateKey(this.#traceKeysByLoneCallKey.get(key), key);
    }
    for (const key of loneCallKeys) {
      if (this.#enclosedCallKeys.has('', '', key)) this.#addDuplicateKey(traceKey, key);
      else this.#traceKeysByLoneCallKey.set(key, traceKey);
    }
  }

  #addDuplicateKey(traceKey: string | undefined, callKey: number): void {
    const trace = traceKey === undefined ? undefined : this.#traces.open(traceKey, UPDATE_PRIORITY.plain);
    if (!trace) return;
    const keys = this.#duplicateKeys.getOrInsert(trace, []);
    if (!keys.includes(callKey)) keys.push(callKey);
  }

  #uniteGroups(first: OpenTrace, second: OpenTrace): void {
    const getGroup = (trace: OpenTrace) => this.#groups.getOrInsertComputed(trace, () => new Set([trace]));
    const [larger, smaller] = [getGroup(first), getGroup(second)].sort((a, b) => b.size - a.size);
    if (!larger || !smaller || larger === smaller) return;
    for (const trace of smaller) this.#groups.set(trace, larger.add(trace));
  }

  /** Removes `source` from the store, and returns its facts as an update of `target`. */
  #moveFacts(source: OpenTrace, { key }: OpenTrace): TraceUpdate {
    const facts = [...source.assembly.listFacts()].map((fact) => toJoinedFact(fact, source.traceId));
    for (const run of [...source.runs, ...source.supersededRuns]) this.#writer.remove(source, run);
    source.writeRedirect(key, this.#clock.getEpochMs());
    return createUpdate(key, facts);
  }
}
