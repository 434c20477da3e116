import { type Config, ConfigError } from '@loopledger/ledger';
import { PriceTable, type Usage } from '@loopledger/ledger/budget';
import { loadPriceLibrary } from '../common/lazy-modules.ts';
import { warnOnce } from '../common/log.ts';
import type { ModelRequest } from '../core/run.ts';

/** What a call costs in US dollars. */
export type CostFunction = (usage: Usage) => number;

const priceTables = new WeakMap<Config, PriceTable>();

/** Throws a ConfigError if neither the config nor the price library has a price for the model. */
export function resolveCostFunction(config: Config, { model, provider }: ModelRequest): CostFunction {
  const table = priceTables.getOrInsertComputed(config, () => new PriceTable(config.prices, loadPriceLibrary));
  const call = { model, provider, startedAt: Date.now() };
  if (table.computeCost(call, {}) === undefined) {
    const missing = model ? `no price is known for "${model}": add it under "prices"` : 'the call names no model';
    throw new ConfigError(`a cost limit is set, but ${missing}`);
  }
  const substitute = table.findSubstituteModel(call);
  if (substitute) warnOnce(`"${model}" has no listed price and is priced as "${substitute}": add it under "prices"`);
  return (usage) => table.computeCost(call, usage) as number;
}
