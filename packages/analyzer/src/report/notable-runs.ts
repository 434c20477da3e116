import type { QueryScope, RunFilter } from '../model/filter.ts';
import type { RunRecord } from '../model/run-record.ts';
import type { RunReader } from '../store/reader.ts';

const FILTERS_BY_PRIORITY: RunFilter[] = [
  { stop_reason: 'continue', progress: 'stuck' },
  { progress: 'stalled' },
  { stop_reason: 'budget-exhausted' },
  { stop_reason: 'error' },
  {},
];

/** Up to `limit` runs: stalls, budget stops, errors and then the rest, the newest of each first. */
export function* selectNotableRuns(reader: RunReader, scope: QueryScope, limit: number): Generator<RunRecord> {
  const selectedKeys = new Set<string>();
  for (const filter of FILTERS_BY_PRIORITY) {
    for (const run of reader.iterateRuns({ ...scope, ...filter })) {
      if (selectedKeys.size >= limit) return;
      const key = `${run.trace_id} ${run.attempt} ${run.run_id}`;
      if (!selectedKeys.has(key)) yield run;
      selectedKeys.add(key);
    }
  }
}
