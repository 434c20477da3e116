import { IdMap } from '../common/id-map.ts';
import type { SpanFact } from '../model/fact.ts';

export type CallUsage = Pick<SpanFact, 'tokens' | 'costUsd' | 'model'>;

/** The tokens, cost and models of a run's turns. */
export class UsageTotals {
  tokens = 0;
  #costUsd = 0;
  #pricedCount = 0;
  #unpricedCount = 0;
  readonly #turnCountByModel = new IdMap<{ model: string; count: number }>();

  /** Undefined unless every call with tokens has a price. Rounded, so that the order of addition does not show. */
  get costUsd(): number | undefined {
    return this.#pricedCount > 0 && this.#unpricedCount === 0 ? Math.round(this.#costUsd * 1e10) / 1e10 : undefined;
  }

  /** The model that took most turns. A tie goes to the first in alphabetical order. */
  get model(): string | undefined {
    let [selected, maxCount]: [string | undefined, number] = [undefined, 0];
    for (const { model, count } of this.#turnCountByModel.listValues()) {
      if (count > maxCount || (count === maxCount && model < (selected ?? ''))) [selected, maxCount] = [model, count];
    }
    return selected;
  }

  /** For a successful call whose tokens were not recorded. The sum of the others is then not the run's cost. */
  addUnmeteredCall(): void {
    this.#unpricedCount++;
  }

  /** A `sign` of -1 reverts an earlier call. */
  add({ tokens = 0, costUsd, model }: CallUsage, sign: 1 | -1 = 1): void {
    this.tokens += sign * tokens;
    this.#costUsd += sign * (costUsd ?? 0);
    if (costUsd !== undefined) this.#pricedCount += sign;
    else if (tokens > 0) this.#unpricedCount += sign;
    if (!model) return;
    const known = this.#turnCountByModel.get(model);
    if (known) known.count += sign;
    else this.#turnCountByModel.set(model, { model, count: sign });
  }
}
