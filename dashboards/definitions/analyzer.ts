import { METRICS } from '../metrics.ts';
import type { DashboardDefinition } from './dashboard.ts';
import { buildGraphPanel, buildStatPanel, type Panel, type Unit } from './panels.ts';
import { buildAlertPanel } from './run-panels.ts';
import { REPLICAS } from './variables.ts';

type Metric = { readonly name: string; readonly help: string };

const selectMetric = ({ name }: Metric, ...matchers: string[]) => `${name}{${[REPLICAS, ...matchers].join(', ')}}`;
const sumOverRange = (selector: string) => `round(sum(increase(${selector}[$__range])))`;

/** Other programs have `up` and `process_*` too, and "All" jobs would match them. */
const selectAnalyzers = (expr: string) =>
  `${expr} and on (job, instance) last_over_time(${selectMetric(METRICS.openRuns)}[$__range])`;

function buildRatePanel(title: string, metric: Metric, label: string): Panel {
  return buildGraphPanel(
    { title, description: metric.help, unit: 'ops', width: 6 },
    { [`{{${label}}}`]: `sum by (${label}) (rate(${selectMetric(metric)}[$__rate_interval]))` },
  );
}

function buildReplicaPanel(title: string, metric: Metric, unit: Unit, query = selectMetric(metric)): Panel {
  return buildGraphPanel({ title, description: metric.help, unit, width: 8 }, { '{{instance}}': query });
}

const { requests, spans, limitHits, forwardedSpans, cpuSeconds, residentBytes } = METRICS;

export const ANALYZER_DASHBOARD: DashboardDefinition = {
  name: 'analyzer',
  title: 'analyzer health',
  panels: [
    buildStatPanel(
      { title: 'Replicas', description: 'Analyzers that were scraped in the time range.', width: 6 },
      { Up: `sum(${selectAnalyzers(`up{${REPLICAS}}`)})`, Down: `sum(${selectAnalyzers(`1 - up{${REPLICAS}}`)})` },
    ),
    buildStatPanel(
      {
        title: 'Refused requests',
        description: 'Senders retry only those refused as overloaded or unavailable.',
        width: 6,
      },
      { Refused: sumOverRange(selectMetric(requests, 'outcome!="accepted"')) },
    ),
    buildStatPanel(
      {
        title: 'Late spans',
        description: 'Spans that came after their run was counted. If there are many, raise --grace.',
        width: 6,
      },
      { Late: sumOverRange(selectMetric(spans, 'outcome="late"')) },
    ),
    buildStatPanel(
      { title: 'Abandoned runs', description: METRICS.abandoned.help, width: 6 },
      { Abandoned: sumOverRange(selectMetric(METRICS.abandoned)) },
    ),
    buildAlertPanel('alertname=~"LoopAnalyzer.+"', 'instance'),
    buildRatePanel('Requests', requests, 'outcome'),
    buildRatePanel('Spans', spans, 'outcome'),
    buildRatePanel('Limits reached', limitHits, 'limit'),
    buildRatePanel('Forwarded spans', forwardedSpans, 'outcome'),
    buildReplicaPanel('Open runs', METRICS.openRuns, 'short'),
    buildReplicaPanel('Store', METRICS.storeBytes, 'bytes'),
    buildReplicaPanel('Forwarding queue', METRICS.forwardQueueBytes, 'bytes'),
    buildReplicaPanel(
      'CPU',
      cpuSeconds,
      'percentunit',
      selectAnalyzers(`rate(${selectMetric(cpuSeconds)}[$__rate_interval])`),
    ).span(12),
    buildReplicaPanel('Memory', residentBytes, 'bytes', selectAnalyzers(selectMetric(residentBytes))).span(12),
  ],
};
