import {
  type Dashboard,
  DashboardBuilder,
  DashboardCursorSync,
  DashboardLinkBuilder,
  DashboardLinkType,
} from '@grafana/grafana-foundation-sdk/dashboard';
import { buildLinks, type Panel } from './panels.ts';
import { buildReplicaVariables, type Variable } from './variables.ts';

export interface DashboardDefinition {
  readonly name: string;
  readonly title: string;
  readonly variables?: Variable[];
  readonly links?: Record<string, string>;
  readonly panels: Panel[];
}

const TAG = 'loopledger';

export const getDashboardUid = (name: string): string => `${TAG}-${name}`;

export function buildDashboard({ name, title, variables = [], links = {}, panels }: DashboardDefinition): Dashboard {
  const builder = new DashboardBuilder(`Agent loops: ${title}`)
    .uid(getDashboardUid(name))
    .tags([TAG])
    .readonly()
    .time({ from: 'now-24h', to: 'now' })
    .refresh('1m')
    .tooltip(DashboardCursorSync.Crosshair)
    .variables([...buildReplicaVariables(), ...variables])
    .links([
      new DashboardLinkBuilder('Dashboards')
        .type(DashboardLinkType.Dashboards)
        .tags([TAG])
        .asDropdown(true)
        .keepTime(true),
      ...buildLinks(links).map((link) => link.targetBlank(true)),
    ]);
  for (const [index, panel] of panels.entries()) builder.withPanel(panel.id(index + 1));
  const dashboard = builder.build();
  // The builder sets `placement`, which hides a link in a menu, and has no method to unset it.
  for (const link of dashboard.links ?? []) delete link.placement;
  return dashboard;
}
