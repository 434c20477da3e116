import { describeMeasurement } from '../alerts/describe.ts';
import { diagnoseRise } from '../alerts/diagnosis.ts';
import { getRunFilter } from '../alerts/links.ts';
import { ALERTS } from '../alerts/parameters.ts';
import { runSynchronously } from '../alerts/task.ts';
import type { QueryScope } from '../model/filter.ts';
import type { AlertRecord, Diagnosis, ReceiverStatus } from '../store/alert-record.ts';
import type { AlertStore } from '../store/alert-store.ts';
import type { RunReader } from '../store/reader.ts';

export type { Cause, Diagnosis } from '../store/alert-record.ts';

export interface ListedAlert extends AlertRecord {
  severity: 'critical' | 'warning';
  description: string;
  /** The parameters of /api/runs that list the alert's runs. */
  run_filter: Record<string, string>;
}

export interface AlertsResponse {
  /** Firing ones first, then newest first. */
  alerts: ListedAlert[];
  /** Whether `limit` cut the list. */
  truncated: boolean;
  receivers: ReceiverStatus[];
}

/** The response of /api/alerts: the alerts that fired within the time range and task class labels of `scope`. */
export function listAlerts(store: AlertStore, scope: QueryScope, limit: number): AlertsResponse {
  const records = store.list(scope, limit + 1);
  const alerts = records.slice(0, limit).map((alert) => ({
    ...alert,
    severity: ALERTS[alert.name].severity,
    description: describeMeasurement(alert),
    run_filter: getRunFilter(alert),
  }));
  return { alerts, truncated: records.length > limit, receivers: store.listReceivers() };
}

/** The onset and the causes of a rise in the budget-stop rate within `scope`. Null if its runs show no rise. */
export function diagnoseBudgetStopRise(
  reader: RunReader,
  scope: QueryScope & { from: number; to: number },
): Diagnosis | null {
  return runSynchronously(diagnoseRise(reader, { scope, stopReason: 'budget-exhausted', minOnsetAt: scope.from }));
}
