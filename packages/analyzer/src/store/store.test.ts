import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { FINAL_STOP_REASONS } from '@loopledger/ledger';
import * as fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { buildSampleRun, buildSampleStall, buildSampleTurns, withTurnCost } from '../../test-support/sample-run.ts';
import { countRun } from '../model/count-run.ts';
import { RunAggregate } from '../model/run-aggregate.ts';
import { MAX_SCANNED_TENANT_RUNS, MAX_TASK_CLASSES, MAX_TOOLS_AND_NODES } from './name-limits.ts';
import { alignTimeRange } from './reader.ts';
import { FORMAT_VERSION, STORE_FILE } from './schema.ts';
import { RunStore } from './store.ts';

const UNLIMITED = { maxBytes: Infinity, maxAgeMs: Infinity };
const HOUR = 3_600_000;
const T0 = 1_800_000_000_000;

function createDirectory() {
  const directory = mkdtempSync(join(tmpdir(), 'loopledger-store-'));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  return directory;
}

function aggregateRuns(store, scope = {}, stepMs = Infinity) {
  const aggregate = new RunAggregate();
  store.reader.forEachBucket(scope, stepMs, (bucket) => aggregate.add(bucket.aggregate));
  return aggregate;
}

const countFinished = (store) => aggregateRuns(store).sum('outcomes', 'runs');
const toSortedRows = (aggregate) => aggregate.encode().map((rows) => rows.toSorted());
const getRunIds = (runs) => Array.from(runs, (run) => run.run_id);
/** Has enough turns to make the store write its rollups. */
const buildLongRun = () => buildSampleRun({ turns: buildSampleTurns(Array(25_000).fill('.').join(' ')) });

test('a run is read back as it was saved', () => {
  const store = RunStore.openTemporary();
  const run = buildSampleStall({
    parent_run_id: 'p',
    inferred: true,
    abandoned: true,
    hint: 'h',
    cycle: ['a', 'b', 'a'],
    service: 'naïve"',
    model: 'gpt-5',
    tenant: 'acme',
    conversation_id: 'c1',
    cost_usd: 0,
  });
  Object.assign(run.turns[2], { node: '', explanation: 'why' });
  Object.assign(run.turns[0], { cost_usd: 0 });
  Object.assign(run.turns[3], { stall: { kind: 'repeat', since_iteration: 3 } });
  store.saveRun(run);
  expect([...store.reader.iterateRuns({})]).toEqual([run]);
});

test('a run with a NUL in its names can still be replaced', () => {
  const store = RunStore.openTemporary();
  const run = buildSampleRun({ run_id: 'a\0b', task_class: 'c\0d' });
  store.saveRun(run);
  store.rollUp();
  store.saveRun(run);
  expect(aggregateRuns(store, { task_class: 'c\0d' }).sum('outcomes', 'runs')).toBe(1);
});

test('an open run counts when it finishes, and a late correction does not count again', () => {
  const store = RunStore.openTemporary();
  const run = buildSampleRun();
  expect(store.saveRun({ ...run, stop_reason: 'continue' })).toBeUndefined();
  expect(countFinished(store)).toBe(0);
  expect(store.saveRun({ ...run, stop_reason: 'unknown' }).stop_reason).toBe('continue');
  store.saveRun(buildLongRun());
  expect(store.saveRun(run).stop_reason).toBe('unknown');
  expect(aggregateRuns(store).getRows('outcomes')).toMatchObject([['success', { runs: 2 }]]);
});

test('after any saves, removals, rollbacks and pruning, the statistics of any scope are a count of its runs', async () => {
  const change = fc.record({
    action: fc.constantFrom('save', 'save', 'save', 'save', 'remove', 'fail', 'prune'),
    id: fc.nat(8),
    ended: fc.nat(3 * 24 * 60),
    task_class: fc.constantFrom('a', 'b'),
    stop_reason: fc.constantFrom('continue', ...FINAL_STOP_REASONS),
    stalls: fc.boolean(),
    model: fc.constantFrom('m', undefined),
    tenant: fc.constantFrom('t', 'u', undefined),
    conversation_id: fc.constantFrom('c', undefined),
    cost_usd: fc.constantFrom(0.1, 0.7, undefined),
  });
  const property = fc.property(
    fc.array(change, { minLength: 10, maxLength: 30 }),
    fc.nat(20),
    fc.tuple(fc.nat(24 * 60), fc.nat(3 * 24 * 60)),
    (changes, rollUpAt, [from, length]) => {
      const store = RunStore.openTemporary();
      changes.forEach(({ action, id, ended, stalls, ...rest }, index) => {
        const run = (stalls ? buildSampleStall : buildSampleRun)({
          ...rest,
          run_id: `r${id}`,
          trace_id: 't',
          ended_at: T0 + ended * 60_000,
        });
        if (index === rollUpAt) store.rollUp();
        if (action === 'save') store.saveRun(run, index);
        if (action === 'remove') store.removeRun(run);
        if (action === 'prune') store.prune({ ...UNLIMITED, maxAgeMs: 5 }, index);
        if (action === 'fail') expect(() => store.transaction(() => [store.saveRun(run), JSON.parse('')])).toThrow();
      });
      for (const scope of [
        {},
        { model: 'm' },
        { tenant: 't' },
        { tenant: 'u', conversation_id: 'c' },
        alignTimeRange({ task_class: 'a', from: T0 + from * 60_000, to: T0 + (from + length) * 60_000 }),
      ]) {
        const counted = new RunAggregate();
        for (const run of store.reader.iterateRuns(scope))
          if (run.stop_reason !== 'continue') countRun(counted, run, 1);
        for (const stepMs of [Infinity, HOUR, HOUR / 4])
          expect(toSortedRows(aggregateRuns(store, scope, stepMs))).toEqual(toSortedRows(counted));
      }
    },
  );
  await fc.assert(property, { numRuns: 60 });
});

test('a reader sees what a writer has committed, and so does the next writer', () => {
  const directory = createDirectory();
  const store = RunStore.open(directory);
  store.saveRun(buildLongRun());
  store.saveRun(buildSampleRun());
  const reading = RunStore.openReadOnly(directory);
  store.transaction(() => {
    store.saveRun(buildSampleRun());
    expect(countFinished(reading)).toBe(2);
  });
  expect(countFinished(reading)).toBe(3);
  reading.close();
  store.close();

  const next = RunStore.open(directory);
  next.saveRun(buildLongRun());
  expect(countFinished(next)).toBe(4);
  next.close();
});

test('age counts from arrival, and an open run outlives it', () => {
  const store = RunStore.openTemporary();
  store.saveRun(buildSampleRun({ run_id: 'open', stop_reason: 'continue' }), T0);
  store.saveRun(buildSampleRun({ run_id: 'from the future', ended_at: 2 * T0 }), T0);
  store.saveRun(buildSampleRun({ run_id: 'replayed', ended_at: 1 }), T0 + 2 * HOUR);
  while (store.prune({ ...UNLIMITED, maxAgeMs: HOUR }, T0 + 2 * HOUR));
  expect(getRunIds(store.reader.iterateRuns({}))).toEqual(['open', 'replayed']);
  expect(countFinished(store)).toBe(1);
});

test('past its size the store drops the runs that came first, and the file shrinks', () => {
  const directory = createDirectory();
  const store = RunStore.open(directory);
  const runs = Array.from({ length: 10_000 }, () => buildSampleRun());
  store.transaction(() => runs.map((run) => store.saveRun(run)));
  const maxBytes = store.bytes / 2;
  while (store.prune({ ...UNLIMITED, maxBytes }));
  const keptIds = getRunIds(store.reader.iterateRuns({})).reverse();
  expect(keptIds.length).toBeGreaterThan(3000);
  expect(keptIds).toEqual(getRunIds(runs.slice(-keptIds.length)));
  expect(countFinished(store)).toBe(keptIds.length);
  store.close();
  expect(statSync(join(directory, STORE_FILE)).size).toBeLessThanOrEqual(maxBytes);
});

test('a store of a newer format is refused by writer and reader', () => {
  const directory = createDirectory();
  const store = RunStore.open(directory);
  store.close();
  using db = new DatabaseSync(join(directory, STORE_FILE));
  db.exec(`PRAGMA user_version = ${FORMAT_VERSION + 1}`);
  expect(() => RunStore.open(directory)).toThrow(/has format 3.*upgrade loopledger/);
  expect(() => RunStore.openReadOnly(directory)).toThrow(/has format 3.*upgrade loopledger/);
});

test('pages neither skip nor repeat runs that ended together', () => {
  const store = RunStore.openTemporary();
  const runs = Array.from({ length: 1200 }, () => buildSampleRun({ ended_at: T0 }));
  store.transaction(() => runs.map((run) => store.saveRun(run)));
  expect(getRunIds(store.reader.iterateRuns({}))).toEqual(getRunIds(runs).reverse());
});

test('the tool filter matches a whole name of a problem tool', () => {
  const store = RunStore.openTemporary();
  store.saveRun(buildSampleRun({ run_id: 'failed', turns: buildSampleTurns('read! search .') }));
  store.saveRun(buildSampleRun({ run_id: 'other', turns: buildSampleTurns('read reread! read_all= .') }));
  expect(getRunIds(store.reader.iterateRuns({ tool: 'read' }))).toEqual(['failed']);
});

test('names past the limits are counted together, also after a restart, and runs keep their own', () => {
  const directory = createDirectory();
  const runs = Array.from({ length: 3000 }, (_, id) =>
    buildSampleRun({ task_class: `job ${id}`, turns: buildSampleTurns(`get${id} put${id}`) }),
  );
  for (const half of [runs.slice(0, 1500), runs.slice(1500)]) {
    const store = RunStore.open(directory);
    store.transaction(() => half.map((run) => store.saveRun(run)));
    store.close();
  }
  const store = RunStore.open(directory);
  const overflow = { task_class: '_other' };
  expect(aggregateRuns(store, overflow).sum('outcomes', 'runs')).toBe(3000 - MAX_TASK_CLASSES);
  expect(aggregateRuns(store).getRows('tools')).toHaveLength(MAX_TOOLS_AND_NODES + 1);
  expect(store.reader.readPage(overflow, 1).runs).toMatchObject([{ task_class: 'job 2999' }]);
  while (store.prune({ ...UNLIMITED, maxBytes: 0 }));
  expect(aggregateRuns(store).encode().flat()).toEqual([]);
  store.close();
});

test('a store that is just past its size keeps most of its runs, however few they are', () => {
  const store = RunStore.openTemporary();
  for (let saved = 0; saved < 20; saved++)
    store.saveRun(buildSampleRun({ turns: buildSampleTurns(Array(1000).fill('a').join(' ')) }));
  const maxBytes = store.bytes - 1;
  while (store.prune({ ...UNLIMITED, maxBytes }));
  expect(countFinished(store)).toBe(19);
});

test('a store file of 0 bytes is refused, and not taken for a new store', () => {
  const directory = createDirectory();
  writeFileSync(join(directory, STORE_FILE), '');
  expect(() => RunStore.open(directory)).toThrow(/loopledger.db has 0 bytes/);
});

test('a large tenant is counted once across its rows and its own rollups, also after a restart and pruning', () => {
  const directory = createDirectory();
  const buildRun = (tenant) => withTurnCost(buildSampleRun({ tenant, turns: buildSampleTurns('.') }), 0.1);
  const expected = MAX_SCANNED_TENANT_RUNS + 200;
  for (const count of [expected - 100, 100]) {
    const store = RunStore.open(directory);
    store.transaction(() => Array.from({ length: count }, () => store.saveRun(buildRun('large'))));
    store.rollUp();
    store.saveRun(buildRun('small'));
    store.close();
  }
  const store = RunStore.open(directory);
  const countTenantRuns = (tenant) => aggregateRuns(store, { tenant }).sum('outcomes', 'runs');
  expect(store.reader.listLargeTenants()).toEqual(['large']);
  expect(store.reader.listTenants(10)).toEqual(['large', 'small']);
  expect([countTenantRuns('large'), countTenantRuns('small'), countTenantRuns('')]).toEqual([expected, 2, 0]);
  expect(countFinished(store)).toBe(expected + 2);
  while (store.prune({ ...UNLIMITED, maxBytes: 0 }));
  expect(store.reader.listLargeTenants()).toEqual([]);
  store.close();
});

test('paging lists each run exactly once while open runs advance, finish and are corrected', async () => {
  const update = fc.record({ index: fc.nat(19), finishes: fc.boolean() });
  const property = fc.property(
    fc.array(fc.boolean(), { minLength: 20, maxLength: 20 }),
    fc.array(fc.array(update, { maxLength: 6 }), { minLength: 7 }),
    (openFlags, updates) => {
      const store = RunStore.openTemporary();
      const runs = openFlags.map((isOpen, index) =>
        buildSampleRun({ ended_at: T0 + (index % 7), stop_reason: isOpen ? 'continue' : 'success' }),
      );
      for (const run of runs) store.saveRun(run);
      const listed = [];
      let now = T0 + 10;
      for (let page = store.reader.readPage({}, 3); ; page = store.reader.readPage({}, 3, page.next)) {
        listed.push(...page.runs);
        if (!page.next) break;
        for (const { index, finishes } of updates.pop() ?? []) {
          const run = runs[index];
          if (run.stop_reason === 'continue')
            Object.assign(run, { ended_at: now++, stop_reason: finishes ? 'success' : 'continue' });
          store.saveRun(run);
        }
        store.saveRun(buildSampleRun({ ended_at: now++ }));
      }
      expect(getRunIds(listed).sort()).toEqual(getRunIds(runs).sort());
    },
  );
  await fc.assert(property, { numRuns: 30 });
});

test('an open attempt that has a later one is not running', () => {
  const store = RunStore.openTemporary();
  const killed = buildSampleStall({ stop_reason: 'continue' });
  store.saveRun(killed);
  expect(store.reader.countOpenRuns({})).toMatchObject([{ openCount: 1, stalledCount: 1 }]);
  store.saveRun(buildSampleRun({ run_id: killed.run_id, attempt: 2 }));
  expect(store.reader.countOpenRuns({})).toEqual([]);
  expect(store.reader.readPage({ stop_reason: 'continue' }, 10).runs).toEqual([]);
});
