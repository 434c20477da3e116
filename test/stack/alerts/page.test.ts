import { expect, onTestFinished, test } from 'vitest';
import { startAnalyzer } from '../../../examples/support/analyzer.ts';
import { HOUR } from '../../../packages/analyzer/src/common/time.ts';
import { AlertHarness, buildTraffic, startReceiver } from '../../alerts/support.ts';
import { launchBrowser } from '../page/browser.ts';

const TASK_CLASS = '<img src=x onerror=alert(1)> triage';

test('the page shows firing and resolved alerts, the delivery error, and links that open', async () => {
  const receiver = await startReceiver();
  receiver.responses.push(...Array(1000).fill([503]));
  const url = `${receiver.url}/SECRET`;
  const harness = new AlertHarness([url], {}, Date.now() - 2 * HOUR);
  harness.saveRise({ task_class: TASK_CLASS });
  await harness.advance(0);
  harness.saveRuns(buildTraffic(harness.now, harness.now + 2 * HOUR, { task_class: TASK_CLASS }));
  await harness.advance(2 * HOUR);
  harness.saveRise();
  await harness.restart([url]);
  await harness.advance(0);
  await harness.close();

  const [browser, analyzer] = await Promise.all([
    launchBrowser(),
    startAnalyzer({ data: harness.directory, args: ['--notify', url] }),
  ]);
  onTestFinished(async () => void (await Promise.all([browser.close(), analyzer.stop()])));
  const page = await browser.newPage();
  const getPanel = (name: string) => page.getByRole('region', { name, exact: true });

  await page.goto(analyzer.url);
  expect(await getPanel('Firing alerts').innerText()).toMatch(/Budget-stop rate rising.*reconcile.*Tool read \(100%/s);
  await page.getByRole('link', { name: 'Alert history' }).click();
  expect(await getPanel('Resolved').innerText()).toContain(`runs of ${TASK_CLASS} (billing, production)`);
  expect(await getPanel('Notifications').innerText()).toMatch(/receiver 1 \(webhook\)\s+3\s+HTTP 503/);
  expect(await page.content()).not.toContain('SECRET');

  await page.setViewportSize({ width: 375, height: 700 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(375);
  for (const [link, expectedText] of [
    ['read', /\b10[01] runs/],
    ['#1', /budget-exhausted/],
    ['Runbook', /Find the cause/],
  ] as const) {
    await getPanel('Firing').getByRole('link', { name: link, exact: true }).click();
    await expect.poll(() => page.locator('body').innerText(), { timeout: 60_000 }).toMatch(expectedText);
    await page.goBack();
  }
});
