import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { HOUR, MINUTE } from '../../../packages/analyzer/src/common/time.ts';
import {
  expectCount,
  expectText,
  getButton,
  getLink,
  openPage,
  PHONE,
  refreshQuery,
  swipe,
  urls,
  waitForQueries,
} from './harness.ts';
import { NOW, STORED_RUNS } from './stored-runs.ts';

const formatTime = (time: number): string =>
  new Date(time).toLocaleString('en-US', {
    timeZone: 'UTC',
    month: 'short',
    day: 'numeric',
    hour: '2-digit',
    minute: '2-digit',
    hourCycle: 'h23',
  });

async function waitForFixedRange(page: Page): Promise<number[]> {
  await page.waitForURL(/from=\d{13}&to=\d{13}/);
  return /from=(\d+)&to=(\d+)/.exec(page.url()).slice(1).map(Number);
}

const countReleaseRuns = (from: number, to: number): number =>
  STORED_RUNS.filter((run) => run.service === 'release' && run.ended_at >= from && run.ended_at < to).length;

/** Checks that the label, the count and the list that the count opens all cover `from` to `to`. */
async function expectConsistentRange(page: Page, [from, to]: number[]): Promise<void> {
  const runCount = countReleaseRuns(from, to);
  expect(runCount).toBeGreaterThan(0);
  await expectText(page.locator('.range'), `${formatTime(from)} to ${formatTime(to)}`);
  await getLink(page, `${runCount} finished`).click();
  await expectText(page.locator('.list-position'), `of ${runCount} runs`);
  await expectText(page.locator('.range'), `${formatTime(from)} to ${formatTime(to)}`);
}

async function dragAcrossChart(page: Page, duringDrag?: () => Promise<void>): Promise<number[]> {
  const { x, y } = await page.locator('.u-over').first().boundingBox();
  await page.mouse.move(x + 50, y + 20);
  await page.mouse.down();
  await page.mouse.move(x + 100, y + 20);
  await duringDrag?.();
  await page.mouse.move(x + 150, y + 20);
  await page.mouse.up();
  return waitForFixedRange(page);
}

describe('the time range', () => {
  test.each(['served', 'saved', 'truncated'])(
    '%s: a drag zooms the label and the counts to one range',
    async (kind) => {
      const from = NOW - 20 * HOUR;
      const page = await openPage(`?service=release&from=${new Date(from).toISOString()}`, urls[kind]);
      const [start, end] = await dragAcrossChart(page);
      expect(start).toBeGreaterThan(from + HOUR);
      if (kind !== 'truncated') return expectConsistentRange(page, [start, end]);
      await getLink(page, `${countReleaseRuns(start, end)} finished`).click();
      await page.getByText('This report lists only 100 of its').waitFor();
    },
  );

  test('a range that is not on a bucket boundary is the same for the count and its list', async () => {
    const from = Math.floor(NOW / HOUR) * HOUR - 5 * HOUR;
    const page = await openPage(`?service=release&from=${from + 4 * MINUTE}&to=${from + 61 * MINUTE}`);
    await expectConsistentRange(page, [from, from + 65 * MINUTE]);
  });

  test('a finger zooms', async () => {
    const page = await openPage('?service=release', urls.served, PHONE);
    await swipe(page.locator('.u-over').first(), 50, 150);
    await expectConsistentRange(page, await waitForFixedRange(page));
  });

  test('a refresh during a drag does not change the range', async () => {
    const route = `?service=release&from=${new Date(NOW - 20 * HOUR).toISOString()}&to=${new Date(NOW).toISOString()}`;
    const expected = await dragAcrossChart(await openPage(route));
    const page = await openPage(route);
    expect(await dragAcrossChart(page, () => refreshQuery(page, 'overview'))).toEqual(expected);
  });

  test('a custom range can be typed', async () => {
    const page = await openPage('?service=release');
    const from = Math.floor(NOW / HOUR) * HOUR - 5 * HOUR;
    await getButton(page, 'custom').click();
    await page.getByLabel('From', { exact: true }).fill(new Date(from).toISOString().slice(0, 16));
    await page.getByLabel('To', { exact: true }).fill(new Date(from + HOUR).toISOString().slice(0, 16));
    await getButton(page, 'Apply').click();
    await expectConsistentRange(page, [from, from + HOUR]);
  });

  test('runs stamped 9 hours ahead are not in the last hour, and a notice leads to them', async () => {
    const page = await openPage('?service=skewed&from=1h');
    await expectText(page.locator('.totals'), /^1 finished/);
    await expectText(page.getByRole('status'), '2 runs stamped in the future');
    await getLink(page, 'Show all stored runs').click();
    await expectText(page.locator('.totals'), /^3 finished/);
  });

  test('an age may have two units', async () => {
    const page = await openPage('?service=scheduled&from=2h30m');
    await expectText(page.locator('.totals'), /^4 finished/);
  });

  test('an invalid time gives one error, and a preset recovers from it', async () => {
    const page = await openPage('runs?service=archive&from=soon');
    await expectText(
      page.getByRole('alert'),
      /^Invalid time range: from must be .* not "soon"\. Choose a range below\.$/,
    );
    await getButton(page, '7d').click();
    await expectText(page.locator('.list-position'), 'of 1 run,');
    await expectCount(page.getByRole('alert'), 0);
  });

  test('the default view has a link that fixes its time', async () => {
    const page = await openPage('?service=release');
    await expectText(page.locator('.totals'), /^690 finished/);
    await page.getByTitle('Permanent link to this time range').click();
    const [from, to] = await waitForFixedRange(page);
    await waitForQueries(page);
    expect(Math.round((to - from) / HOUR)).toBe(24);
    await expectText(page.locator('.totals'), /^690 finished/);
  });
});
