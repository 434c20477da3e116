import { expect, it } from 'vitest';
import { PausedRuns } from './paused-runs.ts';

const buildRun = (key: string) => ({
  identity: { id: 'run' },
  snapshot: { key },
  controller: { handover: { attempt: 1 }, toolResults: ['a large result'] },
});

it('keeps the handover of a controller, and not its tool results', () => {
  const runs = new PausedRuns();
  runs.add('a', buildRun('secret'));
  expect(runs.take('a')).toEqual({ ...buildRun('secret'), controller: { handover: { attempt: 1 } } });
  expect(runs.take('a')).toBeUndefined();
});

it('evicts the oldest runs once their snapshots exceed the size limit', () => {
  const runs = new PausedRuns();
  for (const key of 'abc') runs.add(key, buildRun(key.repeat(7_000_000)));
  expect([...'abc'].map((key) => runs.take(key) !== undefined)).toEqual([false, true, true]);
});
