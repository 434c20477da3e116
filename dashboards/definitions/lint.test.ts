// The rules of Grafana's dashboard-linter, under its names for them.
import { readFileSync } from 'node:fs';
import { parser } from '@prometheus-io/lezer-promql';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { DASHBOARDS } from './index.ts';

const { exclusions } = parse(readFileSync(new URL('../grafana/dashboards/.lint', import.meta.url), 'utf8'));
const isExcluded = (rule: string, title: string) => exclusions[rule]?.entries.some(({ panel }) => panel === title);

/** Each selector of a query, with the function that it is an argument of, if it is a range. */
function parseSelectors(expr: string): { text: string; range?: string; within?: string }[] {
  const query = expr.replaceAll('$__rate_interval', '1m').replaceAll('$__range', '1h');
  const found = [];
  const getText = (node) => node && query.slice(node.from, node.to);
  parser.parse(query).iterate({
    enter({ type, node }) {
      expect(type.isError, `a syntax error at ${node.from} in ${query}`).toBe(false);
      if (type.name !== 'VectorSelector') return;
      const range = node.parent.name === 'MatrixSelector' ? node.parent : undefined;
      const within = getText(range?.parent.parent.getChild('FunctionIdentifier'));
      found.push({ text: getText(node), range: range && query.slice(node.to, range.to), within });
    },
  });
  return found;
}

describe.each(Object.entries(DASHBOARDS))('%s', (name, dashboard) => {
  const { panels, templating } = dashboard;
  const variables = Object.fromEntries(templating.list.map((variable) => [variable.name, variable]));
  const listSelectors = () =>
    panels.flatMap(({ title, targets }) =>
      targets.flatMap(({ expr }) => parseSelectors(expr).map((found) => ({ title, ...found }))),
    );

  test('uneditable-dashboard, with a fixed uid and no id', () => {
    expect(dashboard).toMatchObject({ editable: false, uid: `loopledger-${name}` });
    expect(dashboard.id).toBeUndefined();
  });

  test('template-datasource-rule', () => {
    expect(templating.list.filter(({ type }) => type === 'datasource')).toMatchObject([
      { name: 'datasource', label: 'Data source', query: 'prometheus' },
    ]);
  });

  test.for([
    ['job', 'Job'],
    ['instance', 'Instance'],
  ])('template-%s-rule', ([variable, label]) => {
    expect(variables[variable]).toMatchObject({ type: 'query', label, multi: true, includeAll: true, allValue: '.+' });
  });

  test('template-on-time-change-reload-rule and template-label-promql-rule', () => {
    for (const { refresh, query } of templating.list.filter(({ type }) => type === 'query')) {
      expect(refresh).toBe(2);
      expect(parseSelectors(query.match(/^label_values\((.+), \w+\)$/)[1])).toHaveLength(1);
    }
  });

  test('panel-datasource-rule', () => {
    const users = [
      ...panels,
      ...panels.flatMap(({ targets }) => targets),
      ...templating.list.filter(({ type }) => type === 'query'),
    ];
    for (const { datasource } of users) expect(datasource.uid).toMatch(/^\$\{datasource\}$/);
  });

  test('panel-title-description-rule, panel-units-rule and panel-no-targets-rule', () => {
    for (const { title, description, fieldConfig, targets } of panels) {
      expect(title).toMatch(/\w/);
      expect(description, title).toMatch(/\w.*\.$/);
      expect(['short', 'percentunit', 'bytes', 'ops', 'opm', 'currencyUSD'], title).toContain(
        fieldConfig.defaults.unit,
      );
      expect(targets, title).not.toHaveLength(0);
    }
  });

  test('target-promql-rule, target-rate-interval-rule and target-counter-agg-rule', () => {
    for (const { title, text, range, within } of listSelectors()) {
      if (within === 'rate' || within === 'irate') expect(range, title).toBe('[1m]');
      if (/^\w+_total\b/.test(text)) expect(['rate', 'irate', 'increase'], title).toContain(within);
    }
  });

  test.for(['job', 'instance'])('target-%s-rule', (label) => {
    const checked = listSelectors().filter(({ title }) => !isExcluded(`target-${label}-rule`, title));
    for (const { title, text } of checked) expect(text, title).toContain(`${label}=~"$${label}"`);
  });

  test('every variable that it refers to exists', () => {
    const used = [...JSON.stringify(dashboard).matchAll(/\$\{?([a-z]\w*)/g)].map(([, variable]) => variable);
    expect(new Set(used)).toEqual(new Set(Object.keys(variables)));
  });

  test('a bar gauge of one query names its series, which Grafana omits when there is only one', () => {
    for (const { type, targets, fieldConfig, title } of panels) {
      if (type === 'bargauge' && targets.length === 1)
        expect(fieldConfig.defaults.displayName, title).toMatch(/labels/);
    }
  });

  test('its panels fill rows of 24 columns', () => {
    const rows = Object.values(Object.groupBy(panels, ({ gridPos }) => gridPos.y));
    expect(rows.map((row) => row.reduce((sum, { gridPos }) => sum + gridPos.w, 0))).toEqual(rows.map(() => 24));
  });
});

test("a row of the overview opens the row's own service, environment and task class", () => {
  const [{ url }] = DASHBOARDS.overview.panels.find(({ title }) => title === 'Task classes').fieldConfig.defaults.links;
  for (const label of ['service', 'environment', 'task_class'])
    expect(url).toContain(`var-${label}=\${__data.fields.${label}`);
});
