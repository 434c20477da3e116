import type { Charge } from './account.ts';

// On the low side, so that the forecast errs high.
const BYTES_PER_TOKEN = 3;
// Nothing is known about a first call, except that it is not free.
const MIN_COST_USD = 1e-9;

/** What the next model calls will take: each sends the last one's transcript again, plus what has been added to it. */
export class Forecast {
  #tokens = 0;
  #costPerToken = 0;
  #growth = 0;

  onModelCallEnd(tokens: number, outputTokens: number, cost: number): void {
    this.#tokens = tokens;
    this.#costPerToken = tokens > 0 ? cost / tokens : 0;
    this.#growth = outputTokens;
  }

  onToolResult(bytes: number): void {
    this.#growth += Math.ceil(bytes / BYTES_PER_TOKEN);
  }

  estimateCharge(turns: 1 | 2): Charge {
    const first = this.#tokens + this.#growth;
    const tokens = Math.max(1, turns === 1 ? first : 2 * first + this.#growth);
    return { turns, tokens, cost: Math.max(MIN_COST_USD, tokens * this.#costPerToken) };
  }
}
