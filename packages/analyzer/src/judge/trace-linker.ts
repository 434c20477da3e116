import { hash } from 'node:crypto';

interface LinkedTrace {
  traceId: string;
  startedAt: number;
  /** Another trace of the same set. Undefined on the set's earliest trace. */
  parent?: LinkedTrace;
}

const KEY_HASH_LENGTH = 16;

/** Groups the traces that share one of their `LoneKeys.linkKeys`, transitively and in any order. */
export class TraceLinker {
  readonly #traceByKey = new Map<string, LinkedTrace>();
  readonly #traceById = new Map<string, LinkedTrace>();

  add(traceId: string, startedAt: number, keys: readonly string[]): void {
    const trace = this.#traceById.getOrInsert(traceId, { traceId, startedAt });
    for (const key of keys) {
      const other = this.#traceByKey.getOrInsert(hash('sha1', key, 'base64').slice(0, KEY_HASH_LENGTH), trace);
      const [a, b] = [findRoot(trace), findRoot(other)];
      if (a === b) continue;
      if (a.startedAt < b.startedAt || (a.startedAt === b.startedAt && a.traceId < b.traceId)) b.parent = a;
      else a.parent = b;
    }
  }

  /** The id of the earliest trace that `traceId` is linked to. */
  resolve(traceId: string): string {
    const trace = this.#traceById.get(traceId);
    return trace ? findRoot(trace).traceId : traceId;
  }
}

function findRoot(start: LinkedTrace): LinkedTrace {
  let trace = start;
  while (trace.parent) {
    trace.parent = trace.parent.parent ?? trace.parent;
    trace = trace.parent;
  }
  return trace;
}
