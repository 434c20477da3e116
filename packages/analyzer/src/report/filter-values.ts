import { NO_TOOL } from '../model/classify-run.ts';
import { hasLabels, LABELS, type Label, type Labels, type QueryScope } from '../model/filter.ts';
import { RunAggregate } from '../model/run-aggregate.ts';
import type { RunSource } from '../model/run-source.ts';
import { listProblemTools } from './tool-stats.ts';

/** The values that each filter can take. The lists of labels are complete. */
export interface FilterValues extends Record<Label | 'tool' | 'tenant', string[]> {
  has_more_tenants: boolean;
}

const MAX_TENANTS = 1000;
const MAX_OPEN_RUNS_READ = 200;

const sortNames = (names: Iterable<string>): string[] =>
  [...names].sort(new Intl.Collator('en', { numeric: true }).compare);

/** A label's values are narrowed by the other labels of `scope` and not by itself, so that a choice can be changed. */
export function listFilterValues(source: RunSource, scope: QueryScope): FilterValues {
  const values = LABELS.map((label) => ({ label, others: { ...scope, [label]: undefined }, found: new Set<string>() }));
  const addLabels = (labels: Labels) => {
    for (const { label, others, found } of values) if (hasLabels(others, labels)) found.add(labels[label]);
  };
  const aggregate = new RunAggregate();
  source.forEachBucket({ from: scope.from, to: scope.to }, Infinity, (bucket) => {
    addLabels(bucket);
    if (hasLabels(scope, bucket)) aggregate.add(bucket.aggregate);
  });
  for (const labels of source.countOpenRuns({})) addLabels(labels);
  const tools = new Set([
    ...listProblemTools(aggregate).map((row) => row.tool),
    ...source
      .readPage({ ...scope, stop_reason: 'continue', progress: 'stalled' }, MAX_OPEN_RUNS_READ)
      .runs.flatMap((run) => run.stall_tools),
  ]);
  tools.delete(NO_TOOL);
  const tenants = source.listTenants(MAX_TENANTS + 1);
  return {
    ...(Object.fromEntries(values.map(({ label, found }) => [label, sortNames(found)])) as Record<Label, string[]>),
    tool: sortNames(tools),
    tenant: tenants.slice(0, MAX_TENANTS),
    has_more_tenants: tenants.length > MAX_TENANTS,
  };
}
