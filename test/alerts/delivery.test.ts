import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { resolvePublicUrl } from '../../packages/analyzer/src/alerts/links.ts';
import { parseReceivers } from '../../packages/analyzer/src/alerts/receivers.ts';
import { listAlerts } from '../../packages/analyzer/src/api/alerts.ts';
import { DAY, HOUR, MINUTE } from '../../packages/analyzer/src/common/time.ts';
import { AlertHarness, buildTraffic, PUBLIC_URL, START_AT, startReceiver } from './support.ts';

const LABELS = {
  alertname: 'LoopBudgetStopRateRising',
  severity: 'critical',
  service: 'billing',
  environment: 'production',
  task_class: 'reconcile',
  stop_reason: 'budget-exhausted',
};

async function startRise(prefix = '', fields = {}) {
  const receiver = await startReceiver();
  const urls = [prefix + receiver.url];
  const harness = new AlertHarness(urls);
  harness.saveRise(fields);
  return { ...receiver, harness, urls, getStatuses: () => receiver.requests.map(({ body }) => body.status) };
}

test('a webhook gets one firing and one resolved notification, with the onset, the cause and links', async () => {
  const { harness, requests, urls, getStatuses } = await startRise();
  await harness.advance(0);
  await harness.restart(urls);
  await harness.simulate(30, {});
  expect(getStatuses()).toEqual(['firing', 'resolved']);
  const [firing, resolved] = requests.map(({ body }) => body.alerts[0]);
  expect(firing).toMatchObject({ labels: LABELS, startsAt: '2027-01-11T09:00:00.000Z' });
  expect(firing.annotations).toMatchObject({
    description:
      '50.0% of the runs of reconcile (billing, production) ran out of budget in 20 minutes, against 2.0% before. The rise began at 2027-01-11 08:39 UTC. The tool read accounts for 100% of the increase. 100% of the capped runs were stalled: a larger budget will not help them.',
    runbook_url: `${PUBLIC_URL}/docs/runbooks/LoopBudgetStopRateRising.md`,
    runs_url: expect.stringContaining(
      `${PUBLIC_URL}/#/runs?service=billing&environment=production&task_class=reconcile`,
    ),
  });
  const exampleRuns = firing.diagnosis.example_runs.map(({ run_id }) => harness.store.reader.findRuns(run_id)[0]);
  expect(exampleRuns.map((run) => run.stop_reason)).toEqual(Array(3).fill('budget-exhausted'));
  expect(resolved).toMatchObject({ labels: LABELS, fingerprint: firing.fingerprint, startsAt: firing.startsAt });
  expect(resolved.measurement).toEqual(firing.measurement);
  expect(Date.parse(resolved.endsAt)).toBeGreaterThan(START_AT);
});

test('a cause that more runs reveal is sent as an update', async () => {
  const { harness, requests } = await startRise('', { stalled: false, stall: null });
  await harness.advance(0);
  harness.saveRuns(buildTraffic(START_AT, START_AT + 5 * MINUTE, { runsPerHour: 1200, stopRate: 1, tenant: 'acme' }));
  await harness.simulate(10, { stalled: false, stall: null, stopRate: 0.1 });
  const causes = requests.map(({ body }) => body.alerts[0].diagnosis.causes.map(({ value }) => value));
  expect(causes).toEqual([[], expect.arrayContaining(['read'])]);
});

test('failed deliveries back off, obey Retry-After, survive a restart and keep their order', async () => {
  const { harness, requests, responses, urls, getStatuses } = await startRise();
  responses.push([503], [500], [429, { 'retry-after': '120' }], [302, { location: '/moved' }], [401]);
  const requestCounts = [];
  for (const delayMs of [0, 999, 1, 1999, 1, 119_999, 1]) {
    await harness.advance(delayMs);
    requestCounts.push(requests.length);
  }
  expect(requestCounts).toEqual([1, 1, 2, 2, 3, 3, 4]);
  expect(harness.store.alerts.listReceivers()).toEqual([
    { name: 'receiver 1 (webhook)', pending_count: 1, error: 'HTTP 302' },
  ]);

  await harness.restart(urls);
  harness.saveRuns(buildTraffic(harness.now, harness.now + HOUR));
  await harness.advance(HOUR);
  await harness.advance(MINUTE);
  expect(getStatuses().slice(5)).toEqual(['firing', 'resolved']);
  expect(harness.store.alerts.listReceivers()).toMatchObject([{ pending_count: 0, error: null }]);
});

test('a rejected body is dropped, so that it does not block later notifications', async () => {
  const { harness, responses, getStatuses } = await startRise();
  responses.push([400]);
  await harness.simulate(30, {});
  expect(getStatuses()).toEqual(['firing', 'resolved']);
  expect(harness.errors).toEqual(['cannot notify receiver 1 (webhook): HTTP 400; dropped']);
});

test('undelivered notifications expire a day after their alert resolved', async () => {
  const { harness, responses } = await startRise();
  responses.push([503], [503], [503]);
  await harness.advance(0);
  await harness.advance(2 * DAY);
  expect(harness.store.alerts.listReceivers()).toMatchObject([{ pending_count: 2 }]);
  await harness.advance(DAY + MINUTE);
  expect(harness.store.alerts.listReceivers()).toMatchObject([{ pending_count: 0 }]);
});

test('a receiver that is added gets the firing alerts, and one that is down does not delay it', async () => {
  const { harness, urls, close, requests } = await startRise();
  await close();
  await harness.advance(0);
  const added = await startReceiver();
  await harness.restart([...urls, added.url]);
  await harness.advance(MINUTE);
  expect([requests.length, added.requests.length]).toEqual([0, 1]);
  expect(harness.errors).toContain('cannot notify receiver 1 (webhook): ECONNREFUSED; will retry');
});

test('Alertmanager gets firing alerts again each minute, and an end time when they resolve', async () => {
  const { harness, requests } = await startRise('alertmanager+');
  await harness.advance(0);
  const requestCount = requests.length;
  await harness.advance(MINUTE);
  expect(requests).toHaveLength(requestCount + 1);
  expect(requests.at(-1)).toMatchObject({ path: '/api/v2/alerts', body: [{ labels: LABELS }] });
  expect(Date.parse(requests.at(-1).body[0].endsAt)).toBeGreaterThan(harness.now);
  await harness.simulate(30, {});
  expect(Date.parse(requests.at(-1).body[0].endsAt)).toBe(harness.store.alerts.list({}, 1)[0].resolved_at);
});

test.for(['<!channel> <https://example.test|*click*> & `x`\n\u202e', '<&>'.repeat(2000)])(
  'in Slack a name is bounded text, and no mention, link or formatting (%#)',
  async (name) => {
    const { harness, requests } = await startRise('slack+', { task_class: name, service: name });
    await harness.advance(0);
    const [{ text, mrkdwn, blocks }] = requests.map(({ body }) => body);
    const [section, { elements }] = blocks;
    expect(mrkdwn).toBe(false);
    expect(section.text).toMatchObject({ type: 'plain_text', text });
    expect(text).toMatch(/^\[FIRING\] LoopBudgetStopRateRising: &lt;[^<>\n\u202e]+\n[^<>\n\u202e]+$/);
    expect(text).toContain('The tool read accounts for');
    expect(elements[0].text).toMatch(/^(<https:\/\/loopledger\.test\/[^<>|\s]+\|[\w ]+>( · )?)+$/);
    expect(Math.max(text.length, elements[0].text.length)).toBeLessThanOrEqual(3000);
  },
);

test('credentials become a header, and no part of the URL reaches the log, the API or the store', async () => {
  const { url, requests, responses } = await startReceiver();
  const harness = new AlertHarness([`${url.replace('//', '//user:SECRET%401@')}/SECRET2?key=SECRET3`]);
  responses.push([403]);
  harness.saveRise();
  await harness.advance(0);
  expect(requests).toMatchObject([
    { path: '/SECRET2?key=SECRET3', headers: { authorization: `Basic ${btoa('user:SECRET@1')}` } },
  ]);
  const files = readdirSync(harness.directory).map((name) => readFileSync(join(harness.directory, name), 'latin1'));
  expect(harness.errors).toHaveLength(1);
  expect(JSON.stringify([harness.errors, listAlerts(harness.store.alerts, {}, 10), files])).not.toMatch(
    /SECRET|127\.0\.0\.1/,
  );
});

test.for([
  ['https://hooks.slack.com/services/T/B/x', 'slack', '/services/T/B/x'],
  ['webhook+https://hooks.slack.com/triggers/x', 'webhook', '/triggers/x'],
  ['http://alertmanager.test:9093/api/v2/alerts', 'alertmanager', '/api/v2/alerts'],
  ['alertmanager+https://mimir.test/alertmanager/', 'alertmanager', '/alertmanager/api/v2/alerts'],
  ['https://example.test/hook', 'webhook', '/hook'],
])('%s is parsed as %s', ([text, format, pathname]) => {
  expect(parseReceivers([text, text])).toMatchObject([{ format, url: { pathname } }]);
});

test('links use --public-url, or else a host name that is not a wildcard', () => {
  expect(resolvePublicUrl(new URL('https://a:b@example.test/tools/?x'), 'http://0.0.0.0:1')).toBe(
    'https://example.test/tools',
  );
  expect(resolvePublicUrl(undefined, 'http://127.0.0.1:4318')).toBe('http://127.0.0.1:4318');
  expect(resolvePublicUrl(undefined, 'http://0.0.0.0:4318')).not.toContain('0.0.0.0');
});
