import { afterAll, beforeAll, expect, test } from 'vitest';
import { type Analyzer, startAnalyzer, waitFor } from '../../examples/support/analyzer.ts';
import { buildAgentRunSpans } from '../../packages/analyzer/test-support/otlp-spans.ts';
import { sendSpans } from '../server/client.ts';

const STUCK = { turns: 8, stuck: true, capped: true };
let analyzer: Analyzer;

const getJson = async (path: string) => (await fetch(`${analyzer.url}/api/${path}`)).json();

beforeAll(async () => {
  analyzer = await startAnalyzer();
  const priced = buildAgentRunSpans(STUCK);
  for (const { name, attributes } of priced) {
    Object.assign(attributes, { 'loop.tenant': 'acme', 'gen_ai.conversation.id': 'c1' });
    if (name === 'chat')
      Object.assign(attributes, { 'gen_ai.request.model': 'gpt-4o', 'gen_ai.provider.name': 'openai' });
  }
  const finished = [buildAgentRunSpans(), buildAgentRunSpans(), buildAgentRunSpans({ name: 'a&b c' }), priced];
  await sendSpans(analyzer, [...finished.flat(), ...buildAgentRunSpans(STUCK).slice(0, -1)]);
  await waitFor(
    () => getJson('overview'),
    (overview) => overview.runs === 4,
  );
});
afterAll(() => analyzer.stop());

test('runs come newest first, in pages', async () => {
  const first = await getJson('runs?limit=3');
  const second = await getJson(`runs?limit=3&cursor=${first.next_cursor}`);
  const ends = [...first.runs, ...second.runs].map((run) => run.ended_at);
  expect([first.runs.length, second.runs.length, second.next_cursor]).toEqual([3, 2, null]);
  expect(ends).toEqual(ends.toSorted((a, b) => b - a));
});

test.each([
  ['task_class=a%26b+c', 1],
  ['stop_reason=success&service=billing', 3],
  ['stop_reason=continue&progress=stuck', 1],
  ['tool=read_file', 2],
  ['from=1h', 5],
  ['from=2h30m', 5],
  ['stop_reason=finished', 4],
  ['tenant=acme', 1],
  ['conversation_id=c1&model=gpt-4o', 1],
  ['model=', 4],
  ['to=1h', 0],
  [`task_class=${encodeURIComponent("' OR 1=1 --")}`, 0],
])('runs?%s gives %i', async (query, count) => {
  expect(await getJson(`count?${query}`)).toEqual({ runs: count });
  expect((await getJson(`runs?${query}`)).runs).toHaveLength(count);
});

test('the overview counts finished runs, and shows the one that is stalled now', async () => {
  const overview = await getJson('overview?from=1h');
  expect(overview).toMatchObject({
    budget_stop_rate: 0.25,
    stalled_now: 1,
    stalled_now_runs: [{ stall_tools: ['read_file'] }],
  });
  const { findings } = await getJson(`run?id=${overview.stalled_now_runs[0].run_id}`);
  expect(findings[0]).toContain('Progress ended at turn 2');
  expect((await getJson('recommend')).task_classes[0]).toMatchObject({
    task_class: 'reconcile',
    gate: { runs_stopped: 1 },
  });
});

test.each([
  'runs?limit=0',
  'runs?limit=ten',
  'runs?cursor=x',
  'runs?stop_reason=ok',
  'overview?from=soon',
  'run?id=',
  'runs?tenat=a',
  'overview?progress=stuck',
  'recommend?limit=1',
  'about?x=1',
  'alerts?model=m',
  'runs?service=a&service=b',
  'runs?from=1h&to=2h',
])('%s is a 400 that names the parameter', async (path) => {
  const response = await fetch(`${analyzer.url}/api/${path}`);
  expect(response.status).toBe(400);
  expect((await response.json()).error).toContain(path.split(/[?=]/)[1]);
});

test('a run has its model, tenant, conversation and cost, and the overview its spend after progress ended', async () => {
  // 100 input and 10 output tokens a turn, at $2.50 and $10 a million.
  const [run] = (await getJson('runs?tenant=acme')).runs;
  expect(run).toMatchObject({
    model: 'gpt-4o',
    tenant: 'acme',
    conversation_id: 'c1',
    cost_usd: expect.closeTo(8 * 0.00035, 8),
  });
  const cost = { stall_cost_usd: expect.closeTo(7 * 0.00035, 8) };
  expect(await getJson('overview?tenant=acme')).toMatchObject({
    runs: 1,
    ...cost,
    task_classes: [cost],
    tools: [cost],
  });
  expect(await getJson('overview?model=')).toMatchObject({ runs: 3, cost_usd: null, stall_cost_usd: null });
});

test('other paths are not found', async () => {
  expect((await fetch(`${analyzer.url}/api/constructor`)).status).toBe(404);
});
