import { PriceTable, type Usage } from '@loopledger/ledger/budget';
import * as library from '@pydantic/genai-prices';
import * as fc from 'fast-check';
import { expect, it, vi } from 'vitest';

const startedAt = Date.UTC(2026, 11, 1, 12);
const table = new PriceTable(undefined, () => library);
const USAGE = { inputTokens: 100_000, outputTokens: 10_000 };
const computeCost = (model: string, provider?: string, usage: Usage = USAGE) =>
  table.computeCost({ model, provider, startedAt }, usage);

it('agrees with the price library on cache reads, cache writes, long inputs and service tiers', () => {
  const tokenCount = fc.nat(120_000);
  const property = fc.property(
    fc.constantFrom('claude-sonnet-4-5', 'claude-opus-5', 'gpt-5', 'gpt-5.5', 'gemini-2.5-pro', 'deepseek-chat'),
    fc.constantFrom('default', 'flex', 'priority'),
    fc.tuple(tokenCount, tokenCount, tokenCount, tokenCount, tokenCount),
    (model, serviceTier, [uncached, read, written, writtenForHour, outputTokens]) => {
      const inputTokens = uncached + read + written + writtenForHour;
      const cacheWriteTokens = written + writtenForHour;
      const expected = library.calcPrice(
        {
          input_tokens: inputTokens,
          output_tokens: outputTokens,
          cache_read_tokens: read,
          cache_write_tokens: cacheWriteTokens,
          cache_write_1h_tokens: writtenForHour,
        },
        model,
        { timestamp: new Date(startedAt), priceContext: { service_tier: serviceTier } },
      );
      const cache = { cachedInputTokens: read, cacheWriteTokens, cacheWriteHourTokens: writtenForHour };
      const actual = computeCost(model, undefined, { inputTokens, outputTokens, serviceTier, ...cache });
      expect(actual).toBeCloseTo(expected?.total_price as number, 9);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 100 });
});

it.each([
  ['anthropic/claude-sonnet-4.5', 'gateway', 'claude-sonnet-4-5'],
  ['openrouter/anthropic/claude-sonnet-4.5', 'openai', 'claude-sonnet-4-5'],
  ['openai/gpt-5', 'openai.chat', 'gpt-5'],
  ['openai/gpt-5:nitro', undefined, 'gpt-5'],
  ['openai:gpt-5', undefined, 'gpt-5'],
  ['models/gemini-2.5-pro', 'gcp.gemini', 'gemini-2.5-pro'],
  ['global.anthropic.claude-sonnet-4-5-20250929-v1:0', undefined, 'claude-sonnet-4-5'],
  ['grok-4', 'x_ai', 'grok-4'],
])('prices %s from %s as %s', (model, provider, listed) => {
  expect(computeCost(listed)).toBeGreaterThan(0);
  expect(computeCost(model, provider)).toBe(computeCost(listed));
  expect(table.findSubstituteModel({ model, provider, startedAt })).toBeUndefined();
});

it.each([
  ['claude-opus-4-9-20270101', /^claude-opus-4-\d$/],
  ['anthropic/claude-haiku-19.5', /^claude-haiku-/],
  ['gpt-19.1-mini', /^gpt-[\d.]+-mini$/],
])('prices the unlisted %s as the latest earlier version of its family', (model, pattern) => {
  const substitute = table.findSubstituteModel({ model, startedAt }) as string;
  expect(substitute).toMatch(pattern);
  expect(computeCost(model)).toBe(computeCost(substitute));
});

it.each(['home-made', 'acme/llm-7', 'constructor', '/', ''])('has no price for "%s"', (model) => {
  expect(computeCost(model)).toBeUndefined();
});

it('prefers a configured price, and then does not load the library', () => {
  const loadLibrary = vi.fn(() => library);
  const configured = new PriceTable({ 'gpt-5': { input: 2, output: 10, cache_write_1h: 3 } }, loadLibrary);
  const usage = { inputTokens: 3e6, cacheWriteTokens: 2e6, cacheWriteHourTokens: 1e6 };
  expect(configured.computeCost({ model: 'openai/gpt-5-2025-08-07', startedAt }, usage)).toBe(2 + 2.5 + 3);
  expect(loadLibrary).not.toHaveBeenCalled();
});
