import { getLabels, type QueryScope } from '../model/filter.ts';
import { ALL_TENANTS, BUCKET_WIDTHS_MS, RollupBuckets } from '../model/rollup-buckets.ts';
import type { RunRecord } from '../model/run-record.ts';
import type { OpenRunCounts, StoredBucket } from '../model/run-source.ts';
import { selectNotableRuns } from '../report/notable-runs.ts';
import { buildOverview } from '../report/overview.ts';
import { withoutTimeRange } from '../report/summary.ts';
import type { RunReader } from '../store/reader.ts';
import { type Diagnosis, diagnoseBudgetStopRise } from './alerts.ts';

/** The statistics of all runs, for a saved page that lists only some. */
export interface SnapshotRollups {
  widthMs: number;
  buckets: StoredBucket[];
  openCounts: OpenRunCounts[];
}

/** The data of a saved page. */
export interface Snapshot {
  /** Newest first. */
  runs: RunRecord[];
  /** Listed or not. */
  runCount: number;
  /** Null if `runs` is complete. */
  rollups: SnapshotRollups | null;
  /** By task class, for the rises in the unfiltered overview. */
  diagnoses: [taskClass: string, diagnosis: Diagnosis][];
  traceUrl?: string;
}

/** Together they keep the file to about 25 MB. */
const MAX_TURN_COUNT = 100_000;
const MAX_BUCKET_COUNT = 10_000;

function readBuckets(reader: RunReader, scope: QueryScope, widthMs: number): StoredBucket[] {
  const merged = new RollupBuckets(widthMs);
  reader.forEachBucket(scope, widthMs, (bucket) =>
    merged.getAggregate(bucket.start, getLabels(bucket), ALL_TENANTS).add(bucket.aggregate),
  );
  return Array.from(merged, ({ start, labels, aggregate }) => ({ ...labels, start, aggregate: aggregate.encode() }));
}

/** At the narrowest width that gives at most MAX_BUCKET_COUNT buckets, or else at the widest. */
function readRollups(reader: RunReader, scope: QueryScope): SnapshotRollups {
  const openCounts = reader.countOpenRuns(withoutTimeRange(scope));
  let rollups: SnapshotRollups | undefined;
  for (const widthMs of BUCKET_WIDTHS_MS.toReversed()) {
    const buckets = readBuckets(reader, scope, widthMs);
    if (rollups && buckets.length > MAX_BUCKET_COUNT) break;
    rollups = { widthMs, buckets, openCounts };
  }
  return rollups as SnapshotRollups;
}

export function takeSnapshot(reader: RunReader, scope: QueryScope, limit: number, traceUrl?: string): Snapshot {
  const runs: RunRecord[] = [];
  let turnCount = 0;
  for (const run of selectNotableRuns(reader, scope, limit)) {
    runs.push(run);
    turnCount += run.turns.length;
    if (turnCount > MAX_TURN_COUNT) break;
  }
  const runCount = reader.countRuns(scope);
  const overview = buildOverview(reader, scope, { diagnoseRise: (rise) => diagnoseBudgetStopRise(reader, rise) });
  return {
    runs: runs.sort((a, b) => b.ended_at - a.ended_at),
    runCount,
    rollups: runs.length < runCount ? readRollups(reader, scope) : null,
    diagnoses: overview.task_classes.flatMap(({ task_class, diagnosis }) =>
      diagnosis ? [[task_class, diagnosis]] : [],
    ),
    traceUrl,
  };
}
