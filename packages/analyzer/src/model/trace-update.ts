import type { SpanFact } from './fact.ts';

/**
 * What an update may change, from the least to the most urgent. The values are stored in the journal.
 * - `plain`: nothing, as none of its spans is GenAI.
 * - `turns`: an instrumented run has more turns, without a stall.
 * - `ending`: an instrumented run has ended.
 * - `stall`: an instrumented run is stalled, or the spans are another library's and must be judged first.
 */
export const UPDATE_PRIORITY = { plain: 0, turns: 1, ending: 2, stall: 3 } as const;

/** The facts of one trace that arrived in one request. */
export interface TraceUpdate {
  /** A trace id, or the key of a segment of a large trace. */
  key: string;
  spanCount: number;
  priority: number;
  encodedFacts: string;
}

export function getUpdatePriority(facts: readonly SpanFact[]): number {
  let priority: number = UPDATE_PRIORITY.plain;
  for (const { kind, loop } of facts) {
    if (kind === 'link') continue;
    if (!loop?.run || loop.verdict?.stall || !(loop.iteration || loop.totals)) return UPDATE_PRIORITY.stall;
    priority = Math.max(priority, loop.totals ? UPDATE_PRIORITY.ending : UPDATE_PRIORITY.turns);
  }
  return priority;
}
