import { expect, onTestFinished, test } from 'vitest';
import { diagnoseBudgetStopRise } from '../../packages/analyzer/src/api/alerts.ts';
import { HOUR } from '../../packages/analyzer/src/common/time.ts';
import type { RunRecord } from '../../packages/analyzer/src/model/run-record.ts';
import { RunStore } from '../../packages/analyzer/src/store/store.ts';
import { buildSampleTurns } from '../../packages/analyzer/test-support/sample-run.ts';
import { createSeededRandom } from '../bench/alerts/traffic.ts';
import { createRunGenerator, INCIDENT_KINDS, ONSET_AT } from '../bench/causes/incidents.ts';
import { buildTraffic, type Traffic } from './support.ts';

const [FROM, TO] = [ONSET_AT - 6 * HOUR, ONSET_AT + 2 * HOUR];

function diagnose(runs: RunRecord[]) {
  const store = RunStore.openTemporary();
  onTestFinished(() => store.close());
  store.transaction(() => runs.map((run) => store.saveRun(run)));
  return diagnoseBudgetStopRise(store.reader, { from: FROM, to: TO });
}

const listCauses = (...traffic: RunRecord[][]) =>
  diagnose(traffic.flat()).causes.map(({ dimension, value }) => `${dimension}=${value}`);
const buildBefore = (traffic: Traffic) => buildTraffic(FROM, ONSET_AT, { runsPerHour: 100, ...traffic });
const buildAfter = (traffic: Traffic) => buildTraffic(ONSET_AT, TO, { runsPerHour: 100, ...traffic });
const stallOn = (tool: string) => ({ turns: buildSampleTurns(`search ${tool}${` ${tool}=`.repeat(4)}`) });
const PROGRESSING = { stall: null, stalled: false };

test.for(INCIDENT_KINDS)('seeded %s incidents get the planted cause first, and their onset', (kind) => {
  for (const seed of [1, 2, 3]) {
    const { buildRun, expected } = createRunGenerator({ kind, baseRate: 0.08 }, createSeededRandom(seed));
    const { causes, onset_at } = diagnose(
      Array.from({ length: 1600 }, (_, index) => buildRun(FROM + (index * HOUR) / 200)),
    );
    expect(causes[0], `seed ${seed}`).toEqual(expected && expect.objectContaining(expected));
    expect(Math.abs(onset_at - ONSET_AT), `seed ${seed}`).toBeLessThan(HOUR / 2);
  }
});

test('the tool that a release broke is named, not the tool with the most stalls', () => {
  const steady = { stopRate: 0.3, ...stallOn('steady') };
  const broken = { ...stallOn('broken'), service_version: '2.0', stopRate: 0.8 };
  const causes = listCauses(
    buildBefore(steady),
    buildBefore({}),
    buildAfter({ ...steady, service_version: '2.0' }),
    buildAfter(broken),
  );
  expect(causes).toEqual(['tool=broken', 'service_version=2.0']);
});

test('a tenant whose rate was always high is named only if its traffic grew', () => {
  const [hard, easy] = [
    { ...PROGRESSING, tenant: 'hard', stopRate: 0.3 },
    { ...PROGRESSING, tenant: 'easy', stopRate: 0.02 },
  ];
  const before = [buildBefore({ ...hard, runsPerHour: 30 }), buildBefore({ ...easy, runsPerHour: 200 })];
  expect(
    listCauses(...before, buildAfter({ ...hard, runsPerHour: 300 }), buildAfter({ ...easy, runsPerHour: 200 })),
  ).toEqual(['tenant=hard']);
  const tripled = [
    buildAfter({ ...hard, runsPerHour: 30, stopRate: 0.9 }),
    buildAfter({ ...easy, runsPerHour: 200, stopRate: 0.06 }),
  ];
  expect(listCauses(...before, ...tripled)).toEqual([]);
});

test('the only model, the only version and the largest tenant are not named for a uniform rise', () => {
  const tenants = [
    { tenant: 'large', runsPerHour: 270 },
    { tenant: 'small', runsPerHour: 30 },
  ];
  const traffic = tenants.flatMap((fields) => [
    buildBefore({ ...fields, ...PROGRESSING, model: 'only', stopRate: 0.05 }),
    buildAfter({ ...fields, ...PROGRESSING, model: 'only', stopRate: 0.4 }),
  ]);
  expect(listCauses(...traffic)).toEqual([]);
});

test('a release an hour before the rise is not named', () => {
  const traffic = [
    buildTraffic(FROM, ONSET_AT - HOUR, { ...PROGRESSING, runsPerHour: 100, stopRate: 0.05 }),
    buildTraffic(ONSET_AT - HOUR, ONSET_AT, {
      ...PROGRESSING,
      runsPerHour: 100,
      stopRate: 0.05,
      service_version: '2.0',
    }),
    buildAfter({ ...PROGRESSING, stopRate: 0.4, service_version: '2.0' }),
  ];
  expect(listCauses(...traffic)).toEqual([]);
});

test('a version and a model that changed together are both named', () => {
  const after = buildAfter({ ...PROGRESSING, stopRate: 0.4, model: 'new', service_version: '2.0' });
  expect(listCauses(buildBefore({ ...PROGRESSING, stopRate: 0.05, model: 'old' }), after)).toEqual([
    'service_version=2.0',
    'model=new',
  ]);
});

test('without a rise there is no diagnosis', () => {
  expect(diagnose([...buildBefore({ stopRate: 0.1 }), ...buildAfter({ stopRate: 0.1 })])).toBeNull();
  expect(diagnose([])).toBeNull();
});
