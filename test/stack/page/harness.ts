// One browser, one server and one saved report for all page tests.
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser, BrowserContextOptions, Locator, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { type Analyzer, startAnalyzer } from '../../../examples/support/analyzer.ts';
import { ANALYZER_CLI, runNode } from '../../../examples/support/child.ts';
import { RunStore } from '../../../packages/analyzer/src/store/store.ts';
import { launchBrowser } from './browser.ts';
import { STORED_RUNS } from './stored-runs.ts';

const TRACE_URL_FLAG = ['--trace-url', 'https://traces.example/{trace_id}'];
const TIMEOUT_MS = 60_000;
const REFRESH_INTERVAL_MS = 10_000;

export const PHONE: BrowserContextOptions = { viewport: { width: 375, height: 700 }, hasTouch: true, isMobile: true };

let browser: Browser;
let directory: string;
export let analyzer: Analyzer;
/** `saved` lists every run, and `truncated` only 100. */
export const urls = { served: '', saved: '', truncated: '' };

async function saveReport(name: string, limit: number): Promise<string> {
  const flags = ['--data', join(directory, 'data'), '--format', 'html', '--limit', String(limit), ...TRACE_URL_FLAG];
  const { stdout, stderr } = await runNode([ANALYZER_CLI, 'analyze', ...flags]);
  expect(stderr).toBe('');
  await writeFile(join(directory, name), stdout);
  return pathToFileURL(join(directory, name)).href;
}

beforeAll(async () => {
  directory = await mkdtemp(join(tmpdir(), 'loopledger-page-'));
  const data = join(directory, 'data');
  const store = RunStore.open(data);
  store.transaction(() => STORED_RUNS.map((run) => store.saveRun(run)));
  store.rollUp();
  store.close();
  urls.saved = await saveReport('saved.html', STORED_RUNS.length);
  urls.truncated = await saveReport('truncated.html', 100);
  [browser, analyzer] = await Promise.all([launchBrowser(), startAnalyzer({ data, args: TRACE_URL_FLAG })]);
  urls.served = `${analyzer.url}/`;
});

afterAll(async () => {
  await Promise.all([browser?.close(), analyzer?.stop()]);
  await rm(directory, { recursive: true });
});

/** The test fails on any exception or policy violation in the page, and on any request to another host. */
export async function openPage(route: string, baseUrl = urls.served, options?: BrowserContextOptions): Promise<Page> {
  const page = await browser.newPage({ timezoneId: 'UTC', locale: 'en-US', ...options });
  page.setDefaultTimeout(TIMEOUT_MS);
  await page.clock.install();
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => {
    if (message.type() === 'error' && !message.text().startsWith('Failed to load resource'))
      errors.push(message.text());
  });
  page.on('request', (request) => new URL(request.url()).host === new URL(baseUrl).host || errors.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(errors).toEqual([]);
  });
  await page.goto(`${baseUrl}#/${route}`);
  return page;
}

export const getPanel = (page: Page, name: string): Locator => page.getByRole('region', { name, exact: true });
export const getLink = (parent: Page | Locator, name: string | RegExp): Locator =>
  parent.getByRole('link', { name, exact: true }).first();
export const getButton = (page: Page, name: string): Locator => page.getByRole('button', { name, exact: true }).first();
export const getRows = (parent: Page | Locator): Locator => parent.locator('tbody tr');

export const expectEventually = <T>(read: () => T | Promise<T>) => expect.poll(read, { timeout: TIMEOUT_MS });
export const expectText = (locator: Locator, expected: string | RegExp): Promise<void> =>
  expectEventually(() => locator.innerText()).toMatch(expected);
export const expectCount = (locator: Locator, expected: number): Promise<void> =>
  expectEventually(() => locator.count()).toBe(expected);

export const waitForQueries = (page: Page): Promise<void> => expectCount(page.locator('[aria-busy="true"]'), 0);

/** Advances the page's clock to the next refresh, without waiting for its responses. */
export const triggerRefresh = (page: Page): Promise<void> => page.clock.fastForward(REFRESH_INTERVAL_MS);

/** Triggers a refresh, and waits until the response from /api/`path` is rendered. */
export async function refreshQuery(page: Page, path: string): Promise<void> {
  const received = page.waitForEvent('requestfinished', (request) => request.url().includes(`/api/${path}?`));
  await triggerRefresh(page);
  await received;
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
}

/** Moves a finger across `locator`, between two offsets from its left edge. */
export async function swipe(locator: Locator, startX: number, endX: number): Promise<void> {
  await locator.scrollIntoViewIfNeeded();
  const { x, y, height } = await locator.boundingBox();
  const session = await locator.page().context().newCDPSession(locator.page());
  for (let step = 0; step <= 5; step++) {
    const touchPoints = [{ x: x + startX + ((endX - startX) * step) / 5, y: y + height / 2 }];
    await session.send('Input.dispatchTouchEvent', { type: step === 0 ? 'touchStart' : 'touchMove', touchPoints });
  }
  await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
}
