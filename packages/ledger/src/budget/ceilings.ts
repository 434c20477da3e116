import type { Ceiling } from '../config/budget-schema.ts';
import type { Config } from '../config/config.ts';
import { addCharge, type Charge, getChargeEntries, getLimits, type Meter, splitMeter } from './account.ts';
import type { StopCause } from './types.ts';

const DAY_MS = 86_400_000;

/** A change to a counter that runs share. A store makes all changes of a list, or none if one would pass its limit. */
export interface CounterChange {
  key: string;
  amount: number;
  limit?: number;
}

export interface Reservation {
  changes: CounterChange[];
  /** For when the store refuses the change at `index`, whose counter stands at `spent`. */
  onDeclined(index: number, spent: number): StopCause;
  /** For when the store does not answer. The changes may not have been applied, so none is reverted. */
  onLost(): void;
}

interface Counter {
  scope: 'day' | 'tenant';
  owner: string;
  meter: Meter;
  limit: number;
}

/**
 * One run's share of the per-day and per-tenant ceilings. It reserves quota for its next calls and corrects the
 * difference afterwards, so runs in different processes cannot both take the last turn.
 */
export class SharedCeilings {
  readonly #counters: Counter[];
  /** Reserved, and not yet used. */
  #credit: Charge = {};
  #day = 0;

  constructor(config: Config, tenant: string | undefined) {
    const { per_day, per_tenant, tenants = {} } = config.ceilings ?? {};
    const createCounters = (scope: Counter['scope'], owner: string, ceiling: Ceiling = {}) =>
      getChargeEntries(getLimits(ceiling)).map(([meter, limit]) => ({ scope, owner, meter, limit }));
    // Observers count apart, so that trying a ceiling out takes nothing from the runs that obey it.
    const mode = config.mode ?? 'observe';
    // Runs without a tenant share one ceiling: leaving the tenant out must not be a way around it.
    const own = tenant !== undefined && Object.hasOwn(tenants, tenant) ? tenants[tenant] : undefined;
    this.#counters = [
      ...createCounters('day', `${mode}:all`, per_day),
      ...createCounters('tenant', `${mode}:tenant:${tenant ?? ''}`, { ...per_tenant, ...own }),
    ];
  }

  hasLimit(meter: Meter): boolean {
    return this.#counters.some((counter) => counter.meter === meter);
  }

  recordUsage(charge: Charge): void {
    addCharge(this.#credit, charge, -1);
  }

  /** The changes that leave exactly `required` reserved, which count as made unless it is declined or lost. */
  reserveQuota(required: Charge, now: number): Reservation {
    const day = Math.floor(now / DAY_MS);
    // A reservation expires with its UTC day.
    if (day !== this.#day)
      this.#credit = Object.fromEntries(getChargeEntries(this.#credit).filter(([, amount]) => amount < 0));
    this.#day = day;
    const difference = addCharge({ ...required }, this.#credit, -1);
    addCharge(this.#credit, difference);
    const date = new Date(now).toISOString().slice(0, 10);
    return {
      changes: this.#counters.map(({ owner, meter, limit }) => {
        const amount = difference[meter] ?? 0;
        return { key: `${date}:${meter}:${owner}`, amount, limit: required[meter] && amount > 0 ? limit : undefined };
      }),
      onLost: () => void addCharge(this.#credit, difference, -1),
      onDeclined: (index, spent) => {
        addCharge(this.#credit, difference, -1);
        const { scope, meter, limit } = this.#counters[index] as Counter;
        const budget = { ...splitMeter(meter), scope, limit, spent };
        return { reason: 'budget-exhausted', budget, notBefore: (day + 1) * DAY_MS };
      },
    };
  }
}
