// The server gets spans late, twice and out of order. Its store and counters must equal `analyze` on the same spans.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { sumSamples } from '../../examples/support/analyzer.ts';
import { ANALYZER_CLI, runNode } from '../../examples/support/child.ts';
import {
  buildAgentRunSpans,
  buildStatedRunSpans,
  generateId,
  serializeSpans,
} from '../../packages/analyzer/test-support/otlp-spans.ts';
import { sendSpans } from './client.ts';
import { createTempDirectory } from './fixtures.ts';
import { GRACE_MS, IDLE_MS, startInProcessAnalyzer } from './in-process.ts';
import { buildRootlessRunSpans, buildRunSpansWithTranscript } from './transcripts.ts';

const RUN_COUNT = 90;
const ROUND_COUNT = 3;
const CAP = 8;
const SPANS_PER_BATCH = 24;
const BATCH_INTERVAL_MS = 1000;

/** Cuts the spans of concurrent runs into an exporter's batches. */
function buildBatches(builders) {
  const spans = Array.from({ length: RUN_COUNT }, (_, index) => {
    const isCapped = index % 5 === 0;
    const shape = {
      name: `class-${index % 2}`,
      turns: isCapped ? CAP : 2 + (index % 7),
      capped: isCapped,
      turnMs: 2000,
      stuck: index % 4 === 0,
    };
    return builders[index % builders.length](shape).map((span, position) => ({ span, order: index + 3 * position }));
  }).flat();
  spans.sort((a, b) => a.order - b.order);
  return Object.values(
    Object.groupBy(
      spans.map(({ span }) => span),
      (_, index) => Math.floor(index / SPANS_PER_BATCH),
    ),
  );
}

async function analyze(spans, args) {
  const file = join(await createTempDirectory(), 'spans.json');
  await writeFile(file, serializeSpans(spans, 'json'));
  return JSON.parse((await runNode([ANALYZER_CLI, 'analyze', file, ...args, '--format', 'json'])).stdout).runs;
}

const sortByKey = (runs) => runs.toSorted((a, b) => (a.trace_id + a.run_id).localeCompare(b.trace_id + b.run_id));

function expectCounters(samples, runs) {
  const sum = (selected, getValue = () => 1) => selected.reduce((total, run) => total + getValue(run), 0);
  for (const [task_class, ofClass] of Map.groupBy(runs, (run) => run.task_class)) {
    const getTotal = (name, labels) => sumSamples(samples, name, { task_class, ...labels });
    expect(getTotal('loop_runs_total')).toBe(ofClass.length);
    expect(getTotal('loop_tokens_total')).toBe(sum(ofClass, (run) => run.tokens));
    expect(getTotal('loop_budget_stops_total', { stalled: 'true' })).toBe(
      sum(ofClass, (run) => run.stop_reason === 'budget-exhausted' && run.stalled),
    );
    for (const [stop_reason, selected] of Map.groupBy(ofClass, (run) => run.stop_reason)) {
      expect(getTotal('loop_runs_total', { stop_reason })).toBe(selected.length);
      expect(getTotal('loop_run_iterations_sum', { stop_reason })).toBe(sum(selected, (run) => run.iterations));
    }
  }
  expect(sumSamples(samples, 'loop_runs_total')).toBe(runs.length);
  expect(sumSamples(samples, 'loop_stalls_total')).toBe(sum(runs, (run) => run.stall !== null));
  for (const name of ['loop_stalled_runs', 'loop_runs_abandoned_total', 'loopledger_open_runs'])
    expect(sumSamples(samples, name)).toBe(0);
}

/** Scrapes, and checks that no counter is below its value in `previous`. */
async function scrapeMonotonically(server, previous) {
  const counters = (await server.metrics()).filter(({ name }) => /^loop_.*_(total|count|sum)$/.test(name));
  const values = new Map(counters.map(({ name, labels, value }) => [name + Object.values(labels), value]));
  expect([...previous].filter(([series, value]) => !(values.get(series) >= value))).toEqual([]);
  return values;
}

it.each([
  // Without a transcript, a run can look complete and be corrected later. A scrape would keep its first stop reason.
  ['at the end', false, 120_000, [buildAgentRunSpans, buildStatedRunSpans, buildRootlessRunSpans]],
  ['after every request', true, 40_000, [buildRunSpansWithTranscript, buildStatedRunSpans, buildRootlessRunSpans]],
])('agrees with `analyze` when scraped %s', async (_name, isScraped, maxDelayMs, builders) => {
  const batches = buildBatches(builders);
  // The cap is declared, since `analyze` would infer it from runs that the server has yet to see.
  const config = join(await createTempDirectory(), 'config.yaml');
  await writeFile(config, `budget: { max_turns: ${CAP} }`);
  const args = ['--config', config];
  const expected = await analyze(batches.flat(), args);
  expect(expected).toHaveLength(RUN_COUNT);
  const delayMs = fc.oneof({ weight: 3, arbitrary: fc.nat(3000) }, fc.integer({ min: 11_000, max: maxDelayMs }));
  const deliveries = fc.array(fc.array(delayMs, { minLength: 1, maxLength: 2 }), {
    minLength: batches.length,
    maxLength: batches.length,
  });

  for (const delays of await fc.sample(fc.noBias(deliveries), { numRuns: ROUND_COUNT })) {
    const server = await startInProcessAnalyzer({ args });
    const arrivals = batches.flatMap((spans, index) =>
      delays[index].map((delay) => ({ spans, time: index * BATCH_INTERVAL_MS + delay })),
    );
    let now = 0;
    let counters = new Map();
    for (const { spans, time } of arrivals.sort((a, b) => a.time - b.time)) {
      server.clock.advance(time - now);
      now = time;
      await sendSpans(server, spans);
      if (isScraped) counters = await scrapeMonotonically(server, counters);
    }
    // The first sweep joins the latest traces, which restarts their grace period.
    for (const durationMs of [BATCH_INTERVAL_MS, IDLE_MS]) server.clock.advance(durationMs);
    expect(sortByKey(await server.runs())).toEqual(sortByKey(expected));
    expectCounters(await server.metrics(), expected);
    expect(server.output()).toBe('');
    await server.stop();
  }
});

const toClientSpan = (span) => ({ ...span, traceId: generateId(16), spanId: generateId(8), parent: undefined });

function replaceContentWithResponseId(span) {
  const kept = Object.entries(span.attributes).filter(([key]) => !/messages|tool\.call/.test(key));
  return { ...span, attributes: { ...Object.fromEntries(kept), 'gen_ai.response.id': `chatcmpl-${span.spanId}` } };
}

it.each([
  ['call ids', 'framework', (span) => span],
  ['call ids', 'client', (span) => span],
  ['response ids', 'framework', replaceContentWithResponseId],
  ['response ids', 'client', replaceContentWithResponseId],
])('counts a run once whose client has traces with the same %s, %s first', async (_ids, first, transform) => {
  const framework = buildRunSpansWithTranscript({ turns: 4 }).map(transform);
  const client = framework.filter(({ name }) => name === 'chat').map(toClientSpan);
  const unrelated = buildRootlessRunSpans({ turns: 3 });
  const expected = await analyze([...framework, ...unrelated], []);
  expect(expected).toHaveLength(2);
  expect(sortByKey(await analyze([...client, ...framework, ...unrelated], []))).toEqual(sortByKey(expected));

  const server = await startInProcessAnalyzer();
  for (const spans of first === 'client' ? [client, unrelated, framework] : [framework, unrelated, client]) {
    await sendSpans(server, spans);
    for (const durationMs of [BATCH_INTERVAL_MS, 2 * GRACE_MS]) server.clock.advance(durationMs);
  }
  server.clock.advance(IDLE_MS);
  expect(sortByKey(await server.runs())).toEqual(sortByKey(expected));
  expectCounters(await server.metrics(), expected);
  expect(server.output()).toBe('');
});
