import type { DatabaseSync, StatementSync } from 'node:sqlite';
import { DAY, HOUR } from '../common/time.ts';
import { RollupBuckets } from '../model/rollup-buckets.ts';
import { RunAggregate } from '../model/run-aggregate.ts';
import type { RunRecord } from '../model/run-record.ts';
import { AlertStore } from './alert-store.ts';
import { IngestStore } from './ingest-store.ts';
import { NameLimits } from './name-limits.ts';
import { RunReader } from './reader.ts';
import { aggregatePendingRuns, countStoredRun, createRollupWriter } from './rollups.ts';
import { RECORD_COLUMNS, type RunRow, toColumnValues, toRecord } from './run-row.ts';
import { openForReading, openForWriting, openTemporary } from './schema.ts';

type RunKey = Pick<RunRecord, 'trace_id' | 'run_id' | 'attempt'>;

export interface Retention {
  maxBytes: number;
  /** Since a run arrived, whatever its own timestamps say. */
  maxAgeMs: number;
}

/** Runs and turns that may wait for the next rollup: this bounds the work left to each reader. */
const MAX_PENDING_SIZE = 25_000;
const MIN_PRUNE_BATCH_BYTES = 16 * 1024;
const MAX_PRUNE_BATCH_BYTES = 512 * 1024;
/** A run's columns and index entries, beside its body. */
const ROW_BYTES = 350;
/** Deletes the oldest finished runs that arrived before a time, up to a number of bytes but at least one. */
const DELETE_OLDEST = `
  WITH oldest AS (
    SELECT id, arrived_at, octet_length(body) + ${ROW_BYTES} AS bytes FROM runs
    WHERE stop_reason != 'continue' ORDER BY id LIMIT 1000
  ), summed AS (SELECT id, arrived_at, sum(bytes) OVER (ORDER BY id) - bytes AS bytes_before FROM oldest)
  DELETE FROM runs WHERE id IN (SELECT id FROM summed WHERE arrived_at < ? AND bytes_before < ?) RETURNING *`;

/** Writes runs, and keeps the rollups equal to a count of the finished runs that are stored. */
export class RunStore {
  readonly reader: RunReader;
  readonly ingest: IngestStore;
  readonly alerts: AlertStore;
  /** Called when a finished run is saved or removed. The transaction may still roll back. */
  onFinishedRunChange: ((endedAt: number) => void) | undefined;
  readonly #db: DatabaseSync;
  readonly #insert: StatementSync;
  readonly #deleteByKey: StatementSync;
  readonly #writeRollups: (changes: RollupBuckets) => void;
  #lastId = 0;
  #rolledThrough = 0;
  #pendingSize = 0;
  /** The runs after `#rolledThrough`; undefined until read, and after a rollback. */
  #pending: RollupBuckets | undefined;
  /** Rolled-up runs that this transaction has deleted. */
  #removed: RollupBuckets | undefined;
  #names: NameLimits | undefined;
  #namesReadAt = 0;

  /** Creates `directory` if it is missing, and refuses a store of a newer format. There must be one writer at a time. */
  static open(directory: string): RunStore {
    return new RunStore(openForWriting(directory));
  }

  static openReadOnly(directory: string): RunStore {
    return new RunStore(openForReading(directory));
  }

  static openTemporary(): RunStore {
    return new RunStore(openTemporary());
  }

  private constructor(db: DatabaseSync) {
    this.#db = db;
    this.reader = new RunReader(db);
    this.ingest = new IngestStore(db);
    this.alerts = new AlertStore(db);
    const columns = ['id', 'arrived_at', 'first_id', 'first_ended_at', 'finished_id', ...RECORD_COLUMNS];
    this.#insert = db.prepare(`INSERT OR IGNORE INTO runs (${columns}) VALUES (${columns.map(() => '?')})`);
    this.#deleteByKey = db.prepare('DELETE FROM runs WHERE run_id = ? AND attempt = ? AND trace_id = ? RETURNING *');
    this.#writeRollups = createRollupWriter(db);
  }

  /** In use by every table. */
  get bytes(): number {
    const pages = 'pragma_page_count, pragma_freelist_count, pragma_page_size';
    return this.#readNumber(`SELECT (page_count - freelist_count) * page_size FROM ${pages}`);
  }

  /** All of `work` is stored or none. A call inside another joins it. */
  transaction<T>(work: () => T): T {
    if (this.#db.isTransaction) return work();
    this.#db.exec('BEGIN IMMEDIATE');
    try {
      this.#pending ??= this.#readPendingRuns();
      const result = work();
      if (this.#removed) this.#writeRollups(this.#removed);
      if (this.#pendingSize >= MAX_PENDING_SIZE) this.rollUp();
      this.#db.exec('COMMIT');
      return result;
    } catch (error) {
      this.#pending = undefined;
      // On a full disk SQLite has rolled back by itself.
      if (this.#db.isTransaction) this.#db.exec('ROLLBACK');
      throw error;
    } finally {
      this.#removed = undefined;
    }
  }

  /** Replaces the run with the same trace, id and attempt, if one is stored, and returns that one. */
  saveRun(run: RunRecord, arrivedAt: number = Date.now()): RunRecord | undefined {
    if (!this.#db.isTransaction) return this.transaction(() => this.saveRun(run, arrivedAt));
    this.#names ??= this.#readNames();
    const rollupFlags = this.#names.admitRun(run);
    const values = toColumnValues(run, rollupFlags);
    const id = ++this.#lastId;
    const isFinished = run.stop_reason !== 'continue';
    let replaced: RunRecord | undefined;
    if (this.#insert.run(id, arrivedAt, id, run.ended_at, isFinished ? id : null, ...values).changes === 0) {
      const row = this.#deleteRow(run) as RunRow;
      replaced = this.#subtractRow(row);
      const finishedId = isFinished ? (row.finished_id ?? id) : null;
      this.#insert.run(id, arrivedAt, row.first_id, row.first_ended_at, finishedId, ...values);
    }
    if (isFinished) {
      countStoredRun(this.#pending as RollupBuckets, run, rollupFlags, 1);
      this.#pendingSize += 1 + run.turns.length;
      this.onFinishedRunChange?.(run.ended_at);
    }
    return replaced;
  }

  /** For a run that later spans show to be part of another. */
  removeRun(key: RunKey): RunRecord | undefined {
    return this.transaction(() => {
      const row = this.#deleteRow(key);
      return row && this.#subtractRow(row);
    });
  }

  /** Deletes one batch of the finished runs that arrived first, if they are past retention. True when it deleted any. */
  prune({ maxBytes, maxAgeMs }: Retention, now: number = Date.now()): boolean {
    const excessBytes = this.bytes - maxBytes;
    const batchBytes = Math.min(MAX_PRUNE_BATCH_BYTES, Math.max(MIN_PRUNE_BATCH_BYTES, excessBytes));
    const bounds = excessBytes > 0 ? [Infinity, batchBytes] : [now - maxAgeMs, MAX_PRUNE_BATCH_BYTES];
    // Reading the names again frees the capacity of those whose runs were deleted.
    if (this.#names?.isFull && now - this.#namesReadAt > HOUR) this.#names = undefined;
    return this.transaction(() => {
      const rows = this.#db.prepare(DELETE_OLDEST).all(...bounds);
      for (const row of rows) this.#subtractRow(row as unknown as RunRow);
      if (rows.length > 0) this.#db.exec('PRAGMA incremental_vacuum(1000)');
      return rows.length > 0;
    });
  }

  /** Writes the pending runs to the rollups, so that queries need not count them. Automatic at MAX_PENDING_SIZE. */
  rollUp(): void {
    this.transaction(() => {
      this.#writeRollups(this.#pending as RollupBuckets);
      this.#db.prepare('UPDATE rolled_up SET through_id = ?').run(this.#lastId);
      this.#rolledThrough = this.#lastId;
      this.#pending = new RollupBuckets();
      this.#pendingSize = 0;
    });
  }

  /** A reader whose statistics and lists agree with each other while a server writes. No write may follow. */
  openSnapshot(): RunReader {
    this.#db.exec('BEGIN');
    return this.reader;
  }

  listOpenRuns(): RunKey[] {
    const query = "SELECT trace_id, run_id, attempt FROM runs WHERE stop_reason = 'continue'";
    return this.#db.prepare(query).all() as unknown as RunRow[];
  }

  /** When the oldest stored run arrived, in epoch milliseconds. */
  getOldestArrivalTime(): number | undefined {
    return this.#db.prepare('SELECT arrived_at FROM runs ORDER BY id LIMIT 1').get()?.arrived_at as number | undefined;
  }

  /** Returns the free pages to the file system. */
  vacuum(): void {
    this.#db.exec('PRAGMA incremental_vacuum');
  }

  close(): void {
    this.#db.close();
  }

  #deleteRow({ run_id, attempt, trace_id }: RunKey): RunRow | undefined {
    return this.#deleteByKey.all(run_id, attempt, trace_id)[0] as unknown as RunRow | undefined;
  }

  #subtractRow(row: RunRow): RunRecord {
    const run = toRecord(row);
    if (run.stop_reason !== 'continue') this.onFinishedRunChange?.(run.ended_at);
    if (row.id > this.#rolledThrough) countStoredRun(this.#pending as RollupBuckets, run, row.flags, -1);
    else {
      this.#removed ??= new RollupBuckets();
      countStoredRun(this.#removed, run, row.flags, -1);
    }
    return run;
  }

  #readPendingRuns(): RollupBuckets {
    this.#rolledThrough = this.#readNumber('SELECT through_id FROM rolled_up');
    this.#lastId = Math.max(this.#rolledThrough, this.#readNumber('SELECT max(id) FROM runs'));
    const pending = aggregatePendingRuns(this.#db);
    this.#pendingSize = 0;
    for (const { aggregate } of pending)
      this.#pendingSize += aggregate.sum('outcomes', 'runs') + aggregate.sum('outcomes', 'turns');
    return pending;
  }

  #readNames(): NameLimits {
    const names = new NameLimits();
    this.reader.forEachBucket({}, DAY, (bucket) =>
      names.addNames(bucket.task_class, new RunAggregate().add(bucket.aggregate)),
    );
    for (const tenant of this.reader.listLargeTenants()) names.addLargeTenant(tenant);
    this.#namesReadAt = Date.now();
    return names;
  }

  #readNumber(query: string): number {
    return Number(Object.values(this.#db.prepare(query).get() ?? {})[0]);
  }
}
