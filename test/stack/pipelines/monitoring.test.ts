// agent → Collector → analyzer → Prometheus → Alertmanager → webhook, and the dashboards on that Prometheus.
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { waitFor } from '../../../examples/support/analyzer.ts';
import { REGISTER, runNode } from '../../../examples/support/child.ts';
import { type Script, startModelServer } from '../../../examples/support/model-server.ts';
import { buildStatedRunSpans } from '../../../packages/analyzer/test-support/otlp-spans.ts';
import type { Prometheus } from '../tools/prometheus.ts';
import { queryDashboard } from './grafana.ts';
import { type Notification, startAlertmanager, startScraping, writeHealthyHistory } from './monitoring.ts';
import { getHost, Stack } from './stack.ts';

const RECONCILE = { service: 'billing', environment: 'prod', task_class: 'reconcile' };
const FILES = ['invoices', 'payments', 'refunds', 'customers', 'ledger'];

/** The cap is 5 turns, of 110 tokens each. A stuck run wastes all but its first. */
const TASKS = [
  ['reconcile', 'answer in 3', 10],
  ['reconcile', 'stuck', 40],
  ['reconcile', 'answer in 9', 10],
  ['triage', 'answer in 2', 20],
];
const script: Script = ({ prompt, turn }) =>
  prompt === `answer in ${turn}`
    ? { text: 'Done.' }
    : { calls: [{ tool: 'read_file', args: { path: FILES[prompt === 'stuck' ? 0 : turn - 1] } }] };

const stack = new Stack();
let prometheus: Prometheus;
let instance: string;
let notification: Notification;
/** The time of a scrape, at which `increase` has nothing to extrapolate. */
let time: number;

beforeAll(async () => {
  const [backend, analyzer] = [
    await stack.startBackend(),
    await stack.startAnalyzer({ args: ['--grace', '2s', '--idle', '30s'] }),
  ];
  const collector = await stack.startCollector(['beside.yaml', backend.config], {
    ...backend.env,
    LOOPLEDGER_URL: analyzer.url,
  });
  const { address, notifications } = await startAlertmanager(stack);
  instance = getHost(analyzer.url);
  prometheus = await startScraping(stack, instance, address, await writeHealthyHistory(stack, RECONCILE));
  const waitForSamples = (query: string) =>
    waitFor(
      () => prometheus.query(query),
      (samples) => samples.length,
    );
  await waitForSamples('up == 1');

  // A third class, whose one run is cut off after its first turn.
  await collector.send(buildStatedRunSpans({ name: 'import' }).slice(0, 2));
  const model = await startModelServer(script);
  stack.register({ stop: model.close });
  const env = {
    ...model.env,
    OTEL_EXPORTER_OTLP_ENDPOINT: collector.url,
    OTEL_SERVICE_NAME: 'billing',
    OTEL_RESOURCE_ATTRIBUTES: 'deployment.environment.name=prod',
  };
  const agent = await runNode([...REGISTER, join(import.meta.dirname, 'agent.ts'), JSON.stringify(TASKS)], { env });
  expect(agent).toMatchObject({ code: 0, stderr: '' });

  await waitForSamples('sum(loop_runs_total{job="loopledger"}) == 81');
  notification = await waitFor(() =>
    notifications.find(({ labels }) => labels.alertname === 'LoopBudgetStopRateRising'),
  );
  // Prometheus starts to write this series only once it has evaluated the rules twice.
  await waitForSamples('ALERTS');
  // The third class's second run is stuck right now.
  await collector.send(buildStatedRunSpans({ name: 'import', turns: 5, stuck: true }).slice(0, 8));
  [{ value: time }] = await waitForSamples(
    'timestamp(loop_stalled_runs) and loop_stalled_runs{task_class="import"} == 1',
  );
});
afterAll(() => stack.stop());

test('the alert reaches the webhook, and says that the capped runs were stuck', () => {
  expect(notification).toMatchObject({ status: 'firing', labels: { ...RECONCILE, severity: 'critical' } });
  expect(notification.annotations.description).toMatch(
    /of the runs of reconcile \(billing, prod\) ran out of budget .* Of the capped runs, \d+ were stuck .* a larger budget will not help/,
  );
});

test("the alert's runbook link opens without a token", async () => {
  const response = await fetch(notification.annotations.runbook_url);
  expect(await response.text()).toContain('LoopBudgetStopRateRising</h1>');
});

test('every rule evaluates without an error', async () => {
  const { groups } = await prometheus.callApi('rules');
  expect(groups.flatMap(({ rules }) => rules).filter(({ health }) => health === 'err')).toEqual([]);
});

const expectNear = (value: number) => expect.closeTo(value, 4);
const expectPerMinute = (count: number) => expectNear(count / 20);
/** 100 input and 10 output tokens of gpt-4o-mini. */
const TURN_COST_USD = (100 * 0.15 + 10 * 0.6) / 1e6;
const expectTurnCost = (turnCount: number) => expect.closeTo(turnCount * TURN_COST_USD, 9);
const expectCostPanels = (pricedTurnCount: number, unpricedShare: number) => ({
  Cost: { Cost: expectTurnCost(pricedTurnCount) },
  'Cost after progress ended': { 'Cost after progress ended': expectTurnCost(160) },
  'Unpriced tokens': { 'Unpriced tokens': expectNear(unpricedShare) },
  'Cost after progress ended, by tool': { read_file: expectTurnCost(160) },
});
const FIRING = { 'LoopBudgetStopRateRising prod billing critical reconcile: Firing': 1 };
const getReplicas = () => ({ job: ['loopledger'], instance: [instance] });

test('the overview shows the figures of the runs', async () => {
  const { variables, panels } = await queryDashboard(prometheus, 'overview', time);
  const expectRow = (name: string, columns: object) =>
    Object.fromEntries(
      Object.entries(columns).map(([column, value]) => [`prod billing ${name}: ${column}`, expectNear(value)]),
    );
  const allTurns = 10 * 3 + 50 * 5 + 20 * 2 + 1;

  expect(variables).toEqual({ ...getReplicas(), service: ['billing'], environment: ['prod'] });
  expect(panels).toEqual({
    'Budget-stop rate': { 'Budget-stop rate': expectNear(50 / 80) },
    'Unknown endings': { 'Unknown endings': expectNear(1 / 81) },
    'Steps per successful run': { 'Steps per successful run': expectNear(70 / 30) },
    Stalls: { Stalls: 41 },
    'Stalled now': { 'Stalled now': 1 },
    'Unjudged runs': { 'Unjudged runs': 0 },
    'Firing alerts': FIRING,
    ...expectCostPanels(allTurns - 1, 1 / allTurns),
    'Task classes': {
      'prod billing reconcile: Cost after progress ended': expectTurnCost(160),
      'prod billing triage: Cost after progress ended': 0,
      ...expectRow('reconcile', {
        'Budget-stop rate': 50 / 60,
        Unknown: 0,
        'Steps per success': 3,
        Stalls: 40,
        Unjudged: 0,
        Runs: 60,
        'Wasted tokens': 160 * 110,
      }),
      ...expectRow('triage', {
        'Budget-stop rate': 0,
        Unknown: 0,
        'Steps per success': 2,
        Stalls: 0,
        Unjudged: 0,
        Runs: 20,
        'Wasted tokens': 0,
      }),
      ...expectRow('import', { Unknown: 1, Stalls: 1, Unjudged: 0, Runs: 1, 'Wasted tokens': 0 }),
    },
    'Budget-stop rate by task class': { 'reconcile (billing) prod': expectNear(50 / 60), 'triage (billing) prod': 0 },
    'Steps per successful run by task class': {
      'reconcile (billing) prod': expectNear(3),
      'triage (billing) prod': expectNear(2),
    },
    'Stalls by task class': {
      'reconcile (billing) prod': expectPerMinute(40),
      'triage (billing) prod': 0,
      'import (billing) prod': expectPerMinute(1),
    },
    'Stop reasons': expect.objectContaining({
      success: expectPerMinute(30),
      'budget-exhausted': expectPerMinute(50),
      unknown: expectPerMinute(1),
    }),
    'Wasted tokens': { Wasted: expectNear(160 / allTurns) },
    'Top problem tools': { read_file: 160 },
  });
});

test('the task class dashboard shows the chosen class alone', async () => {
  const { variables, panels } = await queryDashboard(prometheus, 'task-class', time, { task_class: 'reconcile' });

  expect(variables).toEqual({
    ...getReplicas(),
    service: ['billing'],
    environment: ['prod'],
    task_class: ['import', 'reconcile', 'triage'],
  });
  expect(panels).toEqual({
    'Budget-stop rate': { 'Budget-stop rate': expectNear(50 / 60) },
    'Unknown endings': { 'Unknown endings': 0 },
    'Steps per successful run': { 'Steps per successful run': expectNear(3) },
    Stalls: { Stalls: 40 },
    'Stalled now': { 'Stalled now': 0 },
    'Unjudged runs': { 'Unjudged runs': 0 },
    'Firing alerts': FIRING,
    ...expectCostPanels(280, 0),
    'Budget-stop rate over time': { 'Budget-stop rate': expectNear(50 / 60), 'Unknown endings': 0 },
    'Stuck, or short of budget?': { 'false turns true: Runs': 40, 'false turns false: Runs': 10 },
    Steps: { 'Successful: mean': expectNear(3), 'Successful: 95th percentile': 3, 'Capped: median': 5 },
    'Kinds of stall': { repeat: 40 },
    Tokens: { Progress: 120 * 110, 'No progress': 160 * 110, Unknown: 0 },
    'Stop reasons': expect.objectContaining({ success: expectPerMinute(10), 'budget-exhausted': expectPerMinute(50) }),
    'Wasted tokens': { Wasted: expectNear(160 / 280) },
    'Top problem tools': { read_file: 160 },
  });
});

test('the health dashboard shows the analyzer', async () => {
  const { variables, panels } = await queryDashboard(prometheus, 'analyzer', time);
  const expectBetween = (low: number, high: number) => expect.toSatisfy((value) => value > low && value < high);
  const queryValue = async (query: string) =>
    Number((await prometheus.callApi('query', { query, time: String(time) })).result[0].value[1]);
  const expectPerSecond = async (series: string) => expectNear((await queryValue(`sum(${series})`)) / 1200);

  expect(variables).toEqual(getReplicas());
  expect(panels).toEqual({
    Replicas: { Up: 1, Down: 0 },
    'Refused requests': { Refused: 0 },
    'Late spans': { Late: 0 },
    'Abandoned runs': { Abandoned: 1 },
    'Firing alerts': {},
    Requests: expect.objectContaining({ accepted: await expectPerSecond('loopledger_requests_total'), malformed: 0 }),
    Spans: expect.objectContaining({
      genai: await expectPerSecond('loopledger_spans_total{outcome="genai"}'),
      rejected: 0,
    }),
    'Limits reached': expect.objectContaining({ body_size: 0, label_sets: 0 }),
    'Forwarded spans': { delivered: 0, retried: 0, refused: 0 },
    'Open runs': { [instance]: 1 },
    Store: { [instance]: expectBetween(1e4, 1e8) },
    'Forwarding queue': { [instance]: 0 },
    CPU: { [instance]: expectBetween(0, 1) },
    Memory: { [instance]: expectBetween(1e7, 1e9) },
  });
});
