// Format 1 of the queue is an SQLite database.
import { closeSync, existsSync, fdatasyncSync, fstatSync, openSync, readSync, renameSync, rmSync } from 'node:fs';
import { DatabaseSync } from 'node:sqlite';
import type { QueueEntry } from './queue-entries.ts';
import { syncParentDirectory, writeZeros } from './record-file.ts';

const SQLITE_MAGIC = Buffer.from('SQLite format 3\0');
const BATCH_SIZE = 64;

function* readBatches(db: DatabaseSync): Generator<QueueEntry[]> {
  const query = `SELECT id, held_for, since, spans, encoding, body FROM parcels WHERE id > ? ORDER BY id LIMIT ${BATCH_SIZE}`;
  const select = db.prepare(query);
  for (let rows = select.all(-1); rows.length > 0; rows = select.all(Number(rows.at(-1)?.id))) {
    yield rows.map((row) => ({
      signal: 'traces',
      encoding: row.encoding as QueueEntry['encoding'],
      body: Buffer.from(row.body as Uint8Array),
      itemCount: Number(row.spans),
      queuedAt: Number(row.since),
      heldFor: row.held_for?.toString(),
    }));
  }
}

/** If `path` has format 1, replaces it atomically with the file that `writeQueue` makes of its entries. */
export function convertSqliteQueue(
  path: string,
  writeQueue: (newPath: string, batches: Iterable<QueueEntry[]>) => void,
): void {
  if (!existsSync(path)) return;
  const file = openSync(path, 'r+');
  try {
    const start = Buffer.alloc(SQLITE_MAGIC.length);
    readSync(file, start, 0, start.length, 0);
    if (!start.equals(SQLITE_MAGIC)) return;
    const newPath = `${path}-new`;
    rmSync(newPath, { force: true });
    {
      using db = new DatabaseSync(path);
      writeQueue(newPath, readBatches(db));
    }
    renameSync(newPath, path);
    rmSync(`${path}-journal`, { force: true });
    syncParentDirectory(path);
    writeZeros(file, 0, fstatSync(file).size);
    fdatasyncSync(file);
  } finally {
    closeSync(file);
  }
}
