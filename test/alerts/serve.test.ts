import { readdirSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { startAnalyzer } from '../../examples/support/analyzer.ts';
import { ANALYZER_CLI, runNode } from '../../examples/support/child.ts';
import { ALERTS } from '../../packages/analyzer/src/alerts/parameters.ts';
import { MINUTE } from '../../packages/analyzer/src/common/time.ts';
import { startInProcessAnalyzer } from '../server/in-process.ts';
import { AlertHarness, startReceiver } from './support.ts';

const TOKENS = { LOOPLEDGER_SEND_TOKEN: 'send-token-of-the-test', LOOPLEDGER_READ_TOKEN: 'read-token-of-the-test' };

async function startOnRise(options: { args?: string[]; env?: Record<string, string> }) {
  const harness = new AlertHarness();
  harness.saveRise();
  await harness.close();
  return startInProcessAnalyzer({ ...options, data: harness.directory, clock: harness.clock });
}

test('serve notifies the receivers of the flag and of the variable, with links to --public-url', async () => {
  const [first, second] = [await startReceiver(), await startReceiver()];
  const server = await startOnRise({
    args: ['--notify', `${first.url}/SECRET`, '--public-url', 'https://loopledger.test/'],
    env: { LOOPLEDGER_NOTIFY: ` slack+${second.url}/SECRET\n` },
  });
  await server.advanceUntil(() => first.requests.length > 0 && second.requests.length > 0);
  expect(first.requests[0].body).toMatchObject({ status: 'firing', externalURL: 'https://loopledger.test' });
  expect(second.requests[0].body.text).toContain('[FIRING] LoopBudgetStopRateRising: reconcile');
  expect(await server.metric('loopledger_info', { public_url: 'https://loopledger.test' })).toBe(1);
  expect(server.output() + (await (await fetch(`${server.url}/api/alerts`)).text())).not.toContain('SECRET');
});

test('without --notify the API lists the alert, with a filter that selects its runs', async () => {
  const server = await startOnRise({});
  const readJson = async (path: string) => (await fetch(`${server.url}/api/${path}`)).json();
  await server.advanceUntil(async () => (await readJson('alerts')).alerts.length > 0);
  const { alerts, receivers } = await readJson('alerts?task_class=reconcile');
  expect(receivers).toEqual([]);
  expect(alerts).toMatchObject([{ name: 'LoopBudgetStopRateRising', severity: 'critical', resolved_at: null }]);
  const { runs } = await readJson(`runs?limit=1000&${new URLSearchParams(alerts[0].run_filter)}`);
  expect(runs).toHaveLength(alerts[0].diagnosis.stop_split.stalled);
  expect((await readJson('alerts?task_class=other')).alerts).toEqual([]);
  expect((await readJson(`alerts?to=${alerts[0].fired_at - MINUTE}`)).alerts).toEqual([]);
});

test.for([
  [['--notify', 'hooks.slack.com/SECRET'], /URL 1 of --notify and LOOPLEDGER_NOTIFY is invalid/],
  [['--accept-rate', 'reconcile=0.15'], /Expected \[SERVICE\/\]TASK_CLASS=PERCENT%/],
])('%s is an error that names the cause', async ([args, message]) => {
  const { code, stderr } = await runNode([ANALYZER_CLI, 'serve', '--port', '0', '--grpc-port', '0', ...args]);
  expect(code).not.toBe(0);
  expect(stderr).toMatch(message);
  expect(stderr).not.toContain('SECRET');
});

test('every runbook opens without a token, and so does each page and heading that it links to', async () => {
  const analyzer = await startAnalyzer({ env: TOKENS });
  onTestFinished(() => void analyzer.stop());
  const names = readdirSync(new URL('../../docs/runbooks', import.meta.url));
  expect(names).toEqual(expect.arrayContaining(Object.keys(ALERTS).map((name) => `${name}.md`)));
  const brokenLinks = [];
  for (const name of names) {
    const url = `${analyzer.url}/docs/runbooks/${name}`;
    const html = await (await fetch(url)).text();
    expect(html).toContain(`>${name.replace('.md', '')}</h1>`);
    for (const [, href] of html.matchAll(/<a href="([^":]+)"/g)) {
      const target = new URL(href, url);
      const response = await fetch(target);
      const hasHeading = (await response.text()).includes(` id="${target.hash.slice(1)}`);
      if (!response.ok || !hasHeading) brokenLinks.push(`${name}: ${href}`);
    }
  }
  expect(brokenLinks).toEqual([]);
  expect((await fetch(`${analyzer.url}/docs/runbooks/Missing.md`)).ok).toBe(false);
  expect((await fetch(`${analyzer.url}/api/alerts`)).status).toBe(401);
});
