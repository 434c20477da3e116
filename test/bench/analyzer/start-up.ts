import { mkdtempDisposable } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startAnalyzer } from '../../../examples/support/analyzer.ts';
import { sendAll } from './send.ts';
import { readCpuSeconds } from './targets.ts';

/** The CPU milliseconds until `serve` listens again, after it was killed with all the runs of `bodies` unfinished. */
export async function measureStartUp(bodies: Buffer[]): Promise<number> {
  await using directory = await mkdtempDisposable(join(tmpdir(), 'loopledger-'));
  const options = { data: directory.path, args: ['--grace', '10m'] };
  const killed = await startAnalyzer(options);
  await sendAll(killed, bodies, 'protobuf', 1);
  await killed.stop('SIGKILL');
  const restarted = await startAnalyzer(options);
  const cpuMs = readCpuSeconds(restarted.pid) * 1000;
  await restarted.stop('SIGKILL');
  return cpuMs;
}
