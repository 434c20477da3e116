import { readFileSync, writeFileSync } from 'node:fs';
import { DatabaseSync } from 'node:sqlite';
import { flush } from '@loopledger/instrumentation';
import { describe, expect, it, vi } from 'vitest';
import { createEnforceConfig, createScript, readNextPage, runAgent } from './support/agent.ts';
import { createTempFilePath, getSpans } from './support/in-process.ts';
import { defineStoreTests } from './support/store-suite.ts';

const warned = vi.spyOn(console, 'warn').mockImplementation(() => {});
const ceilings = { per_day: { max_turns: 3 } };

describe('the SQLite store', () => {
  defineStoreTests(createTempFilePath);

  it('holds no argument or result', async () => {
    const store = createTempFilePath();
    await runAgent(readNextPage, { id: 'job', config: createEnforceConfig({ max_turns: 4 }, { store }) });
    expect(readFileSync(store, 'latin1')).toContain('read_page');
    expect(readFileSync(store, 'latin1')).not.toMatch(/is about|what I have/);
  });

  it('fails an enforced run before any call when it cannot be used', async () => {
    const store = createTempFilePath();
    writeFileSync(store, 'This is a shopping list, not a database.');
    const { outcome, turns } = await runAgent(readNextPage, { config: createEnforceConfig({}, { store, ceilings }) });
    expect(turns).toEqual([]);
    expect(outcome).toMatchObject({ status: 'failed', error: { name: 'StoreError' } });
    expect(outcome.error.message).toContain(store);

    const observed = await runAgent(createScript(readNextPage(1)), { id: 'job', config: { store, ceilings } });
    expect(observed.outcome.status).toBe('completed');
    expect(warned).toHaveBeenCalledWith(expect.stringContaining(store));
  });

  it('refuses a newer format', async () => {
    const store = createTempFilePath();
    new DatabaseSync(store).exec('PRAGMA user_version = 2');
    const { outcome } = await runAgent(readNextPage, { id: 'job', config: createEnforceConfig({}, { store }) });
    expect(outcome.error.message).toContain('a newer loopledger');
  });

  it('records a ceiling when observing, and takes nothing from enforced runs', async () => {
    const store = createTempFilePath();
    const { outcome } = await runAgent(createScript(...[1, 2, 3, 4].map(readNextPage)), {
      config: { store, ceilings },
    });
    await flush();
    expect(outcome.status).toBe('completed');
    expect(getSpans(outcome).iterations[3]).toMatchObject({ 'loop.allowed_next': false, 'loop.budget.limit': 3 });
    expect((await runAgent(readNextPage, { config: createEnforceConfig({}, { store, ceilings }) })).turns).toHaveLength(
      3,
    );
  });

  it('resumes an observed run', async () => {
    const options = { id: 'observed', config: { store: createTempFilePath() } };
    await runAgent(createScript(readNextPage(1)), options);
    const { outcome } = await runAgent(createScript(), options);
    expect(getSpans(outcome).run).toMatchObject({ 'loop.run.attempt': 2, 'loop.run.iterations': 3 });
  });
});
