import { hash } from 'node:crypto';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

// Set on load, so that every thread and child process that inherits the run id also inherits the claim's location.
if (process.env.LOOPLEDGER_RUN_ID) {
  process.env.LOOPLEDGER_RUN_CLAIM ??= join(
    tmpdir(),
    `loopledger-${process.pid}-${Math.round(performance.timeOrigin)}`,
  );
}

function isProcessAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/**
 * Whether the caller may use `runId`, from `LOOPLEDGER_RUN_ID`. Of the threads and processes that inherit it, only the
 * first to ask may, for as long as it lives. So a launcher that runs no agent passes it on, also to a restarted child.
 */
export function claimRunId(runId: string): boolean {
  const prefix = process.env.LOOPLEDGER_RUN_CLAIM;
  if (!prefix) return true;
  const path = `${prefix}-${hash('sha256', runId).slice(0, 16)}`;
  try {
    if (!createClaim(path)) {
      // An empty file is a claim that is being written.
      const holderPid = Number(readFileSync(path, 'utf8'));
      if (!holderPid || isProcessAlive(holderPid)) return false;
      rmSync(path, { force: true });
      if (!createClaim(path)) return false;
    }
    process.once('exit', () => rmSync(path, { force: true }));
  } catch {
    // No writable temporary directory: at least later children do not inherit the id.
    delete process.env.LOOPLEDGER_RUN_ID;
  }
  return true;
}

/** False if the file exists. */
function createClaim(path: string): boolean {
  try {
    writeFileSync(path, String(process.pid), { flag: 'wx' });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    throw error;
  }
}
