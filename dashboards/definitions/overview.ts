import { CLASS, METRICS } from '../metrics.ts';
import { type DashboardDefinition, getDashboardUid } from './dashboard.ts';
import { buildGraphPanel, buildTablePanel } from './panels.ts';
import {
  buildAlertPanel,
  buildAnalyzerVariable,
  buildBreakdownPanels,
  buildCostPanels,
  buildKeyMetricPanels,
  buildPageUrl,
  withSmoothing,
} from './run-panels.ts';
import { RunQueries } from './run-queries.ts';
import { buildEnvironmentVariable, buildMultiSelect, formatVariable, selectServiceSeries } from './variables.ts';

const all = new RunQueries({ service: '=~"$service"', matchers: 'environment=~"$environment"' });
const perClass = all.groupBy(CLASS);

const formatRowVariable = (label: string) => `var-${label}=${formatVariable(`__data.fields.${label}:percentencode`)}`;
const CLASS_DASHBOARD_URL = `/d/${getDashboardUid('task-class')}?${[
  ...['service', 'environment', 'task_class'].map(formatRowVariable),
  ...['datasource', 'analyzer_url'].map((name) => formatVariable(`${name}:queryparam`)),
  formatVariable('__url_time_range'),
].join('&')}`;

const buildTrendPanel = (title: string, description: string, query: string, unit?: 'percentunit' | 'opm') =>
  withSmoothing(
    buildGraphPanel({ title, description, unit, width: 8 }, { '{{task_class}} ({{service}}) {{environment}}': query }),
  );

export const OVERVIEW_DASHBOARD: DashboardDefinition = {
  name: 'overview',
  title: 'overview',
  variables: [
    buildMultiSelect('service', 'Service', selectServiceSeries()),
    buildEnvironmentVariable(),
    buildAnalyzerVariable(),
  ],
  links: { Runs: buildPageUrl('runs') },
  panels: [
    ...buildKeyMetricPanels(all),
    // The analyzer's own alerts have no service, and matter whichever is chosen.
    buildAlertPanel('alertname=~"Loop.+", service=~"$service|", environment=~"$environment|"'),
    buildTablePanel(
      {
        title: 'Task classes',
        description: 'The three numbers for each task class, over the time range. Click a row to see it in depth.',
        width: 24,
        units: {
          'Budget-stop rate': 'percentunit',
          Unknown: 'percentunit',
          Unjudged: 'percentunit',
          'Cost after progress ended': 'currencyUSD',
        },
        links: { 'This task class': CLASS_DASHBOARD_URL },
      },
      {
        'Budget-stop rate': perClass.budgetStopRate,
        Unknown: perClass.unknownShare,
        'Steps per success': perClass.stepsPerSuccess,
        Stalls: perClass.stalls,
        Unjudged: perClass.unjudgedShare,
        Runs: perClass.buildCount(METRICS.runs.name),
        'Wasted tokens': perClass.buildCount(METRICS.tokens.name, 'progress="false"'),
        'Cost after progress ended': perClass.stalledCost,
      },
    ),
    ...buildCostPanels(all),
    buildTrendPanel(
      'Budget-stop rate by task class',
      'Runs that ran out of budget, over finished runs.',
      perClass.overTime.budgetStopRate,
      'percentunit',
    ),
    buildTrendPanel(
      'Steps per successful run by task class',
      'A rise is a regression even if every run still succeeds.',
      perClass.overTime.stepsPerSuccess,
    ),
    buildTrendPanel(
      'Stalls by task class',
      'Runs a minute that stopped making progress.',
      perClass.overTime.buildRatePerMinute(METRICS.stalls.name),
      'opm',
    ),
    ...buildBreakdownPanels(all),
  ],
};
