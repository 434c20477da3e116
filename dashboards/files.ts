import { DASHBOARDS } from './definitions/index.ts';
import { formatRuleFile } from './rules/format.ts';
import { RULE_GROUPS } from './rules/index.ts';

/** The content of each generated file, by its path in this directory. */
export const GENERATED_FILES: Record<string, string> = {
  'prometheus/rules.yml': formatRuleFile(RULE_GROUPS),
  ...Object.fromEntries(
    Object.entries(DASHBOARDS).map(([name, dashboard]) => [
      `grafana/dashboards/${name}.json`,
      `${JSON.stringify(dashboard, null, 2)}\n`,
    ]),
  ),
};
