// Loads that a Collector has no counterpart for. The analyzer runs in this process, on a manual clock, so that each
// turn arrives in a second of its own: sent at full speed, many turns would share one sweep and hide its cost.
import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { SelfMetrics } from '../../../packages/analyzer/src/metrics/self-metrics.ts';
import { Analyzer } from '../../../packages/analyzer/src/server/analyzer.ts';
import { ManualClock } from '../../../packages/analyzer/test-support/manual-clock.ts';
import { buildLogRecord, serializeLogs } from '../../../packages/analyzer/test-support/otlp-logs.ts';
import { generateId, type SpanFields, serializeSpans } from '../../../packages/analyzer/test-support/otlp-spans.ts';
import { DEFAULT_CONFIG } from '../../../packages/ledger/src/index.ts';
import { generateFileText } from './tasks.ts';

const CONCURRENT_RUN_COUNT = 20;
const TURN_INTERVAL_MS = 1000;
const GRACE_MS = 10_000;

interface ChatMessage {
  role: string;
  content?: string;
  tool_call_id?: string;
  tool_calls?: object[];
}

interface Turn {
  /** Shared by the turns of a run. */
  run: { traceId: string; spanId: string; start: number };
  request: ChatMessage[];
  reply: ChatMessage;
  start: number;
}

interface RunLengthLoad {
  usualTurnCount: number;
  /** The turns of all runs, which is the same at both lengths. */
  totalTurnCount: number;
  exportTurn(turn: Turn): { spans: SpanFields[]; logs: object[] };
}

function buildChatSpan({ start, reply }: Turn, fields: Partial<SpanFields>): SpanFields {
  const attributes = {
    'gen_ai.operation.name': 'chat',
    'gen_ai.request.model': 'gpt-4o-mini',
    'gen_ai.response.id': `chatcmpl-${generateId(12)}`,
    'gen_ai.response.finish_reasons': [reply.tool_calls ? 'tool_calls' : 'stop'],
    'gen_ai.usage.input_tokens': 400,
    'gen_ai.usage.output_tokens': 20,
    ...fields.attributes,
  };
  return {
    traceId: generateId(16),
    spanId: generateId(8),
    name: 'chat',
    start,
    end: start + 800,
    ...fields,
    attributes,
  };
}

export const RUN_LENGTH_LOADS: Record<string, RunLengthLoad> = {
  /** The content is in log records: one for each message of each request, and one for the reply. */
  logs: {
    usualTurnCount: 5,
    totalTurnCount: 5000,
    exportTurn(turn) {
      const { run, request, reply, start } = turn;
      const span = buildChatSpan(turn, { traceId: run.traceId, parent: run.spanId });
      const buildRecord = (eventName: string, body: object) =>
        buildLogRecord({ traceId: span.traceId, spanId: span.spanId, time: start, eventName, body });
      const logs = [
        ...request.map(({ role, tool_call_id: id, ...body }) =>
          buildRecord(`gen_ai.${role}.message`, id ? { id, ...body } : body),
        ),
        buildRecord('gen_ai.choice', { index: 0, message: reply }),
      ];
      return {
        spans: reply.tool_calls ? [span] : [span, { ...run, name: 'reconcile', end: span.end, attributes: {} }],
        logs,
      };
    },
  },
  /** Each model call is a trace of its own. Its request has the latest 10 messages, so its size does not grow. */
  joined: {
    usualTurnCount: 50,
    totalTurnCount: 10_000,
    exportTurn(turn) {
      const attributes = {
        'gen_ai.input.messages': JSON.stringify(turn.request.slice(-10)),
        'gen_ai.output.messages': JSON.stringify([turn.reply]),
      };
      return { spans: [buildChatSpan(turn, { attributes })], logs: [] };
    },
  },
};

function* generateTurns(turnCount: number, clock: ManualClock): Generator<Turn> {
  const run = { traceId: generateId(16), spanId: generateId(8), start: clock.getEpochMs() };
  const request: ChatMessage[] = [{ role: 'user', content: `Reconcile ${run.traceId}` }];
  for (let turn = 1; turn < turnCount; turn++) {
    const [id, path] = [`call_Tz${generateId(12)}`, `billing/statement-${turn}.txt`];
    const call = { id, type: 'function', function: { name: 'read_file', arguments: JSON.stringify({ path }) } };
    const reply = { role: 'assistant', tool_calls: [call] };
    yield { run, request, reply, start: clock.getEpochMs() };
    request.push(reply, { role: 'tool', tool_call_id: id, content: generateFileText(path) });
  }
  yield { run, request, reply: { role: 'assistant', content: 'Two invoices are unpaid.' }, start: clock.getEpochMs() };
}

function startAnalyzer(dataDirectory: string, clock: ManualClock): Analyzer {
  return new Analyzer({
    ...{ dataDirectory, clock, config: DEFAULT_CONFIG, selfMetrics: new SelfMetrics(console.error) },
    ...{ graceMs: GRACE_MS, idleMs: 30 * 60_000, backfillAgeMs: 60 * 60_000 },
    ...{ maxSpansPerTrace: 100_000, maxOpenRuns: 100_000, maxLabelSets: 1000 },
    retention: { maxAgeMs: 24 * 60 * 60_000, maxBytes: 2 ** 31 },
  });
}

/** CPU microseconds for each turn and for each span or log record, in runs of `turnCount` turns. */
export async function measureRunLength(
  load: RunLengthLoad,
  turnCount: number,
): Promise<{ perTurn: number; perItem: number }> {
  using directory = mkdtempDisposableSync(join(tmpdir(), 'loopledger-bench-'));
  const clock = new ManualClock();
  const analyzer = startAnalyzer(directory.path, clock);
  const runCount = load.totalTurnCount / turnCount;
  let [cpuMicroseconds, itemCount] = [0, 0];
  async function measure(work: () => unknown): Promise<void> {
    const before = process.threadCpuUsage();
    await work();
    const { user, system } = process.threadCpuUsage(before);
    cpuMicroseconds += user + system;
  }

  for (let startedCount = 0; startedCount < runCount; startedCount += CONCURRENT_RUN_COUNT) {
    const runs = Array.from({ length: CONCURRENT_RUN_COUNT }, () => generateTurns(turnCount, clock));
    for (let turn = 0; turn < turnCount; turn++) {
      const exported = runs.map((run) => load.exportTurn(run.next().value));
      const [spans, logs] = [exported.flatMap((each) => each.spans), exported.flatMap((each) => each.logs)];
      const [spansBody, logsBody] = [serializeSpans(spans), serializeLogs(logs)];
      itemCount += spans.length + logs.length;
      await measure(async () => {
        await analyzer.ingester.submitLogs(logsBody, 'protobuf');
        await analyzer.ingester.submitSpans(spansBody, 'protobuf');
        clock.advance(TURN_INTERVAL_MS);
      });
    }
  }
  await measure(() => clock.advance(GRACE_MS));
  const records = [...analyzer.store.reader.iterateRuns({})];
  await analyzer.close();
  const completeCount = records.filter(
    (run) => run.stop_reason === 'success' && run.judged && run.iterations === turnCount,
  ).length;
  if (completeCount !== runCount || records.length !== runCount)
    throw new Error(`expected ${runCount} runs, got ${records.length}, of which ${completeCount} are complete`);
  return { perTurn: cpuMicroseconds / load.totalTurnCount, perItem: cpuMicroseconds / itemCount };
}
