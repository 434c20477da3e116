import { fileURLToPath } from 'node:url';
import { REGISTER, runNode } from '../../../examples/support/child.ts';
import { type Script, startModelServer } from '../../../examples/support/model-server.ts';
import type { SpanFields } from '../../../packages/analyzer/test-support/otlp-spans.ts';
import { startOtlpCapture } from '../../support/otlp-capture.ts';
import { TASKS } from './tasks.ts';

export type Producer = 'loopledger' | 'ai-sdk' | 'openinference';

/** The spans of real runs, each run in the order that its spans were exported. */
export type Recording = Record<keyof typeof TASKS, SpanFields[][]>;

const AGENT = fileURLToPath(new URL('agent.ts', import.meta.url));

const script: Script = ({ prompt, turn }) => {
  const task = [...TASKS.short, ...TASKS.long].find(({ name }) => name === prompt);
  if (turn === task?.turns && !task.stuck) return { text: 'Two invoices are unpaid.' };
  const path = `billing/${prompt}/statement-${task?.stuck ? Math.min(turn, 2) : turn}.txt`;
  return { calls: [{ tool: 'read_file', args: { path } }], usage: { input: 400 * turn, output: 20 + turn } };
};

export async function recordSpans(producer: Producer): Promise<Recording> {
  const [model, capture] = await Promise.all([startModelServer(script), startOtlpCapture()]);
  const env = { ...model.env, ...capture.env, OTEL_METRICS_EXPORTER: 'none', OTEL_LOGS_EXPORTER: 'none' };
  const { code, stderr } = await runNode([...(producer === 'loopledger' ? REGISTER : []), AGENT, producer], { env });
  await Promise.all([model.close(), capture.close()]);
  if (code !== 0 || capture.spans.length === 0) throw new Error(`the ${producer} agent gave no spans: ${stderr}`);

  const spans = capture.spans.map(({ traceId, spanId, parentSpanId, name, scope, start, end, attributes }) => ({
    ...{ traceId, spanId, parent: parentSpanId, name, scope, attributes },
    start: Number(start / 1000n) / 1000,
    end: Number(end / 1000n) / 1000,
  }));
  const runs = [...Map.groupBy(spans, (span) => span.traceId).values()].sort((a, b) => a[0].start - b[0].start);
  return { short: runs.slice(0, TASKS.short.length), long: runs.slice(TASKS.short.length) };
}
