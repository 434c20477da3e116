import type { BudgetStop } from '../common/vocabulary.ts';
import type { Stall } from '../progress/types.ts';

/** What an adapter must be able to do for a control to work. */
export type ControlName = 'stop' | 'instructions' | 'wrap-up' | 'answer-tool' | 'replace-result' | 'abort' | 'usage';

/** The reasons for which a run is stopped with its work intact: it neither completed nor failed. */
export const STOPPED_REASONS = [
  'budget-exhausted',
  'no-progress',
  'policy-blocked',
  'needs-human',
  'retry-scheduled',
] as const;
export type StoppedReason = (typeof STOPPED_REASONS)[number];

/** What a run has spent. */
export interface Spend {
  turns: number;
  toolCalls: number;
  toolCallsByTool: Record<string, number>;
  effects: Record<string, number>;
  tokens: number;
  /** Counted only under a cost limit. */
  costUsd?: number;
  seconds: number;
}

/** What the next attempt needs. */
export interface NextAttempt {
  kind: 'resume' | 'escalate' | 'split';
  reason: string;
  /** Epoch milliseconds before which resuming is of no use. */
  notBefore?: number;
}

export interface Usage {
  /** Includes the tokens read from and written to the cache, and those of server-side compaction. */
  inputTokens?: number;
  outputTokens?: number;
  cachedInputTokens?: number;
  /** Includes `cacheWriteHourTokens`. */
  cacheWriteTokens?: number;
  /** Written to the cache with a lifetime of one hour, which has a higher price. */
  cacheWriteHourTokens?: number;
  /** As the response states it, such as `priority` or `flex`. */
  serviceTier?: string;
}

/** A limit that has no capacity left. */
export interface ExceededLimit extends BudgetStop {
  /** Whose limit it is. */
  scope: 'run' | 'parent' | 'day' | 'tenant';
  /** The tool or effect class, for a limit on one. */
  name?: string;
}

/** Why a run gets no further working turn. */
export interface StopCause {
  reason: StoppedReason;
  budget?: ExceededLimit;
  stall?: Stall;
  /** What happened, in names and numbers, where `budget` and `stall` do not say it. */
  cause?: string;
  notBefore?: number;
}
