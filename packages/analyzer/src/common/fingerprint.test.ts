import { expect, test } from 'vitest';
import { RecentIdPairs } from './fingerprint.ts';

test('keeps at least `minSize` pairs and at most twice as many', () => {
  const pairs = new RecentIdPairs(1000);
  const ids = Array.from({ length: 5500 }, (_, index) => String(index).padStart(16, '0'));
  expect(ids.filter((id) => !pairs.add('trace', id))).toEqual([]);
  expect(ids.slice(-1000).filter((id) => !pairs.has('trace', id) || pairs.add('trace', id))).toEqual([]);
  expect(ids.slice(0, -2000).filter((id) => pairs.delete('trace', id))).toEqual([]);
});

test('distinguishes pairs by both ids, their boundary and the salt', () => {
  const pairs = new RecentIdPairs(10);
  const keys = [
    ['a', 'bc'],
    ['ab', 'c'],
    ['bc', 'a'],
    ['a', 'bc', 1],
    ['a', 'bc', 2 ** 32],
  ];
  expect(keys.map((key) => pairs.add(...key))).toEqual(keys.map(() => true));
  expect([pairs.delete('a', 'bc'), pairs.delete('a', 'bc'), pairs.add('a', 'bc')]).toEqual([true, false, true]);
});
