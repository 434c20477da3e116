import type { ChildProcess } from 'node:child_process';
import { subscribe } from 'node:diagnostics_channel';
import { StringDecoder } from 'node:string_decoder';
import type { Options, SDKMessage } from '@anthropic-ai/claude-agent-sdk';
import { reportDiagnostic } from '../../common/diagnostics.ts';
import type { Recorder } from '../../core/run.ts';
import { Session } from './session.ts';

interface SpawnEvent {
  process: ChildProcess;
  options?: { args?: readonly string[]; envPairs?: readonly string[] };
}

const PROBLEM = {
  cause: 'the Claude Agent SDK is bundled or was loaded first, so its runs are recorded but not limited',
  fix: 'Keep @anthropic-ai/claude-agent-sdk out of the bundle, and preload the instrumentation with --import.',
};

/** The options that the SDK has passed as `--flag value` or `--flag=value`. */
function parseOptions(args: readonly string[]): Options {
  const getValue = (flag: string): string | undefined => {
    const index = args.findIndex((arg) => arg === flag || arg.startsWith(`${flag}=`));
    return args[index] === flag ? args[index + 1] : args[index]?.slice(flag.length + 1);
  };
  return {
    agent: getValue('--agent'),
    model: getValue('--model'),
    resume: getValue('--resume'),
    maxTurns: Number(getValue('--max-turns')) || undefined,
    maxBudgetUsd: Number(getValue('--max-budget-usd')) || undefined,
  };
}

/** Reads the CLI's messages, one on each line, as they are pushed into `stdout`. Flow control stays with the SDK. */
function watchOutput(recorder: Recorder, child: ChildProcess, session: Session): void {
  const { stdout } = child;
  if (!stdout) return;
  const { push } = stdout;
  const decoder = new StringDecoder();
  let partialLine = '';
  stdout.push = (chunk: Buffer | null, encoding) => {
    const lines = chunk ? decoder.write(chunk).split('\n') : [''];
    lines[0] = partialLine + lines[0];
    partialLine = lines.pop() as string;
    for (const line of lines) {
      if (line.startsWith('{')) recorder.runSafely(() => session.onMessage(JSON.parse(line) as SDKMessage));
    }
    return push.call(stdout, chunk, encoding);
  };
  child.once('close', (code) => {
    const error = code && !child.killed ? new Error(`the CLI exited with code ${code}`) : undefined;
    recorder.runSafely(() => session.onClose(error));
  });
}

/**
 * Records the runs of an SDK that has no module hook. The CLI sends the model requests from its own process, so the
 * transport layer does not see them.
 */
export function observeUnhookedCli(recorder: Recorder, name: string, isHooked: () => boolean): void {
  subscribe('tracing:child_process.spawn:start', (event) => {
    const { process: child, options: { args, envPairs } = {} } = event as SpawnEvent;
    if (isHooked() || !args?.includes('--input-format') || !envPairs?.includes('CLAUDE_CODE_ENTRYPOINT=sdk-ts')) return;
    if (!recorder.enabled || recorder.getScope()?.inside === 'model') return;
    if (recorder.enforced) recorder.warnOnce(`${PROBLEM.cause}. ${PROBLEM.fix}`);
    reportDiagnostic?.({ type: 'hook', name, problem: PROBLEM });
    const session = new Session(recorder, parseOptions(args), { isObserveOnly: true });
    // `spawn` creates the pipes after this event.
    process.nextTick(() => recorder.runSafely(() => watchOutput(recorder, child, session)));
  });
}
