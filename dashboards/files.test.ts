import { readdir, readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { GENERATED_FILES } from './files.ts';
import { METRICS } from './metrics.ts';
import { RULE_GROUPS } from './rules/index.ts';

const readText = (path: string) => readFile(new URL(path, import.meta.url), 'utf8');
const rules = RULE_GROUPS.flatMap((group) => group.rules);
const alerts = rules.flatMap((rule) => ('alert' in rule ? [rule] : []));
const everything = Object.values(GENERATED_FILES).join('\n');

test.for(Object.keys(GENERATED_FILES))('%s is what `./dev generate` writes', async (path) => {
  expect(await readText(path)).toBe(GENERATED_FILES[path]);
});

test('rules.yml holds the rules unchanged, in groups that Mimir accepts, each under a comment and in short lines', () => {
  const text = GENERATED_FILES['prometheus/rules.yml'];
  const { groups } = parse(text);
  expect(groups.flatMap((group) => group.rules)).toEqual(rules.map(({ comment, ...rule }) => rule));
  expect(Math.max(...groups.map((group) => group.rules.length))).toBeLessThanOrEqual(20);
  expect(text.match(/^ +# .+\n +- (record|alert):/gm)).toHaveLength(rules.length);
  expect(text.split('\n').filter((line) => line.length > 160)).toEqual([]);
});

test('every metric in a rule or a panel is in the catalogue', () => {
  const known = Object.values(METRICS).map(({ name }) => name);
  const used = everything.match(/\b(loop|loopledger|process)_\w+/g) ?? [];
  expect(known).toEqual(expect.arrayContaining(used.map((name) => name.replace(/_(sum|count|bucket)$/, ''))));
});

test('every recorded series is read, and every one that is read is recorded', () => {
  const recorded = rules.flatMap((rule) => ('record' in rule ? [rule.record] : []));
  const used = rules.flatMap(({ expr }) => expr.match(/loop:[\w:]+/g) ?? []);
  expect(new Set(used)).toEqual(new Set([...recorded, 'loop:rise:accepted_rate']));
});

test('every alert has a runbook and a row in the manual, and every runbook an alert', async () => {
  const runbooks = await readdir(new URL('../docs/runbooks', import.meta.url));
  expect(alerts.map(({ annotations }) => annotations.runbook_url.split('{{ end }}')[1]).sort()).toEqual(
    runbooks.map((name) => `/docs/runbooks/${name}`).sort(),
  );
  const manual = await readText('../docs/alerts.md');
  for (const { alert, labels } of alerts)
    expect(manual).toContain(`[${alert}](runbooks/${alert}.md) | ${labels.severity} |`);
});
