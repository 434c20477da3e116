import { DAY, HOUR, MINUTE } from './time.ts';

const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: MINUTE, h: HOUR, d: DAY, w: 7 * DAY };

export const DURATION_UNITS = Object.keys(UNIT_MS);

const TERM = /(\d+(?:\.\d+)?) ?(ms|[smhdw]) ?/gy;

/** Parses one or more terms, as in `10s`, `1.5h` or `2h30m`. Undefined for any other `text`. */
export function parseDurationMs(text: string): number | undefined {
  const input = text.trim().toLowerCase();
  let totalMs = 0;
  let parsedLength = 0;
  for (const [term, amount, unit = ''] of input.matchAll(TERM)) {
    totalMs += Number(amount) * (UNIT_MS[unit] as number);
    parsedLength += term.length;
  }
  return parsedLength > 0 && parsedLength === input.length ? Math.round(totalMs) : undefined;
}
