import { afterEach, beforeAll, expect, test } from 'vitest';
import { waitFor } from '../../../examples/support/analyzer.ts';
import {
  buildAgentRunSpans,
  buildHttpSpan,
  type RunShape,
  serializeSpans,
} from '../../../packages/analyzer/test-support/otlp-spans.ts';
import { callGrpc, postTraces } from '../../server/client.ts';
import { installCollector } from '../tools/install.ts';
import { findFreePort, LOOPBACK } from '../tools/service.ts';
import { Stack, splitRuns } from './stack.ts';

const stack = new Stack();
beforeAll(async () => {
  await installCollector();
});
afterEach(() => stack.stop());

const getSpanIds = (spans: { spanId: string }[]) => spans.map(({ spanId }) => spanId).sort();

test('beside: the backend goes on while the analyzer is down, and a Collector restart loses nothing', async () => {
  const [backend, analyzer] = [await stack.startBackend(), await stack.startAnalyzer({ args: ['--grace', '2s'] })];
  const env = { ...backend.env, LOOPLEDGER_URL: analyzer.url, COLLECTOR_DATA: await stack.createDirectory() };
  const start = () => stack.startCollector(['beside.yaml', backend.config], env);
  const [first, second] = splitRuns(
    [buildAgentRunSpans({ turns: 4 }), buildAgentRunSpans({ turns: 6, stuck: true, capped: true })],
    4,
  );

  const collector = await start();
  await collector.send(first);
  await waitFor(
    () => analyzer.metric('loopledger_spans_total'),
    (spans) => spans === first.length,
  );
  await analyzer.stop('SIGKILL');
  await collector.send(second);
  await waitFor(() => backend.spans.length === first.length + second.length);
  await collector.stop('SIGKILL');
  await start();

  const runs = await (await analyzer.restart()).finishedRuns(2);
  expect(runs.map((run) => `${run.stop_reason} after ${run.iterations}`).sort()).toEqual([
    'budget-exhausted after 6',
    'success after 4',
  ]);
  expect(getSpanIds(backend.spans)).toEqual(getSpanIds([...first, ...second]));
});

test('require-token: both ports refuse an agent without the token', async () => {
  const [backend, analyzer] = [await stack.startBackend(), await stack.startAnalyzer()];
  const env = { ...backend.env, LOOPLEDGER_URL: analyzer.url, COLLECTOR_TOKEN: 'agent-secret' };
  const collector = await stack.startCollector(['beside.yaml', 'require-token.yaml', backend.config], env);

  expect((await postTraces(collector, serializeSpans(buildAgentRunSpans()))).status).toBe(401);
  expect(await callGrpc(collector.grpcUrl, serializeSpans(buildAgentRunSpans()))).toMatchObject({ code: 16 });
  await callGrpc(collector.grpcUrl, serializeSpans(buildAgentRunSpans({ name: 'allowed' })), {
    token: env.COLLECTOR_TOKEN,
  });
  expect(await analyzer.finishedRuns(1)).toMatchObject([{ task_class: 'allowed' }]);
});

test('inline: every run is counted, and capped or stalled ones are kept whole however long they take', async () => {
  const judged = `${LOOPBACK}:${await findFreePort()}`;
  const backend = await stack.startBackend();
  const analyzer = await stack.startAnalyzer({ args: ['--forward', `http://${judged}`, '--forward-hold', 'run'] });
  const quickDecision = { processors: { tail_sampling: { decision_wait: '1s' } } };
  const env = {
    ...backend.env,
    LOOPLEDGER_URL: analyzer.url,
    COLLECTOR_JUDGED_ENDPOINT: judged,
    SAMPLING_PERCENTAGE: '0',
  };
  const collector = await stack.startCollector(['inline.yaml', backend.config, quickDecision], env);
  const waitForSpans = (spans: { spanId: string }[]) =>
    waitFor(() => spans.every(({ spanId }) => getSpanIds(backend.spans).includes(spanId)));

  // A request that is answered at once, and starts a run that goes on.
  const request = buildHttpSpan();
  const slow = buildAgentRunSpans({ traceId: request.traceId, parent: request.spanId, turns: 9, capped: true });
  const [beginning, end] = splitRuns([slow], 4);
  await collector.send([request]);
  await collector.send(beginning);

  // Once these later runs have been through the sampler, the slow one has outlasted its wait.
  const buildRuns = (count: number, shape: RunShape) =>
    Array.from({ length: count }, () => buildAgentRunSpans(shape)).flat();
  const stalled = buildRuns(2, { turns: 8, stuck: true });
  await collector.send([...buildRuns(20, {}), ...stalled]);
  await waitForSpans(stalled);
  await collector.send(end);
  await waitForSpans([request, ...slow]);

  expect(getSpanIds(backend.spans)).toEqual(getSpanIds([request, ...slow, ...stalled]));
  expect(backend.spans.find(({ spanId }) => spanId === slow.at(-1)?.spanId)?.attributes).toMatchObject({
    'loop.stop_reason': 'budget-exhausted',
  });
  expect(await analyzer.metric('loop_runs_total', { stop_reason: 'success' })).toBe(22);
  expect(await analyzer.metric('loop_runs_total', { stop_reason: 'budget-exhausted' })).toBe(1);
});
