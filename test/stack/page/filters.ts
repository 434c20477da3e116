import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import {
  expectCount,
  expectEventually,
  expectText,
  getButton,
  getLink,
  getPanel,
  getRows,
  openPage,
  urls,
} from './harness.ts';

const getFilter = (page: Page, label: string) => page.getByLabel(label, { exact: true });
const expectOptions = (page: Page, label: string) =>
  expectEventually(() => getFilter(page, label).locator('option').allInnerTexts());

describe.each(['served', 'saved'])('the filters of the %s page', (kind) => {
  test('keep the other services on offer after one is chosen, and narrow the statistics', async () => {
    const page = await openPage('', urls[kind]);
    await getFilter(page, 'Service').selectOption('customers');
    await expectText(page.locator('.totals'), /^3 finished/);
    await expectOptions(page, 'Service').toEqual(expect.arrayContaining(['billing', 'customers', 'release']));
  });

  test('offer all of 60 task classes', async () => {
    await expectOptions(await openPage('runs?service=many', urls[kind]), 'Task class').toHaveLength(61);
  });

  test('select by model, tenant and conversation', async () => {
    const page = await openPage('?service=customers', urls[kind]);
    await getFilter(page, 'Tenant').fill('acme');
    await page.keyboard.press('Enter');
    await expectText(page.locator('.totals'), /^2 finished.*≥ \$1\.00/s);
    await getFilter(page, 'Model').selectOption('large');
    await expectText(page.locator('.totals'), /^1 finished.*: \$1\.00 of \$1\.50/s);
    await page.goto(`${urls[kind]}#/runs?conversation_id=c-1`);
    await expectText(getRows(page), /crawl.*\$1\.50/s);
  });

  test('page the run list, and stay in the URL', async () => {
    const page = await openPage('runs?service=billing', urls[kind]);
    await expectText(page.locator('.list-position'), '1 to 50 of 63 runs');
    await getButton(page, 'Older').click();
    await expectText(page.locator('.list-position'), '51 to 63 of 63 runs');
    await getButton(page, 'Newer').click();
    await expectCount(getRows(page), 50);
    await getFilter(page, 'Stop reason').selectOption('budget-exhausted');
    await expectCount(getRows(page), 2);
    await getFilter(page, 'Problem tool').selectOption('lookup_invoice');
    await expectCount(getRows(page), 1);
    await page.reload();
    await expectCount(getRows(page), 1);
    await page.goBack();
    await expectCount(getRows(page), 2);
  });

  test('open lists that are as long as their counts', async () => {
    const page = await openPage('class?task_class=invoice', urls[kind]);
    for (const link of [
      getLink(getPanel(page, 'Budget stops'), /^\d+ stalled$/),
      getLink(page, /^\d+ stalled runs$/),
      getLink(page, 'release 2.0'),
    ]) {
      const [count] = /^\d+|\d+(?= runs$)/.exec(await link.locator('xpath=..').innerText());
      await link.click();
      await expectText(page.locator('.list-position'), `of ${count} runs`);
      await page.goBack();
    }
  });
});

test('a saved report that lists only some runs applies a service filter, and refuses a tenant filter', async () => {
  const page = await openPage('?service=billing', urls.truncated);
  await expectText(page.locator('.totals'), /^63 finished/);
  await page.goto(`${urls.truncated}#/?tenant=acme`);
  await expectText(page.getByRole('alert'), 'no statistics by tenant');
  await expectCount(page.locator('.totals'), 0);
});

test('a URL parameter that the view ignores is named', async () => {
  await expectText((await openPage('runs?tenat=acme')).getByRole('alert'), 'ignores the URL parameter tenat');
});
