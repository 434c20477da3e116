import { describe, expect, it } from 'vitest';
import { AI_4, AI_5, AI_6 } from '../../conformance/drivers/support/pinned-packages.ts';
import { ENFORCE_ENV, ENFORCED_LIMIT, HEALTHY_SCRIPT, STUCK_SCRIPT } from '../support/checks.ts';
import { PRELOAD, runApp } from '../support/harness.ts';
import { AI_7, testStandardRuns, useApp } from './support.ts';

const STOP_ERROR = { stopOutput: 'RunStoppedError' };

describe.each([
  ['ai-sdk-4', AI_4, ['generate', 'stream']],
  ['ai-sdk-5', AI_5, ['generate', 'agent']],
  ['ai-sdk-6', AI_6, ['hand-written-cap', 'agent']],
])('%s', (name, packages, variants) => {
  const getApp = useApp(name, packages);
  describe.each(variants)('%s', (variant) => testStandardRuns(getApp, ['ai-sdk.mjs', variant]));
  describe('own loop', () => testStandardRuns(getApp, ['own-loop.mjs', 'sdk-tools'], STOP_ERROR));
});

describe('ai-sdk-7', () => {
  const getApp = useApp('ai-sdk-7', { ...AI_7, '@ai-sdk/react': '4.0.201', react: '19.3.1', tsx: '4.23.18' });
  describe('hand-written cap', () => testStandardRuns(getApp, ['ai-sdk.mjs', 'hand-written-cap']));
  describe('tsx in CommonJS', () => testStandardRuns(getApp, ['--import', 'tsx', 'tsx-commonjs.cts']));
  describe.each(['sdk-tools', 'own-tools', 'step-counter', 'forced-answer'])('own loop with %s', (variant) =>
    testStandardRuns(getApp, ['own-loop.mjs', variant], STOP_ERROR),
  );
  describe.each(['client-tool', 'client-tool-with-cap', 'server-tool'])('useChat with %s', (variant) =>
    testStandardRuns(getApp, ['use-chat.mjs', variant], STOP_ERROR),
  );

  describe.each(['client-tool', 'client-tool-with-cap', 'server-tool'])(
    'useChat with %s on two processes',
    (variant) => {
      const args = [...PRELOAD, 'use-chat.mjs', variant, '2'];
      const selectFinished = (runs: Record<string, unknown>[]) => runs.filter((run) => run.stop_reason !== 'unknown');

      it('counts one success with all its turns', async () => {
        const { runs } = await runApp(getApp(), { args, script: HEALTHY_SCRIPT });
        expect(selectFinished(runs)).toMatchObject([{ stop_reason: 'success', iterations: 3, tool_calls: 2 }]);
      });

      it('stops a stalled run within the limit', async () => {
        const { runs, requests } = await runApp(getApp(), { args, script: STUCK_SCRIPT, env: ENFORCE_ENV });
        const stall = { kind: 'repeat', since_iteration: 2 };
        expect(selectFinished(runs)).toMatchObject([{ iterations: requests.length, stall }]);
        expect(requests.length).toBeLessThanOrEqual(ENFORCED_LIMIT);
      });
    },
  );
});
