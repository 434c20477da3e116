import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';

const SQLITE_BUSY = 5;

/**
 * Makes this process the only writer of `directory`, and returns a function that unlocks it. The lock is the operating system's,
 * taken through SQLite, so it ends with the process however that ends.
 */
export function lockDataDirectory(directory: string): () => void {
  try {
    mkdirSync(directory, { recursive: true, mode: 0o700 });
    const lock = new DatabaseSync(join(directory, 'lock'));
    lock.exec('PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE');
    return () => lock.close();
  } catch (cause) {
    const { errcode, message } = cause as Error & { errcode?: number };
    if (errcode !== SQLITE_BUSY)
      throw new Error(`cannot use ${directory} as the data directory: ${message}`, { cause });
    throw new Error(`${directory} is in use by another loopledger serve: give each process its own --data`, { cause });
  }
}
