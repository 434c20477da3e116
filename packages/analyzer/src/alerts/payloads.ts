import { hash } from 'node:crypto';
import { HOUR } from '../common/time.ts';
import type { AlertRecord, AlertStatus } from '../store/alert-record.ts';
import { describeAlert, describeCauses, formatTaskClass } from './describe.ts';
import { buildAlertLinks } from './links.ts';
import { ALERTS, RISE_ALERTS } from './parameters.ts';
import type { ReceiverFormat } from './receivers.ts';

/** Alerts of one status, sent in one request. */
export interface Notification {
  readonly status: AlertStatus;
  readonly alerts: readonly AlertRecord[];
  readonly publicUrl: string;
  readonly now: number;
}

/** Alertmanager resolves an alert that is not sent again within this time. It is long enough for a restart. */
const ALERTMANAGER_TTL_MS = HOUR;
/** Slack rejects a text object of more than 3,000 characters, and an alert has up to five links. */
const MAX_SLACK_TEXT_LENGTH = 3000;
const MAX_SLACK_URL_LENGTH = 560;

const toTimestamp = (epochMs: number): string => new Date(epochMs).toISOString();

/** The labels and annotations that the Prometheus rules give the same alert, plus the diagnosis. */
function toPrometheusAlert(alert: AlertRecord, publicUrl: string) {
  const { name, service, environment, task_class, diagnosis } = alert;
  const { severity, summary } = ALERTS[name];
  const links = buildAlertLinks(alert, publicUrl);
  const stop_reason = RISE_ALERTS.find((rise) => rise.name === name)?.stopReason;
  const labels = { alertname: name, severity, service, environment, task_class, stop_reason };
  return {
    labels: Object.fromEntries(Object.entries(labels).filter(([, value]) => value)),
    annotations: {
      summary,
      description: describeAlert(alert),
      runbook_url: links.runbook,
      runs_url: links.runs,
      ...(diagnosis && {
        onset: toTimestamp(diagnosis.onset_at),
        cause: describeCauses(diagnosis.causes),
        example_runs: links.examples.join(' '),
      }),
    },
    startsAt: toTimestamp(alert.fired_at),
    generatorURL: `${publicUrl}/#/alerts`,
  };
}

/** The body of `POST /api/v2/alerts`. */
function buildAlertmanagerPayload({ status, alerts, publicUrl, now }: Notification): unknown {
  return alerts.map((alert) => ({
    ...toPrometheusAlert(alert, publicUrl),
    endsAt: toTimestamp(status === 'resolved' ? (alert.resolved_at as number) : now + ALERTMANAGER_TTL_MS),
  }));
}

/** Version 4 of the body that Alertmanager posts to webhooks, which many services accept, with additional fields. */
function buildWebhookPayload({ status, alerts, publicUrl }: Notification): unknown {
  const entries = alerts.map((alert) => {
    const entry = toPrometheusAlert(alert, publicUrl);
    return {
      status,
      ...entry,
      endsAt: status === 'resolved' ? toTimestamp(alert.resolved_at as number) : '0001-01-01T00:00:00Z',
      fingerprint: hash('sha256', JSON.stringify(entry.labels)).slice(0, 16),
      measurement: alert.measurement,
      diagnosis: alert.diagnosis,
    };
  });
  const [{ labels, annotations, fingerprint }] = entries as [(typeof entries)[number]];
  const common = { groupLabels: labels, commonLabels: labels, commonAnnotations: annotations };
  return {
    version: '4',
    receiver: 'loopledger',
    status,
    groupKey: fingerprint,
    ...common,
    externalURL: publicUrl,
    alerts: entries,
  };
}

/** Slack reads mentions and links from `<...>`, and requires entities for these three characters only. */
const escapeSlackText = (text: string): string =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

/** The body of a Slack incoming webhook. Names appear only where Slack applies no formatting. */
function buildSlackPayload({ status, alerts, publicUrl }: Notification): unknown {
  const messages = alerts.map((alert) => {
    const title = `[${status.toUpperCase()}] ${alert.name}: ${formatTaskClass(alert)}`;
    const text = `${title}\n${status === 'resolved' ? 'When it fired: ' : ''}${describeAlert(alert)}`;
    const { runs, runbook, examples } = buildAlertLinks(alert, publicUrl);
    const links = [[runs, 'Runs'], ...examples.map((url, index) => [url, `Example ${index + 1}`]), [runbook, 'Runbook']]
      .map(([url, label]) => `<${escapeSlackText(url as string)}|${label}>`)
      .filter((link) => link.length <= MAX_SLACK_URL_LENGTH);
    return { text: escapeSlackText(text).slice(0, MAX_SLACK_TEXT_LENGTH).toWellFormed(), links: links.join(' · ') };
  });
  return {
    text: messages.map(({ text }) => text).join('\n\n'),
    mrkdwn: false,
    unfurl_links: false,
    blocks: messages.flatMap(({ text, links }) => [
      { type: 'section', text: { type: 'plain_text', text, emoji: false } },
      { type: 'context', elements: [{ type: 'mrkdwn', text: links, verbatim: true }] },
    ]),
  };
}

export const PAYLOAD_FORMATS: Record<
  ReceiverFormat,
  { maxAlertCount: number; buildPayload(notification: Notification): unknown }
> = {
  // One alert a request, so that a receiver can map the top-level fields.
  webhook: { maxAlertCount: 1, buildPayload: buildWebhookPayload },
  slack: { maxAlertCount: 10, buildPayload: buildSlackPayload },
  alertmanager: { maxAlertCount: 100, buildPayload: buildAlertmanagerPayload },
};
