import type { DatabaseSync, StatementSync } from 'node:sqlite';

const PRUNE_BATCH_SIZE = 5000;

/** Finds a trace by something other than its id: a key that joins it to other traces, or a span id in a segment. */
export class TraceLinks {
  readonly #db: DatabaseSync;
  readonly #find: StatementSync;
  readonly #write: StatementSync;

  constructor(db: DatabaseSync) {
    this.#db = db;
    this.#find = db.prepare('SELECT trace_key FROM trace_links WHERE link = ? AND written_at >= ?');
    this.#write = db.prepare('INSERT OR REPLACE INTO trace_links (link, trace_key, written_at) VALUES (?, ?, ?)');
  }

  /** The key of the trace that `link` was written for, at `writtenSince` or later. */
  find(link: string, writtenSince = 0): string | undefined {
    return this.#find.get(link, writtenSince)?.trace_key as string | undefined;
  }

  write(link: string, traceKey: string, writtenAt: number): void {
    this.#write.run(link, traceKey, writtenAt);
  }

  /** Deletes one batch of the oldest links written before `cutoff`. True if it deleted any. */
  prune(cutoff: number): boolean {
    const oldest = `SELECT id, written_at FROM trace_links ORDER BY id LIMIT ${PRUNE_BATCH_SIZE}`;
    const remove = `DELETE FROM trace_links WHERE id IN (SELECT id FROM (${oldest}) WHERE written_at < ?)`;
    return this.#db.prepare(remove).run(cutoff).changes > 0;
  }
}
