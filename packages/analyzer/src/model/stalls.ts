import { createTurnCostGetter, sumCosts } from './cost.ts';
import type { RunRecord, StallRecord, TurnRecord } from './run-record.ts';

/** One stall, with what the run spent from `since_iteration` until the recovery or its latest turn. */
export interface StallInterval extends StallRecord {
  /** The tools that were called without progress. */
  tools: string[];
  turns: number;
  tokens: number;
  /** Null where the price of any of the turns is unknown. */
  cost_usd: number | null;
}

/** A stall and those of its turns that one record holds. */
export interface StallTurns {
  stall: StallRecord;
  turns: TurnRecord[];
}

export const isProgress = (turn: TurnRecord): boolean => turn.delta_kind.endsWith('-change');

export function getToolNames(turn: TurnRecord): string[] {
  const tools = turn.calls.map((call) => call.tool);
  return tools.length > 1 ? [...new Set(tools)] : tools;
}

/** For verdicts that name no kind: those of store format 1, and hand-written ones. */
function inferStallKind({ iteration, repeats_iteration: repeated }: TurnRecord): StallRecord['kind'] {
  if (repeated === null) return 'no-progress';
  return repeated === iteration - 1 ? 'repeat' : 'revisit';
}

/** The stalls in the verdicts from iteration `start` on, at which the first stall ended. */
function findLaterStalls({ turns, stalled }: RunRecord, start: number): StallRecord[] {
  const stalls: StallRecord[] = [];
  let current: StallRecord | undefined;
  let lastRecovery = start;
  let sinceIteration: number | undefined;
  for (const turn of turns) {
    const { iteration } = turn;
    if (iteration < start) continue;
    // The gate also refuses a turn for lack of budget, which says nothing about a stall.
    const isRefusedForBudget = !stalled && turn === turns.at(-1) && !turn.stall;
    if (current && (turn.allowed_next || (isRefusedForBudget && isProgress(turn)))) {
      current.recovered_at_iteration = iteration;
      lastRecovery = iteration;
      current = undefined;
      sinceIteration = undefined;
    }
    if (turn.delta_kind === 'no-progress') sinceIteration ??= iteration;
    else if (isProgress(turn)) sinceIteration = undefined;
    if (current || turn.allowed_next || isRefusedForBudget) continue;
    if (!turn.stall && turn.delta_kind !== 'no-progress') continue;
    current = {
      kind: turn.stall?.kind ?? inferStallKind(turn),
      since_iteration: Math.max(lastRecovery, turn.stall?.since_iteration ?? sinceIteration ?? iteration),
      detected_at_iteration: iteration,
      recovered_at_iteration: null,
    };
    stalls.push(current);
  }
  return stalls;
}

/** Every stall of `run` in order, starting with `run.stall`. `run.turns` must be sorted by iteration. */
export function findStalls(run: RunRecord): StallTurns[] {
  const { stall: first, turns } = run;
  if (!first) return [];
  const recovery = first.recovered_at_iteration;
  let end = 0;
  return [first, ...(recovery === null ? [] : findLaterStalls(run, recovery))].map((stall) => {
    const advanceTo = (iteration: number): number => {
      while ((turns[end]?.iteration ?? Infinity) < iteration) end++;
      return end;
    };
    const start = advanceTo(stall.since_iteration);
    return { stall, turns: turns.slice(start, advanceTo(stall.recovered_at_iteration ?? Infinity)) };
  });
}

/** The tools of the stall's no-progress turns, or of all its turns if it has none. */
export function getStallTools({ turns }: StallTurns): string[] {
  const noProgressTurns = turns.filter((turn) => turn.delta_kind === 'no-progress');
  return [...new Set((noProgressTurns.length > 0 ? noProgressTurns : turns).flatMap(getToolNames))];
}

export function listStalls(run: RunRecord): StallInterval[] {
  const getTurnCost = createTurnCostGetter(run);
  return findStalls(run).map((found) => ({
    ...found.stall,
    tools: getStallTools(found),
    turns: found.turns.length,
    tokens: found.turns.reduce((sum, turn) => sum + turn.tokens, 0),
    cost_usd: sumCosts(found.turns.map(getTurnCost)),
  }));
}
