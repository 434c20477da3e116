import { classifyRun, NO_TOOL } from '../model/classify-run.ts';
import { createTurnCostGetter, hasOnlyTotalUsage, toNanodollars } from '../model/cost.ts';
import type { RunRecord, TurnRecord } from '../model/run-record.ts';
import { getToolNames } from '../model/stalls.ts';
import type { LabelSet } from './label-set.ts';
import type { RunCounters } from './run-counters.ts';

function getProgressLabel({ delta_kind }: TurnRecord): string {
  if (delta_kind === 'no-progress') return 'false';
  return delta_kind === 'unknown' || delta_kind === 'retry' ? 'unknown' : 'true';
}

function countUsage(
  set: LabelSet,
  progress: string[],
  tokens: number,
  dollars: number | undefined,
  weight: number,
): void {
  set.add('tokens', progress, weight * tokens);
  if (dollars === undefined) set.add('unpricedTokens', progress, weight * tokens);
  else set.add('cost', progress, weight * toNanodollars(dollars));
}

function countTurns(counters: RunCounters, set: LabelSet, run: RunRecord, weight: number): void {
  if (hasOnlyTotalUsage(run)) countUsage(set, ['unknown'], run.tokens, run.cost_usd, weight);
  const getTurnCost = createTurnCostGetter(run);
  for (const turn of run.turns) {
    countUsage(set, [getProgressLabel(turn)], turn.tokens, getTurnCost(turn), weight);
    if (turn.delta_kind !== 'no-progress') continue;
    for (const tool of turn.calls.length > 0 ? getToolNames(turn) : [NO_TOOL]) {
      counters.addByTool(set, 'noProgressIterations', tool, weight);
    }
  }
}

/** Adds a finished run to every counter but `loop_stalls_total`, or subtracts it if `weight` is -1. */
export function countFinishedRun(counters: RunCounters, run: RunRecord, weight: 1 | -1): void {
  const { resource, stallCostByTool } = classifyRun(run);
  const set = counters.beginChange(counters.getLabelSet(run));
  if (weight > 0) counters.countLabelLimits(set, run);
  set.add('runs', [run.stop_reason], weight);
  if (resource) set.add('budgetStops', [resource, String(run.stalled), String(run.inferred)], weight);
  if (!run.judged) set.add('unjudged', [], weight);
  if (run.abandoned) set.add('abandoned', [], weight);
  if (run.iterations !== null) set.observeIterations(run.stop_reason, run.iterations, weight);
  countTurns(counters, set, run, weight);
  for (const [tool, { nanodollars }] of stallCostByTool) {
    if (nanodollars > 0) counters.addByTool(set, 'stalledCost', tool, weight * nanodollars);
  }
}
