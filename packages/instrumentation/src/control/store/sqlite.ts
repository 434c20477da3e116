import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import type { DatabaseSync } from 'node:sqlite';
import type { CounterChange } from '@loopledger/ledger/budget';
import {
  type BudgetStore,
  type Claim,
  type LimitViolation,
  RETENTION_DAYS,
  STORE_TIMEOUT_MS,
  StoreError,
} from './store.ts';

const FORMAT = 1;
const PRUNE_INTERVAL_MS = 3_600_000;

const SCHEMA = `
  CREATE TABLE IF NOT EXISTS runs (id TEXT PRIMARY KEY, attempt INTEGER NOT NULL, touched INTEGER NOT NULL, checkpoint TEXT);
  CREATE TABLE IF NOT EXISTS counters (key TEXT PRIMARY KEY, spent REAL NOT NULL, touched INTEGER NOT NULL);
  PRAGMA user_version = ${FORMAT};`;
const PRUNE = `
  DELETE FROM runs WHERE touched < unixepoch('now', '-${RETENTION_DAYS.checkpoint} days');
  DELETE FROM counters WHERE touched < unixepoch('now', '-${RETENTION_DAYS.counter} days');`;
const CLAIM = `
  INSERT INTO runs (id, attempt, touched) VALUES (?, 1, unixepoch())
  ON CONFLICT DO UPDATE SET attempt = attempt + 1, touched = unixepoch() RETURNING attempt, checkpoint`;
const SAVE = 'UPDATE runs SET checkpoint = ?, touched = unixepoch() WHERE id = ? AND attempt = ?';
const SPENT = 'SELECT spent FROM counters WHERE key = ?';
const ADD = `
  INSERT INTO counters VALUES (?, ?, unixepoch())
  ON CONFLICT DO UPDATE SET spent = spent + excluded.spent, touched = unixepoch()`;

/** A file that the processes of one machine share. It is opened on first use. */
export class SqliteStore implements BudgetStore {
  readonly #path: string;
  #database: DatabaseSync | undefined;
  #prunedAt = 0;

  constructor(path: string) {
    this.#path = path;
  }

  claim(runId: string): Claim {
    return this.#runTransaction((database) => {
      const row = database.prepare(CLAIM).get(runId) as { attempt: number; checkpoint: string | null };
      return { attempt: row.attempt, checkpoint: row.checkpoint ?? undefined };
    });
  }

  save(runId: string, attempt: number, checkpoint: string): boolean {
    return this.#runTransaction((database) => database.prepare(SAVE).run(checkpoint, runId, attempt).changes === 1);
  }

  add(changes: readonly CounterChange[]): LimitViolation | undefined {
    return this.#runTransaction((database) => {
      for (const [index, { key, amount, limit = Infinity }] of changes.entries()) {
        const spent = Number(database.prepare(SPENT).get(key)?.spent ?? 0);
        if (spent + amount > limit) return { index, spent };
      }
      for (const { key, amount } of changes) database.prepare(ADD).run(key, amount);
      return undefined;
    });
  }

  #runTransaction<T>(work: (database: DatabaseSync) => T): T {
    try {
      const database = this.#database ?? this.#open();
      database.exec('BEGIN IMMEDIATE');
      if (Date.now() - this.#prunedAt > PRUNE_INTERVAL_MS) {
        database.exec(SCHEMA + PRUNE);
        this.#prunedAt = Date.now();
      }
      const result = work(database);
      database.exec('COMMIT');
      return result;
    } catch (cause) {
      // Closing rolls back, and lets the next call start afresh.
      this.#database?.close();
      this.#database = undefined;
      throw new StoreError(this.#path, cause);
    }
  }

  #open(): DatabaseSync {
    mkdirSync(dirname(this.#path), { recursive: true });
    const database = new (process.getBuiltinModule('node:sqlite').DatabaseSync)(this.#path);
    this.#database = database;
    this.#prunedAt = 0;
    database.exec(`PRAGMA busy_timeout = ${STORE_TIMEOUT_MS}`);
    const format = Number(database.prepare('PRAGMA user_version').get()?.user_version);
    if (format > FORMAT) throw new Error(`a newer loopledger wrote it (format ${format}; this one reads ${FORMAT})`);
    return database;
  }
}
