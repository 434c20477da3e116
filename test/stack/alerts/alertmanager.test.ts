import { expect, onTestFinished, test } from 'vitest';
import { waitFor } from '../../../examples/support/analyzer.ts';
import { HOUR, MINUTE } from '../../../packages/analyzer/src/common/time.ts';
import { AlertHarness, buildTraffic } from '../../alerts/support.ts';
import { startAlertmanager } from '../pipelines/monitoring.ts';
import { Stack } from '../pipelines/stack.ts';

test('a real Alertmanager accepts a built-in alert, routes it and resolves it', async () => {
  const stack = new Stack();
  onTestFinished(() => stack.stop());
  const { address, notifications } = await startAlertmanager(stack, { group_wait: '1s', group_interval: '1s' });
  // Alertmanager compares times with its own clock, so the simulated 30 minutes end now.
  const harness = new AlertHarness([`alertmanager+http://${address}`], {}, Date.now() - 30 * MINUTE);
  const task_class = 'say "hi" {{ .Labels }} \\ ü';
  harness.saveRise({ task_class, environment: '' });
  await harness.advance(0);

  const labels = { alertname: 'LoopBudgetStopRateRising', severity: 'critical', service: 'billing', task_class };
  const firing = await waitFor(() => notifications.at(-1));
  expect(firing).toMatchObject({
    status: 'firing',
    labels,
    annotations: { cause: expect.stringContaining('tool read') },
  });

  harness.saveRuns(buildTraffic(harness.now, harness.now + HOUR / 2, { task_class, environment: '' }));
  await harness.advance(29 * MINUTE);
  const resolved = await waitFor(() => notifications.find(({ status }) => status === 'resolved'));
  expect(resolved.labels).toEqual(firing.labels);
  expect(harness.errors).toEqual([]);
});
