import { expect, it } from 'vitest';
import { createIngestPipeline, TIMING } from '../../test-support/ingest-pipeline.ts';
import {
  buildAgentRunSpans,
  buildHttpSpan,
  buildStatedRunSpans,
  generateId,
  serializeSpans,
} from '../../test-support/otlp-spans.ts';
import { createTestReader } from '../../test-support/sample-spans.ts';
import { decodeProtobuf } from '../otlp/protobuf.ts';
import { MIN_SPLIT_SPANS } from './segments.ts';

const RUN_COUNT = 500;
const RUNS_PER_REQUEST = 20;
const traceId = generateId(16);

const toFacts = (spans) => decodeProtobuf(serializeSpans(spans)).spans.map(createTestReader());

/** Each job has a plain span under the worker's, which never arrives, and an agent run inside that. */
function buildJobs(buildRun, parent = generateId(8)) {
  return Array.from({ length: RUN_COUNT }, (_, index) => {
    const job = buildHttpSpan({ traceId, parent });
    const spans = buildRun({
      traceId,
      parent: job.spanId,
      turns: 4,
      stuck: index % 5 === 0,
      endedAt: 1.8e12 + index * 100,
    });
    return [...spans, { ...job, start: spans.at(-1).start, end: spans.at(-1).end }];
  });
}

it.each([
  ['derived', buildAgentRunSpans],
  ['stated', buildStatedRunSpans],
])('counts each %s run of a large trace once, across restarts, retries and late spans', (_name, buildRun) => {
  const facts = toFacts(buildJobs(buildRun).flat());
  // Not a multiple of a run's span count, so that requests cut runs.
  const requests = Object.values(Object.groupBy(facts, (_, index) => Math.floor(index / (RUNS_PER_REQUEST * 9 + 4))));
  const [late] = requests.splice(3, 1);
  let pipeline = createIngestPipeline();
  const { store, clock } = pipeline;
  for (const [index, request] of requests.entries()) {
    pipeline.write(traceId, request);
    if (index % 4 === 0) pipeline.write(traceId, requests[index >> 1]);
    if (index % 3 === 0) pipeline.advance(TIMING.graceMs / 2);
    if (index % 10 === 9) pipeline = createIngestPipeline(store, clock);
    expect(pipeline.traces.get(traceId).spanCount).toBeLessThan(MIN_SPLIT_SPANS * 1.5);
  }
  pipeline.write(traceId, late);
  pipeline.advance(TIMING.graceMs);
  pipeline.write(traceId, facts);
  pipeline.advance(TIMING.graceMs);

  const runs = [...store.reader.iterateRuns({})];
  expect(
    runs.filter((run) => run.stop_reason !== 'success' || run.iterations !== 4 || run.trace_id !== traceId),
  ).toEqual([]);
  const totals = ['loop_runs_total', 'loop_stalls_total', 'loop_tokens_total'].map((name) => pipeline.sumMetric(name));
  expect([runs.length, ...totals]).toEqual([RUN_COUNT, RUN_COUNT, RUN_COUNT / 5, RUN_COUNT * 440]);
  expect([pipeline.traces.size, pipeline.traces.openRunCount]).toEqual([0, 0]);
});

it('keeps the parent of sub-agents that move to segments while it is open', () => {
  const parent = buildAgentRunSpans({ name: 'lead', traceId, endedAt: 1.8e12 });
  const pipeline = createIngestPipeline();
  pipeline.write(traceId, toFacts(parent.slice(0, 4)));
  for (const job of buildJobs(buildAgentRunSpans, parent[3].spanId).slice(0, 200))
    pipeline.write(traceId, toFacts(job));
  expect(pipeline.traces.size).toBeGreaterThan(1);
  pipeline.write(traceId, toFacts(parent.slice(4)));
  pipeline.advance(TIMING.graceMs);

  const runsByParent = Map.groupBy(pipeline.store.reader.iterateRuns({}), (run) => run.parent_run_id);
  expect(runsByParent.get(null)).toMatchObject([{ task_class: 'lead', iterations: 3, stop_reason: 'success' }]);
  expect(runsByParent.get(parent.at(-1).spanId)).toHaveLength(200);
});
