import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

/** Node's arguments for running an app under the instrumentation. */
export const REGISTER = ['--import', '@loopledger/instrumentation/register'];
export const ANALYZER_CLI = fileURLToPath(new URL('../../packages/analyzer/dist/cli.js', import.meta.url));

const TEST_DIRECTORY = fileURLToPath(new URL('../../test/', import.meta.url));
const VENDOR_TRAFFIC_OFF = {
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  DISABLE_AUTOUPDATER: '1',
  DISABLE_ERROR_REPORTING: '1',
  DISABLE_TELEMETRY: '1',
  DO_NOT_TRACK: '1',
  LANGSMITH_TRACING: 'false',
  MASTRA_TELEMETRY_DISABLED: '1',
  OPENAI_AGENTS_DISABLE_TRACING: '1',
};

export interface ChildOptions {
  /** Added to a minimal environment. `undefined` removes a variable. */
  env?: Record<string, string | undefined>;
  /** Defaults to test/, from where the instrumentation and the frameworks resolve. */
  cwd?: string;
  timeoutMs?: number;
}

export interface ChildResult {
  /** Null when the process was killed. */
  code: number | null;
  stdout: string;
  stderr: string;
}

/** An environment that inherits no key, endpoint or setting, with the frameworks' own uploads switched off. */
export function createIsolatedEnvironment(home: string): Record<string, string> {
  return { PATH: `${dirname(process.execPath)}:/usr/bin:/bin`, HOME: home, TMPDIR: home, ...VENDOR_TRAFFIC_OFF };
}

/** `runProgram` for Node, which can run TypeScript files. */
export const runNode = (args: string[], options?: ChildOptions): Promise<ChildResult> =>
  runProgram(process.execPath, args, options);

/** Runs `program` until it exits, in an isolated environment with a home directory of its own. */
export async function runProgram(program: string, args: string[], options: ChildOptions = {}): Promise<ChildResult> {
  const home = await mkdtemp(join(tmpdir(), 'loopledger-home-'));
  try {
    const child = spawn(program, args, {
      cwd: options.cwd ?? TEST_DIRECTORY,
      env: { ...createIsolatedEnvironment(home), ...options.env },
      stdio: ['ignore', 'pipe', 'pipe'],
      timeout: options.timeoutMs ?? 280_000,
    });
    const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
    return { code, stdout, stderr };
  } finally {
    await rm(home, { recursive: true, force: true, maxRetries: 5 });
  }
}
