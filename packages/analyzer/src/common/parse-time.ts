import { parseDurationMs } from './duration.ts';
import { ceilTo, MINUTE } from './time.ts';

export const TIME_FORMS = 'an age such as 6h or 2h30m, an ISO 8601 time or epoch milliseconds';

/** An age (`90m`, `2h30m`), epoch milliseconds, or an ISO 8601 date or time, which is UTC unless it names a zone. */
export function parseTime(text: string, now: number = Date.now()): number | undefined {
  // In `1M` the unit may mean a month.
  const ageMs = /[A-Z]/.test(text) ? undefined : parseDurationMs(text);
  if (ageMs !== undefined) return Math.max(0, now - ageMs);
  if (/^(0|\d{12,15})$/.test(text)) return Number(text);
  const [, date, clock = '00:00', zone = 'Z'] =
    /^(\d{4}-\d\d-\d\d)(?:[T ]([\d:.]+)(Z|[+-]\d\d:?\d\d)?)?$/.exec(text) ?? [];
  const time = date ? Date.parse(`${date}T${clock}${zone}`) : Number.NaN;
  return Number.isNaN(time) ? undefined : time;
}

/** The end of a range that ends now. It is rounded up, since a producer's clock may be slightly ahead. */
export const getPresentRangeEnd = (now: number): number => ceilTo(5 * MINUTE, now + 10_000);

/**
 * Parses the bounds of a range, which errors call by `names`. If `from` is an age and `to` is absent, the range ends
 * now, so that runs stamped in the future are not in "the last hour". Throws a RangeError.
 */
export function parseTimeRange(
  texts: [from: string | undefined, to: string | undefined],
  names: [from: string, to: string],
  now: number = Date.now(),
): { from?: number; to?: number } {
  const [from, to] = texts.map((text, index) => {
    const time = text === undefined ? undefined : parseTime(text, now);
    if (text === undefined || time !== undefined) return time;
    throw new RangeError(`${names[index]} must be ${TIME_FORMS}, not ${JSON.stringify(text)}`);
  });
  if (from !== undefined && to !== undefined && from > to) {
    throw new RangeError(`${names[0]} (${texts[0]}) must be before ${names[1]} (${texts[1]})`);
  }
  const isAge = parseDurationMs(texts[0] ?? '') !== undefined;
  return { from, to: to ?? (isAge ? getPresentRangeEnd(now) : undefined) };
}
