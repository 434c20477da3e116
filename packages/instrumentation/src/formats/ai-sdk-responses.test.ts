import { describe, expect, it } from 'vitest';
import { toModelResponse } from './ai-sdk-responses.ts';
import { classifyFinishReason } from './finish-reason.ts';

it.each([
  [{ unified: 'stop', raw: 'something_new' }, 'success'],
  [{ unified: 'other', raw: 'eos' }, 'success'],
  [{ unified: 'other' }, 'success'],
  [{ unified: 'other', raw: 'PROHIBITED_CONTENT' }, 'policy-blocked'],
  [{ unified: 'other', raw: 'model_context_window_exceeded' }, 'budget-exhausted'],
  [{ unified: 'other', raw: 'something_new' }, 'unknown'],
  ['other', 'unknown'],
])('classifies the finish reason %o as %s', (finishReason, reason) => {
  expect(classifyFinishReason(toModelResponse({ content: [], finishReason }).finishReason).reason).toBe(reason);
});

describe('usage', () => {
  const getUsage = (usage, providerMetadata?) => toModelResponse({ content: [], usage, providerMetadata }).usage;
  const cacheCounts = { inputTokens: 1110, outputTokens: 5, cachedInputTokens: 1000, cacheWriteTokens: 100 };

  it.each([
    [
      'a provider result',
      { inputTokens: { total: 1110, cacheRead: 1000, cacheWrite: 100 }, outputTokens: { total: 5 } },
    ],
    [
      'an event',
      { inputTokens: 1110, outputTokens: 5, inputTokenDetails: { cacheReadTokens: 1000, cacheWriteTokens: 100 } },
    ],
  ])('has the cache counts and the service tier of %s', (_, usage) => {
    expect(getUsage(usage, { openai: { serviceTier: 'flex' } })).toEqual({ ...cacheCounts, serviceTier: 'flex' });
  });

  it.each([
    ['v1', { promptTokens: 10, completionTokens: 5 }, { cacheReadInputTokens: 1000, cacheCreationInputTokens: 100 }],
    ['v2', { inputTokens: 10, outputTokens: 5, cachedInputTokens: 1000 }, { cacheCreationInputTokens: 100 }],
  ])("adds Anthropic's cache to the input count in %s", (_, usage, anthropic) => {
    expect(getUsage(usage, { anthropic })).toMatchObject(cacheCounts);
  });

  it("has Anthropic's compaction tokens and one-hour cache writes", () => {
    const raw = {
      input_tokens: 10,
      output_tokens: 5,
      cache_creation_input_tokens: 100,
      cache_creation: { ephemeral_1h_input_tokens: 60 },
      iterations: [{ type: 'compaction', input_tokens: 9000, output_tokens: 700 }],
    };
    expect(
      getUsage({ inputTokens: { total: 9110 }, outputTokens: { total: 705 }, raw }, { anthropic: {} }),
    ).toMatchObject({
      inputTokens: 9110,
      outputTokens: 705,
      cacheWriteTokens: 100,
      cacheWriteHourTokens: 60,
    });
  });

  it('has no count where v1 reports NaN', () => {
    expect(getUsage({ promptTokens: Number.NaN, completionTokens: Number.NaN })).toEqual({});
  });
});
