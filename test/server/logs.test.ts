import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { buildLogRecord, serializeLogs } from '../../packages/analyzer/test-support/otlp-logs.ts';
import { buildAgentRunSpans } from '../../packages/analyzer/test-support/otlp-spans.ts';
import { callGrpc, JSON_TYPE, PROTOBUF, postLogs, sendRequest, sendSpans } from './client.ts';
import { startInProcessAnalyzer } from './in-process.ts';

const LOGS_METHOD = '/opentelemetry.proto.collector.logs.v1.LogsService/Export';
const METRICS_METHOD = '/opentelemetry.proto.collector.metrics.v1.MetricsService/Export';
const CONTENT = 'canary-71c2';

/** A stuck run whose model spans have their content in log events, and that has no tool spans. */
function buildRunWithLogs() {
  const spans = buildAgentRunSpans({ turns: 6, stuck: true }).filter(({ name }) => name !== 'execute_tool');
  const logs = spans.slice(0, -1).flatMap(({ traceId, spanId, start, attributes }, index) => {
    delete attributes['gen_ai.input.messages'];
    delete attributes['gen_ai.output.messages'];
    const buildCall = (turn) => ({
      id: `call_${turn}`,
      type: 'function',
      function: { name: 'read_file', arguments: `{"path":"${CONTENT}"}` },
    });
    const isLast = index === spans.length - 2;
    const events = [
      ['gen_ai.user.message', { content: CONTENT }],
      ...Array.from({ length: index }, (_, turn) => [
        ['gen_ai.assistant.message', { tool_calls: [buildCall(turn)] }],
        ['gen_ai.tool.message', { id: `call_${turn}`, content: `No such file: ${CONTENT}` }],
      ]).flat(),
      [
        'gen_ai.choice',
        {
          index: 0,
          finish_reason: isLast ? 'stop' : 'tool_calls',
          message: isLast ? { content: CONTENT } : { tool_calls: [buildCall(index)] },
        },
      ],
    ];
    return events.map(([eventName, body]) => buildLogRecord({ traceId, spanId, time: start, eventName, body }));
  });
  return { spans, logs };
}

const TRANSPORTS = {
  protobuf: (server, logs) => postLogs(server, serializeLogs(logs)),
  json: (server, logs) => postLogs(server, serializeLogs(logs, 'json'), JSON_TYPE),
  grpc: (server, logs) => callGrpc(server.grpcUrl, serializeLogs(logs), { method: LOGS_METHOD, gzip: true }),
};
const STALLED_RUN = {
  judged: true,
  iterations: 6,
  stop_reason: 'success',
  stall: { kind: 'repeat', since_iteration: 2 },
};

it.each(Object.keys(TRANSPORTS))(
  'judges a run by logs sent as %s, across a crash, and stores no content',
  async (transport) => {
    const { spans, logs } = buildRunWithLogs();
    const first = await startInProcessAnalyzer();
    await TRANSPORTS[transport](first, logs);
    expect(await first.metric('loopledger_log_records_total', { outcome: 'accepted' })).toBe(logs.length);
    expect(await first.runs()).toEqual([]);

    const second = await startInProcessAnalyzer({ data: await first.crash() });
    await sendSpans(second, spans);
    await TRANSPORTS[transport](second, logs);
    expect(await second.finishedRuns(1)).toMatchObject([STALLED_RUN]);
    const files = await readdir(second.data);
    expect((await Promise.all(files.map((file) => readFile(join(second.data, file), 'latin1')))).join()).not.toContain(
      CONTENT,
    );
  },
);

it('corrects a finished run and its counters when its logs arrive late', async () => {
  const { spans, logs } = buildRunWithLogs();
  const server = await startInProcessAnalyzer();
  await sendSpans(server, spans);
  expect(await server.finishedRuns(1)).toMatchObject([{ judged: false }]);
  await TRANSPORTS.protobuf(server, logs);
  expect(await server.finishedRuns(1)).toMatchObject([STALLED_RUN]);
  const names = ['loop_runs_total', 'loop_stalls_total', 'loop_runs_unjudged_total'];
  expect(await Promise.all(names.map((name) => server.metric(name)))).toEqual([1, 1, 0]);
});

it('accepts unrelated logs and any metrics without opening a run, and names the cause for a corrupt request', async () => {
  const server = await startInProcessAnalyzer();
  const [{ traceId, spanId }] = buildAgentRunSpans();
  const logs = [buildLogRecord({ body: 'started' }), buildLogRecord({ traceId, spanId, body: 'query' })];
  expect(await TRANSPORTS.json(server, logs)).toMatchObject({ status: 200, text: '{}' });
  for (const [body, headers, text] of [
    ['{"resourceMetrics":[{}]}', JSON_TYPE, '{}'],
    [Buffer.from([10, 0]), PROTOBUF, ''],
  ]) {
    expect(await sendRequest(`${server.url}/v1/metrics`, { body, headers })).toMatchObject({
      status: 200,
      text,
      headers,
    });
  }
  expect(await callGrpc(server.grpcUrl, Buffer.from([10, 0]), { method: METRICS_METHOD })).toEqual(Buffer.alloc(0));
  expect(await server.metric('loopledger_open_runs')).toBe(0);
  const truncated = await postLogs(server, serializeLogs(logs).subarray(0, 40));
  expect(truncated).toMatchObject({ status: 400, text: expect.stringContaining('not an OTLP protobuf request') });
});
