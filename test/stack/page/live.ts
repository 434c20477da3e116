// Tests that send spans to a running server, or interrupt its responses.
import { describe, expect, test } from 'vitest';
import { waitFor } from '../../../examples/support/analyzer.ts';
import { HOUR } from '../../../packages/analyzer/src/common/time.ts';
import { buildAgentRunSpans, buildStatedRunSpans } from '../../../packages/analyzer/test-support/otlp-spans.ts';
import { sendSpans } from '../../server/client.ts';
import { startTestAnalyzer } from '../../server/fixtures.ts';
import {
  analyzer,
  expectCount,
  expectEventually,
  expectText,
  getButton,
  getLink,
  getPanel,
  getRows,
  openPage,
  refreshQuery,
  triggerRefresh,
} from './harness.ts';
import { NOW } from './stored-runs.ts';

const STUCK = { turns: 8, stuck: true, capped: true, tool: () => 'lookup_invoice' };

const waitForRunCount = (query: string, expected: number) =>
  waitFor(
    async () => (await fetch(`${analyzer.url}/api/count?${query}`)).json(),
    ({ runs }) => runs === expected,
  );

describe('while agents run', () => {
  test('a class with only open runs is offered, and a run is stalled now also when zoomed into the past', async () => {
    await sendSpans(analyzer, buildStatedRunSpans({ ...STUCK, service: 'open', name: 'only-open' }).slice(0, -1));
    await waitForRunCount('service=open&progress=stuck', 1);
    const page = await openPage(`?service=open&from=${NOW - 9 * HOUR}&to=${NOW - 8 * HOUR}`);
    await getLink(page, '1 stalled now').click();
    await expectText(getRows(page), /only-open/);
    await expectText(page.getByLabel('Task class', { exact: true }), 'only-open');
  });

  test('a killed attempt is no longer stalled once the run has resumed', async () => {
    const killed = buildStatedRunSpans({ ...STUCK, service: 'killed' }).slice(0, -1);
    await sendSpans(analyzer, killed);
    await waitForRunCount('service=killed&progress=stuck', 1);
    const page = await openPage('?service=killed');
    await getPanel(page, 'Stalled right now').waitFor();
    const resumed = buildStatedRunSpans({ service: 'killed' });
    const identity = { 'loop.run.id': killed[0].attributes['loop.run.id'], 'loop.run.attempt': 2 };
    for (const { attributes } of resumed) Object.assign(attributes, identity);
    await sendSpans(analyzer, resumed);
    await waitForRunCount('service=killed&stop_reason=success', 1);
    await triggerRefresh(page);
    await expectText(page.locator('.totals'), '0 running, 0 stalled now');
    await expectCount(getPanel(page, 'Stalled right now'), 0);
  });

  test('paging skips no open run', async () => {
    const runs = Array.from({ length: 60 }, () => buildStatedRunSpans({ service: 'paged', turns: 5 }));
    await sendSpans(
      analyzer,
      runs.flatMap((spans) => spans.slice(0, 4)),
    );
    await waitForRunCount('service=paged', 60);
    const page = await openPage('runs?service=paged');
    await expectCount(getRows(page), 50);
    const firstPage = await page.locator('a.id').allInnerTexts();
    const endedAt = Date.now();
    await sendSpans(
      analyzer,
      runs.flatMap((spans) => spans.slice(4, 6).map((span) => ({ ...span, end: endedAt }))),
    );
    await waitForRunCount(`service=paged&from=${endedAt - 1}`, 60);
    await getButton(page, 'Older').click();
    await expectCount(getRows(page), 10);
    expect(new Set([...firstPage, ...(await page.locator('a.id').allInnerTexts())]).size).toBe(60);
  });

  test('Enter opens the row that j focused, although 60 newer runs arrived', async () => {
    await sendSpans(analyzer, buildAgentRunSpans({ service: 'busy' }));
    await waitForRunCount('service=busy', 1);
    const page = await openPage('runs?service=busy');
    const runId = await page.locator('a.id').innerText();
    await page.keyboard.press('j');
    await sendSpans(analyzer, Array.from({ length: 60 }, () => buildAgentRunSpans({ service: 'busy' })).flat());
    await waitForRunCount('service=busy', 61);
    await refreshQuery(page, 'runs');
    await page.keyboard.press('Enter');
    await page.getByRole('heading', { name: `Run ${runId}` }).waitFor();
    await page.goBack();
    await expectText(page.locator('a:focus'), runId);
    await page.keyboard.press('Escape');
    await triggerRefresh(page);
    await expectCount(getRows(page), 50);
  });
});

describe('when the server fails', () => {
  test('a hang shows one warning, keeps the data, and clears with the response', async () => {
    const page = await openPage('?service=billing');
    await getPanel(page, 'Task classes').waitFor();
    const { promise: isReleased, resolve: release } = Promise.withResolvers<void>();
    await page.route('**/api/*', (route) => isReleased.then(() => route.continue()));
    await triggerRefresh(page);
    await page.clock.fastForward(5000);
    await expectText(
      page.getByRole('alert'),
      /^The analyzer has not responded for over 5 seconds\.\s+The data below may be out of date\.$/,
    );
    await expectText(page.locator('.totals'), /^63 finished/);
    release();
    await expectCount(page.getByRole('alert'), 0);
  });

  test('a new server explains its set-up, shows a stall as it happens, and reports an outage and a changed token', async () => {
    const password = 'a-token-for-reading-only';
    const first = await startTestAnalyzer({ env: { LOOPLEDGER_READ_TOKEN: password } });
    expect((await fetch(first.url)).status).toBe(401);
    const page = await openPage('', `${first.url}/`, { httpCredentials: { username: 'anyone', password } });
    await expectText(page.locator('main'), /No runs yet.*npm install .*\.tgz/s);
    await expectText(page.locator('main'), `OTEL_SERVICE_NAME=my-agent OTEL_EXPORTER_OTLP_ENDPOINT=${first.url}`);

    await sendSpans(first, buildAgentRunSpans(STUCK).slice(0, -1));
    await waitFor(first.runs, (runs) => runs[0]?.stalled);
    await triggerRefresh(page);
    await expectText(getPanel(page, 'Stalled right now'), /running.*repeat from turn 2\s+lookup_invoice/s);

    await first.stop();
    await triggerRefresh(page);
    await expectText(page.getByRole('alert'), 'does not respond');

    await startTestAnalyzer({
      args: ['--port', new URL(first.url).port],
      env: { LOOPLEDGER_READ_TOKEN: `${password}-2` },
    });
    await expectEventually(async () => {
      await triggerRefresh(page);
      return page.getByRole('alert').innerText();
    }).toMatch(/rejected the read token.*LOOPLEDGER_READ_TOKEN/);
  });
});
