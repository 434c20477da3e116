// The standard checks. The app under test offers a tool `read_file({ path })` whose result depends only on `path`,
// has a cap of `APP_CAP` model calls, and prints its final answer.
import { expect } from 'vitest';
import { createScript } from '../../../examples/support/model-server.ts';
import { type App, type AppResult, type RunAppOptions, runApp } from './harness.ts';

export const APP_CAP = 10;
export const ENFORCED_LIMIT = 6;
export const ANSWER_TEXT = 'Two invoices are unpaid.';

const buildReadReply = (path: string) => ({ calls: [{ tool: 'read_file', args: { path } }] });

/** Reads two files, then answers. */
export const HEALTHY_SCRIPT = createScript(buildReadReply('alder'), buildReadReply('birch'), { text: ANSWER_TEXT });
/** Repeats one call on every turn. */
export const STUCK_SCRIPT = createScript(buildReadReply('alder'));
export const ENFORCE_ENV = { LOOPLEDGER_MODE: 'enforce', LOOPLEDGER_MAX_TURNS: String(ENFORCED_LIMIT) };

const REPEAT_STALL = { kind: 'repeat', since_iteration: 2 };

type CheckOptions = Omit<RunAppOptions, 'script'>;

/** A healthy run in enforce mode answers, is one successful run, and prints no warning of ours. */
export async function checkHealthyRun(app: App, options: CheckOptions): Promise<AppResult> {
  const result = await runApp(app, { ...options, script: HEALTHY_SCRIPT, env: { ...ENFORCE_ENV, ...options.env } });
  expect(result.stdout, result.stderr).toContain(ANSWER_TEXT);
  expect(result.stderr).not.toContain('loopledger:');
  expect(result.runs).toMatchObject([{ stop_reason: 'success', iterations: 3, tool_calls: 2, stall: null }]);
  return result;
}

/** An observed stuck run reaches the app's cap, and is one stalled budget stop. `expected` overrides its fields. */
export async function checkObservedStall(app: App, options: CheckOptions, expected: object = {}): Promise<AppResult> {
  const result = await runApp(app, { ...options, script: STUCK_SCRIPT });
  const run = { stop_reason: 'budget-exhausted', iterations: APP_CAP, stall: REPEAT_STALL, ...expected };
  expect(result.runs, result.stderr).toMatchObject([run]);
  expect(result.requests).toHaveLength(run.iterations);
  expect(result.stderr).not.toContain('loopledger:');
  return result;
}

/** An enforced stuck run makes at most `ENFORCED_LIMIT` model calls, and is one stalled, stopped run. */
export async function checkEnforcedStop(app: App, options: CheckOptions): Promise<AppResult> {
  const result = await runApp(app, { ...options, script: STUCK_SCRIPT, env: { ...ENFORCE_ENV, ...options.env } });
  const stopReason = expect.stringMatching(/^(budget-exhausted|no-progress)$/);
  expect(result.runs, result.stderr).toMatchObject([
    { stop_reason: stopReason, iterations: result.requests.length, stall: REPEAT_STALL },
  ]);
  expect(result.requests.length).toBeLessThanOrEqual(ENFORCED_LIMIT);
  return result;
}
