import { AIMessage } from '@langchain/core/messages';
import { expect, it } from 'vitest';
import { mergeResponses, readMessage } from './messages.ts';

const readFields = (fields: object) => readMessage(new AIMessage({ content: 'Done.', ...fields }));

it.each([
  [{ finish_reason: 'stopstop' }, 'stop'],
  [{ finish_reason: 'tool_callstool_calls' }, 'tool_calls'],
  [{ finishReason: 'PROHIBITED_CONTENT' }, 'PROHIBITED_CONTENT'],
  [{ done_reason: 'length' }, 'length'],
  [{ incomplete_details: { reason: 'max_output_tokens' } }, 'max_output_tokens'],
])('reads the finish reason in %o', (response_metadata, expected) => {
  expect(readFields({ response_metadata }).finishReason).toBe(expected);
});

it('sums the cache writes of overlapping calls, and keeps their service tier', () => {
  const response = readFields({
    usage_metadata: { input_tokens: 110, output_tokens: 5, input_token_details: { cache_creation: 100 } },
    response_metadata: { service_tier: 'priority' },
  });
  const expected = { inputTokens: 220, outputTokens: 10, cacheWriteTokens: 200, serviceTier: 'priority' };
  expect(mergeResponses([response, response]).usage).toMatchObject(expected);
});

it("counts Anthropic's compaction tokens", () => {
  const iterations = [{ type: 'compaction', input_tokens: 9000, output_tokens: 700 }];
  const usage = { input_tokens: 10, output_tokens: 5, cache_read_input_tokens: 0, iterations };
  expect(readFields({ response_metadata: { usage } }).usage).toMatchObject({ inputTokens: 9010, outputTokens: 705 });
});
