import { getProblemTools } from '../model/count-run.ts';
import {
  getLabels,
  hasLabels,
  ID_FIELDS,
  PROGRESS_FILTERS,
  type QueryScope,
  type RunFilter,
  SCOPE_FIELDS,
  widenTimeRange,
} from '../model/filter.ts';
import { toListedRun } from '../model/listed-run.ts';
import { BUCKET_WIDTHS_MS, RollupBuckets } from '../model/rollup-buckets.ts';
import type { RunRecord } from '../model/run-record.ts';
import type { Cursor, OpenRunCounts, RunPage, RunSource, StoredBucket } from '../model/run-source.ts';
import { createEndpoints, type Endpoints } from './endpoints.ts';
import { RequestError } from './query.ts';
import type { Snapshot, SnapshotRollups } from './snapshot.ts';

const isInRange = (time: number, { from = -Infinity, to = Infinity }: QueryScope): boolean => time >= from && time < to;

/** Answers the queries of a store from the data in a saved page. */
class SnapshotSource implements RunSource {
  readonly minBucketWidthMs: number;
  readonly #runs: RunRecord[];
  readonly #rollups: SnapshotRollups | null;

  constructor({ runs, rollups }: Snapshot) {
    this.#runs = runs;
    this.#rollups = rollups;
    this.minBucketWidthMs = rollups?.widthMs ?? BUCKET_WIDTHS_MS[0];
  }

  /** The data never changes, so a cursor is an offset. */
  readPage(filter: RunFilter, limit: number, [, offset]: Cursor = [0, 0, 0]): RunPage {
    const matches = this.#filterRuns(filter);
    const end = offset + limit;
    return { runs: matches.slice(offset, end).map(toListedRun), next: end < matches.length ? [0, end, 0] : undefined };
  }

  countRuns(filter: RunFilter): number {
    return this.#filterRuns(filter).length;
  }

  countOpenRuns(scope: QueryScope): OpenRunCounts[] {
    if (this.#rollups) return this.#rollups.openCounts.filter((counts) => hasLabels(scope, counts));
    const open = this.#filterRuns({ ...scope, stop_reason: 'continue' });
    return open.map((run) => ({ ...getLabels(run), openCount: 1, stalledCount: Number(run.stalled) }));
  }

  findRuns(_id: string, traceId?: string): RunRecord[] {
    return this.#selectTrace(traceId);
  }

  listRunsWithId(runId: string, traceId?: string): RunRecord[] {
    return this.#selectTrace(traceId).filter((run) => run.run_id === runId);
  }

  listChildren(runId: string, traceId?: string): RunRecord[] {
    return this.#selectTrace(traceId).filter((run) => run.parent_run_id === runId);
  }

  getTimeExtent(before: number = Infinity): { first: number; last: number } | undefined {
    const times = [
      ...this.#runs.map((run) => run.ended_at),
      ...(this.#rollups?.buckets ?? []).map(({ start }) => start),
    ]
      .filter((time) => time < before)
      .sort((a, b) => a - b);
    return times.length > 0 ? { first: times[0] as number, last: times.at(-1) as number } : undefined;
  }

  forEachBucket(requested: QueryScope, _stepMs: number, visit: (bucket: StoredBucket) => void): void {
    const scope = widenTimeRange(requested, this.minBucketWidthMs);
    if (!this.#rollups) {
      const buckets = new RollupBuckets();
      for (const run of this.#filterRuns(scope)) buckets.addRun(run);
      for (const { start, labels, aggregate } of buckets) visit({ ...labels, start, aggregate: aggregate.encode() });
      return;
    }
    const field = ID_FIELDS.find((name) => scope[name] !== undefined);
    if (field) {
      const flag = `--${field.replace('_', '-')}`;
      throw new RequestError(
        `This report lists only some runs, so it has no statistics by ${field}. Save one with ${flag}.`,
      );
    }
    for (const bucket of this.#rollups.buckets)
      if (isInRange(bucket.start, scope) && hasLabels(scope, bucket)) visit(bucket);
  }

  listTenants(limit: number): string[] {
    return [...new Set(this.#runs.flatMap((run) => run.tenant ?? []))].sort().slice(0, limit);
  }

  #selectTrace(traceId: string | undefined): RunRecord[] {
    return this.#runs.filter((run) => traceId === undefined || run.trace_id === traceId);
  }

  #filterRuns(filter: RunFilter): RunRecord[] {
    const { progress, tool } = filter;
    return this.#runs.filter(
      (run) =>
        isInRange(run.ended_at, filter) &&
        hasLabels(filter, getLabels(run)) &&
        ID_FIELDS.every((field) => filter[field] === undefined || filter[field] === run[field]) &&
        this.#hasStopReason(run, filter.stop_reason) &&
        (progress === undefined || PROGRESS_FILTERS[progress](run)) &&
        (tool === undefined || getProblemTools(run).has(tool)),
    );
  }

  #hasStopReason(run: RunRecord, reason: RunFilter['stop_reason']): boolean {
    if (reason === undefined) return true;
    if (run.stop_reason !== 'continue') return reason === 'finished' || reason === run.stop_reason;
    const isLater = (other: RunRecord) => other.service === run.service && other.attempt > run.attempt;
    return reason === 'continue' && !this.listRunsWithId(run.run_id).some(isLater);
  }
}

/** Ages count back from the latest run, so the page shows the same whenever it is opened. */
export function createSnapshotEndpoints(snapshot: Snapshot): Endpoints {
  const source = new SnapshotSource(snapshot);
  const diagnoses = new Map(snapshot.diagnoses);
  const now = source.getTimeExtent()?.last ?? Date.now();
  return createEndpoints(source, {
    traceUrl: snapshot.traceUrl,
    getNow: () => now,
    diagnoseRise({ task_class = '', ...scope }) {
      const diagnosis = diagnoses.get(task_class);
      const isFiltered = SCOPE_FIELDS.some((field) => field !== 'task_class' && scope[field] !== undefined);
      return diagnosis && !isFiltered && isInRange(diagnosis.onset_at, scope) ? diagnosis : null;
    },
  });
}
