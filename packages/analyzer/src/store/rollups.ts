import type { DatabaseSync } from 'node:sqlite';
import { LABELS } from '../model/filter.ts';
import { BUCKET_WIDTHS_MS, RollupBuckets } from '../model/rollup-buckets.ts';
import type { RunRecord } from '../model/run-record.ts';
import { applyNameLimits } from './name-limits.ts';
import { PROGRESS_FLAGS, ROLLUP_FLAGS } from './run-constants.ts';
import { getProgressFlags, type RunRow, toRecord } from './run-row.ts';

/** Adds `run` to each bucket that its ROLLUP_FLAGS select, or subtracts it if `weight` is -1. */
export function countStoredRun(buckets: RollupBuckets, run: RunRecord, flags: number, weight: 1 | -1): void {
  const counted = applyNameLimits(run, flags);
  buckets.addRun(counted, weight);
  if (flags & ROLLUP_FLAGS.tenantRollup) buckets.addRun(counted, weight, run.tenant);
}

/** The runs saved since the rollups were last written. Readers count these themselves. */
export function aggregatePendingRuns(db: DatabaseSync): RollupBuckets {
  const buckets = new RollupBuckets();
  const query = `SELECT * FROM runs WHERE id > (SELECT through_id FROM rolled_up) AND stop_reason != 'continue'`;
  for (const row of db.prepare(query).all() as unknown as RunRow[])
    countStoredRun(buckets, toRecord(row), row.flags, 1);
  return buckets;
}

const KEY_COLUMNS = ['tenant', 'width_ms', 'start', ...LABELS];

/** Returns a function that adds `changes` to the stored rollups of every width. */
export function createRollupWriter(db: DatabaseSync): (changes: RollupBuckets) => void {
  const keyCondition = KEY_COLUMNS.map((column) => `${column} = ?`).join(' AND ');
  const select = db.prepare(`SELECT rowid, aggregate FROM rollups WHERE ${keyCondition}`);
  const insert = db.prepare(
    `INSERT INTO rollups (${KEY_COLUMNS}, aggregate) VALUES (${KEY_COLUMNS.map(() => '?')}, ?)`,
  );
  const update = db.prepare('UPDATE rollups SET aggregate = ? WHERE rowid = ?');
  const remove = db.prepare('DELETE FROM rollups WHERE rowid = ?');

  return (changes) => {
    let buckets = changes;
    for (const [index, widthMs] of BUCKET_WIDTHS_MS.entries()) {
      const wider = index + 1 < BUCKET_WIDTHS_MS.length ? new RollupBuckets(BUCKET_WIDTHS_MS[index + 1]) : undefined;
      for (const { start, labels, tenant, aggregate } of buckets) {
        let encoded = aggregate.encode();
        wider?.getAggregate(start, labels, tenant).add(encoded);
        const key = [tenant, widthMs, start, ...LABELS.map((label) => labels[label])];
        const stored = select.get(...key) as { rowid: number; aggregate: string } | undefined;
        if (stored) encoded = aggregate.add(JSON.parse(stored.aggregate)).encode();
        const isEmpty = encoded.every((rows) => rows.length === 0);
        if (stored && isEmpty) remove.run(stored.rowid);
        else if (stored) update.run(JSON.stringify(encoded), stored.rowid);
        else if (!isEmpty) insert.run(...key, JSON.stringify(encoded));
      }
      if (wider) buckets = wider;
    }
  };
}

const RECOUNT_BATCH_SIZE = 2000;
const STALL_FLAGS = PROGRESS_FLAGS.stalled | PROGRESS_FLAGS.gated;

/** Computes the progress flags of every run again, and adds every run to the rollups, which must be empty. */
export function recountStoredRuns(db: DatabaseSync): void {
  const selectBatch = db.prepare(`SELECT * FROM runs WHERE id > ? ORDER BY id LIMIT ${RECOUNT_BATCH_SIZE}`);
  const updateFlags = db.prepare('UPDATE runs SET flags = ? WHERE id = ?');
  const writeRollups = createRollupWriter(db);
  let lastId = 0;
  for (let rowCount = RECOUNT_BATCH_SIZE; rowCount === RECOUNT_BATCH_SIZE;) {
    const rows = selectBatch.all(lastId) as unknown as RunRow[];
    const buckets = new RollupBuckets();
    for (const row of rows) {
      const run = toRecord(row);
      const flags = (row.flags & ~STALL_FLAGS) | getProgressFlags(run);
      if (flags !== row.flags) updateFlags.run(flags, row.id);
      countStoredRun(buckets, run, flags, 1);
      lastId = row.id;
    }
    writeRollups(buckets);
    rowCount = rows.length;
  }
  db.prepare('UPDATE rolled_up SET through_id = ?').run(lastId);
}
