import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { buildSampleRun, buildSampleStall, createReader, withTurnCost } from '../../test-support/sample-run.ts';
import { createEndpoints } from './endpoints.ts';
import { takeSnapshot } from './snapshot.ts';
import { createSnapshotEndpoints } from './snapshot-source.ts';

const T0 = 1_800_000_000_000;
const HOUR = 3_600_000;

const arbitraryRuns = fc
  .array(
    fc.record({
      hasStall: fc.boolean(),
      isPriced: fc.boolean(),
      service: fc.constantFrom('a', 'b'),
      model: fc.constantFrom('m', undefined),
      tenant: fc.constantFrom('t', undefined),
      stop_reason: fc.constantFrom('continue', 'success', 'budget-exhausted'),
    }),
    { minLength: 3, maxLength: 12 },
  )
  .map((shapes) =>
    shapes.map(({ hasStall, isPriced, ...fields }, index) => {
      const run = (hasStall ? buildSampleStall : buildSampleRun)({ ...fields, ended_at: T0 + index * HOUR });
      return isPriced ? withTurnCost(run, 0.01) : run;
    }),
  );

function createBothEndpoints(runs, limit: number) {
  const reader = createReader(runs);
  const snapshot = JSON.parse(JSON.stringify(takeSnapshot(reader, {}, limit)));
  return [createEndpoints(reader, { getNow: () => runs.at(-1).ended_at }), createSnapshotEndpoints(snapshot)];
}

const RANGE = `from=${T0 + HOUR}&to=${T0 + 5 * HOUR}`;

test('a saved page that lists every run responds as the store does', async () => {
  const property = fc.property(arbitraryRuns, (runs) => {
    const [served, saved] = createBothEndpoints(runs, 100);
    for (const [path, query] of [
      ['overview', ''],
      ['overview', `service=a&${RANGE}`],
      ['overview', 'tenant=t&model=m'],
      ['runs', 'stop_reason=finished&progress=stalled&model='],
      ['count', 'tool=read&stop_reason=continue'],
      ['filters', 'service=b'],
      ['run', `id=${runs[0].trace_id.toUpperCase()}`],
    ]) {
      expect(saved[path](new URLSearchParams(query))).toEqual(served[path](new URLSearchParams(query)));
    }
  });
  await fc.assert(property, { numRuns: 20 });
});

test('one that lists only some runs has the same statistics, and rejects a filter that it cannot apply', async () => {
  const property = fc.property(arbitraryRuns, (runs) => {
    const [served, saved] = createBothEndpoints(runs, 2);
    const query = new URLSearchParams(`service=a&model=m&${RANGE}`);
    const { stalled_now_runs: _listed, ...expected } = served.overview(query);
    expect(saved.overview(query)).toMatchObject(expected);
    expect(() => saved.overview(new URLSearchParams('tenant=t'))).toThrow('Save one with --tenant');
  });
  await fc.assert(property, { numRuns: 20 });
});
