import type { BetaUsage } from '@anthropic-ai/sdk/resources/beta/messages';
import type { Usage as LedgerUsage } from '@loopledger/ledger/budget';
import { readUsage } from './messages.ts';

/** Providers nest their counts from `v3` on; earlier versions and the SDK's events keep them flat. */
export interface Usage {
  inputTokens?: number | { total?: number; cacheRead?: number; cacheWrite?: number };
  outputTokens?: number | { total?: number };
  inputTokenDetails?: { cacheReadTokens?: number; cacheWriteTokens?: number };
  cachedInputTokens?: number;
  raw?: { service_tier?: string };
  promptTokens?: number;
  completionTokens?: number;
}

/** The fields of `providerMetadata` that affect the price. */
export interface UsageMetadata {
  openai?: { serviceTier?: string; cachedPromptTokens?: number };
  anthropic?: { usage?: object; cacheCreationInputTokens?: number | null; cacheReadInputTokens?: number | null };
}

/** `v1` reports a missing count as NaN. */
function getTotal(count: Usage['outputTokens']): number | undefined {
  const total = typeof count === 'object' ? count.total : count;
  return Number.isFinite(total) ? total : undefined;
}

export function toUsage(usage: Usage, { openai, anthropic }: UsageMetadata = {}): LedgerUsage | undefined {
  const { inputTokens, inputTokenDetails, raw } = usage;
  const outputTokens = getTotal(usage.outputTokens ?? usage.completionTokens);
  const nested = typeof inputTokens === 'object' ? inputTokens : undefined;
  // Only Anthropic's own fields give the cache lifetime and the compaction tokens. Before `v3`, the SDK's input count
  // also leaves out the cache.
  if (anthropic && (raw || !(nested ?? inputTokenDetails))) {
    const native = {
      input_tokens: getTotal(inputTokens ?? usage.promptTokens),
      output_tokens: outputTokens,
      cache_read_input_tokens: usage.cachedInputTokens ?? anthropic.cacheReadInputTokens,
      cache_creation_input_tokens: anthropic.cacheCreationInputTokens,
      ...(raw ?? anthropic.usage),
    } as BetaUsage;
    // Some releases keep the usage of a stream's first event, whose output count is not final.
    if (!native.iterations?.length && outputTokens !== undefined) native.output_tokens = outputTokens;
    return readUsage(native);
  }
  return {
    inputTokens: getTotal(inputTokens ?? usage.promptTokens),
    outputTokens,
    cachedInputTokens:
      nested?.cacheRead ?? inputTokenDetails?.cacheReadTokens ?? usage.cachedInputTokens ?? openai?.cachedPromptTokens,
    cacheWriteTokens: nested?.cacheWrite ?? inputTokenDetails?.cacheWriteTokens,
    serviceTier: openai?.serviceTier ?? raw?.service_tier,
  };
}
