import { hostname } from 'node:os';
import { OVERFLOW_LABEL_VALUE } from '../model/limits.ts';
import type { AlertRecord } from '../store/alert-record.ts';
import { ALERTS } from './parameters.ts';

export interface AlertLinks {
  runs: string;
  runbook: string;
  examples: string[];
}

/** The base of links, without a trailing slash: `--public-url`, else the URL of the HTTP listener. */
export function resolvePublicUrl(publicUrl: URL | undefined, listenerUrl: string): string {
  const url = new URL(publicUrl ?? listenerUrl);
  if (!publicUrl && ['0.0.0.0', '[::]'].includes(url.hostname)) url.hostname = hostname();
  return url.origin + url.pathname.replace(/\/+$/, '');
}

/** The parameters of the run list that shows the alert's runs. */
export function getRunFilter(alert: AlertRecord): Record<string, string> {
  const { name, service, environment, task_class, fired_at, resolved_at, measurement, diagnosis } = alert;
  const labels = Object.entries({ service, environment, task_class }).filter(
    ([, value]) => value !== OVERFLOW_LABEL_VALUE,
  );
  const filter = { ...Object.fromEntries(labels), ...ALERTS[name].runFilter };
  // Absolute times, so that the link shows the same runs when it is opened later.
  const from = new Date(diagnosis?.onset_at ?? fired_at - measurement.window_minutes * 60_000).toISOString();
  if (name !== 'LoopRunsStalled') return { ...filter, from };
  return resolved_at === null ? filter : { ...Object.fromEntries(labels), progress: 'stalled', from };
}

export function buildAlertLinks(alert: AlertRecord, publicUrl: string): AlertLinks {
  const buildPageUrl = (view: string, params: Record<string, string>) =>
    `${publicUrl}/#/${view}?${new URLSearchParams(params)}`;
  return {
    runs: buildPageUrl('runs', getRunFilter(alert)),
    runbook: `${publicUrl}/docs/runbooks/${alert.name}.md`,
    examples: (alert.diagnosis?.example_runs ?? []).map(({ run_id, trace_id }) =>
      buildPageUrl('run', { id: run_id, trace: trace_id }),
    ),
  };
}
