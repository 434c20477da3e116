import type { VNode } from 'preact';
import type { AlertsResponse, ListedAlert } from '../../api/alerts.ts';
import { formatCount, formatQuantity } from '../../report/format.ts';
import { type Column, Panel, Table } from '../components/basics.tsx';
import { buildHref, type Params } from '../route.ts';
import { formatDateTime, formatDuration } from '../time.ts';
import { RiseDiagnosis } from './rise-diagnosis.tsx';

const MAX_OVERVIEW_ALERT_COUNT = 5;

const TITLES: Record<ListedAlert['name'], string> = {
  LoopBudgetStopRateRising: 'Budget-stop rate rising',
  LoopNoProgressStopRateRising: 'No-progress stop rate rising',
  LoopRunsStalled: 'Runs stalled',
  LoopRunCountJumped: 'Run count jumped',
};

const isFiring = (alert: ListedAlert): boolean => alert.resolved_at === null;

/** An alert covers all runs of its task class, so its links clear the page's other filters. */
const getRunFilter = ({ run_filter }: ListedAlert): Params => ({
  service_version: undefined,
  model: undefined,
  tenant: undefined,
  conversation_id: undefined,
  from: undefined,
  to: undefined,
  ...run_filter,
});

const COLUMNS: Column<ListedAlert>[] = [
  [
    'Alert',
    (alert) => (
      <>
        <b title={alert.name}>{TITLES[alert.name]}</b>
        <small>
          {alert.severity} · <a href={buildHref('runs', getRunFilter(alert))}>Runs</a> ·{' '}
          <a href={`docs/runbooks/${alert.name}.md`}>Runbook</a>
        </small>
      </>
    ),
  ],
  [
    'Fired',
    ({ fired_at, resolved_at }) => (
      <>
        {formatDateTime(fired_at)}
        {resolved_at !== null && <small>resolved after {formatDuration(resolved_at - fired_at)}</small>}
      </>
    ),
  ],
  ['Measured', (alert) => alert.description, 'alert-text'],
  [
    'What changed',
    (alert) => alert.diagnosis && <RiseDiagnosis diagnosis={alert.diagnosis} runFilter={getRunFilter(alert)} />,
  ],
];

/** The panel of the overview and of a task class. It is absent while nothing fires. */
export function FiringAlerts({ response }: { response: AlertsResponse }): VNode | null {
  const firing = response.alerts.filter(isFiring);
  if (firing.length === 0) return null;
  const hiddenCount = firing.length - MAX_OVERVIEW_ALERT_COUNT;
  const link = <a href={buildHref('alerts')}>{hiddenCount > 0 ? 'More alerts are firing' : 'Alert history'}</a>;
  return (
    <Panel title="Firing alerts" aside={link} urgent>
      <Table rows={firing.slice(0, MAX_OVERVIEW_ALERT_COUNT)} columns={COLUMNS} />
    </Panel>
  );
}

function Receivers({ receivers }: Pick<AlertsResponse, 'receivers'>): VNode {
  return (
    <Panel title="Notifications" urgent={receivers.some(({ error }) => error !== null)}>
      {receivers.length === 0 ? (
        <p class="quiet">
          Alerts appear only on this page. To send them to a webhook, Slack or Alertmanager, start the analyzer with{' '}
          <a href="docs/notifications.md">--notify URL</a>.
        </p>
      ) : (
        <Table
          rows={receivers}
          columns={[
            ['Receiver', ({ name }) => name],
            ['Queued', ({ pending_count }) => formatCount(pending_count), 'number'],
            ['Error of the last attempt', ({ error }) => error ?? 'none'],
          ]}
        />
      )}
    </Panel>
  );
}

/** The route `#/alerts`. */
export function AlertsView({ response }: { response: AlertsResponse }): VNode {
  const { alerts, truncated, receivers } = response;
  const [firing, resolved] = [alerts.filter(isFiring), alerts.filter((alert) => !isFiring(alert))];
  return (
    <div class="stack">
      <h1>Alerts</h1>
      <Panel title="Firing" urgent={firing.length > 0}>
        {firing.length > 0 ? <Table rows={firing} columns={COLUMNS} /> : <p class="quiet">No alert is firing.</p>}
      </Panel>
      <Panel
        title="Resolved"
        aside={truncated ? `only the newest ${formatQuantity(alerts.length, 'alert')} are shown` : ''}
      >
        {resolved.length > 0 ? (
          <Table rows={resolved} columns={COLUMNS} />
        ) : (
          <p class="quiet">No alert has resolved.</p>
        )}
      </Panel>
      <Receivers receivers={receivers} />
    </div>
  );
}
