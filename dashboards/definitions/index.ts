import type { Dashboard } from '@grafana/grafana-foundation-sdk/dashboard';
import { ANALYZER_DASHBOARD } from './analyzer.ts';
import { buildDashboard } from './dashboard.ts';
import { OVERVIEW_DASHBOARD } from './overview.ts';
import { TASK_CLASS_DASHBOARD } from './task-class.ts';

export const DASHBOARDS: Record<string, Dashboard> = Object.fromEntries(
  [OVERVIEW_DASHBOARD, TASK_CLASS_DASHBOARD, ANALYZER_DASHBOARD].map((definition) => [
    definition.name,
    buildDashboard(definition),
  ]),
);
