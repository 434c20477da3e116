import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parseTimeRange } from '../common/parse-time.ts';
import type { QueryScope } from '../model/filter.ts';
import type { RunRecord } from '../model/run-record.ts';
import { formatCount } from '../report/format.ts';
import { decodeFacts, encodeFacts } from '../store/encoding/facts.ts';
import { alignTimeRange, type RunReader } from '../store/reader.ts';
import { STORE_FILE } from '../store/schema.ts';
import { RunStore } from '../store/store.ts';
import { loadConfig } from './config.ts';
import { EXIT } from './exit-codes.ts';
import type { ScopeOptions, SourceOptions } from './options.ts';
import { printWarning } from './output.ts';

const BATCH_TURN_COUNT = 5000;
const MAX_REPORTED_ERRORS = 100;

export const toQueryScope = (options: ScopeOptions): QueryScope =>
  alignTimeRange({
    service: options.service,
    service_version: options.serviceVersion,
    environment: options.environment,
    task_class: options.taskClass,
    model: options.model,
    tenant: options.tenant,
    conversation_id: options.conversationId,
    ...parseTimeRange([options.since, options.until], ['--since', '--until']),
  });

/** Files go into a temporary store, so every report is implemented once, against a store, and memory stays bounded. */
export async function openSource(paths: string[], options: SourceOptions): Promise<RunReader> {
  if (options.data !== undefined && paths.length > 0) throw new Error('give trace files or --data, not both');
  if (options.data === undefined && paths.length === 0) {
    throw new Error('give trace files or directories, - for standard input, or --data DIR for the store of a server');
  }
  const directory =
    options.data ?? (paths.length === 1 ? paths.find((path) => existsSync(join(path, STORE_FILE))) : undefined);
  const store = directory === undefined ? await readFiles(paths, options) : RunStore.openReadOnly(directory);
  return store.openSnapshot();
}

async function readFiles(paths: string[], options: SourceOptions): Promise<RunStore> {
  const [{ readRuns }, config] = await Promise.all([import('../files/read-files.ts'), loadConfig(options.config)]);
  if (!paths.some((path) => path === '-' || existsSync(path)))
    throw new Error(`${paths[0]}: no such file or directory`);
  let errorCount = 0;
  const runs = readRuns(paths, {
    config,
    factCodec: { encode: encodeFacts, decode: decodeFacts },
    progress: process.stderr,
    onNoRuns: printWarning,
    onProblem({ file, line, message }) {
      process.exitCode = EXIT.brokenInput;
      if (++errorCount <= MAX_REPORTED_ERRORS)
        printWarning(`${file}${line === undefined ? '' : `:${line}`}: ${message}`);
    },
  });

  const store = RunStore.openTemporary();
  const batch: RunRecord[] = [];
  const saveBatch = () =>
    store.transaction(() => {
      for (const run of batch.splice(0)) store.saveRun(run);
    });
  let turnCount = 0;
  for await (const run of runs) {
    batch.push(run);
    turnCount += 1 + run.turns.length;
    if (turnCount < BATCH_TURN_COUNT) continue;
    saveBatch();
    turnCount = 0;
  }
  saveBatch();
  store.rollUp();
  if (errorCount > MAX_REPORTED_ERRORS)
    printWarning(`${formatCount(errorCount - MAX_REPORTED_ERRORS)} more records could not be read`);
  return store;
}
