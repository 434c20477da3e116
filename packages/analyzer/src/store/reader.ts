import type { DatabaseSync } from 'node:sqlite';
import { ceilTo, floorTo } from '../common/time.ts';
import { hasLabels, LABELS, type QueryScope, type RunFilter, widenTimeRange } from '../model/filter.ts';
import { toListedRun } from '../model/listed-run.ts';
import { ALL_TENANTS, BUCKET_WIDTHS_MS, RollupBuckets } from '../model/rollup-buckets.ts';
import { normalizeId } from '../model/run-id.ts';
import type { RunRecord } from '../model/run-record.ts';
import type { Cursor, OpenRunCounts, RunPage, RunSource, StoredBucket } from '../model/run-source.ts';
import {
  type Condition,
  IS_FINISHED,
  IS_OPEN,
  joinConditions,
  TENANT_ROLLUP_BIT,
  toLabelConditions,
  toRunConditions,
} from './conditions.ts';
import { applyNameLimits } from './name-limits.ts';
import { aggregatePendingRuns } from './rollups.ts';
import { PROGRESS_FLAGS } from './run-constants.ts';
import { type RunRow, toRecord } from './run-row.ts';

const BATCH_SIZE = 500;

/** A run's sort key in a list, and its row. */
interface ListEntry {
  time: number;
  first_id: number;
  id: number;
}

/** Widens the time range of `scope` to the resolution of the rollups. */
export const alignTimeRange = <T extends QueryScope>(scope: T): T => widenTimeRange(scope, BUCKET_WIDTHS_MS[0]);

/** Covers the range with the widest buckets that fit, and the remainder at each end with narrower ones. */
function splitTimeRange(from: number, to: number, widthsMs: number[]): { widthMs: number; from: number; to: number }[] {
  const widthMs = widthsMs.at(-1);
  if (widthMs === undefined || from >= to) return [];
  const narrower = widthsMs.slice(0, -1);
  const inner = { widthMs, from: ceilTo(widthMs, from), to: floorTo(widthMs, to) };
  if (inner.from >= inner.to) return splitTimeRange(from, to, narrower);
  return [...splitTimeRange(from, inner.from, narrower), inner, ...splitTimeRange(inner.to, to, narrower)];
}

function selectIndex({ conversation_id, stop_reason }: RunFilter): string {
  if (conversation_id !== undefined) return 'runs_by_conversation';
  return stop_reason === 'continue' ? 'open_runs' : 'runs_by_time';
}

const toPrefixCondition = (expression: string, prefix: string): Condition => [
  `${expression} BETWEEN ? AND ?`,
  prefix,
  `${prefix}\u{10FFFF}`,
];

/** Queries on a store. If another process writes to it, the connection must be in a transaction. */
export class RunReader implements RunSource {
  readonly minBucketWidthMs: number = BUCKET_WIDTHS_MS[0];
  readonly #db: DatabaseSync;

  constructor(db: DatabaseSync) {
    this.#db = db;
  }

  readPage(filter: RunFilter, limit: number, after?: Cursor): RunPage {
    const maxId = after?.[2] ?? this.#getMaxId();
    const entries = this.#listEntries(filter, limit + 1, maxId, after);
    const last = entries.length > limit ? entries[limit - 1] : undefined;
    return {
      runs: Array.from(this.#readRecords(entries.slice(0, limit)), toListedRun),
      next: last && [last.time, last.first_id, maxId],
    };
  }

  /** Newest first, with one run in memory at a time. */
  *iterateRuns(filter: RunFilter): Generator<RunRecord> {
    const maxId = this.#getMaxId();
    for (let after: Cursor | undefined; ;) {
      const entries = this.#listEntries(filter, BATCH_SIZE, maxId, after);
      yield* this.#readRecords(entries);
      const last = entries[BATCH_SIZE - 1];
      if (!last) return;
      after = [last.time, last.first_id, maxId];
    }
  }

  countRuns(filter: RunFilter): number {
    const [sql, values] = joinConditions(toRunConditions(filter));
    const query = `SELECT count(*) AS count FROM runs INDEXED BY ${selectIndex(filter)} WHERE ${sql}`;
    return this.#db.prepare(query).get(...values)?.count as number;
  }

  findRuns(id: string, traceId?: string): RunRecord[] {
    const normalized = normalizeId(id);
    // The first two are index lookups. The others scan the index, so they run only when needed.
    const searches: Condition[] = [
      ['run_id = ?', id],
      toPrefixCondition('run_id', id),
      toPrefixCondition('trace_id', normalized),
      toPrefixCondition(`lower(replace(iif(run_id LIKE '0x%', substr(run_id, 3), run_id), '-', ''))`, normalized),
    ];
    for (const search of searches) {
      const runs = this.#selectRuns('runs_by_key', search, traceId);
      if (runs.length > 0) return runs;
    }
    return [];
  }

  listRunsWithId(runId: string, traceId?: string): RunRecord[] {
    return this.#selectRuns('runs_by_key', ['run_id = ?', runId], traceId);
  }

  listChildren(runId: string, traceId?: string): RunRecord[] {
    return this.#selectRuns('runs_by_parent', ['parent_run_id = ?', runId], traceId);
  }

  getTimeExtent(before: number = Infinity): { first: number; last: number } | undefined {
    const query = `SELECT (SELECT min(ended_at) FROM runs) AS first,
      (SELECT max(ended_at) FROM runs WHERE ended_at < ?) AS last`;
    const { first, last } = this.#db.prepare(query).get(before) as { first: number; last: number | null };
    return last === null ? undefined : { first, last };
  }

  forEachBucket(requested: QueryScope, stepMs: number, visit: (bucket: StoredBucket) => void): void {
    const scope = alignTimeRange(requested);
    const { from = -Infinity, to = Infinity, tenant, conversation_id } = scope;
    const widthsMs = BUCKET_WIDTHS_MS.filter((widthMs) => stepMs % widthMs === 0 || stepMs === Infinity);
    const visitMatching = (buckets: RollupBuckets, bucketTenant: string) => {
      for (const { start, labels, aggregate, tenant } of buckets) {
        if (tenant !== bucketTenant || start < from || start >= to || !hasLabels(scope, labels)) continue;
        visit({ ...labels, start, aggregate: aggregate.encode() });
      }
    };
    if (tenant !== undefined || conversation_id !== undefined) {
      visitMatching(this.#aggregateRowsWithoutRollups(scope), ALL_TENANTS);
      if (conversation_id !== undefined || tenant === ALL_TENANTS) return;
    }
    for (const range of splitTimeRange(from, to, widthsMs)) {
      const [sql, values] = joinConditions([
        ['tenant = ? AND width_ms = ?', tenant ?? ALL_TENANTS, range.widthMs],
        ...toLabelConditions({ ...scope, ...range }, 'start'),
      ]);
      for (const row of this.#db
        .prepare(`SELECT start, ${LABELS}, aggregate FROM rollups WHERE ${sql}`)
        .all(...values)) {
        visit({ ...(row as unknown as StoredBucket), aggregate: JSON.parse(row.aggregate as string) });
      }
    }
    visitMatching(aggregatePendingRuns(this.#db), tenant ?? ALL_TENANTS);
  }

  countOpenRuns(scope: QueryScope): OpenRunCounts[] {
    const [sql, values] = joinConditions(toRunConditions({ ...scope, stop_reason: 'continue' }));
    const query = `SELECT ${LABELS}, count(*) AS openCount, sum(flags & ${PROGRESS_FLAGS.stuck} != 0) AS stalledCount
      FROM runs INDEXED BY open_runs WHERE ${sql} GROUP BY ${LABELS}`;
    return this.#db.prepare(query).all(...values) as unknown as OpenRunCounts[];
  }

  listTenants(limit: number): string[] {
    return this.#listDistinctTenants('runs', limit);
  }

  /** The tenants that have rollups of their own. */
  listLargeTenants(): string[] {
    return this.#listDistinctTenants('rollups', -1);
  }

  /** One index lookup for each tenant, however many rows it has. */
  #listDistinctTenants(table: 'runs' | 'rollups', limit: number): string[] {
    const query = `WITH RECURSIVE tenants (name) AS (
        SELECT '' UNION ALL
        SELECT (SELECT min(tenant) FROM ${table} WHERE tenant > name) FROM tenants WHERE name IS NOT NULL
      ) SELECT name FROM tenants WHERE name != '' LIMIT ?`;
    return this.#db
      .prepare(query)
      .all(limit)
      .map((row) => row.name as string);
  }

  /** The runs of a conversation, or those runs of a tenant that its rollups do not count. */
  #aggregateRowsWithoutRollups(scope: QueryScope): RollupBuckets {
    const conditions = toRunConditions({ ...scope, stop_reason: 'finished' });
    const rows =
      scope.conversation_id === undefined
        ? this.#selectRows('runs_by_tenant', [[`${TENANT_ROLLUP_BIT} = 0`], ...conditions])
        : this.#selectRows('runs_by_conversation', conditions);
    const buckets = new RollupBuckets();
    for (const row of rows) buckets.addRun(applyNameLimits(toRecord(row), row.flags));
    return buckets;
  }

  #getMaxId(): number {
    return (this.#db.prepare('SELECT max(id) AS id FROM runs').get()?.id as number | null) ?? 0;
  }

  /**
   * The list as it was ordered when `maxId` was the highest row id. A run that was open then is sorted by
   * `first_ended_at`, since its `ended_at` rises with each span and would carry it past the cursor.
   */
  #listEntries(filter: RunFilter, limit: number, maxId: number, after?: Cursor): ListEntry[] {
    const selectEntries = (index: string, timeColumn: string, ...conditions: Condition[]): ListEntry[] => {
      const [sql, values] = joinConditions([
        ...conditions,
        [`(${timeColumn}, first_id) < (?, ?)`, after?.[0], after?.[1]],
        ...toRunConditions(filter),
      ]);
      const query = `SELECT ${timeColumn} AS time, first_id, id FROM runs ${index} WHERE ${sql}
        ORDER BY ${timeColumn} DESC, first_id DESC LIMIT ?`;
      return this.#db.prepare(query).all(...values, limit) as unknown as ListEntry[];
    };
    const { stop_reason: reason } = filter;
    const wasStored: Condition = ['first_id <= ?', maxId];
    const open =
      reason === undefined || reason === 'continue'
        ? selectEntries('INDEXED BY open_runs', 'first_ended_at', IS_OPEN, wasStored)
        : [];
    if (reason === 'continue') return open;
    return [
      ...open,
      ...selectEntries('NOT INDEXED', 'first_ended_at', ['id > ? AND finished_id > ?', maxId, maxId], wasStored),
      ...selectEntries(`INDEXED BY ${selectIndex(filter)}`, 'ended_at', ['finished_id <= ?', maxId], IS_FINISHED),
    ]
      .sort((a, b) => b.time - a.time || b.first_id - a.first_id)
      .slice(0, limit);
  }

  *#readRecords(entries: ListEntry[]): Generator<RunRecord> {
    const selectById = this.#db.prepare('SELECT * FROM runs WHERE id = ?');
    for (const { id } of entries) {
      // The row may have been replaced or pruned while the generator was suspended.
      const row = selectById.get(id);
      if (row) yield toRecord(row as unknown as RunRow);
    }
  }

  #selectRuns(index: string, condition: Condition, traceId: string | undefined): RunRecord[] {
    return this.#selectRows(index, [condition, ['trace_id = ?', traceId]], BATCH_SIZE)
      .map(toRecord)
      .toArray();
  }

  #selectRows(index: string, conditions: Condition[], limit = -1): IteratorObject<RunRow> {
    const [sql, values] = joinConditions(conditions);
    const statement = this.#db.prepare(`SELECT * FROM runs INDEXED BY ${index} WHERE ${sql} LIMIT ?`);
    return statement.iterate(...values, limit) as unknown as IteratorObject<RunRow>;
  }
}
