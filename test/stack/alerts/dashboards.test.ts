import { expect, test } from 'vitest';
import { interpolateQuery, readDashboard } from '../pipelines/grafana.ts';
import { buildCounter, testRules, withTargetLabels } from './promtool.ts';

const SERIES_LABELS = {
  loop_runs_total: [{ stop_reason: 'success' }, { stop_reason: 'budget-exhausted' }],
  loop_budget_stops_total: [{ stalled: 'true' }],
  loop_run_iterations_sum: [{ stop_reason: 'success' }],
  loop_run_iterations_count: [{ stop_reason: 'success' }],
  loop_run_iterations_bucket: ['success', 'budget-exhausted'].flatMap((stop_reason) =>
    ['5', '+Inf'].map((le) => ({ stop_reason, le })),
  ),
  loop_stalls_total: [{ kind: 'repeat' }],
  loop_stalled_runs: [{}],
  loop_tokens_total: ['true', 'false', 'unknown'].map((progress) => ({ progress })),
  loop_no_progress_iterations_total: [{ tool: 'read' }],
  loop_cost_usd_total: [{ progress: 'false' }],
  loop_stalled_cost_usd_total: [{ tool: 'read' }],
};

const buildSeries = (job: string) =>
  ['billing', 'search'].flatMap((service, index) =>
    Object.entries(SERIES_LABELS).flatMap(([name, labelSets]) =>
      labelSets.map((labels) =>
        buildCounter(name, { ...labels, job, service, task_class: 'reconcile' }, 60 + 60 * index),
      ),
    ),
  );

test('every run panel has the same values when the scrape adds its own service label', async () => {
  const series = [...buildSeries('plain'), ...buildSeries('monitor').map(withTargetLabels)];
  const dashboards = [await readDashboard('overview'), await readDashboard('task-class')];
  const panels = dashboards.flatMap(({ panels }) => panels).filter(({ title }) => title !== 'Firing alerts');
  const values = { instance: '.*', service: 'billing', environment: '.*', task_class: 'reconcile' };
  const checks = panels
    .flatMap(({ targets }) => targets)
    .map(({ expr }) => {
      const [plain, monitor] = ['plain', 'monitor'].map((job) => interpolateQuery(expr, { ...values, job }));
      return { minute: 30, expr: `sum(abs((${plain}) - (${monitor})))`, value: 0 };
    });
  expect(await testRules(2, { scenarios: [{ series, checks }] })).toBe('');
});
