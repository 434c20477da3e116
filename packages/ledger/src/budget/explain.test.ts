import { expect, it } from 'vitest';
import { recommendNextAttempt } from './explain.ts';

const stall = { kind: 'repeat', sinceIteration: 2, detectedAtIteration: 3 };
const outOf = (resource: string) => ({ reason: 'budget-exhausted', budget: { resource, scope: 'run', limit: 5 } });

it.each([
  ['was progressing', outOf('turns'), 1, 'resume'],
  ['was stuck', { ...outOf('turns'), stall }, 1, 'escalate'],
  ['wanted more effects', outOf('effects'), 1, 'escalate'],
  ['delegated too deep', outOf('depth'), 1, 'split'],
  ['ran out a third time', outOf('turns'), 3, 'split'],
  ['met a daily ceiling a third time', { ...outOf('turns'), notBefore: 1 }, 3, 'resume'],
])('advises on a run that %s', (_, refusal, exhausted, kind) => {
  expect(recommendNextAttempt(refusal, exhausted).kind).toBe(kind);
});
