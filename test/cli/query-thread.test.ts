import { expect, test } from 'vitest';
import { MIN_THREADED_STORE_BYTES } from '../../packages/analyzer/src/api/handler.ts';
import { QueryThread } from '../../packages/analyzer/src/api/query-thread.ts';
import { RunStore } from '../../packages/analyzer/src/store/store.ts';
import { buildAgentRunSpans } from '../../packages/analyzer/test-support/otlp-spans.ts';
import { buildSampleRun } from '../../packages/analyzer/test-support/sample-run.ts';
import { sendSpans } from '../server/client.ts';
import { createTempDirectory, startTestAnalyzer } from '../server/fixtures.ts';

test('a large store is queried on a thread that sees each new run', async () => {
  const data = await createTempDirectory();
  const store = RunStore.open(data);
  let runCount = 0;
  store.transaction(() => {
    for (; runCount % 1000 > 0 || store.bytes < 1.1 * MIN_THREADED_STORE_BYTES; runCount++)
      store.saveRun(buildSampleRun());
  });
  store.close();
  const analyzer = await startTestAnalyzer({ data });
  const fetchApi = (path) => fetch(`${analyzer.url}/api/${path}`);
  expect(await analyzer.metric('loopledger_store_bytes')).toBeGreaterThan(MIN_THREADED_STORE_BYTES);

  const responses = await Promise.all(['count', 'count?unknown=1', 'missing', 'overview'].map(fetchApi));
  expect(responses.map(({ status }) => status)).toEqual([200, 400, 404, 200]);
  expect(await responses[0].json()).toEqual({ runs: runCount });
  await sendSpans(analyzer, buildAgentRunSpans());
  expect(await (await fetchApi('count')).json()).toEqual({ runs: runCount + 1 });
  expect(await analyzer.stop()).toBe(0);
});

test('a query that fails rejects with its cause, and the next one is answered', async () => {
  const data = await createTempDirectory();
  const thread = new QueryThread(data);
  const request = { name: 'count', query: '', traceUrl: undefined };
  await expect(thread.respond(request)).rejects.toThrow(/loopledger.db does not exist/);
  RunStore.open(data).close();
  expect(await thread.respond(request)).toEqual({ status: 200, body: '{"runs":0}' });
});
