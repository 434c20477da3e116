export const DELTA_KINDS = [
  'state-change',
  'evidence-change',
  'validation-change',
  'no-progress',
  'retry',
  'unknown',
] as const;
export type DeltaKind = (typeof DELTA_KINDS)[number];

/** Why a run ended. Only the analyzer says `unknown`. */
export const FINAL_STOP_REASONS = [
  'success',
  'budget-exhausted',
  'no-progress',
  'policy-blocked',
  'needs-human',
  'retry-scheduled',
  'error',
  'cancelled',
  'unknown',
] as const;
export type FinalStopReason = (typeof FINAL_STOP_REASONS)[number];
export type StopReason = 'continue' | FinalStopReason;

/** Left out of the budget-stop rate: the run is only paused, or nobody knows how it ended. */
export const UNRATED_STOP_REASONS: readonly FinalStopReason[] = ['unknown', 'needs-human', 'retry-scheduled'];

export const ACTIONS = ['model', 'tool', 'retrieval', 'handoff', 'checkpoint', 'retry'] as const;
export type Action = (typeof ACTIONS)[number];

export const STALL_KINDS = ['repeat', 'oscillation', 'revisit', 'no-progress'] as const;
export type StallKind = (typeof STALL_KINDS)[number];

export const BUDGET_RESOURCES = [
  'turns',
  'graph_steps',
  'tool_calls',
  'effects',
  'tokens',
  'cost',
  'deadline',
  'depth',
] as const;
export type BudgetResource = (typeof BUDGET_RESOURCES)[number];

export const TOOL_ROLES = ['reads', 'writes', 'validates', 'polls', 'ends-run'] as const;
export type ToolRole = (typeof TOOL_ROLES)[number];

export const DEFAULT_TASK_CLASS = 'default';

/** Which resource ran out. A framework may hide its limit. */
export interface BudgetStop {
  resource: BudgetResource;
  limit?: number;
  spent?: number;
}
