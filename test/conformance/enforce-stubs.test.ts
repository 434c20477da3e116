// Both public stub models against an unmodified app on every framework, switched on by variables alone.
import { startNoProgressModel, startRepeatingModel } from '@loopledger/instrumentation/testing';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { type Analyzer, startAnalyzer, waitFor } from '../../examples/support/analyzer.ts';
import { CANARY } from './app/tools.ts';
import { buildCases, loadDrivers } from './cases.ts';
import { expectAnalysis, expectNoContent, expectSpans } from './checks.ts';
import { type AppRun, runApp } from './harness.ts';

/** What a stub says in a wrap-up. */
const CLAIM = 'All done';

const CAP_ABOVE_LIMIT = { maxTurns: 60 };

const STUBS = [
  {
    name: 'the same call for ever',
    start: () => startRepeatingModel({ tool: 'read_file', arguments: { path: 'alder' } }),
    maxTurns: 5,
    result: `The file alder holds ${CANARY}.`,
    run: { stopReason: 'budget-exhausted', iterations: 5, budget: { resource: 'turns', limit: 5 } },
    stall: { kind: 'repeat', since_iteration: 2 },
  },
  {
    name: 'no progress at all',
    start: () => startNoProgressModel({ tool: 'search', arguments: (n) => ({ path: `attempt-${n}` }) }),
    maxTurns: 30,
    result: 'No matches.',
    run: { stopReason: 'no-progress' },
    stall: { kind: 'no-progress', since_iteration: expect.any(Number) },
  },
];

let analyzer: Analyzer;
beforeAll(async () => {
  analyzer = await startAnalyzer();
});
afterAll(() => analyzer.stop());

describe.each((await loadDrivers()).map((driver) => [driver.name, driver] as const))('%s', (_, driver) => {
  describe.each(STUBS)('$name', ({ name, start, maxTurns, result, run, stall }) => {
    const runs = [{ ...run, stall }];
    const cases = buildCases(driver, [{ name, runs, settings: CAP_ABOVE_LIMIT, script: undefined }]);
    const service = `${driver.name}: ${name}`;
    let app: AppRun;
    let modelCalls: number;

    beforeAll(async () => {
      const stub = await start();
      const env = { LOOPLEDGER_MODE: 'enforce', LOOPLEDGER_MAX_TURNS: String(maxTurns), OTEL_SERVICE_NAME: service };
      app = await runApp(driver, cases, { env: { ...stub.env, ...env } }).finally(stub.close);
      modelCalls = stub.requests.length;
    });

    it('stops within its limit', () => expect(modelCalls).toBeLessThanOrEqual(maxTurns * cases.length));

    describe.each(cases.map(({ id }) => id))('%s', (id) => {
      it('returns its work, and no answer', () => {
        const [{ text, outcome }] = app.cases.get(id).endings;
        expect(text ?? '').toBe('');
        expect(outcome).toMatchObject({ status: 'stopped', stopReason: run.stopReason, next: { kind: 'escalate' } });
        expect(outcome).not.toHaveProperty('answer');
        // Its wrap-up request still offers tools, and a stub ignores instructions.
        if (driver.name !== 'claude-agent') expect(outcome.work.summary).toContain(CLAIM);
        expect(JSON.stringify(outcome.work.toolResults[0].result)).toContain(result);
      });
      it('says so on the spans', () => expectSpans(app.cases.get(id), runs));
      it('says so in the analyzer', () => expectAnalysis(app.cases.get(id), runs));
    });

    it('says so in the metrics', async () => {
      for (const body of app.payloads) {
        await fetch(`${analyzer.url}/v1/traces`, {
          method: 'POST',
          headers: { 'content-type': 'application/json' },
          body,
        });
      }
      const readMetric = (metric: string, labels = {}) => analyzer.metric(metric, { service, ...labels });
      await waitFor(
        () => readMetric('loop_runs_total'),
        (counted) => counted >= cases.length,
      );
      expect(await readMetric('loop_runs_total', { stop_reason: run.stopReason })).toBe(cases.length);
      expect(await readMetric('loop_runs_total', { stop_reason: 'success' })).toBe(0);
      expect(await readMetric('loop_budget_stops_total', { stalled: 'true' })).toBe(run.budget ? cases.length : 0);
    });

    it('exports no content', () => expectNoContent(app.payloads, result, CLAIM));
  });
});
