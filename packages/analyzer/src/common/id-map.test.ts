import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { IdMap } from './id-map.ts';

test('behaves as a Map, below and above the size at which it becomes one', () => {
  const key = fc.oneof(
    fc.string({ maxLength: 2 }),
    fc.nat(900).map((index) => `${index}-with-the-same-tag-as-many`),
  );
  const operations = fc.array(fc.tuple(key, fc.option(fc.nat())), { maxLength: 1500, size: 'max' });
  fc.assert(
    fc.property(operations, (steps) => {
      const [actual, expected] = [new IdMap(), new Map()];
      for (const [id, value] of steps) {
        expect([actual.has(id), actual.get(id), actual.size]).toEqual([
          expected.has(id),
          expected.get(id),
          expected.size,
        ]);
        for (const map of [actual, expected]) value === null ? map.delete(id) : map.set(id, value);
      }
      expect(actual.listValues()).toEqual([...expected.values()]);
    }),
    { numRuns: 15 },
  );
});
