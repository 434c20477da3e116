import { once } from 'node:events';
import { readdir, readFile } from 'node:fs/promises';
import { request } from 'node:http';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect, it } from 'vitest';
import { waitFor } from '../../examples/support/analyzer.ts';
import {
  buildAgentRunSpans,
  buildHttpSpan,
  buildStatedRunSpans,
  serializeSpans,
} from '../../packages/analyzer/test-support/otlp-spans.ts';
import { PROTOBUF, sendRequest, sendSpans } from './client.ts';
import { createTempDirectory, startTestAnalyzer } from './fixtures.ts';
import { IDLE_MS, startInProcessAnalyzer } from './in-process.ts';
import { buildRootlessRunSpans } from './transcripts.ts';

it('restores a stalled open run after a crash, and counts its stall once', async () => {
  const data = await createTempDirectory();
  const spans = buildAgentRunSpans({ turns: 8, stuck: true, capped: true });
  const first = await startInProcessAnalyzer({ data });
  await sendSpans(first, spans.slice(0, 12));
  expect(await first.metric('loop_stalls_total')).toBe(1);

  const second = await startInProcessAnalyzer({ data: await first.crash() });
  expect(await second.metric('loop_stalled_runs')).toBe(1);
  await sendSpans(second, spans.slice(12));
  expect(await second.finishedRuns(1)).toMatchObject([{ iterations: 8, stall: { since_iteration: 2 } }]);
  expect(await second.metric('loop_stalls_total')).toBe(1);
});

it('joins the traces of a run in reverse order, with a crash after each, and keeps a concurrent run apart', async () => {
  const runs = [buildRootlessRunSpans({ turns: 4 }), buildRootlessRunSpans({ turns: 4 })];
  let server = await startInProcessAnalyzer();
  for (const index of [3, 1, 2, 0]) {
    await sendSpans(
      server,
      runs.map((spans) => spans[index]),
    );
    await server.runs();
    server = await startInProcessAnalyzer({ data: await server.crash() });
  }
  const stored = await server.finishedRuns(2);
  for (const [{ traceId }] of runs) {
    expect(stored.find((run) => run.trace_id === traceId)).toMatchObject({ stop_reason: 'success', iterations: 4 });
  }
  expect([await server.metric('loop_runs_total'), await server.metric('loop_tokens_total')]).toEqual([2, 8 * 110]);
});

it('on SIGTERM responds to the request in progress, leaves open runs open and exits cleanly', async () => {
  const data = await createTempDirectory();
  const spans = buildAgentRunSpans();
  const first = await startTestAnalyzer({ data });
  const headers = { ...PROTOBUF, expect: '100-continue' };
  const inProgress = request(`${first.url}/v1/traces`, { method: 'POST', headers });
  await once(inProgress, 'continue');
  const exited = first.stop('SIGTERM');
  await waitFor(() =>
    sendRequest(`${first.url}/healthz`).then(
      () => false,
      () => true,
    ),
  );
  const [response] = await once(inProgress.end(serializeSpans(spans.slice(0, -1))), 'response');
  expect(response.resume().statusCode).toBe(200);
  expect(await exited).toBe(0);

  const second = await startInProcessAnalyzer({ data });
  await sendSpans(second, spans.slice(-1));
  expect(await second.finishedRuns(1)).toMatchObject([{ stop_reason: 'success', iterations: 3 }]);
});

it('refuses a second process on the same data directory', async () => {
  const { data } = await startInProcessAnalyzer();
  await expect(startInProcessAnalyzer({ data })).rejects.toThrow(/in use by another loopledger serve/);
});

it('refuses a store of a newer format', async () => {
  const data = await createTempDirectory();
  const db = new DatabaseSync(join(data, 'loopledger.db'));
  db.exec('PRAGMA user_version = 99');
  db.close();
  await expect(startInProcessAnalyzer({ data })).rejects.toThrow(/format 99.*upgrade/);
});

it('writes no content to any file, for open runs or finished ones', async () => {
  const server = await startInProcessAnalyzer();
  const content = 'canary-8f1d';
  const plain = buildHttpSpan({ name: content, attributes: { 'url.full': content } });
  await sendSpans(server, [...buildAgentRunSpans({ content }), plain]);
  await server.finishedRuns(1);
  await sendSpans(server, buildAgentRunSpans({ content, stuck: true, turns: 6 }).slice(0, -1));
  expect(await server.runs()).toHaveLength(2);

  const files = await readdir(server.data);
  const contents = await Promise.all(files.map((file) => readFile(join(server.data, file), 'latin1')));
  expect(files).toContain('loopledger.db-wal');
  expect(contents.join()).toContain('read_file');
  expect(contents.join()).not.toContain(content);
});

it('deletes runs by their age since arrival, whatever their own times, and keeps the totals', async () => {
  const server = await startInProcessAnalyzer({ args: ['--retention-age', '1h'] });
  const future = buildAgentRunSpans().map((span) => ({ ...span, start: span.start + 1e10, end: span.end + 1e10 }));
  await sendSpans(server, future);
  await server.finishedRuns(1);
  server.clock.advance(3_599_000);
  expect(await server.runs()).toHaveLength(1);
  server.clock.advance(2000);
  expect(await server.runs()).toEqual([]);
  expect(await server.metric('loop_runs_total')).toBe(1);
});

it('deletes the oldest runs to stay within the size limit', async () => {
  const server = await startInProcessAnalyzer({ args: ['--retention-size', '1MiB'] });
  let newest = buildAgentRunSpans();
  for (let batch = 0; batch < 30; batch++) {
    newest = Array.from({ length: 100 }, () => buildStatedRunSpans({ turns: 5 })).flat();
    await sendSpans(server, newest);
    server.clock.advance(5000);
  }
  await server.advanceUntil(async () => (await server.metric('loop_runs_total')) === 3000);
  await server.advanceUntil(async () => (await server.metric('loopledger_store_bytes')) <= 2 ** 20);
  const runs = await server.runs();
  expect(runs.length).toBeLessThan(3000);
  expect(runs.map((run) => run.trace_id)).toContain(newest.at(-1).traceId);
});

it('keeps a stored run, and its count, when a fragment of it comes after its facts are gone', async () => {
  const data = await createTempDirectory();
  const spans = buildStatedRunSpans({ turns: 5 });
  const first = await startInProcessAnalyzer({ data });
  await sendSpans(first, spans);
  const stored = await first.finishedRuns(1);
  await first.stop();
  const db = new DatabaseSync(join(data, 'loopledger.db'));
  db.exec('DELETE FROM traces; DELETE FROM journal');
  db.close();

  const second = await startInProcessAnalyzer({ data });
  await sendSpans(second, spans.slice(0, 4));
  second.clock.advance(IDLE_MS);
  expect(await second.metric('loopledger_open_runs')).toBe(0);
  expect(await second.runs()).toEqual(stored);
  expect(await second.metric('loop_runs_total')).toBe(1);
});
