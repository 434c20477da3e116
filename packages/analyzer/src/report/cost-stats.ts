import { toDollars } from '../model/cost.ts';
import type { Row, RunAggregate } from '../model/run-aggregate.ts';

/** The spend after progress ended. */
export interface StallCostStatistics {
  /** Turns from the start of a stall until its recovery or the end of the run. */
  stall_turns: number;
  /** Of those, the ones whose price is unknown. If there are any, `stall_cost_usd` is a lower bound. */
  unpriced_stall_turns: number;
  /** Null where no price is known, or no run was judged. */
  stall_cost_usd: number | null;
}

export interface CostStatistics extends StallCostStatistics {
  /** Of the runs whose cost is known; null without any. */
  cost_usd: number | null;
  unpriced_runs: number;
}

/** `row` is one of the stall cost rows of `aggregate`. */
export function computeStallCost(aggregate: RunAggregate, row: Row<'stallCosts'>): StallCostStatistics {
  const sumColumn = (column: keyof Row<'outcomes'>) => aggregate.sum('outcomes', column);
  const couldShowCost = sumColumn('pricedRuns') > 0 && sumColumn('runs') > sumColumn('unjudged');
  const isKnown = row.turns > 0 ? row.turns > row.unpricedTurns : couldShowCost;
  return {
    stall_turns: row.turns,
    unpriced_stall_turns: row.unpricedTurns,
    stall_cost_usd: isKnown ? toDollars(row.nanodollars) : null,
  };
}

export function computeCostStatistics(aggregate: RunAggregate): CostStatistics {
  const pricedRunCount = aggregate.sum('outcomes', 'pricedRuns');
  return {
    cost_usd: pricedRunCount > 0 ? toDollars(aggregate.sum('outcomes', 'nanodollars')) : null,
    unpriced_runs: aggregate.sum('outcomes', 'runs') - pricedRunCount,
    ...computeStallCost(aggregate, aggregate.getRow('stallCosts', '')),
  };
}
