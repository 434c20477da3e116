import { expect, it } from 'vitest';
import { parseDurationMs } from './duration.ts';

it.each([
  ['0s', 0],
  ['250ms', 250],
  ['10 S', 10_000],
  ['1.5h', 5_400_000],
  ['2h30m', 9_000_000],
  ['1w 1d', 691_200_000],
])('parses %s', (text, expectedMs) => {
  expect(parseDurationMs(text)).toBe(expectedMs);
});

it.each(['', '10', 'h', '-1s', '1y', '2h30', '1s!'])('rejects %j', (text) => {
  expect(parseDurationMs(text)).toBeUndefined();
});
