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
  PHONE,
  urls,
} from './harness.ts';
import { HOSTILE_CLASS, HOSTILE_TOOL, stalledRun } from './stored-runs.ts';

const getBackgroundColor = (page: Page) => page.evaluate(() => getComputedStyle(document.body).backgroundColor);

describe.each(['served', 'saved'])('the %s page', (kind) => {
  test('leads from the three numbers to the problem tool in one click, and to its ledger in two', async () => {
    const page = await openPage('?service=billing', urls[kind]);
    await expectText(getPanel(page, 'Budget-stop rate'), /3\.2%\s+2 of 63 runs · 0% unknown/);
    await expectText(getPanel(page, 'Stalled runs'), '0% not judged');
    await getLink(page, 'reconcile').click();
    await expectText(getPanel(page, 'Turns per run'), 'cap 6');
    await expectText(getPanel(page, 'Problem tools'), /lookup_invoice\s+1\s+4/);
    await expectCount(page.locator('canvas'), 3);
    await getLink(page, stalledRun.run_id).click();
    await expectText(getPanel(page, 'What happened'), 'Progress ended at turn 3');
  });

  test('keeps hostile names as text, and within a phone screen, in every view', async () => {
    const page = await openPage('?service=billing', urls[kind], { viewport: PHONE.viewport });
    const steps = [
      [getPanel(page, 'Task classes'), getLink(page, HOSTILE_CLASS)],
      [getPanel(page, 'Latest stalls').locator('td').first(), getLink(page, HOSTILE_TOOL)],
      [page.getByLabel('Problem tool', { exact: true }), page.locator('a.id')],
      [getPanel(page, 'Ledger'), getLink(page, 'Overview')],
    ];
    for (const [marker, next] of steps) {
      await marker.waitFor();
      await getLink(page, HOSTILE_TOOL).waitFor();
      expect(await page.locator('img').count()).toBe(0);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
      await next.click();
    }
  });
});

test('the keyboard reaches a class, a run and its turns', async () => {
  const page = await openPage('?service=billing');
  await getPanel(page, 'Task classes').waitFor();
  await page.keyboard.press('j');
  await page.keyboard.press('Enter');
  await page.getByRole('heading', { name: 'reconcile' }).waitFor();
  await page.keyboard.type(`/${stalledRun.run_id}\n`);
  await page.getByRole('slider').press('ArrowRight');
  await page.getByText(/^Turn 4: no-progress/).waitFor();
  await page.keyboard.press('r');
  await expectCount(getRows(page), 50);
});

test('Back returns to the same page of a list, its scroll position and its focused row', async () => {
  const page = await openPage('runs?service=release');
  await getButton(page, 'Older').click();
  await expectText(page.locator('.list-position'), '51 to 100');
  const link = page.locator('a.id').nth(40);
  const runId = await link.innerText();
  await link.scrollIntoViewIfNeeded();
  const expectedScrollY = await page.evaluate(() => scrollY);
  await link.click();
  await getPanel(page, 'Ledger').waitFor();
  await page.goBack();
  await expectText(page.locator('a:focus'), runId);
  expect(expectedScrollY).toBeGreaterThan(0);
  await expectEventually(() => page.evaluate(() => scrollY)).toBe(expectedScrollY);
});

test("the theme follows the system's until the user chooses, and the choice persists", async () => {
  const page = await openPage('?service=archive', urls.served, { colorScheme: 'dark' });
  const darkColor = await getBackgroundColor(page);
  await getButton(page, 'Light theme').click();
  await page.reload();
  expect(await getBackgroundColor(page)).not.toBe(darkColor);
  await getButton(page, 'Dark theme').click();
  expect(await getBackgroundColor(page)).toBe(darkColor);
});
