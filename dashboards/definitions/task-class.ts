import { METRICS } from '../metrics.ts';
import type { DashboardDefinition } from './dashboard.ts';
import { buildBarPanel, buildGraphPanel, buildTablePanel } from './panels.ts';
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
import {
  buildEnvironmentVariable,
  buildSingleSelect,
  buildTextBox,
  formatVariable,
  selectServiceSeries,
} from './variables.ts';

const SCOPE = { service: '="$service"', matchers: 'environment=~"$environment", task_class="$task_class"' };
const queries = new RunQueries(SCOPE);
const { overTime } = queries;

const SERVICE = formatVariable('service:percentencode');
const TASK_CLASS = formatVariable('task_class:percentencode');
const filters = [`service=${SERVICE}`, `task_class=${TASK_CLASS}`];

/** JSON for a URL, with Grafana's references left for it to fill in. */
function encodeJson(value: object): string {
  return encodeURIComponent(JSON.stringify(value)).replace(/%24%7B.*?%7D/g, decodeURIComponent);
}

const jaegerSearch = [
  `${formatVariable('jaeger_url:raw')}/search?service=${SERVICE}`,
  `tags=${encodeJson({ 'loop.task_class': TASK_CLASS, 'loop.stop_reason': 'budget-exhausted' })}`,
  `start=${formatVariable('__from')}000`,
  `end=${formatVariable('__to')}000`,
].join('&');

const traceQl = `{resource.service.name="${SERVICE}" && span.loop.task_class="${TASK_CLASS}" && span.loop.stop_reason="budget-exhausted"}`;
const tempoSearch = `/explore?schemaVersion=1&panes=${encodeJson({
  runs: {
    datasource: formatVariable('tempo_uid'),
    queries: [{ refId: 'A', queryType: 'traceql', query: traceQl }],
    range: { from: formatVariable('__from'), to: formatVariable('__to') },
  },
})}`;

export const TASK_CLASS_DASHBOARD: DashboardDefinition = {
  name: 'task-class',
  title: 'task class',
  variables: [
    buildSingleSelect('service', 'Service', selectServiceSeries()),
    buildEnvironmentVariable(),
    buildSingleSelect('task_class', 'Task class', selectServiceSeries('service="$service"')),
    buildAnalyzerVariable(),
    buildTextBox('jaeger_url', 'Jaeger', 'http://localhost:16686'),
    buildTextBox('tempo_uid', 'Tempo data source UID', 'tempo'),
  ],
  links: {
    Runs: buildPageUrl('runs', ...filters),
    'On the analyzer': buildPageUrl('class', ...filters),
    'Capped traces in Jaeger': jaegerSearch,
    'Capped traces in Tempo': tempoSearch,
  },
  panels: [
    ...buildKeyMetricPanels(queries, ...filters),
    buildAlertPanel(`service${SCOPE.service}, ${SCOPE.matchers}`),
    ...buildCostPanels(queries, ...filters),
    withSmoothing(
      buildGraphPanel(
        {
          title: 'Budget-stop rate over time',
          description: 'Beside it is the share of runs whose ending is unknown, which the rate leaves out.',
          unit: 'percentunit',
          width: 12,
        },
        { 'Budget-stop rate': overTime.budgetStopRate, 'Unknown endings': overTime.unknownShare },
      ),
    ),
    buildTablePanel(
      {
        title: 'Stuck, or short of budget?',
        description:
          'Budget stops by what ran out. Stalled runs need a fix; the others may need a larger budget. Inferred stops were deduced from the shape of the spans.',
        width: 12,
        links: { 'Capped runs': buildPageUrl('runs', ...filters, 'stop_reason=budget-exhausted') },
      },
      { Runs: `${queries.groupBy('resource, stalled, inferred').buildCount(METRICS.budgetStops.name)} > 0` },
    ),
    withSmoothing(
      buildGraphPanel(
        {
          title: 'Steps',
          description:
            'Successful runs that come close to the capped ones show that the cap is too low. Quantiles are estimated from buckets.',
          width: 12,
        },
        {
          'Successful: mean': overTime.stepsPerSuccess,
          'Successful: 95th percentile': overTime.buildStepQuantile(0.95, 'success'),
          'Capped: median': overTime.buildStepQuantile(0.5, 'budget-exhausted'),
        },
      ),
    ),
    buildBarPanel(
      {
        title: 'Kinds of stall',
        description:
          'The same call again, calls that alternate, a return to an earlier state, or turns that add nothing.',
        width: 6,
        links: { 'Stalled runs': buildPageUrl('runs', ...filters, 'progress=stalled') },
      },
      { '{{kind}}': `${queries.groupBy('kind').buildCount(METRICS.stalls.name)} > 0` },
    ),
    buildBarPanel(
      { title: 'Tokens', description: 'Tokens of finished runs, by whether their turn made progress.', width: 6 },
      {
        Progress: queries.buildCount(METRICS.tokens.name, 'progress="true"'),
        'No progress': queries.buildCount(METRICS.tokens.name, 'progress="false"'),
        Unknown: queries.buildCount(METRICS.tokens.name, 'progress="unknown"'),
      },
    ),
    ...buildBreakdownPanels(queries, ...filters),
  ],
};
