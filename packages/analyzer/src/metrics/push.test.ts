import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { METRICS } from './catalogue.ts';
import { MetricPusher } from './push.ts';

function createPusher(isDelta, initialCounts = {}) {
  const state = { counts: { ...initialCounts }, time: 1000, isDown: false, points: [] };
  const pusher = new MetricPusher({
    isDelta,
    now: () => state.time,
    collectFamilies: () => [
      {
        definition: METRICS.runs,
        samples: Object.entries(state.counts).map(([service, value]) => ({ labels: { service }, value })),
      },
    ],
    async sendPoints(points) {
      if (state.isDown) throw new Error('unavailable');
      state.points.push(...points);
    },
  });
  const push = () => {
    state.time += 1000;
    return pusher.push();
  };
  return { state, push };
}

test('a new cumulative series is preceded by a zero, and a stored one is not', async () => {
  const { state, push } = createPusher(false, { stored: 40 });
  state.counts.added = 1;
  await push();
  expect(state.points.map(({ labels, time, values }) => [labels.service, time, ...values])).toEqual([
    ['stored', 2000, 40],
    ['added', 1000, 0],
    ['added', 2000, 1],
  ]);
});

test('deltas add up to what was counted since the start, whichever pushes fail', async () => {
  const steps = fc.array(fc.tuple(fc.constantFrom('stored', 'a', 'b'), fc.nat(3), fc.boolean()));
  await fc.assert(
    fc.asyncProperty(steps, async (increments) => {
      const { state, push } = createPusher(true, { stored: 40 });
      for (const [service, increment, isDown] of [...increments, ['a', 1, false]]) {
        state.counts[service] = (state.counts[service] ?? 0) + increment;
        state.isDown = isDown;
        await push().catch((error) => expect(error.message).toBe('unavailable'));
      }
      for (const [service, count] of Object.entries(state.counts)) {
        const points = state.points.filter(({ labels }) => labels.service === service);
        expect(points.reduce((sum, { values }) => sum + values[0], 0) + (service === 'stored' ? 40 : 0)).toBe(count);
        for (const [index, point] of points.entries()) {
          if (index > 0) expect(point.startTime).toBe(points[index - 1].time);
        }
      }
    }),
  );
});
