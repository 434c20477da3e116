// Runs real agents on a scripted model, sends their traces to a real analyzer, prints what it found, and has it deliver an alert.
import { spawnSync } from 'node:child_process';
import { json } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { type Analyzer, startAnalyzer, waitFor } from '../support/analyzer.ts';
import { ANALYZER_CLI, REGISTER, runNode } from '../support/child.ts';
import { serveOnLoopback } from '../support/loopback.ts';
import { type ModelRequest, type Reply, startModelServer } from '../support/model-server.ts';
import { generateHistory, RELEASE, SYNTHETIC_SERVICE } from './history.ts';
import { AGENTS, TASKS } from './script.ts';

interface WebhookAlert {
  status: string;
  labels: Record<string, string>;
  annotations: Record<string, string>;
}

const DEMO_DIRECTORY = fileURLToPath(new URL('.', import.meta.url));

function getReply({ prompt, turn }: ModelRequest): Reply {
  const actions = TASKS.find((task) => task.prompt === prompt)?.actions ?? [];
  const action = actions[(turn - 1) % actions.length];
  const usage = { input: 700 + 180 * turn, output: 40 };
  if (action === 'fail') return { status: 500 };
  return typeof action === 'object'
    ? { calls: [{ tool: action.tool, args: { input: action.input } }], usage }
    : { text: 'Done.', usage };
}

async function runAgents(analyzer: Analyzer): Promise<void> {
  const model = await startModelServer(getReply);
  const env = { ...model.env, ...analyzer.env, OTEL_SERVICE_NAME: 'demo' };
  const { code, stderr } = await runNode([...REGISTER, 'agents.ts'], { cwd: DEMO_DIRECTORY, env });
  await model.close();
  if (code !== 0) throw new Error(`the agents failed:\n${stderr}`);
}

async function printReport(analyzer: Analyzer): Promise<void> {
  const runs = await analyzer.finishedRuns(TASKS.length);
  const problemRuns = runs.filter((run) => run.stall || run.stop_reason !== 'success');
  const args = ['analyze', '--data', analyzer.data, '--limit', String(problemRuns.length)];
  const { status } = spawnSync(process.execPath, [ANALYZER_CLI, ...args], { stdio: 'inherit' });
  if (status !== 0) throw new Error('the report failed');
}

async function sendHistory(analyzer: Analyzer): Promise<void> {
  for (const body of generateHistory(Date.now())) {
    const response = await fetch(`${analyzer.url}/v1/traces`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body,
    });
    if (!response.ok) throw new Error(`the analyzer refused the history: ${await response.text()}`);
  }
  console.log(`
Added a day of synthetic history as the service ${SYNTHETIC_SERVICE}. Its release ${RELEASE.after}, ${RELEASE.hoursAgo} hours ago,
broke one tool. The analyzer runs with --notify, and this demo is its webhook.`);
}

/** The notification's links work only while the analyzer runs. */
async function printNotification(alerts: WebhookAlert[], withLinks: boolean): Promise<void> {
  const findRise = () => alerts.find(({ labels }) => labels.task_class === 'reconcile');
  const { status, labels, annotations } = (await waitFor(findRise)) as WebhookAlert;
  const links = [`Runs     ${annotations.runs_url}`, `Runbook  ${annotations.runbook_url}`];
  const lines = [...(annotations.description ?? '').split(/(?<=\.) /), ...(withLinks ? links : [])];
  console.log(`\nAlert delivered: ${labels.alertname} (${labels.severity}, ${status})`);
  for (const line of lines) console.log(`  ${line}`);
}

async function serveUntilInterrupted(analyzer: Analyzer): Promise<void> {
  const stalledRuns = await waitFor(
    async () => (await analyzer.runs()).filter((run) => run.stop_reason === 'continue'),
    (open) => open.length > 0 && open.every((run) => run.stalled),
  );
  console.log(`
Explore it on the page, or from the command line:

  ${analyzer.url}

  ./dev cli explain ${stalledRuns[0]?.run_id} --data ${analyzer.data}
  ./dev cli compare ${RELEASE.before} ${RELEASE.after} --data ${analyzer.data}
  ./dev cli recommend --data ${analyzer.data}

Press Ctrl+C to stop the analyzer and delete its data.`);
  await new Promise(() => {});
}

const flags = process.argv.slice(2);
const keep = flags.includes('--keep');
if (flags.some((flag) => flag !== '--keep')) {
  console.error('Usage: ./dev demo [--keep]');
  process.exit(2);
}

console.log(
  `Running ${TASKS.length} AI SDK agent runs on a scripted model, under @loopledger/instrumentation/register:`,
);
for (const [name, { description }] of Object.entries(AGENTS)) console.log(`  ${name.padEnd(15)}${description}`);
console.log();

const alerts: WebhookAlert[] = [];
const webhook = await serveOnLoopback(async (request, response) => {
  alerts.push(...((await json(request)) as { alerts: WebhookAlert[] }).alerts);
  response.end();
});
const startOnPort = (port: number) => startAnalyzer({ args: ['--port', String(port), '--notify', webhook.url] });
// With --keep, the standard port is preferred. Port 0 selects a free one.
const analyzer = await (keep ? startOnPort(4318).catch(() => startOnPort(0)) : startOnPort(0));
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => analyzer.stop().then(() => process.exit()));
try {
  await runAgents(analyzer);
  await printReport(analyzer);
  await sendHistory(analyzer);
  await printNotification(alerts, keep);
  if (keep) await serveUntilInterrupted(analyzer);
  else console.log('\nTo explore this history on the web page: ./dev demo --keep');
} finally {
  await analyzer.stop();
  await webhook.close();
}
