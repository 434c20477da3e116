import type { BudgetResource } from '@loopledger/ledger';
import { createTurnCostGetter, toNanodollars } from './cost.ts';
import type { RunRecord, StallRecord } from './run-record.ts';
import { findStalls, getStallTools, getToolNames, type StallTurns } from './stalls.ts';

/** The tool name under which a turn without tool calls is counted. */
export const NO_TOOL = '_none';

/** What turns inside a stall cost. */
export interface StallCost {
  turnCount: number;
  /** Of `turnCount`, those whose price is unknown. They add nothing to `nanodollars`. */
  unpricedTurnCount: number;
  nanodollars: number;
}

export interface RunClassification {
  /** The first stall that this record detected, or null. A run counts once, under this stall's kind. */
  stall: StallRecord | null;
  /** The tools of all stalls that this record detected. */
  stallTools: string[];
  /** Null unless the run is a budget stop. */
  resource: BudgetResource | 'unknown' | null;
  /** The spend after progress ended, over the record's turns in any stall. */
  stallCost: StallCost;
  /** The same by tool. A turn's dollars are split evenly among its tools. */
  stallCostByTool: ReadonlyMap<string, StallCost>;
}

const NO_COSTS: ReadonlyMap<string, StallCost> = new Map();

const createStallCost = (): StallCost => ({ turnCount: 0, unpricedTurnCount: 0, nanodollars: 0 });

function addTurnCost(sum: StallCost, dollars: number | undefined): void {
  sum.turnCount++;
  if (dollars === undefined) sum.unpricedTurnCount++;
  else sum.nanodollars += toNanodollars(dollars);
}

/** False for a stall that began before the record's turns: an earlier attempt or another replica has counted it. */
function isOwnStall(run: RunRecord, { stall }: StallTurns): boolean {
  const firstIteration = run.turns[0]?.iteration ?? 0;
  // Only `run.stall` states its true detection. A later stall that spans two records shows at the first turn of the second.
  return stall.detected_at_iteration >= firstIteration + (stall === run.stall ? 0 : 1);
}

/** Decides what `run` adds to the stall, budget-stop and cost statistics, both in the rollups and on /metrics. */
export function classifyRun(run: RunRecord): RunClassification {
  const resource = run.stop_reason === 'budget-exhausted' ? (run.budget?.resource ?? 'unknown') : null;
  if (!run.stall)
    return { stall: null, stallTools: [], resource, stallCost: createStallCost(), stallCostByTool: NO_COSTS };
  const stalls = findStalls(run);
  const ownStalls = stalls.filter((found) => isOwnStall(run, found));
  const getTurnCost = createTurnCostGetter(run);
  const stallCost = createStallCost();
  const stallCostByTool = new Map<string, StallCost>();
  for (const turn of stalls.flatMap((found) => found.turns)) {
    const dollars = getTurnCost(turn);
    const tools = turn.calls.length > 0 ? getToolNames(turn) : [NO_TOOL];
    addTurnCost(stallCost, dollars);
    for (const tool of tools) {
      addTurnCost(stallCostByTool.getOrInsertComputed(tool, createStallCost), dollars && dollars / tools.length);
    }
  }
  return {
    stall: ownStalls[0]?.stall ?? null,
    stallTools: [...new Set(ownStalls.flatMap(getStallTools))],
    resource,
    stallCost,
    stallCostByTool,
  };
}
