import {
  chmodSync,
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  mkdtempDisposableSync,
  openSync,
  renameSync,
} from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { STORE_FILE } from './schema.ts';

/**
 * Prometheus takes a counter that falls to an older value for a reset followed by that many runs. Without these rows a
 * restored server's counters start at zero.
 */
const COUNTER_TABLES = ['totals', 'latest_scrape'];

/** Returns the number of runs. Throws if the copy is not an intact store. */
function prepareCopy(file: string): number {
  using copy = new DatabaseSync(file);
  const tables = copy
    .prepare("SELECT name FROM sqlite_schema WHERE type = 'table'")
    .all()
    .map(({ name }) => name);
  if (!tables.includes('runs')) throw new Error('it is not a loopledger store');
  for (const table of COUNTER_TABLES) if (tables.includes(table)) copy.exec(`DELETE FROM ${table}`);
  const result = copy.prepare('PRAGMA quick_check(1)').get()?.quick_check;
  if (result !== 'ok') throw new Error(`the copy failed its integrity check: ${result}`);
  return Number(copy.prepare('SELECT count(*) AS runCount FROM runs').get()?.runCount);
}

/** `VACUUM INTO` does not flush its output. */
function syncFile(path: string): void {
  const descriptor = openSync(path, 'r+');
  fsyncSync(descriptor);
  closeSync(descriptor);
}

/**
 * Makes `outputDirectory` a data directory with a consistent copy of the store, in its present format, while a server
 * may be writing. The copy appears whole or not at all. Returns the number of runs in it.
 */
export function backUpStore(dataDirectory: string, outputDirectory: string): number {
  const source = join(dataDirectory, STORE_FILE);
  const target = join(outputDirectory, STORE_FILE);
  if (!existsSync(source))
    throw new Error(`${source} does not exist: --data must be the data directory of loopledger serve`);
  const existing = [target, `${target}-wal`].find((file) => existsSync(file));
  if (existing) throw new Error(`${existing} already exists: give a directory that holds no store`);
  try {
    mkdirSync(outputDirectory, { recursive: true, mode: 0o700 });
    using temporary = mkdtempDisposableSync(join(outputDirectory, '.incomplete-'));
    const copy = join(temporary.path, STORE_FILE);
    {
      using db = new DatabaseSync(source, { readOnly: true, timeout: 5000 });
      db.prepare('VACUUM INTO ?').run(copy);
    }
    const runCount = prepareCopy(copy);
    chmodSync(copy, 0o600);
    syncFile(copy);
    renameSync(copy, target);
    return runCount;
  } catch (cause) {
    throw new Error(`cannot back up ${source} to ${outputDirectory}: ${(cause as Error).message}`, { cause });
  }
}
