import { METRICS } from '../metrics.ts';
import { buildAlert, indentLines, joinWithOr, type Rule } from './rule.ts';

const { runs, openRuns, spans, requests, limitHits, forwardedSpans, forwardQueueBytes } = METRICS;

/** An hour with fewer GenAI spans than this is idle. */
const MIN_BUSY_SPAN_COUNT = 100;

const countGenAiSpans = (window: string, offset?: string) =>
  `sum by (job) (increase(${spans.name}{outcome="genai"}[${window}]${offset ? ` offset ${offset}` : ''}))`;

const USUALLY_IDLE = joinWithOr([
  `${countGenAiSpans('1h', '1d')} < ${MIN_BUSY_SPAN_COUNT}\nand ${countGenAiSpans('1d')} > 0`,
  `${countGenAiSpans('1h', '7d')} < ${MIN_BUSY_SPAN_COUNT}\nand ${countGenAiSpans('3d')} > 0`,
]);

const sumByReplica = (counter: string, ...labels: string[]) =>
  `sum by (${['job', 'instance', ...labels].join(', ')}) (increase(${counter}[10m]))`;

export const ANALYZER_RULES: Rule[] = [
  buildAlert({
    name: 'LoopAnalyzerDown',
    comment:
      'A target is an analyzer if its job name says so, or if it served analyzer metrics in the last 7d. The third operand fires when there is no such target. The analyzer serves the runbook, so the description has the first steps.',
    severity: 'critical',
    expr: joinWithOr([
      'up{job=~".*loopledger.*"} == 0',
      `up == 0 and on (job, instance) last_over_time(${openRuns.name}[7d])`,
      `absent(${openRuns.name}) unless on () (up{job=~".*loopledger.*"} or ${runs.name})`,
    ]),
    pendingMinutes: 5,
    summary: 'An analyzer cannot be scraped.',
    description: [
      "{{ with $labels.instance }}The analyzer at {{ . }} cannot be scraped, so alerts on runs do not see its traffic. Read the target's error on Prometheus's Targets page. ",
      "Connection refused: read the analyzer's log and restart it with the same --data. 401: scrape with LOOPLEDGER_READ_TOKEN. 403: add --allow-host. Timeout: check its CPU and disk.",
      '{{ else }}No analyzer is being scraped, so no alert on runs can fire. Add a scrape job for its HTTP port.{{ end }}',
    ].join(''),
  }),
  buildAlert({
    name: 'LoopAnalyzerSilent',
    comment: `No GenAI span for 1h. That is expected if the same hour had fewer than ${MIN_BUSY_SPAN_COUNT} a day ago or a week ago, unless the silence has lasted 1d or 3d respectively.`,
    severity: 'warning',
    expr: `${countGenAiSpans('1h')} == 0\nand on (job) ${openRuns.name} offset 1h\nunless (\n${indentLines(USUALLY_IDLE)}\n)`,
    pendingMinutes: 5,
    summary: 'The analyzers receive no GenAI spans.',
    description:
      'No analyzer of job {{ $labels.job }} has received a GenAI span for an hour, which is unusual at this time.',
  }),
  buildAlert({
    name: 'LoopAnalyzerRefusingData',
    comment: 'Refused requests or rejected spans. `for` exceeds the range, so that a single refusal does not fire.',
    severity: 'warning',
    expr: joinWithOr([
      `${sumByReplica(`${requests.name}{outcome!="accepted"}`, 'outcome')} > 0`,
      `${sumByReplica(`${spans.name}{outcome="rejected"}`, 'outcome')} > 0`,
    ]),
    pendingMinutes: 15,
    summary: 'An analyzer keeps refusing data.',
    description:
      'The analyzer at {{ $labels.instance }} refused {{ printf "%.0f" $value }} {{ if eq $labels.outcome "rejected" }}invalid spans{{ else }}requests as {{ $labels.outcome }}{{ end }} in 10 minutes.',
  }),
  buildAlert({
    name: 'LoopAnalyzerAtLimit',
    comment: 'Input has reached the same limit in every 10m for half an hour.',
    severity: 'info',
    expr: `${sumByReplica(limitHits.name, 'limit')} > 0`,
    pendingMinutes: 30,
    summary: 'An analyzer keeps reaching one of its limits.',
    description:
      'The analyzer at {{ $labels.instance }} reached its limit "{{ $labels.limit }}" {{ printf "%.0f" $value }} times in 10 minutes.',
  }),
  buildAlert({
    name: 'LoopAnalyzerForwardingFailing',
    comment: 'The --forward endpoint refuses spans, or they are being retried while the queue is not empty.',
    severity: 'warning',
    expr: joinWithOr([
      `${sumByReplica(`${forwardedSpans.name}{outcome="refused"}`)} > 0`,
      `${sumByReplica(`${forwardedSpans.name}{outcome="retried"}`)} > 0\nand on (job, instance) ${forwardQueueBytes.name} > 0`,
    ]),
    pendingMinutes: 15,
    summary: 'An analyzer cannot forward spans.',
    description: 'The --forward endpoint of the analyzer at {{ $labels.instance }} is down or refuses spans.',
  }),
];
