import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { createIngestPipeline, TIMING } from '../../test-support/ingest-pipeline.ts';
import {
  buildAgentSpan,
  buildChatSpan,
  buildOperationSpan,
  buildReadTurns,
  buildSpans,
  createTestReader,
} from '../../test-support/sample-spans.ts';

const buildStep = (...children) => buildOperationSpan('agent_step', ...children);
const spans = buildSpans(
  buildAgentSpan(
    'fixer',
    buildStep(...buildReadTurns('a')),
    buildStep(...buildReadTurns('b')),
    buildStep(buildChatSpan()),
  ),
);

it('counts a run once and stores it whole, in whatever order and however late its spans arrive', async () => {
  const order = fc.shuffledSubarray(spans, { minLength: spans.length });
  const event = fc.constantFrom('none', 'sweep', 'grace', 'grace', 'idle', 'evict', 'restart');
  const events = fc.array(event, { minLength: spans.length, maxLength: spans.length });
  await fc.assert(
    fc.property(order, events, (arriving, eventsAfter) => {
      let pipeline = createIngestPipeline();
      const { store, clock } = pipeline;
      for (const [index, fact] of arriving.map(createTestReader()).entries()) {
        const next = eventsAfter[index];
        pipeline.write(spans[0].traceId, [fact]);
        if (next !== 'none') pipeline.advance({ grace: TIMING.graceMs, idle: TIMING.idleMs }[next] ?? 0);
        if (next === 'evict') pipeline.checkpointer.evictTraces(0);
        if (next === 'restart') pipeline = createIngestPipeline(store, clock);
      }
      pipeline.advance(TIMING.graceMs);

      expect([...store.reader.iterateRuns({})]).toMatchObject([{ stop_reason: 'success' }]);
      const ratedCount =
        pipeline.sumMetric('loop_runs_total') - pipeline.sumMetric('loop_runs_total', { stop_reason: 'unknown' });
      // A restart counts as a scrape, after which a counter cannot fall.
      if (eventsAfter.includes('restart')) expect(ratedCount).toBe(1);
      else
        expect([
          pipeline.sumMetric('loop_runs_total'),
          pipeline.sumMetric('loop_runs_total', { stop_reason: 'success' }),
        ]).toEqual([1, 1]);
      store.close();
    }),
    { numRuns: 200 },
  );
});
