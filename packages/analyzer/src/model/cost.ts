import type { RunRecord, TurnRecord } from './run-record.ts';

/** Sums are kept in whole nanodollars, so that adding a run and subtracting it again leaves exactly 0. */
export const toNanodollars = (dollars: number): number => Math.round(dollars * 1e9);
export const toDollars = (nanodollars: number): number => nanodollars / 1e9;

/** The producer gave tokens for the whole run, and none for its turns. */
export const hasOnlyTotalUsage = (run: RunRecord): boolean =>
  run.tokens > 0 && run.turns.every(({ tokens }) => tokens === 0);

/** In dollars; undefined where the price is unknown. A turn without tokens is free only if the others make up `run.cost_usd`. */
export function createTurnCostGetter(run: RunRecord): (turn: TurnRecord) => number | undefined {
  const costWithoutTokens = run.cost_usd !== undefined && !hasOnlyTotalUsage(run) ? 0 : undefined;
  return (turn) => turn.cost_usd ?? (turn.tokens === 0 ? costWithoutTokens : undefined);
}

/** Null if `costs` is empty or any of them is unknown. */
export function sumCosts(costs: readonly (number | null | undefined)[]): number | null {
  if (costs.length === 0 || !costs.every((cost) => typeof cost === 'number')) return null;
  return toDollars(costs.reduce((sum, cost) => sum + toNanodollars(cost), 0));
}
