import type { BudgetResource } from '../common/vocabulary.ts';
import type { Budget } from '../config/budget-schema.ts';
import type { ExceededLimit, Spend } from './types.ts';

/** Something that is counted: a resource, or one tool's or effect class's part of it. */
export type Meter = 'turns' | 'tool_calls' | 'tokens' | 'cost' | `tool_calls:${string}` | `effects:${string}`;
export type Charge = Partial<Record<Meter, number>>;

export const getChargeEntries = (charge: Charge): [Meter, number][] => Object.entries(charge) as [Meter, number][];

export function addCharge(total: Charge, charge: Charge, factor = 1): Charge {
  for (const meter in charge) {
    total[meter as Meter] = (total[meter as Meter] ?? 0) + factor * (charge[meter as Meter] ?? 0);
  }
  return total;
}

export function getLimits(budget: Budget): Charge {
  const limits: [Meter, number | undefined][] = [
    ['turns', budget.max_turns],
    ['tool_calls', budget.max_tool_calls],
    ['tokens', budget.max_tokens],
    ['cost', budget.max_cost_usd],
  ];
  for (const [tool, max] of Object.entries(budget.max_calls_per_tool ?? {})) limits.push([`tool_calls:${tool}`, max]);
  for (const [effect, { max }] of Object.entries(budget.effects ?? {})) limits.push([`effects:${effect}`, max]);
  return Object.fromEntries(limits.filter(([, limit]) => limit !== undefined));
}

export function splitMeter(meter: Meter): { resource: BudgetResource; name?: string } {
  const colon = meter.indexOf(':');
  if (colon < 0) return { resource: meter as BudgetResource };
  return { resource: meter.slice(0, colon) as BudgetResource, name: meter.slice(colon + 1) };
}

/**
 * One run's counters. Whatever a run spends or holds also counts against each of its ancestors, so a child has the
 * smaller of its own allowance and what they have left, however many children draw on it at once.
 */
export class Account {
  readonly spent: Charge = {};
  readonly #limits: Charge;
  /** This account, then its ancestors. */
  readonly #chain: readonly Account[];
  /** Reserved by this run and its descendants for calls in flight and for their wrap-ups. */
  readonly #held: Charge = {};
  #ownHold: Charge = {};

  constructor(limits: Charge, parent?: Account) {
    this.#limits = limits;
    this.#chain = parent ? [this, ...parent.#chain] : [this];
  }

  hasLimit(meter: Meter): boolean {
    return this.#chain.some((account) => account.#limits[meter] !== undefined);
  }

  /** The first limit that `charge` would exceed. Its `spent` stays current. */
  findExceededLimit(charge: Charge): ExceededLimit | undefined {
    for (const account of this.#chain) {
      for (const [meter, amount] of getChargeEntries(charge)) {
        if (amount <= this.#getCapacity(account, meter)) continue;
        return {
          ...splitMeter(meter),
          scope: account === this ? 'run' : 'parent',
          limit: account.#limits[meter],
          get spent() {
            return account.spent[meter] ?? 0;
          },
        };
      }
    }
    return undefined;
  }

  /** What this run may still spend, for each meter that has a limit. */
  getRemaining(): Charge {
    const remaining: Charge = {};
    for (const account of this.#chain) {
      for (const [meter] of getChargeEntries(account.#limits)) {
        remaining[meter] = Math.max(0, Math.min(remaining[meter] ?? Infinity, this.#getCapacity(account, meter)));
      }
    }
    return remaining;
  }

  /** The largest share of a run-wide limit that is used once `charge` is spent. */
  getUsedShare(charge: Charge): number {
    const shares = this.#chain.flatMap((account) =>
      getChargeEntries(account.#limits)
        .filter(([meter, limit]) => limit > 0 && !splitMeter(meter).name)
        .map(([meter, limit]) => ((account.spent[meter] ?? 0) + (charge[meter] ?? 0)) / limit),
    );
    return Math.max(0, ...shares);
  }

  debit(charge: Charge): void {
    for (const account of this.#chain) addCharge(account.spent, charge);
  }

  /** Reserves `charge` for this run, replacing its previous reservation. */
  hold(charge: Charge): void {
    for (const account of this.#chain) addCharge(addCharge(account.#held, this.#ownHold, -1), charge);
    this.#ownHold = charge;
  }

  toSpend(seconds: number): Spend {
    const getSpentByName = (resource: BudgetResource) =>
      Object.fromEntries(
        getChargeEntries(this.spent)
          .filter(([meter]) => meter.startsWith(`${resource}:`))
          .map(([meter, amount]) => [splitMeter(meter).name, amount]),
      );
    const { turns = 0, tool_calls: toolCalls = 0, tokens = 0, cost: costUsd } = this.spent;
    return {
      turns,
      toolCalls,
      toolCallsByTool: getSpentByName('tool_calls'),
      effects: getSpentByName('effects'),
      tokens,
      costUsd,
      seconds,
    };
  }

  #getCapacity(account: Account, meter: Meter): number {
    const heldByOthers = (account.#held[meter] ?? 0) - (this.#ownHold[meter] ?? 0);
    return (account.#limits[meter] ?? Infinity) - (account.spent[meter] ?? 0) - heldByOthers;
  }
}
