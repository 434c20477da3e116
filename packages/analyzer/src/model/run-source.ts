import type { Labels, QueryScope, RunFilter } from './filter.ts';
import type { ListedRun } from './listed-run.ts';
import type { EncodedAggregate } from './run-aggregate.ts';
import type { RunRecord } from './run-record.ts';

/** The sort key of a page's last run, and the highest row id at the time of the first page. */
export type Cursor = [time: number, id: number, maxId: number];

export interface RunPage {
  runs: ListedRun[];
  /** Set if more runs follow. */
  next?: Cursor;
}

/** The finished runs with the same labels that ended in the interval that begins at `start`. */
export interface StoredBucket extends Labels {
  start: number;
  aggregate: EncodedAggregate;
}

export interface OpenRunCounts extends Labels {
  openCount: number;
  stalledCount: number;
}

/** What reports are computed from: a store, or the data in a saved page. */
export interface RunSource {
  /** The time resolution of statistics. */
  readonly minBucketWidthMs: number;
  /** Newest first. */
  readPage(filter: RunFilter, limit: number, after?: Cursor): RunPage;
  countRuns(filter: RunFilter): number;
  /** Candidates for `selectRunsById`, from the trace `traceId` if given. */
  findRuns(id: string, traceId?: string): RunRecord[];
  listRunsWithId(runId: string, traceId?: string): RunRecord[];
  listChildren(runId: string, traceId?: string): RunRecord[];
  /** The lowest and highest `ended_at` before `before`; undefined without runs. */
  getTimeExtent(before?: number): { first: number; last: number } | undefined;
  /** Visits buckets whose widths divide `stepMs`, and that together count each finished run of `scope` once. */
  forEachBucket(scope: QueryScope, stepMs: number, visit: (bucket: StoredBucket) => void): void;
  /** By labels, without the attempts that have a later one. */
  countOpenRuns(scope: QueryScope): OpenRunCounts[];
  /** In ascending order. */
  listTenants(limit: number): string[];
}
