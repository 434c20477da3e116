import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, open, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DIAGNOSTICS_FILE_VARIABLE, type DiagnosticEvent } from '@loopledger/ledger';

export interface AppExit {
  code: number | null;
  signal: string | null;
}

/** Runs `command` until it exits. Signals go to the app, so that a server can be stopped without losing the report. */
async function runCommand([program = '', ...args]: string[], eventFile: string, stdoutFd: number): Promise<AppExit> {
  const child = spawn(program, args, {
    env: { ...process.env, [DIAGNOSTICS_FILE_VARIABLE]: eventFile },
    stdio: ['inherit', stdoutFd, 'inherit'],
  });
  const forwardSignal = (signal: NodeJS.Signals): void => {
    // A terminal sends SIGINT to the app as well.
    if (signal !== 'SIGINT' || !process.stdin.isTTY) child.kill(signal);
  };
  process.on('SIGINT', forwardSignal).on('SIGTERM', forwardSignal);
  try {
    const [code, signal] = await once(child, 'exit');
    return { code, signal };
  } catch (error) {
    throw new Error(`cannot start "${program}": ${(error as NodeJS.ErrnoException).code}`);
  } finally {
    process.off('SIGINT', forwardSignal).off('SIGTERM', forwardSignal);
  }
}

/** Undefined for a line that a killed process left incomplete. */
function parseEvent(line: string): DiagnosticEvent | undefined {
  try {
    return JSON.parse(line) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Runs `command`, then passes each event of its processes to `onEvent`. Its standard output goes to `stdoutFd`. */
export async function runApp(
  command: string[],
  stdoutFd: number,
  onEvent: (event: DiagnosticEvent) => void,
): Promise<AppExit> {
  const directory = await mkdtemp(join(tmpdir(), 'loopledger-doctor-'));
  try {
    const path = join(directory, 'events.jsonl');
    await using file = await open(path, 'w+');
    const exit = await runCommand(command, path, stdoutFd);
    for await (const line of file.readLines({ autoClose: false })) {
      const event = parseEvent(line);
      if (event) onEvent(event);
    }
    return exit;
  } finally {
    await rm(directory, { recursive: true, force: true });
  }
}
