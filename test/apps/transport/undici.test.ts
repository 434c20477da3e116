import { afterAll, describe, expect, it } from 'vitest';
import { checkEnforcedStop, checkHealthyRun, checkObservedStall, HEALTHY_SCRIPT } from '../support/checks.ts';
import { createApp, PRELOAD, runApp } from '../support/harness.ts';

const PACKAGES = { 'undici-6': 'npm:undici@6.29.2', 'undici-7': 'npm:undici@7.16.0', 'undici-8': 'npm:undici@8.14.1' };
const app = await createApp('undici-releases', PACKAGES, new URL('apps', import.meta.url));
afterAll(() => app.remove());

describe.each(Object.keys(PACKAGES))('%s', (name) => {
  const getOptions = (variant: string) => ({ args: [...PRELOAD, 'undici.mjs', variant], env: { UNDICI: name } });

  describe.each(['fetch', 'request', 'requestWithStream', 'globalFetchWithStream'])('a loop on %s', (variant) => {
    const options = getOptions(variant);
    it('completes a healthy run', () => checkHealthyRun(app, options));
    it('is an inferred budget stop at its cap', () => checkObservedStall(app, options, { inferred: true }));
    it('is stopped with its outcome', async () => {
      expect((await checkEnforcedStop(app, options)).stdout).toContain('outcome: stopped');
    });
  });

  it('records a request once that waits in the queue of a pool', async () => {
    const { runs } = await runApp(app, { ...getOptions('queued'), script: HEALTHY_SCRIPT });
    expect(runs).toMatchObject(Array(3).fill({ stop_reason: 'success', iterations: 3 }));
  });
});
