import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { getTermination, parseFinishReason } from './finish-reasons.ts';

const classify = (finishReason) => getTermination(parseFinishReason(finishReason));

test.each([
  ['stop', 'success', undefined],
  ['FinishReason.STOP', 'success', undefined],
  ['FINISH_REASON_STOP', 'success', undefined],
  ['end_turn', 'success', undefined],
  ['MAX_TOKENS', 'budget-exhausted', 'tokens'],
  ['model_context_window_exceeded', 'budget-exhausted', 'tokens'],
  ['max_messages', 'budget-exhausted', 'turns'],
  ['reasoning_deadline_exceeded', 'budget-exhausted', 'deadline'],
  ['RECITATION', 'policy-blocked', undefined],
  ['PROHIBITED_CONTENT', 'policy-blocked', undefined],
  ['content-filter', 'policy-blocked', undefined],
  ['error', 'error', undefined],
  ['MALFORMED_FUNCTION_CALL', 'error', undefined],
  ['pause_turn', 'unknown', undefined],
  ['incomplete', 'unknown', undefined],
  ['constructor', 'unknown', undefined],
])('%s ends a run as %s', (finishReason, reason, resource) => {
  const termination = classify(finishReason);
  expect([termination.reason, termination.budget?.resource]).toEqual([reason, resource]);
});

test('a reason that only contains a known one is not a success', () => {
  fc.assert(
    fc.property(fc.constantFrom('stop', 'end_turn', 'completed'), fc.stringMatching(/^x[a-z]{0,8}$/), (known, word) => {
      expect(classify(`${word}_${known}`).reason).toBe('unknown');
      expect(classify(`${known}_${word}`).reason).toBe('unknown');
    }),
  );
});
