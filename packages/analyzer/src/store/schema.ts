import { existsSync, mkdirSync, mkdtempDisposableSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { migrateAlertsToV2 } from './schema/alerts.ts';
import { migrateIngestToV2 } from './schema/ingest.ts';
import { migrateRunsToV2, RUN_TABLES_V1 } from './schema/runs.ts';

/** The function at index N takes a store from format N to N + 1. A new store runs all of them. */
const MIGRATIONS: readonly ((db: DatabaseSync) => void)[] = [
  (db) => db.exec(RUN_TABLES_V1),
  (db) => {
    migrateIngestToV2(db);
    migrateRunsToV2(db);
    migrateAlertsToV2(db);
  },
];

/** Covers every table in the file. */
export const FORMAT_VERSION = MIGRATIONS.length;
export const STORE_FILE = 'loopledger.db';

const readFormatVersion = (db: DatabaseSync): number => Number(db.prepare('PRAGMA user_version').get()?.user_version);

function connect(file: string, readOnly: boolean): DatabaseSync {
  const db = new DatabaseSync(file, { readOnly, timeout: 5000 });
  try {
    db.exec('PRAGMA cache_size = -16384');
    const version = readFormatVersion(db);
    if (version > FORMAT_VERSION) {
      throw new Error(
        `it has format ${version} and this loopledger reads format ${FORMAT_VERSION}; upgrade loopledger`,
      );
    }
    if (version === 0 && readOnly) throw new Error('it is not a loopledger store');
    return db;
  } catch (cause) {
    db.close();
    throw new Error(`cannot open ${file}: ${(cause as Error).message}`, { cause });
  }
}

/** Runs the pending migrations in one transaction, so that a crash leaves the earlier format intact. */
function migrate(db: DatabaseSync): DatabaseSync {
  const pending = MIGRATIONS.slice(readFormatVersion(db));
  if (pending.length === 0) return db;
  db.exec('BEGIN IMMEDIATE');
  for (const migration of pending) migration(db);
  db.exec(`PRAGMA user_version = ${FORMAT_VERSION}; COMMIT`);
  return db;
}

export function openForWriting(directory: string): DatabaseSync {
  mkdirSync(directory, { recursive: true, mode: 0o700 });
  const file = join(directory, STORE_FILE);
  if (statSync(file, { throwIfNoEntry: false })?.size === 0) {
    throw new Error(`${file} has 0 bytes: restore it from a backup, or delete it to start with an empty store`);
  }
  const db = connect(file, false);
  db.exec(`PRAGMA page_size = 8192; PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
    PRAGMA wal_autocheckpoint = 4096; PRAGMA journal_size_limit = ${64 * 2 ** 20}`);
  return migrate(db);
}

/** A store of an earlier format may belong to a running server, so a temporary copy of it is migrated. */
export function openForReading(directory: string): DatabaseSync {
  const file = join(directory, STORE_FILE);
  if (!existsSync(file))
    throw new Error(`${file} does not exist: --data must be the data directory of loopledger serve`);
  const db = connect(file, true);
  if (readFormatVersion(db) === FORMAT_VERSION) return db;
  using original = db;
  // The connection keeps the copy readable after its directory is deleted.
  using temporary = mkdtempDisposableSync(join(tmpdir(), 'loopledger-'));
  const copy = join(temporary.path, STORE_FILE);
  original.prepare('VACUUM INTO ?').run(copy);
  return migrate(connect(copy, false));
}

/** Lives in memory while it is small, spills to an unnamed file, and is deleted when the process exits. */
export function openTemporary(): DatabaseSync {
  const db = connect('', false);
  db.exec('PRAGMA journal_mode = MEMORY');
  return migrate(db);
}
