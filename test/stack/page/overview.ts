import { describe, expect, test } from 'vitest';
import { ANALYZER_CLI, runNode } from '../../../examples/support/child.ts';
import {
  analyzer,
  expectCount,
  expectText,
  getButton,
  getLink,
  getPanel,
  getRows,
  openPage,
  PHONE,
  urls,
} from './harness.ts';
import { LONG_PREFIX } from './stored-runs.ts';

describe('the overview', () => {
  test.each([
    ['served', '?service=release'],
    ['saved', ''],
  ])('%s: names the cause of a rise, not the tool with the highest total', async (kind, query) => {
    const page = await openPage(query, urls[kind]);
    const row = getRows(getPanel(page, 'Task classes')).filter({ hasText: 'invoice' }).filter({ hasText: '▲' });
    await expectText(row, /Tool new_tool/);
    expect(await row.innerText()).not.toContain('old_tool');
    await getLink(row, 'invoice').click();
    await expectText(getPanel(page, 'What changed'), /new_tool/);
    await expectText(getRows(getPanel(page, 'Problem tools')).first(), /old_tool/);
  });

  test('lists a rising class first although 59 others have more stops, and finds any class by search', async () => {
    const page = await openPage('?service=many');
    const panel = getPanel(page, 'Task classes');
    await expectText(getRows(panel).first(), /^rising.*▲/s);
    await expectText(panel, '10 more task classes not shown');
    await page.getByLabel('Search task classes').fill('STEADY-9');
    await expectCount(getRows(panel), 1);
    await page.getByLabel('Search task classes').fill('');
    await getButton(page, 'Show more').click();
    await expectCount(getRows(panel), 60);
  });

  test('draws the charts of an agent that runs every 2 hours', async () => {
    const page = await openPage('?service=scheduled&from=23h');
    await expectCount(page.locator('canvas'), 3);
    const shares = await page.locator('canvas').evaluateAll((canvases: HTMLCanvasElement[]) =>
      canvases.map((canvas) => {
        const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
        const coloredColumns = new Set();
        for (let offset = 0; offset < data.length; offset += 4) {
          const isSaturated =
            Math.max(...data.slice(offset, offset + 3)) - Math.min(...data.slice(offset, offset + 3)) > 60;
          if (isSaturated && data[offset + 3] > 200) coloredColumns.add((offset / 4) % canvas.width);
        }
        return coloredColumns.size / canvas.width;
      }),
    );
    expect(Math.min(...shares)).toBeGreaterThan(0.6);
  });

  test.each(['served', 'saved'])(
    '%s: shows dollars after progress ended by class and tool, and unknown prices',
    async (kind) => {
      const page = await openPage('?service=customers', urls[kind]);
      await expectText(page.locator('.totals'), 'Spent after progress ended: ≥ $1.40 of ≥ $2.10 (no price for 1 run)');
      await expectText(getPanel(page, 'Task classes'), /crawl.*\$1\.40\s+of \$2\.10.*self-hosted.*\tunknown/s);
      await expectText(
        getPanel(page, 'Problem tools'),
        /fetch_page.*\$1\.00.*\s+local_tool.*unknown.*\s+parse_page.*\$0\.40/s,
      );
    },
  );
});

describe('a task class', () => {
  test.each([
    ['desktop', undefined],
    ['phone', PHONE],
  ])('%s: shows all 12 versions with their whole names', async (_name, options) => {
    const page = await openPage('class?task_class=versioned', urls.served, options);
    const names = getPanel(page, 'Versions').locator('.name');
    await expectCount(names, 12);
    expect(await names.allInnerTexts()).toContain(`versions ${LONG_PREFIX}-11`);
    expect(await names.evaluateAll((elements) => elements.every((name) => name.scrollWidth <= name.clientWidth))).toBe(
      true,
    );
  });

  test('keeps a bar for each usual length beside one run of 1,000 turns', async () => {
    const page = await openPage('class?task_class=versioned');
    expect(await getPanel(page, 'Turns per run').getByRole('img').getAttribute('aria-label')).toBe(
      `${[3, 4, 5, 6].map((turns) => `${turns} turns: 15 success`).join('; ')}; 8 or more turns: 1 budget stop, stalled`,
    );
  });

  test('suggests the budget that recommend prints', async () => {
    const page = await openPage('class?task_class=versioned');
    const { stdout } = await runNode([ANALYZER_CLI, 'recommend', '--data', analyzer.data, '--task-class', 'versioned']);
    const [, budget] = /budget: \{ (max_turns.*?) \}/.exec(stdout);
    await expectText(getPanel(page, 'Turns per run'), `Suggested budget: ${budget}.`);
  });
});
