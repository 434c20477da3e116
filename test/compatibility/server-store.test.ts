import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sumSamples } from '../../examples/support/analyzer.ts';
import { ANALYZER_CLI, runNode } from '../../examples/support/child.ts';
import { sendSpans } from '../server/client.ts';
import { startTestAnalyzer } from '../server/fixtures.ts';
import { extractFixture, readExpected, UNLIMITED_RETENTION } from './fixtures.ts';

const ARGS = [...UNLIMITED_RETENTION, '--backfill-age', '36500d'];

async function openStore() {
  const data = await extractFixture('v1/store');
  return { data, expected: readExpected(data), analyzer: await startTestAnalyzer({ data, args: ARGS }) };
}

test('a version 1 store keeps every finished run, its turns and its counters, also after a restart', async () => {
  const { data, expected, analyzer: first } = await openStore();
  await first.stop();
  const analyzer = await startTestAnalyzer({ data, args: ARGS });

  expect(await analyzer.runs()).toHaveLength(expected.runs.length);
  expect(expected.details).toHaveLength(7);
  for (const { run, turns, children } of expected.details) {
    const response = await fetch(`${analyzer.url}/api/run?id=${run.run_id}`);
    expect(await response.json()).toMatchObject({ run, turns, children });
  }
  const samples = await analyzer.metrics();
  const counters = expected.counters.map((sample) => ({
    ...sample,
    value: sumSamples(samples, sample.name, sample.labels),
  }));
  expect(counters).toEqual(expected.counters);
});

test('the open runs of a version 1 store finish with all their turns, and are counted once', async () => {
  const { expected, analyzer } = await openStore();
  await sendSpans(analyzer, expected.remainingSpans);

  const runs = await analyzer.finishedRuns(expected.runs.length);
  expect(runs).toHaveLength(expected.runs.length);
  expect(runs.find((run) => run.task_class === 'open-derived')).toMatchObject({
    stop_reason: 'success',
    iterations: 9,
    tool_calls: 8,
    stall: { kind: 'repeat', since_iteration: 2 },
  });
  expect(runs.find((run) => run.task_class === 'open-stated')).toMatchObject({
    stop_reason: 'success',
    iterations: 9,
    tool_calls: 8,
    stall: null,
  });
  expect(await analyzer.metric('loop_stalls_total')).toBe(3);
});

test('analyze --data reads a version 1 store without changing it', async () => {
  const data = await extractFixture('v1/store');
  const before = readFileSync(join(data, 'loopledger.db'));
  const { stdout, stderr } = await runNode([ANALYZER_CLI, 'analyze', '--data', data, '--format', 'json']);
  expect(stderr).toBe('');
  const byId = (a, b) => a.run_id.localeCompare(b.run_id);
  expect(JSON.parse(stdout).runs.sort(byId)).toMatchObject(readExpected(data).runs.sort(byId));
  expect(readFileSync(join(data, 'loopledger.db')).equals(before)).toBe(true);
});
