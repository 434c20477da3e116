import { ANALYZER_RULES } from './analyzer.ts';
import { COUNT_RULES } from './counts.ts';
import { HELD_BASELINE_RULES, HOLDING_RULE, RISE_RULES } from './rise.ts';
import type { Rule } from './rule.ts';
import { RUN_RULES } from './runs.ts';
import { STEP_RULES } from './steps.ts';
import { STOP_RULES } from './stops.ts';

export interface RuleGroup {
  readonly comment: string;
  readonly name: string;
  readonly interval: string;
  readonly rules: readonly Rule[];
}

const createGroup = (name: string, comment: string, rules: readonly Rule[]): RuleGroup => ({
  comment,
  name: `loopledger-${name}`,
  interval: '1m',
  rules,
});

/**
 * Mimir allows 20 rules a group by default. A group's rules are evaluated in order at one instant, and groups in any
 * order, so a series from another group may be one interval old.
 */
export const RULE_GROUPS: readonly RuleGroup[] = [
  createGroup('counts', 'Run counts by window, which the other groups read.', [HOLDING_RULE, ...COUNT_RULES]),
  createGroup('rise', 'The rise test. Each rule reads the ones above it, so keep their order.', RISE_RULES),
  createGroup('rise-baselines', 'The state that the rise test keeps between evaluations.', HELD_BASELINE_RULES),
  createGroup('runs', 'High rates, run counts, stalled runs and gaps in the data.', [...STOP_RULES, ...RUN_RULES]),
  createGroup('steps', 'Steps per successful run.', STEP_RULES),
  createGroup('analyzer', "The analyzer's own health.", ANALYZER_RULES),
];
