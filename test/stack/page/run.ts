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
  swipe,
  urls,
} from './harness.ts';
import { LONG_PREFIX, resumed, SEARCHED_TRACE_ID, stalledRun } from './stored-runs.ts';

const isInViewport = (element: Element): boolean => {
  const { top, bottom, left, right } = element.getBoundingClientRect();
  return top >= 0 && bottom <= innerHeight && left >= 0 && right <= innerWidth;
};

describe('a run', () => {
  test('names and costs each of five stalls, and jumps to one', async () => {
    const page = await openPage('run?id=five-stalls');
    const stalls = getRows(getPanel(page, 'Stalls'));
    await expectCount(stalls, 5);
    for (const [index, text] of (await stalls.allInnerTexts()).entries()) {
      expect(text).toMatch(
        new RegExp(`Turn ${100 * index + 96}\\s+repeat\\s+tool_${index + 1}\\s.*\\s5\\s+500\\s+\\$0\\.05`),
      );
    }
    await expectText(getPanel(page, 'What happened'), '5 stalls took 25 turns and 2,500 tokens ($0.25)');
    await expectCount(getRows(getPanel(page, 'Ledger')), 500);
    await getButton(page, 'Turn 296').click();
    await expectText(page.locator('tr.selected'), /^296\s/);
    expect(await page.locator('tr.selected').evaluate(isInViewport)).toBe(true);
  });

  test('pages a ledger of 1,200 turns to its end', async () => {
    const page = await openPage('run?id=very-long');
    await getButton(page, 'Later turns').click();
    await expectText(getRows(getPanel(page, 'Ledger')).last(), /^1200\s/);
  });

  test.each([1000, 375])('shows the tokens of each turn at a width of %i px', async (width) => {
    const page = await openPage('run?id=two-stalls', urls.served, { viewport: { width, height: 700 } });
    await getPanel(page, 'Ledger').locator('[data-heading="Tokens"]').first().waitFor({ state: 'visible' });
    await expectText(getRows(getPanel(page, 'Ledger')).first(), /100/);
  });

  test('scrolls its strip on a swipe, and selects a turn only on a tap', async () => {
    const page = await openPage('run?id=very-long', urls.served, PHONE);
    const scroller = getPanel(page, 'Turns').locator('.scroller');
    await page.locator('.cells > *').nth(20).tap();
    await expectText(page.locator('.selection'), /^Turn 21:/);
    await swipe(scroller, 250, 50);
    await expectEventually(() => scroller.evaluate((element) => element.scrollLeft)).toBeGreaterThan(100);
    await expectText(page.locator('.selection'), /^Turn 21:/);
  });

  test('that recovered and stalled again is listed with the tool of its last stall', async () => {
    const page = await openPage('class?task_class=relapse');
    await expectText(getPanel(page, 'Latest stalls').locator('[data-heading="Stalled on"]'), /^second_tool$/);
    await expectText(getPanel(page, 'Problem tools'), /second_tool\s+1\s/);
    await getLink(page, 'two-stalls').click();
    await expectText(getPanel(page, 'What happened'), /again at turn 5.*\(second_tool\)\. The run spent 2 turns/);
  });

  test('with three attempts costs its stall until the recovery, and opens each attempt and its trace', async () => {
    const page = await openPage('run?id=resumed');
    await expectText(getPanel(page, 'What happened'), 'recovered at turn 8, after 5 turns');
    expect(await getLink(page, 'Trace of attempt 1 ↗').getAttribute('href')).toContain(resumed[0].trace_id);
    await getLink(page, 'Attempt 2').click();
    await page.getByRole('heading', { name: 'Run resumed, attempt 2' }).waitFor();
    await expectCount(getRows(getPanel(page, 'Ledger')), 6);
    expect(await getLink(page, 'Open the trace ↗').getAttribute('href')).toContain(resumed[1].trace_id);
    await getLink(page, 'All attempts').click();
    await expectCount(getRows(getPanel(page, 'Ledger')), 17);
  });
});

describe.each(['served', 'saved'])('search on the %s page', (kind) => {
  test('accepts upper case, a prefix, dashes and 0x', async () => {
    const page = await openPage('', urls[kind]);
    const dashed = SEARCHED_TRACE_ID.replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
    for (const id of [
      'c0ffee',
      'C0FFEE00-JOB',
      SEARCHED_TRACE_ID.slice(0, 10).toUpperCase(),
      dashed,
      `0x${SEARCHED_TRACE_ID}`,
    ]) {
      await page.getByPlaceholder('Run or trace id').fill(id);
      await page.keyboard.press('Enter');
      await expectEventually(() => page.title()).toContain(id);
      await page.getByRole('heading', { name: 'Run c0ffee00-job' }).waitFor();
    }
  });

  test('leads from a child to its own parent, although the parent id was reused', async () => {
    const page = await openPage('run?id=child', urls[kind]);
    await getLink(page, 'nightly').click();
    await expectText(page.locator('.facts'), /Turns\s+77/);
  });

  test('lists long ids that share a prefix in whole', async () => {
    const page = await openPage(`run?id=${LONG_PREFIX}`, urls[kind]);
    const names = getPanel(page, 'Several runs match').locator('.id .name');
    await expectCount(names, 2);
    expect((await names.allInnerTexts()).sort()).toEqual([`${LONG_PREFIX}-a`, `${LONG_PREFIX}-b`]);
    expect(await names.evaluateAll((elements) => elements.every((name) => name.scrollWidth <= name.clientWidth))).toBe(
      true,
    );
  });

  test("opens a run's turns, repeats, children and trace by its trace id", async () => {
    const page = await openPage(`run?id=${stalledRun.trace_id}`, urls[kind]);
    await expectText(getPanel(page, 'Children'), 'check');
    await expectCount(page.locator('.cells .delta-no-progress'), 4);
    await expectCount(page.locator('.arcs path'), 4);
    expect(await getLink(page, 'Open the trace ↗').getAttribute('href')).toBe(
      `https://traces.example/${stalledRun.trace_id}`,
    );
  });
});
