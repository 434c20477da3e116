import { expect, it } from 'vitest';
import { GenerationalMap } from './generational-map.ts';

it('keeps at least the latest generation of keys, and at most two', () => {
  const map = new GenerationalMap<string, number>(2);
  for (const [index, key] of [...'abcde'].entries()) map.set(key, index);
  expect([...'abcde'].map((key) => map.get(key))).toEqual([undefined, undefined, 2, 3, 4]);
  expect(new GenerationalMap(2, map.snapshot()).snapshot()).toEqual(map.snapshot());
});

it('rotates on a condition, and deletes a key from both generations', () => {
  let isDue = false;
  const map = new GenerationalMap<string, number>(() => isDue);
  const increment = () => map.updateCurrent('a', (count = 0) => count + 1);
  increment();
  increment();
  isDue = true;
  increment();
  expect(map.getAll('a')).toEqual([2, 1]);
  expect([map.delete('a'), map.has('a'), map.delete('a')]).toEqual([true, false, false]);
});
