import type { RunAggregate } from '../model/run-aggregate.ts';
import { computeStallCost, type StallCostStatistics } from './cost-stats.ts';
import { computeRatio } from './statistics.ts';

export interface ToolStatistics extends StallCostStatistics {
  /** NO_TOOL for the stalled turns without a tool call. */
  tool: string;
  calls: number;
  no_progress_turns: number;
  /** Runs with a stall that called it. */
  stalled_runs: number;
  failures: number;
  /** Runs with at least MIN_FAILED_CALL_COUNT failed calls of it. */
  failing_runs: number;
  oversized_results: number;
  mean_oversized_bytes: number | null;
}

export interface NodeStatistics {
  node: string;
  turns: number;
  no_progress_turns: number;
}

const MAX_RANKED = 50;

const countProblems = (tool: ToolStatistics): number => tool.no_progress_turns + tool.failures + tool.oversized_results;

/** The tools with a stall, a failure or an oversized result, sorted by stalled runs. */
export function listProblemTools(aggregate: RunAggregate): ToolStatistics[] {
  const names = new Set([...aggregate.getRows('tools'), ...aggregate.getRows('toolStallCosts')].map(([name]) => name));
  return Array.from(names, (tool): ToolStatistics => {
    const row = aggregate.getRow('tools', tool);
    return {
      tool,
      calls: row.calls,
      no_progress_turns: row.noProgressTurns,
      stalled_runs: row.stalledRuns,
      failures: row.failures,
      failing_runs: row.failingRuns,
      oversized_results: row.oversized,
      mean_oversized_bytes: computeRatio(row.oversizedBytes, row.oversized),
      ...computeStallCost(aggregate, aggregate.getRow('toolStallCosts', tool)),
    };
  })
    .filter((tool) => tool.stalled_runs + tool.stall_turns + countProblems(tool) > 0)
    .sort(
      (a, b) => b.stalled_runs - a.stalled_runs || countProblems(b) - countProblems(a) || a.tool.localeCompare(b.tool),
    );
}

/** The first `count` of `tools`, and any other that is among the `count` with the highest `stall_cost_usd`. */
export function selectTopTools(tools: ToolStatistics[], count: number = MAX_RANKED): ToolStatistics[] {
  const byCost = tools
    .filter((tool) => tool.stall_cost_usd)
    .sort((a, b) => Number(b.stall_cost_usd) - Number(a.stall_cost_usd));
  return [...new Set([...tools.slice(0, count), ...byCost.slice(0, count)])];
}

export function rankProblemNodes(aggregate: RunAggregate): NodeStatistics[] {
  return aggregate
    .getRows('nodes')
    .map(([node, row]) => ({ node, turns: row.turns, no_progress_turns: row.noProgressTurns }))
    .filter((node) => node.no_progress_turns > 0)
    .sort((a, b) => b.no_progress_turns - a.no_progress_turns || a.node.localeCompare(b.node))
    .slice(0, MAX_RANKED);
}
