import { METRICS, RUN_LABELS } from '../packages/analyzer/src/metrics/catalogue.ts';
import { UNRATED_STOP_REASONS } from '../packages/ledger/src/common/vocabulary.ts';

export * from '../packages/analyzer/src/alerts/parameters.ts';
export { METRICS };

/** The labels that identify a task class, for `by (...)` and `on (...)`. */
export const CLASS = RUN_LABELS.join(', ');

/** Selects the runs that count in the budget-stop rate. */
export const RATED = `stop_reason!~"${UNRATED_STOP_REASONS.join('|')}"`;

const getReplaceArguments = (label: string): string => `"${label}", "$1", "exported_${label}", "(.+)"`;

export const withOriginalLabel = (expr: string, label: string): string =>
  `label_replace(${expr}, ${getReplaceArguments(label)})`;

/**
 * A scrape that adds its own `service` or `environment` label, as a ServiceMonitor does, renames the analyzer's to
 * `exported_service` and `exported_environment`. This copies them back.
 */
export function withOriginalLabels(expr: string, separator = ' '): string {
  const [service, environment] = ['service', 'environment'].map(getReplaceArguments);
  return `label_replace(label_replace(${expr},${separator}${service}), ${environment})`;
}
