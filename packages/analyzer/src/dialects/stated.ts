import {
  BUDGET_RESOURCES,
  type BudgetStop,
  DELTA_KINDS,
  FINAL_STOP_REASONS,
  LOOP,
  STALL_KINDS,
  type Stall,
} from '@loopledger/ledger';
import type { LoopAttributes, ReportedTotals, ReportedVerdict, SpanRole } from '../model/fact.ts';
import type { Attributes } from '../otlp/span.ts';
import { parseJsonAttribute, toAmount, toBoolean, toCount, toName } from './values.ts';

const MAX_CYCLE_NODE_COUNT = 64;

const parseEnum = <Word extends string>(words: readonly Word[], value: unknown): Word | undefined =>
  value === undefined ? undefined : words.find((word) => word === value);

function readStall(attributes: Attributes): Partial<Stall> | undefined {
  const kind = parseEnum(STALL_KINDS, attributes.get(LOOP.stallKind));
  if (!kind) return undefined;
  return {
    kind,
    sinceIteration: toCount(attributes.get(LOOP.stallSince)),
    detectedAtIteration: toCount(attributes.get(LOOP.stallDetectedAt)),
    recoveredAtIteration: toCount(attributes.get(LOOP.stallRecoveredAt)),
  };
}

function readBudget(attributes: Attributes): BudgetStop | undefined {
  const resource = parseEnum(BUDGET_RESOURCES, attributes.get(LOOP.budgetResource));
  if (!resource) return undefined;
  return {
    resource,
    limit: toAmount(attributes.get(LOOP.budgetLimit)),
    spent: toAmount(attributes.get(LOOP.budgetSpent)),
  };
}

function readCycle(attributes: Attributes): string[] | undefined {
  const nodes = parseJsonAttribute(attributes.get(LOOP.cycle));
  return Array.isArray(nodes) ? nodes.slice(0, MAX_CYCLE_NODE_COUNT).flatMap((node) => toName(node) ?? []) : undefined;
}

/** The four basic attributes show a stall too: the gate refuses a turn without progress, and names no other cause. */
function isRefusedForNoProgress({ deltaKind, allowedNext, stopReason, budget }: ReportedVerdict): boolean {
  if (stopReason) return stopReason === 'no-progress';
  return !allowedNext && deltaKind === 'no-progress' && !budget;
}

function readVerdict(attributes: Attributes): ReportedVerdict {
  const allowedNext = toBoolean(attributes.get(LOOP.allowedNext));
  const stall = readStall(attributes);
  const verdict: ReportedVerdict = {
    deltaKind: parseEnum(DELTA_KINDS, attributes.get(LOOP.deltaKind)) ?? 'unknown',
    allowedNext: allowedNext ?? true,
    stopReason: parseEnum(FINAL_STOP_REASONS, attributes.get(LOOP.stopReason)),
    // A stall is not detected before a turn is refused for it.
    stall: allowedNext && !stall?.detectedAtIteration ? undefined : stall,
    budget: readBudget(attributes),
    repeatsIteration: toCount(attributes.get(LOOP.repeatsIteration)),
    explanation: toName(attributes.get(LOOP.explanation)),
  };
  if (isRefusedForNoProgress(verdict)) verdict.stall ??= {};
  return verdict;
}

function readTotals(attributes: Attributes, iteration: number | undefined): ReportedTotals {
  return {
    stopReason: parseEnum(FINAL_STOP_REASONS, attributes.get(LOOP.stopReason)),
    iterations: toCount(attributes.get(LOOP.runIterations)) ?? iteration,
    toolCalls: toCount(attributes.get(LOOP.runToolCalls)),
    judged: toBoolean(attributes.get(LOOP.runJudged)),
    stalled: toBoolean(attributes.get(LOOP.runStalled)),
    inferred: toBoolean(attributes.get(LOOP.runInferred)),
    abandoned: toBoolean(attributes.get(LOOP.runAbandoned)),
    cycle: readCycle(attributes),
    stall: readStall(attributes),
    budget: readBudget(attributes),
    lastDelta: attributes.has(LOOP.runJudged) ? undefined : parseEnum(DELTA_KINDS, attributes.get(LOOP.deltaKind)),
  };
}

/** Reads `loop.*`, whether the instrumentation wrote it or an application did by hand. */
export function readLoopAttributes(attributes: Attributes, kind: SpanRole | undefined): LoopAttributes | undefined {
  const run = toName(attributes.get(LOOP.runId));
  const iteration = toCount(attributes.get(LOOP.iteration)) || undefined;
  const hasStopReason = attributes.has(LOOP.stopReason);
  const taskClass = toName(attributes.get(LOOP.taskClass));
  if (!run && !iteration && !hasStopReason && !taskClass) return undefined;

  const isRunSpan =
    attributes.has(LOOP.runIterations) ||
    attributes.has(LOOP.runAbandoned) ||
    (hasStopReason && (kind === 'agent' || kind === 'workflow' || !iteration));
  const parentRun = toName(attributes.get(LOOP.parentRunId));
  const carriesVerdict = !isRunSpan && (hasStopReason || attributes.has(LOOP.deltaKind));
  const verdict = iteration && carriesVerdict ? readVerdict(attributes) : undefined;
  return {
    run,
    attempt: toCount(attributes.get(LOOP.attempt)) || undefined,
    parentRun: parentRun === run ? undefined : parentRun,
    taskClass,
    iteration: isRunSpan ? undefined : iteration,
    resultBytes: toCount(attributes.get(LOOP.resultBytes)),
    verdict,
    totals: isRunSpan ? readTotals(attributes, iteration) : undefined,
    totalsIfRun:
      verdict?.stopReason && (!kind || kind === 'part' || kind === 'chain')
        ? readTotals(attributes, iteration)
        : undefined,
  };
}
