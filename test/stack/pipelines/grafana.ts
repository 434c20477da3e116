import { readFile } from 'node:fs/promises';
import type { Prometheus } from '../tools/prometheus.ts';

const RANGE_SECONDS = 20 * 60;

export const readDashboard = async (name: string) =>
  JSON.parse(await readFile(new URL(`../../../dashboards/grafana/dashboards/${name}.json`, import.meta.url), 'utf8'));

/** Replaces the variables in `query` with `values`, and the range variables with 20 minutes. */
export const interpolateQuery = (query: string, values: Record<string, string>): string =>
  query.replace(/\$__\w+/g, `${RANGE_SECONDS}s`).replace(/\$([a-z]\w*)/g, (_, variable) => values[variable]);

/**
 * Runs a shipped dashboard's queries as Grafana would, for the 20 minutes up to `time`. Variables are at "All" unless
 * `selected`. Gives each variable's options, and each panel's last values by their names in its legend or table.
 */
export async function queryDashboard(
  prometheus: Prometheus,
  name: string,
  time: number,
  selected: Record<string, string> = {},
) {
  const dashboard = await readDashboard(name);
  const values: Record<string, string> = {};
  const period = { start: String(time - RANGE_SECONDS), end: String(time) };

  const variables: Record<string, string[]> = {};
  for (const { name: variable, query, allValue } of dashboard.templating.list.filter(({ type }) => type === 'query')) {
    const [, match, label] = interpolateQuery(query, values).match(/^label_values\((.+), (\w+)\)$/);
    variables[variable] = await prometheus.callApi(`label/${label}/values`, { 'match[]': match, ...period });
    values[variable] = selected[variable] ?? allValue ?? variables[variable][0];
  }

  const panels: Record<string, Record<string, number>> = {};
  for (const { title, targets } of dashboard.panels) {
    panels[title] = {};
    for (const { expr, instant, format, legendFormat } of targets) {
      const query = interpolateQuery(expr, values);
      const { result } = instant
        ? await prometheus.callApi('query', { query, time: String(time) })
        : await prometheus.callApi('query_range', { query, ...period, step: '60' });
      for (const { metric, value, values: points } of result) {
        const legend = legendFormat.replace(/\{\{(\w+)\}\}/g, (_, label) => metric[label] ?? '').trim();
        const row = format === 'table' ? `${Object.values(metric).join(' ')}: ` : '';
        panels[title][row + legend] = Number((value ?? points.at(-1))[1]);
      }
    }
  }
  return { variables, panels };
}
