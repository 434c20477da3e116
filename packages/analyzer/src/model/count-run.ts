import { classifyRun, type RunClassification, type StallCost } from './classify-run.ts';
import { toNanodollars } from './cost.ts';
import type { Row, RunAggregate } from './run-aggregate.ts';
import type { RunRecord, RunSummary } from './run-record.ts';
import { findStalls, getStallTools, getToolNames } from './stalls.ts';

/** About 8,000 tokens, sent again with every later turn. */
export const OVERSIZED_RESULT_BYTES = 32 * 1024;
/** A run counts as failing for a tool from this many failed calls of it. */
export const MIN_FAILED_CALL_COUNT = 3;

export const isOversized = (bytes: number | null): bytes is number => bytes !== null && bytes > OVERSIZED_RESULT_BYTES;

/** The maximum number of turns that the run was allowed, or null if unknown. */
function getTurnCap({ budget, stop_reason, iterations }: RunSummary): number | null {
  if (budget?.resource === 'turns' && budget.limit !== null) return budget.limit;
  const countsSteps = !budget || budget.resource === 'turns' || budget.resource === 'graph_steps';
  return stop_reason === 'budget-exhausted' && countsSteps ? iterations : null;
}

/** Adds a finished run to `aggregate`, or subtracts it if `weight` is -1. */
export function countRun(aggregate: RunAggregate, run: RunRecord, weight: 1 | -1): void {
  const classification = classifyRun(run);
  const { resource } = classification;
  const outcome = aggregate.getRow('outcomes', run.stop_reason);
  outcome.runs += weight;
  if (!run.judged) outcome.unjudged += weight;
  else if (run.stalled) outcome.endedStalled += weight;
  if (run.inferred) outcome.inferred += weight;

  if (resource) aggregate.getRow('resources', resource).runs += weight;
  if (run.iterations !== null) {
    const steps = aggregate.getRow('steps', String(run.iterations));
    if (resource) steps[run.stalled ? 'stalledStops' : 'otherStops'] += weight;
    else steps[run.stop_reason === 'success' ? 'success' : 'other'] += weight;
  }
  const cap = getTurnCap(run);
  if (cap !== null) aggregate.getRow('caps', String(cap)).runs += weight;

  outcome.turns += weight * run.turns.length;
  outcome.tokens += weight * run.tokens;
  if (run.cost_usd !== undefined) {
    outcome.pricedRuns += weight;
    outcome.nanodollars += weight * toNanodollars(run.cost_usd);
  }
  for (const turn of run.turns) {
    if (turn.node !== null) aggregate.getRow('nodes', turn.node).turns += weight;
    if (turn.delta_kind !== 'no-progress') continue;
    outcome.noProgressTurns += weight;
    outcome.noProgressTokens += weight * turn.tokens;
    if (turn.node !== null) aggregate.getRow('nodes', turn.node).noProgressTurns += weight;
    for (const tool of getToolNames(turn)) aggregate.getRow('tools', tool).noProgressTurns += weight;
  }
  countCalls(aggregate, run, weight);
  countStalls(aggregate, run, classification, weight);
}

function countCalls(aggregate: RunAggregate, run: RunRecord, weight: number): void {
  let failureCounts: Map<string, number> | undefined;
  for (const turn of run.turns) {
    for (const { tool, failed, result_bytes } of turn.calls) {
      const row = aggregate.getRow('tools', tool);
      row.calls += weight;
      if (isOversized(result_bytes)) {
        row.oversized += weight;
        row.oversizedBytes += weight * result_bytes;
      }
      if (!failed) continue;
      row.failures += weight;
      failureCounts ??= new Map();
      failureCounts.set(tool, (failureCounts.get(tool) ?? 0) + 1);
      if (failureCounts.get(tool) === MIN_FAILED_CALL_COUNT) row.failingRuns += weight;
    }
  }
}

function addStallCost(row: Row<'stallCosts'>, cost: StallCost, weight: number): void {
  row.turns += weight * cost.turnCount;
  row.unpricedTurns += weight * cost.unpricedTurnCount;
  row.nanodollars += weight * cost.nanodollars;
}

function countStalls(aggregate: RunAggregate, run: RunRecord, classification: RunClassification, weight: number): void {
  const { stall, stallTools, stallCost, stallCostByTool } = classification;
  if (stallCost.turnCount > 0) addStallCost(aggregate.getRow('stallCosts', ''), stallCost, weight);
  for (const [tool, cost] of stallCostByTool) addStallCost(aggregate.getRow('toolStallCosts', tool), cost, weight);
  if (!stall) return;
  aggregate.getRow('stalls', stall.kind).runs += weight;
  for (const tool of stallTools) aggregate.getRow('tools', tool).stalledRuns += weight;

  const refusedTurns = run.turns.filter((turn) => turn.iteration > stall.detected_at_iteration);
  if (refusedTurns.length === 0) return;
  const outcome = aggregate.getRow('outcomes', run.stop_reason);
  outcome.gatedRuns += weight;
  outcome.gatedTurns += weight * refusedTurns.length;
  for (const turn of refusedTurns) outcome.gatedTokens += weight * turn.tokens;
}

/** The tools that were called without progress, failed or returned an oversized result. */
export function getProblemTools(run: RunRecord): Set<string> {
  const tools = new Set(findStalls(run).flatMap(getStallTools));
  for (const { delta_kind, calls } of run.turns) {
    for (const { tool, failed, result_bytes } of calls) {
      if (delta_kind === 'no-progress' || failed || isOversized(result_bytes)) tools.add(tool);
    }
  }
  return tools;
}
