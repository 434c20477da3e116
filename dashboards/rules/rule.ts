import { METRICS } from '../metrics.ts';

export interface RecordingRule {
  /** Written above the rule in rules.yml. */
  readonly comment: string;
  readonly record: string;
  readonly expr: string;
  readonly labels?: Record<string, string>;
}

export interface AlertingRule {
  readonly comment: string;
  readonly alert: string;
  readonly expr: string;
  readonly for?: string;
  readonly keep_firing_for?: string;
  readonly labels: Record<string, string>;
  readonly annotations: Record<string, string>;
}

export type Rule = RecordingRule | AlertingRule;

export interface Alert {
  readonly name: string;
  readonly comment: string;
  readonly severity: 'critical' | 'warning' | 'info';
  readonly expr: string;
  readonly pendingMinutes?: number;
  readonly keepFiringMinutes?: number;
  readonly summary: string;
  readonly description: string;
  /** Parameters for the analyzer's list of the task class's runs. */
  readonly runFilter?: Record<string, string>;
}

/** A template for the base of links: the `--public-url` of any analyzer that was scraped in the last day. */
const PUBLIC_URL = `{{ with query "last_over_time(${METRICS.info.name}[1d])" }}{{ . | first | label "public_url" }}{{ else }}http://localhost:4318{{ end }}`;

const CLASS_FILTER = 'service={{ urlquery $labels.service }}&task_class={{ urlquery $labels.task_class }}';

/** Names the alert's task class in an annotation. */
export const THIS_CLASS =
  '{{ $labels.task_class }} ({{ $labels.service }}{{ with $labels.environment }}, {{ . }}{{ end }})';

/** Sets the template variable `$class` to the label matchers of the alert's task class. */
export const DECLARE_CLASS_MATCHERS =
  '{{ $class := printf "service=%q,environment=%q,task_class=%q" $labels.service $labels.environment $labels.task_class }}';

/** A template pipeline for the first sample of `query`. `%[1]s` is `$class`, and `%[2]s` the first of `values`. */
export const buildClassQuery = (query: string, ...values: string[]): string =>
  `query (printf \`${query}\` ${['$class', ...values].join(' ')}) | first`;

export function buildAlert(alert: Alert): AlertingRule {
  const { name, comment, severity, expr, pendingMinutes, keepFiringMinutes, summary, description, runFilter } = alert;
  const runsPath = runFilter && `/#/runs?${CLASS_FILTER}&${new URLSearchParams(runFilter)}`;
  return {
    comment,
    alert: name,
    expr,
    for: pendingMinutes ? formatDuration(pendingMinutes) : undefined,
    keep_firing_for: keepFiringMinutes ? formatDuration(keepFiringMinutes) : undefined,
    labels: { severity },
    annotations: {
      summary,
      description,
      runbook_url: `${PUBLIC_URL}/docs/runbooks/${name}.md`,
      ...(runsPath && { runs_url: PUBLIC_URL + runsPath, runs_path: runsPath }),
    },
  };
}

/** Minutes as a Prometheus duration. */
export function formatDuration(minutes: number): string {
  if (minutes % 1440 === 0) return `${minutes / 1440}d`;
  return minutes % 60 === 0 ? `${minutes / 60}h` : `${minutes}m`;
}

export const indentLines = (text: string): string => text.replaceAll(/^/gm, '  ');

/** Joins the operands of a union, one a line. */
export function joinWithOr(operands: readonly string[]): string {
  return operands.map((operand) => `(${operand.replaceAll('\n', '\n  ')})`).join('\nor ');
}
