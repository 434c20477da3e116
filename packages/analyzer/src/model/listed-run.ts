import { sumCosts } from './cost.ts';
import type { RunRecord, RunSummary } from './run-record.ts';
import { listStalls, type StallInterval } from './stalls.ts';

/** A run as the API and `analyze` list it: without its turns, and with null for each unknown value. */
export interface ListedRun extends Omit<RunSummary, 'model' | 'tenant' | 'conversation_id' | 'cost_usd'> {
  model: string | null;
  tenant: string | null;
  conversation_id: string | null;
  cost_usd: number | null;
  /** In order. The first is `stall`. */
  stalls: StallInterval[];
  /** The tools of all stalls, those of the latest first. */
  stall_tools: string[];
  /** Dollars spent after progress ended, over all stalls. */
  stall_cost_usd: number | null;
}

export function toListedRun(run: RunRecord): ListedRun {
  const { turns, ...summary } = run;
  const stalls = listStalls(run);
  // A resumed attempt also names a stall that ended before its first turn.
  const costs = stalls.filter((stall) => stall.turns > 0 || turns.length === 0).map((stall) => stall.cost_usd);
  return {
    ...summary,
    model: run.model ?? null,
    tenant: run.tenant ?? null,
    conversation_id: run.conversation_id ?? null,
    cost_usd: run.cost_usd ?? null,
    stalls,
    stall_tools: [...new Set(stalls.toReversed().flatMap((stall) => stall.tools))],
    stall_cost_usd: costs.length === 0 && run.judged && run.cost_usd !== undefined ? 0 : sumCosts(costs),
  };
}
