import { expect, test } from 'vitest';
import { startNextHop } from '../forward/next-hop.ts';
import { sendSpans } from '../server/client.ts';
import { extractFixture, readExpected, UNLIMITED_RETENTION } from './fixtures.ts';

test('a version 1 forward queue delivers each ready and held span once, with its verdict', async () => {
  const data = await extractFixture('v1/queue');
  const { queuedSpanIds, finishedRunSpanIds, remainingSpans } = readExpected(data);
  const hop = await startNextHop();
  const analyzer = await hop.startAnalyzer(['--forward-hold', 'run', ...UNLIMITED_RETENTION], { data });
  await sendSpans(analyzer, remainingSpans);

  const expectedIds = [...queuedSpanIds, ...remainingSpans.map((span) => span.spanId)];
  const spans = await hop.waitForSpans(expectedIds.length);
  expect(spans.map((span) => span.spanId).sort()).toEqual(expectedIds.sort());
  const runSpans = spans.filter((span) => finishedRunSpanIds.includes(span.spanId));
  expect(runSpans.map((span) => span.attributes['loop.stop_reason'])).toEqual(['success', 'success']);
});
