import { GenerationalMap } from '../common/generational-map.ts';
import type { Price } from '../config/budget-schema.ts';
import {
  findLibraryModel,
  type LibraryModel,
  listModelAliases,
  type PriceLibrary,
  type TokenRate,
} from './price-lookup.ts';
import type { Usage } from './types.ts';

export type { PriceLibrary };

const MAX_CACHED_PRICES = 1000;
const MAX_MODEL_ID_LENGTH = 300;
// Prices that depend on the time of day change on the half hour.
const PRICE_PERIOD_MS = 1_800_000;
const MAX_DATE_MS = 8.64e15;
/** Anthropic's multiples of the input price, for a price that does not state its own. */
const CACHE_WRITE_FACTOR = 1.25;
const CACHE_WRITE_HOUR_FACTOR = 2;

export interface PricedCall {
  model?: string;
  provider?: string;
  /** Epoch milliseconds. Listed prices change over time. */
  startedAt: number;
}

interface Rates {
  input: TokenRate;
  output: TokenRate;
  cached_input?: TokenRate;
  cache_write?: TokenRate;
  cache_write_1h?: TokenRate;
}

/** Where a model's price comes from. */
type PriceSource = { configured: Price } | LibraryModel;

function applyRates(rates: Rates, usage: Usage): number {
  const { inputTokens = 0, outputTokens = 0, cachedInputTokens = 0, cacheWriteHourTokens = 0 } = usage;
  const getRate = (rate: TokenRate): number =>
    typeof rate === 'number' ? rate : (rate.tiers.findLast(({ start }) => inputTokens > start)?.price ?? rate.base);
  const input = getRate(rates.input);
  const read = Math.min(cachedInputTokens, inputTokens);
  const written = Math.min(Math.max(usage.cacheWriteTokens ?? 0, cacheWriteHourTokens), inputTokens - read);
  const writtenForHour = Math.min(cacheWriteHourTokens, written);
  const total =
    (inputTokens - read - written) * input +
    read * getRate(rates.cached_input ?? input) +
    (written - writtenForHour) * getRate(rates.cache_write ?? input * CACHE_WRITE_FACTOR) +
    writtenForHour * getRate(rates.cache_write_1h ?? input * CACHE_WRITE_HOUR_FACTOR) +
    outputTokens * getRate(rates.output);
  return total / 1e6;
}

interface RateLookup extends Pick<PricedCall, 'model' | 'provider'>, Pick<Usage, 'serviceTier'> {
  period: number;
  rates: Rates | null;
}

/** Prices model calls from the config's `prices`, else from the price library. Look-ups are cached. */
export class PriceTable {
  readonly #configured: ReadonlyMap<string, Price>;
  readonly #loadLibrary: () => PriceLibrary;
  readonly #sources = new GenerationalMap<string, PriceSource | null>(MAX_CACHED_PRICES);
  readonly #rates = new GenerationalMap<string, Rates | null>(MAX_CACHED_PRICES);
  #library: PriceLibrary | undefined;
  /** Consecutive calls mostly have the same rates, and building a cache key takes longer than the arithmetic. */
  #latest: RateLookup | undefined;

  /** `loadLibrary` is called at most once, for the first model that `prices` lacks. */
  constructor(prices: Readonly<Record<string, Price>> | undefined, loadLibrary: () => PriceLibrary) {
    this.#configured = new Map(Object.entries(prices ?? {}));
    this.#loadLibrary = loadLibrary;
  }

  /** US dollars, or undefined if the model has no price. */
  computeCost(call: PricedCall, usage: Usage): number | undefined {
    const { model, provider, startedAt } = call;
    const { serviceTier } = usage;
    const period = Math.abs(startedAt) < MAX_DATE_MS ? Math.floor(startedAt / PRICE_PERIOD_MS) : 0;
    let latest = this.#latest;
    if (
      latest?.period !== period ||
      latest.model !== model ||
      latest.provider !== provider ||
      latest.serviceTier !== serviceTier
    ) {
      const source = this.#findSource(call);
      const rates =
        source && ('configured' in source ? source.configured : this.#findRates(source, period, serviceTier));
      latest = this.#latest = { model, provider, serviceTier, period, rates };
    }
    const { rates } = latest;
    return rates ? applyRates(rates, usage) : undefined;
  }

  /** For a model that is newer than the price library: the earlier version whose price is used. */
  findSubstituteModel(call: PricedCall): string | undefined {
    const source = this.#findSource(call);
    return source && 'isEstimate' in source && source.isEstimate ? source.model : undefined;
  }

  #getLibrary(): PriceLibrary {
    this.#library ??= this.#loadLibrary();
    return this.#library;
  }

  #findSource({ model, provider = '' }: PricedCall): PriceSource | null {
    if (!model || model.length + provider.length > MAX_MODEL_ID_LENGTH) return null;
    const key = `${provider}\n${model}`;
    if (this.#sources.has(key)) return this.#sources.get(key) ?? null;
    const configured = listModelAliases(model)
      .map((alias) => this.#configured.get(alias))
      .find(Boolean);
    const source = configured ? { configured } : (findLibraryModel(this.#getLibrary(), model, provider) ?? null);
    this.#sources.set(key, source);
    return source;
  }

  #findRates({ model, providerId }: LibraryModel, period: number, serviceTier = ''): Rates | null {
    const tier = serviceTier.slice(0, MAX_MODEL_ID_LENGTH);
    const key = `${providerId}\n${model}\n${tier}\n${period}`;
    if (this.#rates.has(key)) return this.#rates.get(key) ?? null;
    const price = this.#getLibrary().calcPrice({}, model, {
      providerId,
      timestamp: new Date(period * PRICE_PERIOD_MS),
      // Anthropic reports a batch as a service tier.
      priceContext: tier === 'batch' ? { processing: tier } : { service_tier: tier },
    })?.model_price;
    const input = price?.input_mtok ?? 0;
    const rates = price && {
      input,
      output: price.output_mtok ?? 0,
      cached_input: price.cache_read_mtok,
      cache_write: price.cache_write_mtok ?? input,
      cache_write_1h: price.cache_write_1h_mtok ?? (price.cache_write_mtok === undefined ? input : undefined),
    };
    this.#rates.set(key, rates ?? null);
    return rates ?? null;
  }
}
