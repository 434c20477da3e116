import { afterAll, beforeAll, expect, it } from 'vitest';
import { checkEnforcedStop, checkHealthyRun, checkObservedStall } from '../support/checks.ts';
import { type App, createApp, PRELOAD } from '../support/harness.ts';

export const AI_7 = { ai: '7.1.25', '@ai-sdk/openai': '4.0.145', zod: '4.7.3' };

/** Creates the app before the suite's tests and removes it after them. */
export function useApp(name: string, packages: Record<string, string>, directory = 'apps'): () => App {
  let app: App;
  beforeAll(async () => {
    app = await createApp(name, packages, new URL(directory, import.meta.url));
  });
  afterAll(() => app?.remove());
  return () => app;
}

interface RowExpectations {
  /** Fields of the observed stuck run. */
  stuckRun?: object;
  /** What the app prints for an enforced stop. */
  stopOutput?: string;
}

/** Checks a healthy run, a stalled run at the app's cap, and an enforced stop. */
export function testStandardRuns(getApp: () => App, appArgs: string[], expected: RowExpectations = {}): void {
  const options = { args: [...PRELOAD, ...appArgs] };
  it('records a healthy run in enforce mode', () => checkHealthyRun(getApp(), options));
  it('records a stalled run at its cap', () => checkObservedStall(getApp(), options, expected.stuckRun));
  it('stops a stalled run', async () => {
    const { code, stdout, stderr } = await checkEnforcedStop(getApp(), options);
    expect({ code, stderr, stdout: stdout.split('\n', 1)[0] }).toEqual({
      code: 0,
      stderr: '',
      stdout: expected.stopOutput ?? '',
    });
  });
}
