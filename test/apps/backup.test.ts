import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect, test } from 'vitest';
import { ANALYZER_CLI, runNode } from '../../examples/support/child.ts';
import { buildAgentRunSpans } from '../../packages/analyzer/test-support/otlp-spans.ts';
import { extractFixture, readExpected, UNLIMITED_RETENTION } from '../compatibility/fixtures.ts';
import { sendSpans } from '../server/client.ts';
import { createTempDirectory, startTestAnalyzer } from '../server/fixtures.ts';

const runBackup = (data, target) => runNode([ANALYZER_CLI, 'backup', '--data', data, target]);

test('a backup of a server under load restores every acknowledged run, with counters from zero', async () => {
  const analyzer = await startTestAnalyzer();
  await sendSpans(analyzer, [...buildAgentRunSpans(), ...buildAgentRunSpans({ turns: 6, stuck: true })]);
  const finishedRuns = await analyzer.finishedRuns(2);
  const openRunSpans = buildAgentRunSpans({ name: 'open', turns: 5 });
  await sendSpans(analyzer, openRunSpans.slice(0, 4));

  const target = join(await createTempDirectory(), 'backup');
  let isDone = false;
  const backup = runBackup(analyzer.data, target).finally(() => {
    isDone = true;
  });
  for (let count = 0; !isDone && count < 5000; count++) await sendSpans(analyzer, buildAgentRunSpans({ name: 'load' }));
  expect(await backup).toMatchObject({ code: 0, stderr: '', stdout: expect.stringMatching(/^Backed up [\d,]+ runs/) });
  expect(readdirSync(target)).toEqual(['loopledger.db']);
  expect(statSync(join(target, 'loopledger.db')).mode & 0o777).toBe(0o600);

  const restored = await startTestAnalyzer({ data: target });
  await sendSpans(restored, openRunSpans.slice(4));
  const runs = Object.groupBy(await restored.finishedRuns(3), (run) => run.task_class);
  expect(runs.reconcile).toEqual(finishedRuns);
  expect(runs.open).toMatchObject([{ stop_reason: 'success', iterations: 5 }]);
  expect(new Set(runs.load.map((run) => `${run.stop_reason} ${run.iterations}`))).toEqual(new Set(['success 3']));
  expect(await restored.metric('loop_runs_total', { task_class: 'reconcile' })).toBe(0);
  expect(await restored.metric('loop_runs_total', { task_class: 'open' })).toBe(1);
});

test('a backup keeps the format of an earlier release, and is migrated when it is restored', async () => {
  const data = await extractFixture('v1/store');
  const target = await createTempDirectory();
  expect((await runBackup(data, target)).code).toBe(0);
  {
    using db = new DatabaseSync(join(target, 'loopledger.db'));
    expect(db.prepare('PRAGMA user_version').get().user_version).toBe(1);
  }
  const restored = await startTestAnalyzer({ data: target, args: UNLIMITED_RETENTION });
  expect(await restored.runs()).toHaveLength(readExpected(data).runs.length);
});

test('a backup overwrites no store, and leaves nothing behind when it fails', async () => {
  const [data, broken, target] = [
    await extractFixture('v1/store'),
    await createTempDirectory(),
    await createTempDirectory(),
  ];
  expect((await runBackup(data, data)).stderr).toMatch(/loopledger.db already exists/);
  expect((await runBackup(broken, target)).stderr).toMatch(/loopledger.db does not exist/);
  writeFileSync(join(broken, 'loopledger.db'), 'not SQLite');
  expect(await runBackup(broken, target)).toMatchObject({ code: 2, stderr: expect.stringMatching(/not a database/) });
  expect(readdirSync(target)).toEqual([]);
});
