import { createRequire } from 'node:module';
import type { Config } from '@loopledger/ledger';
import { PriceTable, type Usage } from '@loopledger/ledger/budget';
import type { SpanFact } from '../model/fact.ts';
import type { Attributes } from '../otlp/span.ts';
import { toAmount, toCount, toJsonObject, toName } from './values.ts';

export interface ParsedUsage extends Usage {
  model?: string;
  provider?: string;
  /** The producer's own figure, used where the model has no known price. */
  costUsd?: number;
}

/** For each field, the attributes that may hold it, in order of preference. */
export type UsageKeys = { [Field in keyof ParsedUsage]: readonly string[] };

export function findAttribute(attributes: Attributes, keys: readonly string[] = []): unknown {
  for (const key of keys) {
    const value = attributes.get(key);
    if (value !== undefined && value !== '') return value;
  }
  return undefined;
}

export function readUsageAttributes(attributes: Attributes, keys: UsageKeys): ParsedUsage {
  return {
    model: toName(findAttribute(attributes, keys.model)),
    provider: toName(findAttribute(attributes, keys.provider)),
    inputTokens: toCount(findAttribute(attributes, keys.inputTokens)),
    outputTokens: toCount(findAttribute(attributes, keys.outputTokens)),
    cachedInputTokens: toCount(findAttribute(attributes, keys.cachedInputTokens)),
    cacheWriteTokens: toCount(findAttribute(attributes, keys.cacheWriteTokens)),
    cacheWriteHourTokens: toCount(findAttribute(attributes, keys.cacheWriteHourTokens)),
    serviceTier: toName(findAttribute(attributes, keys.serviceTier)),
    costUsd: toAmount(findAttribute(attributes, keys.costUsd)),
  };
}

/** Reads the usage object of an OpenAI, Anthropic, Gemini or Bedrock response. */
export function readUsageObject(value: unknown): Usage {
  const usage = toJsonObject(value);
  const details = toJsonObject(usage.prompt_tokens_details ?? usage.input_tokens_details);
  const input = toCount(usage.prompt_tokens ?? usage.input_tokens ?? usage.promptTokenCount ?? usage.inputTokens);
  // Anthropic alone leaves these two out of its input count.
  const [read, written] = [toCount(usage.cache_read_input_tokens), toCount(usage.cache_creation_input_tokens)];
  return {
    inputTokens: input === undefined || 'prompt_tokens' in usage ? input : input + (read ?? 0) + (written ?? 0),
    outputTokens: toCount(
      usage.completion_tokens ?? usage.output_tokens ?? usage.candidatesTokenCount ?? usage.outputTokens,
    ),
    cachedInputTokens: read ?? toCount(details.cached_tokens ?? usage.cachedContentTokenCount),
    cacheWriteTokens: written,
  };
}

/** The price library is loaded on first use, as parsing its tables takes longer than loading the analyzer. */
export const createPriceTable = (config: Config): PriceTable =>
  new PriceTable(config.prices, () => createRequire(import.meta.url)('@pydantic/genai-prices'));

/** Sets `model`, `tokens` and `costUsd`. */
export function setUsage(fact: SpanFact, usage: ParsedUsage, prices: PriceTable): void {
  const { model, provider, inputTokens, outputTokens } = usage;
  if (model) fact.model = model;
  if (inputTokens === undefined && outputTokens === undefined) return;
  fact.tokens = Math.min((inputTokens ?? 0) + (outputTokens ?? 0), Number.MAX_SAFE_INTEGER);
  // Producers write a cost of 0 for a model that they have no price for.
  const costUsd =
    prices.computeCost({ model, provider, startedAt: fact.start / 1000 }, usage) ?? (usage.costUsd || undefined);
  if (costUsd !== undefined) fact.costUsd = costUsd;
}

/** Below the input size from which any provider charges more for each token. */
const MAX_BASE_PRICE_TOKENS = 100_000;

/** Sets `tokens` and `costUsd` from the sum of several calls, which must not be priced as one long request. */
export function setTotalUsage(fact: SpanFact, usage: ParsedUsage, prices: PriceTable): void {
  const { inputTokens = 0, outputTokens = 0 } = usage;
  if (inputTokens + outputTokens === 0) return;
  const partCount = Math.ceil(inputTokens / MAX_BASE_PRICE_TOKENS) || 1;
  const part = Object.entries(usage).map(([key, value]) => [
    key,
    typeof value === 'number' ? value / partCount : value,
  ]);
  setUsage(fact, Object.fromEntries(part), prices);
  fact.tokens = Math.min(inputTokens + outputTokens, Number.MAX_SAFE_INTEGER);
  if (fact.costUsd !== undefined) fact.costUsd *= partCount;
}
