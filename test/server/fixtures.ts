import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { type Analyzer, type AnalyzerOptions, startAnalyzer } from '../../examples/support/analyzer.ts';

/** A server that lasts for the current test. */
export async function startTestAnalyzer(options?: AnalyzerOptions): Promise<Analyzer> {
  const analyzer = await startAnalyzer(options);
  onTestFinished(async () => void (await analyzer.stop('SIGKILL')));
  return analyzer;
}

/** A directory that lasts for the current test. */
export async function createTempDirectory(): Promise<string> {
  const directory = await mkdtemp(join(tmpdir(), 'loopledger-test-'));
  onTestFinished(() => rm(directory, { recursive: true, force: true }));
  return directory;
}
