const MAX_PERIOD = 8;

/** The latest turns, and for each period how many turns in a row have matched the one that far back. */
export interface CycleWindow {
  turns: { signature: number | null; tools: string[]; node?: string }[];
  matches: number[];
}

export interface Cycle {
  period: number;
  /** Turns in a row that repeat the one a period earlier. */
  matches: number;
}

export const createCycleWindow = (): CycleWindow => ({ turns: [], matches: new Array(MAX_PERIOD).fill(0) });

/** Adds a turn and returns the cycle with the most repeats. A null signature matches nothing. */
export function detectCycle(window: CycleWindow, turn: CycleWindow['turns'][number]): Cycle | undefined {
  const { turns, matches } = window;
  let cycle: Cycle | undefined;
  for (let period = 1; period <= MAX_PERIOD; period++) {
    const same =
      turn.signature !== null && period <= turns.length && turns[turns.length - period]?.signature === turn.signature;
    const count = same ? (matches[period - 1] ?? 0) + 1 : 0;
    matches[period - 1] = count;
    if (count >= Math.min(period, 2) && (!cycle || count / period > cycle.matches / cycle.period))
      cycle = { period, matches: count };
  }
  if (turns.push(turn) > MAX_PERIOD) turns.shift();
  return cycle;
}
