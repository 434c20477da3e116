// What every store must do. Agents run in processes of their own, as they would in a fleet.
import { randomUUID } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { runNode } from '../../../examples/support/child.ts';
import { startOtlpCapture } from '../../support/otlp-capture.ts';
import { buildCall, createEnforceConfig, createScript, readNextPage, runAgent } from './agent.ts';
import { getSpans } from './in-process.ts';

const WORKER = fileURLToPath(new URL('worker.ts', import.meta.url));

async function runWorker(job) {
  const capture = await startOtlpCapture();
  const { code, stdout, stderr } = await runNode([WORKER, JSON.stringify(job)], { env: capture.env });
  await capture.close();
  expect(code, stderr).toBe(job.killAtPayment ? null : 0);
  const lines = stdout
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  const runs = lines.filter((line) => line.outcome);
  return { runs, outcome: runs[0]?.outcome, payments: lines.length - runs.length };
}

/** `createEmptyStore` gives the location of a store with nothing in it. */
export function defineStoreTests(createEmptyStore: () => string | Promise<string>): void {
  const createConfig = async (budget = {}, rest = {}) =>
    createEnforceConfig(budget, { store: await createEmptyStore(), tools: { pay: { effect: 'payment' } }, ...rest });

  it('keeps counters, ledger, numbering and artifacts through kill -9', async () => {
    const job = { id: 'job', config: await createConfig({ max_turns: 6 }) };
    await runWorker({ ...job, killAtPayment: 3 });
    const { outcome, runs } = await runWorker(job);
    expect(runs[0].turns).toBe(3);
    expect(outcome).toMatchObject({ runId: 'job', attempt: 2, spent: { turns: 6, effects: { payment: 5 } } });
    expect(outcome.ledger.map((entry) => entry.iteration)).toEqual([1, 2, 4, 5, 6]);
    expect(outcome.work.artifacts).toHaveLength(4);
  });

  it('counts an effect that kill -9 interrupted, also in a child run', async () => {
    const job = {
      id: 'job',
      script: 'delegate',
      config: await createConfig({ max_turns: 9, effects: { payment: { max: 3 } } }),
    };
    await runWorker({ ...job, killAtPayment: 2 });
    expect((await runWorker(job)).payments).toBe(1);
  });

  it('keeps the judge’s memory and digest key through kill -9', async () => {
    const job = { id: 'job', script: 'repeat', config: await createConfig() };
    await runWorker({ ...job, killAtPayment: 3 });
    const { outcome } = await runWorker(job);
    expect(outcome).toMatchObject({ stopReason: 'no-progress', stall: { sinceIteration: 2 } });
  });

  it('gives a stopped run nothing more until its budget is raised', async () => {
    const options = { id: randomUUID(), config: await createConfig({ max_turns: 3 }) };
    await runAgent(readNextPage, options);
    const again = await runAgent(readNextPage, options);
    expect(again).toMatchObject({ turns: [], outcome: { stopReason: 'budget-exhausted', next: { kind: 'resume' } } });

    const { outcome } = await runAgent(createScript(readNextPage(7)), { ...options, budget: { max_turns: 10 } });
    expect(outcome).toMatchObject({ status: 'completed', attempt: 3, spent: { turns: 5 } });
    const { run, iterations } = getSpans(outcome);
    expect(iterations.map((span) => span['loop.iteration'])).toEqual([1, 2, 3, 4, 5]);
    expect(run).toMatchObject({ 'loop.run.attempt': 3, 'loop.run.iterations': 5, 'loop.run.tool_calls': 3 });
  });

  it('fails an attempt once a later one has taken its run over', async () => {
    const options = { id: randomUUID(), config: await createConfig({ max_turns: 20 }) };
    const [reached, resumed] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
    const wait = () => {
      reached.resolve();
      return resumed.promise;
    };
    const first = runAgent(() => [buildCall('wait')], { ...options, tools: { wait } });
    await reached.promise;
    await runAgent(createScript(), options);
    resumed.resolve();
    expect(await first).toMatchObject({
      turns: [{}],
      outcome: { error: { message: expect.stringContaining('taken over') } },
    });
  });

  it('holds a daily ceiling exactly across processes', async () => {
    const config = await createConfig({ max_turns: 4 }, { ceilings: { per_day: { max_turns: 50 } } });
    const workers = await Promise.all([1, 2, 3].map(() => runWorker({ config, runs: 8 })));
    const runs = workers.flatMap((worker) => worker.runs);
    expect(runs.reduce((sum, run) => sum + run.turns, 0)).toBe(50);
    expect(runs.find((run) => run.turns === 0).outcome).toMatchObject({
      budget: { scope: 'day', resource: 'turns', limit: 50 },
      next: { kind: 'resume', notBefore: new Date().setUTCHours(24, 0, 0, 0) },
    });
  });

  it('gives each tenant a ceiling of its own, and gives back what a run did not use', async () => {
    const ceilings = { per_tenant: { max_turns: 4 }, tenants: { large: { max_turns: 7 } } };
    const config = await createConfig({}, { ceilings });
    await runAgent(createScript(), { config, tenant: 'small' });
    const countTurns = async (tenant) => (await runAgent(readNextPage, { config, tenant })).turns.length;
    expect([await countTurns('small'), await countTurns('large'), await countTurns('constructor')]).toEqual([3, 7, 4]);
    expect([await countTurns(undefined), await countTurns(undefined)]).toEqual([4, 0]);
  });

  it('holds a ceiling on cost', async () => {
    const prices = { stub: { input: 1000, output: 1000 } };
    const config = await createConfig({}, { prices, ceilings: { per_day: { max_cost_usd: 1 } } });
    const { outcome } = await runAgent(readNextPage, { config });
    expect(outcome.budget).toMatchObject({ scope: 'day', resource: 'cost' });
    expect(outcome.spent.costUsd).toBeGreaterThan(0.7);
    expect(outcome.spent.costUsd).toBeLessThanOrEqual(1);
  });
}
