import type { DatabaseSync, StatementSync } from 'node:sqlite';
import { hashRange } from '@loopledger/ledger';
import { fromBlob, toBlob } from './encoding/binary-io.ts';

/** A run of an archived trace that the store holds. Format 1 has no `isCounted`. */
export type ArchivedRun = [
  id: string,
  attempt: number,
  spanCount: number,
  isFinal: boolean,
  hasCountedStall: boolean,
  isCounted?: boolean | null,
];

export interface ArchivedTrace {
  /** A trace id, or the key of a segment. */
  key: string;
  /** The latest journal entry whose facts are included. */
  latestEntry: number;
  spanCount: number;
  runs: ArchivedRun[];
  isOpen: boolean;
  hasSegments?: boolean;
  /** The trace that holds this one's facts. */
  joinedTo?: string;
}

const PRUNE_BATCH_SIZE = 1000;
const COLUMNS = 'trace_id, through, spans, runs, open, has_segments, joined_to';

const BY_KEY = 'lookup = ? AND trace_id = ?';

/** Every new trace is looked up and indexed at a random position, so that index is kept as small as possible. */
const hashKey = (key: string): number => hashRange(0, key, 0, key.length);

const toTrace = (row: Record<string, unknown>): ArchivedTrace => ({
  key: String(row.trace_id),
  latestEntry: Number(row.through),
  spanCount: Number(row.spans),
  runs: JSON.parse(String(row.runs)),
  isOpen: Boolean(row.open),
  hasSegments: Boolean(row.has_segments),
  joinedTo: (row.joined_to as string | null) ?? undefined,
});

/** Each trace's facts. A late or duplicate span is judged together with them, however late it arrives. */
export class Archive {
  readonly #db: DatabaseSync;
  readonly #find: StatementSync;
  readonly #readFacts: StatementSync;
  readonly #remove: StatementSync;
  readonly #write: StatementSync;

  constructor(db: DatabaseSync) {
    this.#db = db;
    this.#find = db.prepare(`SELECT ${COLUMNS} FROM traces WHERE ${BY_KEY}`);
    this.#readFacts = db.prepare(`SELECT facts FROM traces WHERE ${BY_KEY}`);
    this.#remove = db.prepare(`DELETE FROM traces WHERE ${BY_KEY}`);
    this.#write = db.prepare(
      `INSERT INTO traces (${COLUMNS}, lookup, written_at, facts) VALUES (${Array(10).fill('?')})`,
    );
  }

  find(key: string): ArchivedTrace | undefined {
    const row = this.#find.get(hashKey(key), key);
    return row && toTrace(row);
  }

  /** The encoded facts. */
  readFacts(key: string): string {
    const row = this.#readFacts.get(hashKey(key), key);
    return row?.facts ? fromBlob(row.facts as Uint8Array) : '';
  }

  listOpenTraces(): ArchivedTrace[] {
    return this.#db.prepare(`SELECT ${COLUMNS} FROM traces WHERE open`).all().map(toTrace);
  }

  remove(key: string): void {
    this.#remove.run(hashKey(key), key);
  }

  /** An earlier copy must have been removed. */
  write(trace: ArchivedTrace, encodedFacts: string, writtenAt: number): void {
    this.#write.run(
      trace.key,
      trace.latestEntry,
      trace.spanCount,
      JSON.stringify(trace.runs),
      Number(trace.isOpen),
      trace.hasSegments ? 1 : null,
      trace.joinedTo ?? null,
      hashKey(trace.key),
      writtenAt,
      toBlob(encodedFacts),
    );
  }

  /** Deletes one batch of the oldest closed traces written before `cutoff`. True if it deleted any. */
  prune(cutoff: number): boolean {
    const oldest = `SELECT id, written_at FROM traces WHERE NOT open ORDER BY id LIMIT ${PRUNE_BATCH_SIZE}`;
    const remove = `DELETE FROM traces WHERE id IN (SELECT id FROM (${oldest}) WHERE written_at < ?)`;
    return this.#db.prepare(remove).run(cutoff).changes > 0;
  }
}
