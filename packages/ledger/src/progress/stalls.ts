import type { Stall, Verdict } from './types.ts';

/** What one iteration called and spent. */
export interface TurnUsage {
  iteration: number;
  tools: string[];
  tokens: number;
  costUsd?: number;
}

/** A stall, with what its turns called and spent, from `sinceIteration` to its recovery or the run's end. */
export interface StallReport extends Stall {
  tools: string[];
  turns: number;
  tokens: number;
  /** Counted only under a cost limit. */
  costUsd?: number;
}

/** Every stall in `verdicts`, in order. */
export function collectStalls(verdicts: readonly Verdict[], usages: readonly TurnUsage[]): StallReport[] {
  const stalls: Stall[] = [];
  let current: Stall | undefined;
  for (const { iteration, stall } of verdicts) {
    if (stall?.detectedAtIteration === current?.detectedAtIteration) continue;
    if (current) current.recoveredAtIteration = iteration;
    current = stall && { ...stall };
    if (current) stalls.push(current);
  }
  return stalls.map((stall) => {
    const end = stall.recoveredAtIteration ?? (verdicts.at(-1) as Verdict).iteration + 1;
    const turns = usages.filter(({ iteration }) => iteration >= stall.sinceIteration && iteration < end);
    const costs = turns.flatMap(({ costUsd }) => costUsd ?? []);
    return {
      ...stall,
      tools: [...new Set(turns.flatMap(({ tools }) => tools))],
      turns: end - stall.sinceIteration,
      tokens: turns.reduce((total, { tokens }) => total + tokens, 0),
      costUsd: costs.length > 0 ? costs.reduce((total, cost) => total + cost) : undefined,
    };
  });
}
