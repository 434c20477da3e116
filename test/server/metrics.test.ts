import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { parseMetrics, sumSamples } from '../../examples/support/analyzer.ts';
import { METRICS } from '../../packages/analyzer/src/metrics/catalogue.ts';
import { buildAgentRunSpans, buildStatedRunSpans } from '../../packages/analyzer/test-support/otlp-spans.ts';
import { sendRequest, sendSpans } from './client.ts';
import { createTempDirectory } from './fixtures.ts';
import { IDLE_MS, startInProcessAnalyzer } from './in-process.ts';

const PRICES = 'prices: { house-model: { input: 2, output: 10 } }';

async function scrape(server, name = 'Prometheus/3') {
  const headers = { 'x-prometheus-scrape-timeout-seconds': '10', 'user-agent': name };
  server.clock.advance(1);
  return parseMetrics((await sendRequest(`${server.url}/metrics`, { headers })).text);
}
const countBudgetStops = (samples) => sumSamples(samples, 'loop_runs_total', { stop_reason: 'budget-exhausted' });

it('exposes every metric of the catalogue, with its labels and the right values', async () => {
  const server = await startInProcessAnalyzer();
  await sendSpans(server, [
    ...buildAgentRunSpans({ turns: 4 }),
    ...buildAgentRunSpans({ turns: 6, stuck: true, capped: true }),
  ]);
  await server.finishedRuns(2);
  const samples = await server.metrics();
  for (const { name, type, labels } of Object.values(METRICS)) {
    const sample = samples.find((each) => each.name === (type === 'histogram' ? `${name}_count` : name));
    expect(Object.keys(sample?.labels ?? { missing: name })).toEqual(labels);
  }

  const getValue = (name, labels) =>
    sumSamples(samples, name, { service: 'billing', environment: 'prod', task_class: 'reconcile', ...labels });
  expect(getValue('loop_budget_stops_total', { resource: 'turns', stalled: 'true', inferred: 'true' })).toBe(1);
  expect(getValue('loop_no_progress_iterations_total', { tool: 'read_file' })).toBe(5);
  expect(getValue('loop_tokens_total', { progress: 'false' })).toBe(5 * 110);
  expect(getValue('loop_tokens_total')).toBe(10 * 110);
  const buckets = ['3', '4', '+Inf'].map((le) =>
    getValue('loop_run_iterations_bucket', { stop_reason: 'success', le }),
  );
  expect(buckets).toEqual([0, 1, 1]);
});

it('counts dollars by progress, and by tool after progress ended, and shows tokens without a price', async () => {
  const config = join(await createTempDirectory(), 'config.yaml');
  await writeFile(config, PRICES);
  const server = await startInProcessAnalyzer({ args: ['--config', config] });
  const shape = { turns: 6, stuck: true, capped: true };
  await sendSpans(
    server,
    ['house-model', 'unlisted-model'].flatMap((model) => buildAgentRunSpans({ ...shape, model })),
  );
  await server.finishedRuns(2);

  const samples = await server.metrics();
  const turnDollars = (100 * 2 + 10 * 10) / 1e6;
  expect(sumSamples(samples, 'loop_cost_usd_total', { progress: 'true' })).toBeCloseTo(turnDollars, 9);
  expect(sumSamples(samples, 'loop_cost_usd_total', { progress: 'false' })).toBeCloseTo(5 * turnDollars, 9);
  expect(sumSamples(samples, 'loop_stalled_cost_usd_total', { tool: 'read_file' })).toBeCloseTo(5 * turnDollars, 9);
  expect(sumSamples(samples, 'loop_unpriced_tokens_total')).toBe(6 * 110);
});

it('shows each scraper a new series at zero first, and anyone else the true value', async () => {
  const server = await startInProcessAnalyzer();
  await Promise.all([scrape(server), scrape(server, 'second')]);
  await sendSpans(server, buildStatedRunSpans({ capped: true }));
  await server.finishedRuns(1);
  expect(countBudgetStops(await server.metrics())).toBe(1);
  for (const name of [undefined, 'second']) {
    const first = await scrape(server, name);
    expect(first.filter((sample) => sample.name === 'loop_runs_total')).toHaveLength(9);
    expect(first.filter((sample) => sample.name.startsWith('loop_') && sample.value > 0)).toEqual([]);
    expect(countBudgetStops(await scrape(server, name))).toBe(1);
  }
});

it('after a crash neither resets a series that was scraped nor skips the zero of one that was not', async () => {
  const first = await startInProcessAnalyzer();
  await sendSpans(first, buildStatedRunSpans({ name: 'seen', capped: true }));
  await first.finishedRuns(1);
  await scrape(first);
  await sendSpans(first, buildStatedRunSpans({ name: 'unseen', capped: true }));
  await first.finishedRuns(2);

  const second = await startInProcessAnalyzer({ data: await first.crash(), clock: first.clock });
  const samples = await scrape(second);
  expect(['seen', 'unseen'].map((task_class) => sumSamples(samples, 'loop_runs_total', { task_class }))).toEqual([
    1, 0,
  ]);
  expect(countBudgetStops(await scrape(second))).toBe(2);
});

it('rates a run that is split between two replicas once, and counts its stall once', async () => {
  const replicas = await Promise.all([1, 2].map(() => startInProcessAnalyzer()));
  const spans = buildStatedRunSpans({ turns: 8, stuck: true, capped: true });
  await Promise.all([sendSpans(replicas[0], spans.slice(0, 8)), sendSpans(replicas[1], spans.slice(8))]);
  for (const { clock } of replicas) clock.advance(IDLE_MS);
  const samples = (await Promise.all(replicas.map((replica) => replica.metrics()))).flat();
  expect(
    sumSamples(samples, 'loop_runs_total') - sumSamples(samples, 'loop_runs_total', { stop_reason: 'unknown' }),
  ).toBe(1);
  expect(countBudgetStops(samples)).toBe(1);
  expect(sumSamples(samples, 'loop_stalls_total')).toBe(1);
  expect(sumSamples(samples, 'loop_tokens_total')).toBe(8 * 110);
});

it('keeps label values as text, and cuts long ones', async () => {
  const server = await startInProcessAnalyzer();
  const name = 'a"} 1\nloop_runs_total{x="\\';
  await sendSpans(server, [...buildStatedRunSpans({ name }), ...buildStatedRunSpans({ service: 's'.repeat(5000) })]);
  const runs = await server.finishedRuns(2);
  const samples = await server.metrics();
  expect(sumSamples(samples, 'loop_runs_total')).toBe(2);
  const { task_class } = runs.find((run) => run.service === 'billing');
  expect(sumSamples(samples, 'loop_runs_total', { service: 'billing', task_class })).toBe(1);
  expect(sumSamples(samples, 'loop_runs_total', { service: 's'.repeat(200) })).toBe(1);
  expect(sumSamples(samples, 'loopledger_limit_hits_total', { limit: 'label_length' })).toBe(1);
});

it('is documented as the catalogue defines it', async () => {
  const page = await readFile(new URL('../../docs/metrics.md', import.meta.url), 'utf8');
  const rows = Object.values(METRICS).map(({ name, type, labels, help }) => {
    const own = labels.filter((label) => !['service', 'environment', 'task_class'].includes(label));
    return `| \`${name}\` | ${type} | ${own.map((label) => `\`${label}\``).join(', ')} | ${help} |`;
  });
  expect(page.split('\n').filter((line) => /^\| `\w+` \| (counter|gauge|histogram) /.test(line))).toEqual(rows);
});
