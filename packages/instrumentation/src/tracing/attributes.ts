import { type BudgetStop, type LedgerEntry, LOOP, type Stall } from '@loopledger/ledger';
import type { Attributes } from '@opentelemetry/api';
import type { ModelResponse, RunEnd } from '../core/run.ts';
import { GEN_AI } from './semconv.ts';

const MAX_TEXT_LENGTH = 256;

export const truncateText = (text: string | undefined): string | undefined =>
  text?.slice(0, MAX_TEXT_LENGTH).toWellFormed();

/** An id that the app supplies, as an attribute value. Untyped apps pass numbers; any other type is dropped. */
export const toIdentifier = (id: unknown): string | undefined =>
  (typeof id === 'string' || typeof id === 'number' ? truncateText(String(id)) : undefined) || undefined;

/** What is the same on every iteration of a run. */
export interface RunIdentity {
  id: string;
  attempt: number;
  name: string | undefined;
  taskClass: string;
  parentId: string | undefined;
  tenant: string | undefined;
  conversationId: string | undefined;
  enforced: boolean;
}

export interface RunTotals {
  iterations: number;
  toolCalls: number;
  judged: boolean;
  firstStall: Stall | undefined;
  last: Readonly<LedgerEntry> | undefined;
}

/** Ties a span to its run and iteration. Here and below, undefined values are dropped when they are written. */
export function buildMemberAttributes(run: RunIdentity, iteration: number): Attributes {
  return {
    [LOOP.runId]: run.id,
    [LOOP.iteration]: iteration || undefined,
    [LOOP.attempt]: run.attempt > 1 ? run.attempt : undefined,
  };
}

export function buildResponseAttributes({ finishReason, usage }: ModelResponse): Attributes {
  return {
    [GEN_AI.finishReasons]: finishReason ? [finishReason] : undefined,
    [GEN_AI.inputTokens]: usage?.inputTokens,
    [GEN_AI.outputTokens]: usage?.outputTokens,
    [GEN_AI.cachedInputTokens]: usage?.cachedInputTokens || undefined,
    [GEN_AI.cacheWriteTokens]: usage?.cacheWriteTokens || undefined,
    [LOOP.cacheWriteHourTokens]: usage?.cacheWriteHourTokens || undefined,
    [LOOP.serviceTier]: truncateText(usage?.serviceTier),
  };
}

const buildStallAttributes = (stall: Stall): Attributes => ({
  [LOOP.stallKind]: stall.kind,
  [LOOP.stallSince]: stall.sinceIteration,
  [LOOP.stallDetectedAt]: stall.detectedAtIteration,
  [LOOP.stallRecoveredAt]: stall.recoveredAtIteration,
});

const buildBudgetAttributes = (budget: BudgetStop): Attributes => ({
  [LOOP.budgetResource]: budget.resource,
  [LOOP.budgetLimit]: budget.limit,
  [LOOP.budgetSpent]: budget.spent,
});

export function buildVerdictAttributes(
  run: RunIdentity,
  entry: Readonly<LedgerEntry>,
  node: string | undefined,
  refusal: BudgetStop | undefined,
): Attributes {
  const noteworthy = entry.stall || entry.deltaKind === 'no-progress' || entry.deltaKind === 'retry';
  const attributes: Attributes = {
    [LOOP.deltaKind]: entry.deltaKind,
    [LOOP.stopReason]: entry.stopReason,
    [LOOP.allowedNext]: entry.allowedNext,
    [LOOP.enforced]: run.enforced,
    [LOOP.action]: entry.action,
    [LOOP.taskClass]: run.taskClass,
    [LOOP.parentRunId]: run.parentId,
    [LOOP.tenant]: run.tenant,
    [GEN_AI.conversationId]: run.conversationId,
    [LOOP.inputDigest]: entry.inputDigest,
    [LOOP.objective]: truncateText(entry.objective),
    [LOOP.remaining]: truncateText(entry.remaining),
    [LOOP.explanation]: noteworthy ? entry.explanation : undefined,
    [LOOP.repeatsIteration]: entry.repeatsIteration,
    [LOOP.node]: node,
  };
  if (entry.stall) Object.assign(attributes, buildStallAttributes(entry.stall));
  if (refusal) Object.assign(attributes, buildBudgetAttributes(refusal));
  return attributes;
}

export function buildRunAttributes(run: RunIdentity, totals: RunTotals, end: RunEnd, objective?: string): Attributes {
  const { last, firstStall } = totals;
  const isUnknown = end.reason === 'unknown';
  const attributes: Attributes = {
    [LOOP.iteration]: totals.iterations || undefined,
    [LOOP.deltaKind]: last?.deltaKind ?? 'unknown',
    [LOOP.stopReason]: isUnknown ? undefined : end.reason,
    [LOOP.allowedNext]: last?.allowedNext ?? end.reason !== 'budget-exhausted',
    [LOOP.enforced]: run.enforced,
    [LOOP.taskClass]: run.taskClass,
    [LOOP.parentRunId]: run.parentId,
    [LOOP.tenant]: run.tenant,
    [GEN_AI.conversationId]: run.conversationId,
    [LOOP.objective]: truncateText(objective),
    [LOOP.remaining]: truncateText(last?.remaining),
    [LOOP.runIterations]: totals.iterations,
    [LOOP.runToolCalls]: totals.toolCalls,
    [LOOP.runJudged]: totals.judged,
    [LOOP.runStalled]: last?.stall !== undefined,
    [LOOP.runInferred]: end.inferred || undefined,
    [LOOP.runAbandoned]: isUnknown ? (end.abandoned ?? false) : undefined,
  };
  if (firstStall) Object.assign(attributes, buildStallAttributes(firstStall));
  if (firstStall || end.reason === 'budget-exhausted') attributes[LOOP.cycle] = end.cycle?.slice();
  if (end.budget) Object.assign(attributes, buildBudgetAttributes(end.budget));
  return attributes;
}
