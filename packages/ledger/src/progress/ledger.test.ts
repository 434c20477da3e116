import { expect, it } from 'vitest';
import { Ledger } from './ledger.ts';

it('keeps the latest thousand entries, and lets none be changed', () => {
  const ledger = new Ledger();
  for (let iteration = 1; iteration <= 4500; iteration++) ledger.append({ iteration });
  expect(ledger.entries.map((entry) => entry.iteration)).toEqual(Array.from({ length: 1000 }, (_, i) => 3501 + i));
  expect(() => Object.assign(ledger.last, { iteration: 1 })).toThrow(TypeError);
});
