import { expect, it } from 'vitest';
import { sumSamples } from '../../examples/support/analyzer.ts';
import {
  buildAgentRunSpans,
  buildHttpSpan,
  buildStatedRunSpans,
  generateId,
} from '../../packages/analyzer/test-support/otlp-spans.ts';
import { sendSpans } from './client.ts';
import { GRACE_MS, IDLE_MS, startInProcessAnalyzer } from './in-process.ts';
import { buildRunSpansWithTranscript } from './transcripts.ts';

it('shows a run as open until its own span has arrived and the grace has passed', async () => {
  const server = await startInProcessAnalyzer();
  const spans = buildAgentRunSpans();
  await sendSpans(server, spans.slice(0, -1));
  expect(await server.runs()).toMatchObject([{ stop_reason: 'continue' }]);
  await sendSpans(server, spans.slice(-1));
  server.clock.advance(GRACE_MS - 1);
  expect(await server.runs()).toMatchObject([{ stop_reason: 'continue', task_class: 'reconcile', iterations: 3 }]);
  expect(await server.metric('loop_runs_total')).toBe(0);
  expect(await server.metric('loopledger_open_runs')).toBe(1);
  server.clock.advance(1);
  expect(await server.metric('loop_runs_total')).toBe(1);
});

it('counts a run once, though its spans arrive in reverse, twice, and again after it has finished', async () => {
  const server = await startInProcessAnalyzer();
  const spans = buildAgentRunSpans({ turns: 6, stuck: true, capped: true });
  await Promise.all([sendSpans(server, spans.toReversed()), sendSpans(server, spans)]);
  const [run] = await server.finishedRuns(1);
  expect(run).toMatchObject({ stop_reason: 'budget-exhausted', iterations: 6, stall: { kind: 'repeat' } });
  await sendSpans(server, spans.slice(2, 5));
  expect(await server.runs()).toEqual([run]);

  const samples = await server.metrics();
  expect(sumSamples(samples, 'loop_runs_total')).toBe(1);
  expect(sumSamples(samples, 'loop_stalls_total')).toBe(1);
  expect(sumSamples(samples, 'loopledger_spans_total', { outcome: 'genai' })).toBe(2 * spans.length + 3);
  expect(sumSamples(samples, 'loopledger_spans_total', { outcome: 'duplicate' })).toBe(spans.length + 3);
});

it('shows and counts a stall while the run is still going', async () => {
  const server = await startInProcessAnalyzer();
  const spans = buildAgentRunSpans({ turns: 8, stuck: true, capped: true });
  await sendSpans(server, spans.slice(0, 12));
  expect(await server.metric('loop_stalled_runs')).toBe(1);
  expect(await server.metric('loop_stalls_total', { kind: 'repeat' })).toBe(1);
  expect(await server.runs()).toMatchObject([{ stop_reason: 'continue', stalled: true }]);

  await sendSpans(server, spans.slice(12));
  await server.finishedRuns(1);
  expect(await server.metric('loop_stalled_runs')).toBe(0);
  expect(await server.metric('loop_stalls_total')).toBe(1);
});

it('counts a live stall under the task class of earlier runs, before the span that names it has arrived', async () => {
  const server = await startInProcessAnalyzer();
  await sendSpans(server, buildAgentRunSpans());
  await server.finishedRuns(1);
  await sendSpans(server, buildAgentRunSpans({ turns: 8, stuck: true }).slice(0, 12));
  expect(await server.metric('loop_stalls_total', { task_class: 'reconcile' })).toBe(1);
  expect(await server.metric('loop_stalled_runs', { task_class: 'reconcile' })).toBe(1);
  expect((await server.runs()).map((run) => run.task_class)).toEqual(['reconcile', 'reconcile']);
});

it('counts a live stall under the task class of runs from before a restart', async () => {
  const first = await startInProcessAnalyzer();
  await sendSpans(first, buildAgentRunSpans());
  await first.finishedRuns(1);
  await first.stop();

  const second = await startInProcessAnalyzer({ data: first.data });
  await sendSpans(second, buildAgentRunSpans({ turns: 8, stuck: true }).slice(0, 12));
  expect(await second.metric('loop_stalls_total', { task_class: 'reconcile' })).toBe(1);
});

it('closes an idle run as unknown, and counts it with its true reason when its own span arrives', async () => {
  const server = await startInProcessAnalyzer();
  const spans = buildAgentRunSpans({ turns: 4, capped: true });
  await sendSpans(server, spans.slice(0, -1));
  server.clock.advance(IDLE_MS);
  expect(await server.runs()).toMatchObject([{ stop_reason: 'unknown', abandoned: true }]);

  await sendSpans(server, spans.slice(-1));
  expect(await server.runs()).toMatchObject([{ stop_reason: 'budget-exhausted', iterations: 4, abandoned: false }]);
  const samples = await server.metrics();
  expect(sumSamples(samples, 'loop_runs_total')).toBe(1);
  expect(sumSamples(samples, 'loop_runs_total', { stop_reason: 'budget-exhausted' })).toBe(1);
  expect(sumSamples(samples, 'loop_runs_abandoned_total')).toBe(0);
  expect(sumSamples(samples, 'loopledger_spans_total', { outcome: 'late' })).toBe(1);
});

it('keeps a run whole for as long as its sub-agents are running', async () => {
  const server = await startInProcessAnalyzer();
  const parent = buildAgentRunSpans({ name: 'lead' });
  const [{ traceId }, { spanId: toolSpan }] = parent;
  await sendSpans(server, parent.slice(0, 2));
  for (let child = 0; child < 20; child++) {
    await sendSpans(server, buildAgentRunSpans({ name: 'helper', traceId, parent: toolSpan }));
    server.clock.advance(IDLE_MS / 20 + 1);
  }
  await sendSpans(server, parent.slice(2));
  const runs = await server.finishedRuns(21);
  expect(runs.filter((run) => run.parent_run_id !== null)).toHaveLength(20);
  expect(await server.metric('loop_runs_total', { task_class: 'lead', stop_reason: 'success' })).toBe(1);
  expect(await server.metric('loop_runs_total')).toBe(21);
});

it('joins spans through a plain span that came before the trace had any GenAI span', async () => {
  const server = await startInProcessAnalyzer();
  const spans = buildAgentRunSpans();
  const root = spans.at(-1);
  const between = buildHttpSpan({ traceId: root.traceId, spanId: generateId(8), parent: root.spanId });
  await sendSpans(server, [between, buildHttpSpan()]);
  await sendSpans(server, [...spans.slice(0, -1).map((span) => ({ ...span, parent: between.spanId })), root]);
  expect(await server.finishedRuns(1)).toMatchObject([{ task_class: 'reconcile', iterations: 3 }]);
  expect(await server.metric('loopledger_open_runs')).toBe(0);
  expect(await server.metric('loopledger_spans_total', { outcome: 'other' })).toBe(2);
});

it('reopens a run whose tool outlasts the idle timeout, and never lowers a counter that was read', async () => {
  const server = await startInProcessAnalyzer();
  const countRuns = (stop_reason) => server.metric('loop_runs_total', { stop_reason });
  const spans = buildAgentRunSpans({ turns: 4 });
  await sendSpans(server, spans.slice(0, 3));
  server.clock.advance(IDLE_MS);
  expect(await countRuns('unknown')).toBe(1);

  await sendSpans(server, spans.slice(3, 5));
  expect(await server.runs()).toMatchObject([{ stop_reason: 'continue' }]);
  await sendSpans(server, spans.slice(5));
  expect(await server.finishedRuns(1)).toMatchObject([{ stop_reason: 'success', iterations: 4, abandoned: false }]);
  expect([await countRuns('success'), await countRuns('unknown')]).toEqual([1, 1]);
  expect(await server.metric('loop_tokens_total', { task_class: 'reconcile' })).toBe(4 * 110);

  // The next abandoned run makes the counter equal to the store again.
  await sendSpans(server, buildAgentRunSpans({ turns: 4, endedAt: server.clock.getEpochMs() }).slice(0, 3));
  server.clock.advance(IDLE_MS);
  expect((await server.runs()).map((run) => run.stop_reason).sort()).toEqual(['success', 'unknown']);
  expect(await countRuns('unknown')).toBe(1);
});

it.each([
  ['the answer', (spans) => spans.at(-2)],
  ['a turn in the middle', (spans) => spans[2]],
])('waits past the grace period when %s is visibly missing', async (_name, selectLate) => {
  const server = await startInProcessAnalyzer();
  const runs = [buildAgentRunSpans({ turns: 4, turnMs: 2000 }), buildStatedRunSpans({ turns: 4 })];
  const late = runs.map(selectLate);
  await sendSpans(
    server,
    runs.flat().filter((span) => !late.includes(span)),
  );
  server.clock.advance(GRACE_MS * 1.5);
  expect(await server.metric('loop_runs_total')).toBe(0);

  await sendSpans(server, late);
  await server.finishedRuns(2);
  expect(await server.metric('loop_runs_total', { stop_reason: 'success' })).toBe(2);
  expect(await server.metric('loop_tokens_total')).toBe(8 * 110);
});

it('finishes a run after five minutes if its missing spans never arrive', async () => {
  const server = await startInProcessAnalyzer();
  await sendSpans(server, buildStatedRunSpans({ turns: 4 }).toSpliced(2, 2));
  server.clock.advance(5 * 60_000);
  expect(await server.metric('loop_runs_total', { stop_reason: 'success' })).toBe(1);
});

it('stores a backfill, and leaves the counters and the stalled gauge unchanged', async () => {
  const server = await startInProcessAnalyzer();
  const shape = { turns: 6, stuck: true, capped: true, endedAt: Date.now() - 86_400_000 };
  const old = [buildAgentRunSpans(shape), buildStatedRunSpans(shape)];
  await sendSpans(server, [...old.flatMap((spans) => spans.slice(0, -1)), ...buildAgentRunSpans()]);
  expect(await server.metric('loop_stalled_runs')).toBe(0);
  await sendSpans(
    server,
    old.map((spans) => spans.at(-1)),
  );
  expect((await server.finishedRuns(3)).filter((run) => run.stop_reason === 'budget-exhausted')).toHaveLength(2);
  await sendSpans(server, old.flat());
  await server.finishedRuns(3);

  const samples = await server.metrics();
  const names = ['loop_runs_total', 'loop_budget_stops_total', 'loop_stalls_total', 'loopledger_backfilled_runs_total'];
  expect(names.map((name) => sumSamples(samples, name))).toEqual([1, 0, 0, 2]);
  expect(server.output()).toContain('--backfill-age');
});

it('takes a killed attempt out of the stalled gauge when its run resumes', async () => {
  const server = await startInProcessAnalyzer();
  const killed = buildStatedRunSpans({ turns: 6, stuck: true }).slice(0, 10);
  await sendSpans(server, killed);
  expect(await server.metric('loop_stalled_runs')).toBe(1);
  const resumed = { 'loop.run.id': killed[0].attributes['loop.run.id'], 'loop.run.attempt': 2 };
  await sendSpans(
    server,
    buildStatedRunSpans().map((span) => ({ ...span, attributes: { ...span.attributes, ...resumed } })),
  );
  server.clock.advance(GRACE_MS);
  expect(await server.metric('loop_stalled_runs')).toBe(0);
});

it('remembers the cap that a task class has shown across a restart', async () => {
  const first = await startInProcessAnalyzer();
  await sendSpans(
    first,
    [1, 2, 3].flatMap(() => buildRunSpansWithTranscript({ turns: 8, capped: true })),
  );
  await first.finishedRuns(3);
  await first.stop();

  const second = await startInProcessAnalyzer({ data: first.data });
  await sendSpans(second, buildRunSpansWithTranscript({ turns: 3, capped: true }));
  second.clock.advance(IDLE_MS);
  expect(await second.metric('loop_runs_total')).toBe(4);
  expect(await second.metric('loop_budget_stops_total')).toBe(3);
});
