import type { QueryScope } from '../model/filter.ts';
import type { RunAggregate } from '../model/run-aggregate.ts';
import { buildComparison } from '../report/compare.ts';
import { aggregateByClass } from '../report/summary.ts';
import type { RunReader } from '../store/reader.ts';
import { EXIT } from './exit-codes.ts';
import type { ScopeOptions, SourceOptions } from './options.ts';
import { printResult } from './output.ts';
import { openSource, toQueryScope } from './source.ts';
import { renderComparison } from './terminal/comparison.ts';

export interface CompareOptions extends SourceOptions, ScopeOptions {
  alpha: number;
  /** In percent. */
  minRise: number;
}

export async function compareRuns(
  before: string,
  after: string,
  paths: string[],
  options: CompareOptions,
): Promise<void> {
  const scope = toQueryScope(options);
  const isByVersion = paths.length > 0 || options.data !== undefined;
  if (isByVersion && scope.service_version !== undefined)
    throw new Error('--service-version cannot narrow a comparison of two versions');
  const shared = isByVersion ? await openSource(paths, options) : undefined;
  const aggregateSide = async (name: string) =>
    shared ? aggregateVersion(shared, scope, name) : aggregatePath(name, scope, options);

  const comparison = buildComparison(await aggregateSide(before), await aggregateSide(after), {
    alpha: options.alpha,
    minRise: options.minRise / 100,
  });
  if (comparison.task_classes.length === 0) throw new Error(`${before} and ${after} have no task class in common`);
  await printResult(options.format, comparison, renderComparison);
  if (comparison.regression) process.exitCode = EXIT.regression;
}

async function aggregatePath(
  path: string,
  scope: QueryScope,
  options: SourceOptions,
): Promise<Map<string, RunAggregate>> {
  const classes = aggregateByClass(await openSource([path], options), scope);
  if (classes.size === 0)
    throw new Error(`${path} holds no finished runs; to compare versions, add --data DIR or trace files`);
  return classes;
}

function aggregateVersion(reader: RunReader, scope: QueryScope, version: string): Map<string, RunAggregate> {
  const classes = aggregateByClass(reader, { ...scope, service_version: version });
  if (classes.size > 0) return classes;
  const known = new Set<string>();
  reader.forEachBucket(scope, Infinity, (bucket) => known.add(JSON.stringify(bucket.service_version)));
  throw new Error(
    `no finished run has service.version "${version}"; found: ${[...known].slice(-20).join(', ') || 'no runs'}`,
  );
}
