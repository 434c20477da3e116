import { LoopInstrumentation, runLoop } from '@loopledger/instrumentation';
import { JsonTraceSerializer } from '@opentelemetry/otlp-transformer';
import { InMemorySpanExporter, SimpleSpanProcessor, TracerProvider } from '@opentelemetry/sdk-trace';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeJson } from '../../packages/analyzer/src/otlp/json.ts';
import {
  buildAgentSpan,
  buildChatSpan,
  buildSpans,
  buildToolSpan,
  buildTrace,
  closeRuns,
  withAttributes,
} from '../../packages/analyzer/test-support/sample-spans.ts';
import { validateConfig } from '../../packages/ledger/src/index.ts';

const exporter = new InMemorySpanExporter();
const provider = new TracerProvider({ spanProcessors: [new SimpleSpanProcessor({ exporter })] });
new LoopInstrumentation().setTracerProvider(provider);

// Few values, so that turns often repeat each other.
const call = fc.record({
  tool: fc.constantFrom('read_file', 'edit_file', 'run_tests', 'job_status', 'send_message', 'ask_expert'),
  arguments: fc.constantFrom(
    { path: 'a' },
    { path: 'b', line: 1 },
    {},
    { message: 'Is the audit report ready?' },
    { message: 'Any news about that audit report, please?' },
  ),
  result: fc.constantFrom(
    'ok',
    '2 failed',
    '1 failed',
    'The audit report is due on Monday.',
    'It is on Monday that the audit report is due.',
    { status: 'pending' },
    { rows: [1, 2], at: '2030-01-02T03:04:05Z' },
  ),
  error: fc.constantFrom(undefined, undefined, undefined, 'no such file', '503 Service Unavailable'),
});
const turn = fc.record({ calls: fc.array(call, { maxLength: 3 }), afterPerson: fc.nat(9).map((n) => n === 0) });
const script = fc
  .tuple(
    fc.array(turn, { minLength: 1, maxLength: 4 }),
    fc.array(fc.nat(), { minLength: 1, maxLength: 24, size: 'max' }),
  )
  .map(([kinds, order]) =>
    order.map((pick, index) => {
      const { calls, afterPerson } = kinds[pick % kinds.length];
      return { afterPerson, calls: calls.map((each, callIndex) => ({ ...each, id: `call_${index}_${callIndex}` })) };
    }),
  );

const finishReason = fc.constantFrom(
  ...`stop end_turn STOP length max_tokens model_context_window_exceeded content_filter refusal RECITATION
    PROHIBITED_CONTENT error aborted max_messages reasoning_deadline_exceeded pause_turn a_new_reason`.split(/\s+/),
);

async function recordWithAgent(turns, lastFinishReason, config) {
  exporter.reset();
  await runLoop({ name: 'fixer', config }, async (run) => {
    for (const { calls, afterPerson } of turns) {
      await run.model({ afterPerson }, () => ({ calls }));
      for (const each of calls) {
        await run.tool(each, () => (each.error ? Promise.reject(new Error(each.error)) : each.result)).catch(() => {});
      }
    }
    await run.model({}, () => ({ calls: [], finishReason: lastFinishReason }));
  });
  await provider.forceFlush();
  const request = Buffer.from(JsonTraceSerializer.serializeRequest(exporter.getFinishedSpans())).toString();
  return decodeJson(JSON.parse(request)).spans;
}

function buildGenAiSpans(turns, lastFinishReason) {
  const spans = turns.flatMap(({ calls, afterPerson }, index) => [
    withAttributes(buildChatSpan(...calls), {
      'gen_ai.input.messages': afterPerson ? [{ role: 'user', content: `Message ${index}` }] : undefined,
    }),
    ...calls.map((each) => buildToolSpan({ ...each, result: JSON.stringify(each.result) })),
  ]);
  const answer = withAttributes(buildChatSpan(), { 'gen_ai.response.finish_reasons': [lastFinishReason] });
  return buildSpans(buildAgentSpan('fixer', ...spans, answer));
}

function getVerdicts(spans, config) {
  const [{ stop_reason, iterations, tool_calls, judged, stall, stalled, turns }] = closeRuns(
    buildTrace(spans, validateConfig(config, 'test')),
  );
  return {
    stop_reason,
    iterations,
    tool_calls,
    judged,
    stall,
    stalled,
    turns: turns.map(({ tokens, calls, ...verdict }) => verdict),
  };
}

test('the agent and the analyzer reach the same verdicts and stop reasons on the same turns', async () => {
  const config = fc.constantFrom(
    {},
    { policy: 'strict' },
    { policy: 'lenient', tools: { job_status: { role: 'polls' } } },
  );
  let stallCount = 0;
  const stopReasons = new Set();
  await fc.assert(
    fc.asyncProperty(script, finishReason, config, async (turns, reason, settings) => {
      const inAgent = getVerdicts(await recordWithAgent(turns, reason, settings), settings);
      const inAnalyzer = getVerdicts(buildGenAiSpans(turns, reason), settings);
      // The agent's last verdict also states the limit's refusal. A derived verdict is the judge's alone.
      if (inAnalyzer.stop_reason === 'budget-exhausted') inAnalyzer.turns.at(-1).allowed_next = false;
      expect(inAnalyzer).toEqual(inAgent);
      if (inAgent.stall) stallCount++;
      stopReasons.add(inAgent.stop_reason);
    }),
    { numRuns: 300, seed: 1 },
  );
  expect(stallCount).toBeGreaterThan(100);
  expect([...stopReasons].sort()).toEqual([
    'budget-exhausted',
    'cancelled',
    'error',
    'policy-blocked',
    'success',
    'unknown',
  ]);
});
