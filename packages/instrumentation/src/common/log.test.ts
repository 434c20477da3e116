import { expect, it } from 'vitest';
import { getErrorType } from './log.ts';

it.each([
  [new RangeError('secret'), 'RangeError'],
  [new (class QuotaError extends Error {})(), 'QuotaError'],
  [Object.assign(new Error(), { name: 'AI_APICallError' }), 'AI_APICallError'],
  [Object.assign(new Error(), { name: 'No account for ada@example.com' }), 'Error'],
  ['secret', '_OTHER'],
])('names the kind of an error and none of its text: %s', (error, kind) => {
  expect(getErrorType(error)).toBe(kind);
});
