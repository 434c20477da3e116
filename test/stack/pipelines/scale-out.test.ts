import { afterEach, beforeAll, expect, test } from 'vitest';
import { type Analyzer, waitFor } from '../../../examples/support/analyzer.ts';
import { buildLogRecord, serializeLogs } from '../../../packages/analyzer/test-support/otlp-logs.ts';
import {
  buildAgentRunSpans,
  buildHttpSpan,
  buildStatedRunSpans,
  type RunShape,
  type SpanFields,
  serializeSpans,
} from '../../../packages/analyzer/test-support/otlp-spans.ts';
import { PROTOBUF, postLogs, postTraces } from '../../server/client.ts';
import { buildRunSpansWithTranscript } from '../../server/transcripts.ts';
import { startCollector } from '../tools/collector.ts';
import { installCollector } from '../tools/install.ts';
import { getKafkaCommand, startKafka } from '../tools/kafka.ts';
import { CONFIGS, getHost, Stack, splitRuns, TOKENS } from './stack.ts';

const stack = new Stack();
beforeAll(async () => {
  await installCollector();
  await getKafkaCommand();
});
afterEach(() => stack.stop());

const SHAPES: RunShape[] = [{ turns: 6 }, { turns: 8, capped: true }, { turns: 8, capped: true, stuck: true }];

/** Runs that succeed, are capped or are stuck, with verdicts of their own and without. */
function buildMixedRuns(count: number): SpanFields[][] {
  return Array.from({ length: count }, (_, index) =>
    (index % 2 ? buildAgentRunSpans : buildStatedRunSpans)(SHAPES[index % SHAPES.length]),
  );
}

const GEN_AI = { outcome: 'genai' };
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const sumMetric = async (analyzers: Analyzer[], name: string, labels?: Record<string, string>) =>
  sum(await Promise.all(analyzers.map((analyzer) => analyzer.metric(name, labels))));

/** Every series about runs, summed over the analyzers as Prometheus would. */
async function readTotals(analyzers: Analyzer[]): Promise<Record<string, number>> {
  const samples = (await Promise.all(analyzers.map((analyzer) => analyzer.metrics()))).flat();
  const aboutRuns = samples.filter(({ name, value }) => name.startsWith('loop_') && value > 0);
  const bySeries = Object.groupBy(aboutRuns, ({ name, labels }) => name + JSON.stringify(labels));
  return Object.fromEntries(
    Object.entries(bySeries).map(([series, parts]) => [series, sum(parts.map(({ value }) => value))]),
  );
}

async function computeExpectedTotals(runs: SpanFields[][]): Promise<Record<string, number>> {
  const alone = await stack.startAnalyzer();
  await postTraces(alone, serializeSpans(runs.flat()), {
    ...PROTOBUF,
    authorization: `Bearer ${TOKENS.LOOPLEDGER_SEND_TOKEN}`,
  });
  await alone.finishedRuns(runs.length);
  return readTotals([alone]);
}

/** Sends the runs in parts, and kills an analyzer that holds open runs. */
async function expectTotalsAfterKill(
  analyzers: Awaited<ReturnType<Stack['startAnalyzer']>>[],
  send: (spans: SpanFields[]) => Promise<void>,
) {
  const runs = buildMixedRuns(240);
  const [first, rest] = splitRuns(runs, 4);
  await send(first);
  await waitFor(
    () => sumMetric(analyzers, 'loopledger_spans_total', GEN_AI),
    (spans) => spans >= first.length,
  );
  for (const analyzer of analyzers) expect(await analyzer.metric('loopledger_open_runs')).toBeGreaterThan(0);

  const [killed, ...survivors] = analyzers;
  await Promise.all([send(rest), killed.stop('SIGKILL')]);
  await waitFor(() => sumMetric(survivors, 'loop_runs_total'));
  await killed.restart();

  await waitFor(
    () => sumMetric(analyzers, 'loop_runs_total'),
    (counted) => counted >= runs.length,
  );
  expect(await readTotals(analyzers)).toEqual(await computeExpectedTotals(runs));
}

const startThreeAnalyzers = (...args: string[]) =>
  Promise.all([1, 2, 3].map(() => stack.startAnalyzer({ args: ['--grace', '2s', ...args] })));

async function startBalancer(analyzers: Analyzer[], env = {}) {
  const backend = await stack.startBackend();
  const LOOPLEDGER_GRPC_ENDPOINTS = JSON.stringify(analyzers.map(({ grpcUrl }) => getHost(grpcUrl)));
  return stack.startCollector(['load-balancing.yaml', backend.config], {
    ...backend.env,
    LOOPLEDGER_GRPC_ENDPOINTS,
    ...env,
  });
}

/** Returns when both consumer groups have shared out their partitions among the three analyzers. */
async function startKafkaPipeline() {
  const kafka = stack.register(await startKafka(await stack.createDirectory(), 6));
  const KAFKA_BROKERS = `["${kafka.address}"]`;
  const [backend, analyzers] = [await stack.startBackend(), await startThreeAnalyzers()];
  const producer = await stack.startCollector(['kafka-producer.yaml', backend.config], {
    ...backend.env,
    KAFKA_BROKERS,
  });
  for (const [index, analyzer] of analyzers.entries()) {
    const env = { ...TOKENS, KAFKA_BROKERS, LOOPLEDGER_URL: analyzer.url, REPLICA: `analyzer-${index}` };
    stack.register(await startCollector([`${CONFIGS}/kafka-consumer.yaml`], { ports: [], env }));
  }

  // Spans and logs that are not GenAI make the topics.
  await waitFor(async () => {
    const spans = Array.from({ length: 30 }, () => buildHttpSpan());
    await producer.send(spans);
    await postLogs(producer, serializeLogs(spans.map(({ traceId, spanId }) => buildLogRecord({ traceId, spanId }))));
    const counts = analyzers.flatMap((analyzer) =>
      ['loopledger_spans_total', 'loopledger_log_records_total'].map((name) => analyzer.metric(name)),
    );
    return (await Promise.all(counts)).every(Boolean);
  });
  return { analyzers, producer };
}

test('Kafka: three analyzers, one killed and restarted midway, give the same totals as one', async () => {
  const { analyzers, producer } = await startKafkaPipeline();
  await expectTotalsAfterKill(analyzers, producer.send);
});

test('Kafka: content in log records reaches the analyzer that has its spans', async () => {
  const { analyzers, producer } = await startKafkaPipeline();
  const runs = Array.from({ length: 60 }, () => buildRunSpansWithTranscript({ turns: 6, stuck: true }));
  const spans = runs.flat().filter(({ name }) => name !== 'execute_tool');
  const eventName = 'gen_ai.client.inference.operation.details';
  const logs = spans
    .filter(({ name }) => name === 'chat')
    .map(({ traceId, spanId, attributes }) => buildLogRecord({ traceId, spanId, eventName, attributes }));
  const removeContent = (attributes: object) =>
    Object.fromEntries(Object.entries(attributes).filter(([key]) => !key.endsWith('.messages')));
  await postLogs(producer, serializeLogs(logs));
  await producer.send(spans.map((span) => ({ ...span, attributes: removeContent(span.attributes) })));

  await waitFor(
    () => sumMetric(analyzers, 'loop_runs_total'),
    (runCount) => runCount >= runs.length,
  );
  expect(await sumMetric(analyzers, 'loop_stalls_total')).toBe(runs.length);
  for (const analyzer of analyzers) expect(await analyzer.metric('loop_stalls_total')).toBeGreaterThan(0);
});

test('load balancing: three analyzers, one killed and restarted midway, give the same totals as one', async () => {
  const analyzers = await startThreeAnalyzers();
  await expectTotalsAfterKill(analyzers, (await startBalancer(analyzers)).send);
});

test.for([
  ['joins', 2, 3],
  ['leaves', 3, 2],
] as const)(
  'load balancing: a run that is split as a replica %s is rated once at most, and never wrongly',
  async ([, before, after]) => {
    const analyzers = await startThreeAnalyzers('--idle', '20s');
    const runs = buildMixedRuns(300);
    // The cut falls at every point of a run, down to just before its own span.
    const cuts = runs.map((run, index) => splitRuns([run], -1 - (Math.floor(index / 6) % (run.length - 1))));
    const [first, rest] = [cuts.flatMap(([head]) => head), cuts.flatMap(([, tail]) => tail)];
    const [oldRing, newRing] = [
      await startBalancer(analyzers.slice(0, before)),
      await startBalancer(analyzers.slice(0, after)),
    ];
    await oldRing.send(first);
    await waitFor(
      () => sumMetric(analyzers, 'loopledger_spans_total', GEN_AI),
      (spans) => spans === first.length,
    );
    await newRing.send(rest);
    await waitFor(
      () => sumMetric(analyzers, 'loopledger_spans_total', GEN_AI),
      (spans) => spans === runs.flat().length,
    );

    const records = (await Promise.all(analyzers.map((analyzer) => analyzer.finishedRuns(1)))).flat();
    const byTrace = Object.groupBy(records, (record) => record.trace_id);
    expect(records.length).toBeGreaterThan(runs.length);
    for (const [index, [{ traceId }]] of runs.entries()) {
      const ending = SHAPES[index % SHAPES.length].capped ? 'budget-exhausted' : 'success';
      const parts = byTrace[traceId].map((part) => part.stop_reason);
      const known = parts.filter((reason) => reason !== 'unknown');
      expect(parts.length === 1 ? [[ending]] : [[], [ending]], `run ${index}`).toContainEqual(known);
    }
    const counted =
      (await sumMetric(analyzers, 'loop_runs_total')) -
      (await sumMetric(analyzers, 'loop_runs_total', { stop_reason: 'unknown' }));
    expect(counted).toBe(records.filter((record) => record.stop_reason !== 'unknown').length);
  },
);

const WRONG_TOKEN = { LOOPLEDGER_SEND_TOKEN: 'wrong' };
const waitForUnauthorized = (analyzer: Analyzer) =>
  waitFor(() => analyzer.metric('loopledger_requests_total', { outcome: 'unauthorized' }));

test.for(['beside.yaml', 'load-balancing.yaml'])(
  '%s: spans that meet a wrong token stay on disk until the Collector restarts with the right one',
  async (config) => {
    const [backend, analyzer] = [await stack.startBackend(), await stack.startAnalyzer()];
    const env = {
      ...backend.env,
      COLLECTOR_DATA: await stack.createDirectory(),
      LOOPLEDGER_URL: analyzer.url,
      LOOPLEDGER_GRPC_ENDPOINTS: JSON.stringify([getHost(analyzer.grpcUrl)]),
    };
    const collector = await stack.startCollector([config, backend.config], { ...env, ...WRONG_TOKEN });
    await collector.send(buildMixedRuns(6).flat());
    await waitForUnauthorized(analyzer);
    expect((await fetch(collector.healthUrl)).status).toBe(200);
    await collector.stop('SIGKILL');

    await stack.startCollector([config, backend.config], env);
    expect(await analyzer.finishedRuns(6)).toHaveLength(6);
  },
);

test('Kafka: a consumer with a wrong token commits no offset', async () => {
  const kafka = stack.register(await startKafka(await stack.createDirectory(), 1));
  const KAFKA_BROKERS = `["${kafka.address}"]`;
  const [backend, analyzer] = [await stack.startBackend(), await stack.startAnalyzer()];
  const producer = await stack.startCollector(['kafka-producer.yaml', backend.config], {
    ...backend.env,
    KAFKA_BROKERS,
  });
  const env = { ...TOKENS, KAFKA_BROKERS, LOOPLEDGER_URL: analyzer.url, REPLICA: 'analyzer-0' };
  const startConsumer = async (overrides = {}) =>
    stack.register(
      await startCollector([`${CONFIGS}/kafka-consumer.yaml`], { ports: [], env: { ...env, ...overrides } }),
    );
  await producer.send(buildMixedRuns(6).flat());
  const consumer = await startConsumer(WRONG_TOKEN);
  await waitForUnauthorized(analyzer);
  await consumer.stop('SIGTERM');

  await startConsumer();
  expect(await analyzer.finishedRuns(6)).toHaveLength(6);
});
