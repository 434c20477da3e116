import { CLASS, METRICS } from '../metrics.ts';
import { buildBarPanel, buildGraphPanel, buildStatPanel, buildTablePanel, type Panel, type Unit } from './panels.ts';
import type { RunQueries } from './run-queries.ts';
import { buildTextBox, formatVariable, type Variable } from './variables.ts';

export const buildAnalyzerVariable = (): Variable =>
  buildTextBox('analyzer_url', 'Analyzer page', 'http://localhost:4418');

/** A URL on the analyzer's page, for the dashboard's time range. */
export function buildPageUrl(view: 'runs' | 'class', ...filters: string[]): string {
  const query = [...filters, `from=${formatVariable('__from')}`, `to=${formatVariable('__to')}`].join('&');
  return `${formatVariable('analyzer_url:raw')}/#/${view}?${query}`;
}

/** Stands for a label of the series that was clicked. */
const formatClickedLabel = (label: string): string => formatVariable(`__field.labels.${label}:percentencode`);

/** The three numbers, each beside the share of runs that it cannot see. `filters` narrow the links to runs. */
export function buildKeyMetricPanels(queries: RunQueries, ...filters: string[]): Panel[] {
  const buildNumberPanel = (title: string, description: string, runs: string, query: string, unit?: 'percentunit') =>
    buildStatPanel(
      { title, description, unit, width: 4, links: { 'These runs': buildPageUrl('runs', ...filters, runs) } },
      { [title]: query },
    );
  return [
    buildNumberPanel(
      'Budget-stop rate',
      'Runs that ran out of budget, over finished runs. Pauses and unknown endings are left out.',
      'stop_reason=budget-exhausted',
      queries.budgetStopRate,
      'percentunit',
    ),
    buildNumberPanel(
      'Unknown endings',
      'The share of finished runs whose spans do not show how they ended.',
      'stop_reason=unknown',
      queries.unknownShare,
      'percentunit',
    ),
    buildNumberPanel(
      'Steps per successful run',
      'The mean number of model turns in runs that succeeded.',
      'stop_reason=success',
      queries.stepsPerSuccess,
    ),
    buildNumberPanel(
      'Stalls',
      'Runs that stopped making progress, counted on detection.',
      'progress=stalled',
      queries.stalls,
    ),
    buildNumberPanel(
      'Stalled now',
      'Runs that are stalled and still running.',
      'stop_reason=continue&progress=stuck',
      queries.stalledNow,
    ),
    buildNumberPanel(
      'Unjudged runs',
      'The share of finished runs in which a stall could not have been seen.',
      'progress=unjudged',
      queries.unjudgedShare,
      'percentunit',
    ),
  ];
}

/** A class has few runs in the seconds that a point would otherwise cover, so its rate would jump from 0 to 100%. */
export const withSmoothing = (panel: Panel): Panel => panel.interval('10m');

/** Where the runs and the tokens went, and which tools wasted turns. */
export function buildBreakdownPanels(queries: RunQueries, ...filters: string[]): Panel[] {
  const { overTime } = queries;
  return [
    withSmoothing(
      buildGraphPanel(
        {
          title: 'Stop reasons',
          description: 'Finished runs a minute, by why they ended.',
          unit: 'opm',
          width: 8,
          stacked: true,
          links: { 'These runs': buildPageUrl('runs', ...filters, `stop_reason=${formatClickedLabel('stop_reason')}`) },
        },
        { '{{stop_reason}}': overTime.groupBy('stop_reason').buildRatePerMinute(METRICS.runs.name) },
      ),
    ),
    withSmoothing(
      buildGraphPanel(
        {
          title: 'Wasted tokens',
          description: 'The share of the tokens of finished runs that went to turns without progress.',
          unit: 'percentunit',
          width: 8,
        },
        { Wasted: overTime.wastedTokenShare },
      ),
    ),
    buildBarPanel(
      {
        title: 'Top problem tools',
        description: 'Turns without progress, by the tools that they called. _none stands for turns without a tool.',
        width: 8,
        links: { 'Runs that stalled on it': buildPageUrl('runs', ...filters, `tool=${formatClickedLabel('tool')}`) },
      },
      { '{{tool}}': queries.topProblemTools },
    ),
  ];
}

/** Dollars in total, after progress ended and by tool, beside the share of tokens that they leave out. */
export function buildCostPanels(queries: RunQueries, ...filters: string[]): Panel[] {
  const buildCostPanel = (title: string, description: string, query: string, unit: Unit = 'currencyUSD') =>
    buildStatPanel({ title, description, unit, width: 4 }, { [title]: query })
      .height(8)
      .noValue('Unknown');
  return [
    buildCostPanel('Cost', 'Dollars spent by finished runs, on model calls with a known price.', queries.cost),
    buildCostPanel('Cost after progress ended', 'Dollars spent on turns inside a stall.', queries.stalledCost),
    buildCostPanel(
      'Unpriced tokens',
      'The share of tokens whose price is unknown. The dollar figures leave them out.',
      queries.unpricedTokenShare,
      'percentunit',
    ),
    buildBarPanel(
      {
        title: 'Cost after progress ended, by tool',
        description: "A turn's dollars are split evenly among its tools. _none stands for turns without a tool.",
        unit: 'currencyUSD',
        width: 12,
        links: { 'Runs that stalled on it': buildPageUrl('runs', ...filters, `tool=${formatClickedLabel('tool')}`) },
      },
      { '{{tool}}': queries.topToolsByStalledCost },
    ),
  ];
}

export function buildAlertPanel(matchers: string, groups = CLASS): Panel {
  return buildTablePanel(
    {
      title: 'Firing alerts',
      description: 'The analyzer serves a runbook for each alert, at /docs/runbooks/NAME.md.',
      width: 24,
    },
    { Firing: `sum by (alertname, severity, ${groups}) (ALERTS{alertstate="firing", ${matchers}})` },
  ).height(5);
}
