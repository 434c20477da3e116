import { buildPageDocument } from '../api/document.ts';
import { takeSnapshot } from '../api/snapshot.ts';
import type { QueryScope } from '../model/filter.ts';
import { toListedRun } from '../model/listed-run.ts';
import { selectNotableRuns } from '../report/notable-runs.ts';
import { buildSummary } from '../report/summary.ts';
import type { RunReader } from '../store/reader.ts';
import type { ScopeOptions, SourceOptions } from './options.ts';
import { formatJson, printOutput } from './output.ts';
import { openSource, toQueryScope } from './source.ts';
import { renderSummary } from './terminal/summary.ts';

const DEFAULT_TABLE_LIMIT = 20;
const DEFAULT_HTML_LIMIT = 2000;
const CHUNK_LENGTH = 64 * 1024;

export interface AnalyzeOptions extends SourceOptions, ScopeOptions {
  limit?: number;
  traceUrl?: string;
}

export async function analyzeRuns(paths: string[], options: AnalyzeOptions): Promise<void> {
  const scope = toQueryScope(options);
  const reader = await openSource(paths, options);
  if (options.format === 'json') return printJson(reader, scope, options.limit ?? Infinity);
  if (options.format === 'html') {
    return printOutput(
      buildPageDocument(takeSnapshot(reader, scope, options.limit ?? DEFAULT_HTML_LIMIT, options.traceUrl)).html,
    );
  }
  const runs = Array.from(selectNotableRuns(reader, scope, options.limit ?? DEFAULT_TABLE_LIMIT), toListedRun);
  return printOutput(renderSummary(buildSummary(reader, scope), runs, reader.countRuns(scope)));
}

/** Prints one run per line. */
async function printJson(reader: RunReader, scope: QueryScope, limit: number): Promise<void> {
  let chunk = '{"runs":[';
  let printedCount = 0;
  for (const run of reader.iterateRuns(scope)) {
    if (printedCount >= limit) break;
    chunk += `${printedCount++ === 0 ? '' : ','}\n${formatJson(toListedRun(run))}`;
    if (chunk.length < CHUNK_LENGTH) continue;
    await printOutput(chunk);
    chunk = '';
  }
  await printOutput(`${chunk}\n],"summary":${formatJson(buildSummary(reader, scope))}}\n`);
}
