import { expect, test } from 'vitest';
import { parseTime, parseTimeRange } from './parse-time.ts';

const NOW = Date.UTC(2027, 0, 4, 12);

test.each([
  ['90m', '2027-01-04T10:30:00.000Z'],
  ['2h30m', '2027-01-04T09:30:00.000Z'],
  ['1.5d', '2027-01-03T00:00:00.000Z'],
  ['2027-01-02', '2027-01-02T00:00:00.000Z'],
  ['2027-01-02 08:15', '2027-01-02T08:15:00.000Z'],
  ['2027-01-02T08:15:00+02:00', '2027-01-02T06:15:00.000Z'],
  [String(NOW), '2027-01-04T12:00:00.000Z'],
])('reads %s', (text, time) => {
  expect(new Date(parseTime(text, NOW)).toISOString()).toBe(time);
});

test.each(['', '6', '2027', '01/02/2027', '2027-13-01', '1799064000', 'yesterday', '1M'])(
  'does not guess at "%s"',
  (text) => {
    expect(parseTime(text, NOW)).toBeUndefined();
  },
);

test('a range that starts at an age ends now, and one that starts at a time has no end', () => {
  const names = ['from', 'to'];
  expect(parseTimeRange(['1h', undefined], names, NOW)).toEqual({ from: NOW - 3_600_000, to: NOW + 300_000 });
  expect(parseTimeRange([String(NOW), undefined], names, NOW)).toEqual({ from: NOW, to: undefined });
  expect(() => parseTimeRange(['1h', '2h'], names, NOW)).toThrow('from (1h) must be before to (2h)');
});
