import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect, onTestFinished, test, vi } from 'vitest';
import { buildCall, createEnforceConfig, readNextPage, runAgent } from '../control/support/agent.ts';
import '../control/support/in-process.ts';
import { extractFixture } from './fixtures.ts';

/** Returns a config for the fixture, as on the day that it was written. */
async function openBudgetStore() {
  const store = join(await extractFixture('v1/budget'), 'budgets.db');
  // Rows expire by SQLite's clock, which cannot be faked.
  using database = new DatabaseSync(store);
  database.exec('UPDATE runs SET touched = unixepoch(); UPDATE counters SET touched = unixepoch()');
  vi.setSystemTime('2027-01-07T12:00:00Z');
  onTestFinished(() => void vi.useRealTimers());
  const ceilings = { per_tenant: { max_turns: 30 } };
  return createEnforceConfig({ max_turns: 50 }, { store, ceilings, tools: { pay: { effect: 'payment' } } });
}

test('a version 1 checkpoint resumes with its numbering, spend, ledger and artifacts', async () => {
  const config = await openBudgetStore();
  const { outcome } = await runAgent(() => [buildCall('pay', { page: 4 })], {
    id: 'progressing',
    config,
    budget: { max_turns: 6 },
  });
  expect(outcome).toMatchObject({
    stopReason: 'budget-exhausted',
    attempt: 2,
    spent: { turns: 6, toolCalls: 4, effects: { payment: 4 }, tokens: 660 },
  });
  expect(outcome.ledger.map((entry) => entry.iteration)).toEqual([1, 2, 3, 4, 5, 6]);
  expect(outcome.work.artifacts).toEqual(['receipt 1', 'receipt 2', 'receipt 3']);
});

test('a version 1 checkpoint keeps its verdicts, and its run is stopped again if it still repeats', async () => {
  const config = await openBudgetStore();
  const tools = { pay: () => 'Declined.' };
  const { outcome } = await runAgent(() => [buildCall('pay', { page: 0 })], { id: 'repeating', config, tools });
  expect(outcome).toMatchObject({ stopReason: 'no-progress', attempt: 2 });
  expect(outcome.ledger[2]).toMatchObject({ iteration: 3, stall: { kind: 'repeat', sinceIteration: 2 } });
});

test('a version 1 counter still counts towards its ceiling', async () => {
  const { turns } = await runAgent(readNextPage, { tenant: 'acme', config: await openBudgetStore() });
  expect(turns).toHaveLength(30 - 8);
});
