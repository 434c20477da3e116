import { FINAL_STOP_REASONS } from '@loopledger/ledger';
import { parseTimeRange } from '../common/parse-time.ts';
import { PROGRESS_FILTER_NAMES, type QueryScope, type RunFilter, SCOPE_FIELDS } from '../model/filter.ts';
import type { Cursor } from '../model/run-source.ts';

const DEFAULT_LIMIT = 100;
const MAX_LIMIT = 10_000;

export const SCOPE_PARAMETERS = [...SCOPE_FIELDS, 'from', 'to'] as const;
export const FILTER_PARAMETERS = [...SCOPE_PARAMETERS, 'stop_reason', 'progress', 'tool'] as const;
export const STOP_REASON_FILTERS = ['continue', 'finished', ...FINAL_STOP_REASONS] as const;

/** An invalid request: HTTP 400. */
export class RequestError extends Error {}

/** An ignored parameter would give unfiltered data that looks filtered. */
export function assertKnownParameters(query: URLSearchParams, names: readonly string[]): void {
  for (const name of query.keys()) {
    if (!names.includes(name)) {
      const expected = names.length > 0 ? `one of ${names.join(', ')}` : 'none';
      throw new RequestError(`unknown parameter ${JSON.stringify(name)}: expected ${expected}`);
    }
    if (query.getAll(name).length > 1) throw new RequestError(`${name} is repeated: expected one value`);
  }
}

/** Undefined if the parameter is absent. `parse` returns undefined for an invalid value. */
function readParameter<T>(
  query: URLSearchParams,
  name: string,
  expected: string,
  parse: (text: string) => T,
): T | undefined {
  const text = query.get(name);
  if (text === null) return undefined;
  const value = parse(text);
  if (value === undefined) throw new RequestError(`${name} must be ${expected}, not ${JSON.stringify(text)}`);
  return value;
}

const readEnum = <T extends string>(query: URLSearchParams, name: string, values: readonly T[]): T | undefined =>
  readParameter(query, name, `one of ${values.join(', ')}`, (text) => values.find((value) => value === text));

export const readPositiveInteger = (query: URLSearchParams, name: string): number | undefined =>
  readParameter(query, name, 'an integer from 1', (text) => (/^0*[1-9]\d*$/.test(text) ? Number(text) : undefined));

export function readScope(query: URLSearchParams): QueryScope {
  const readText = (name: string) => query.get(name) ?? undefined;
  const fields = Object.fromEntries(SCOPE_FIELDS.map((field) => [field, readText(field)]));
  try {
    return { ...fields, ...parseTimeRange([readText('from'), readText('to')], ['from', 'to']) };
  } catch (cause) {
    throw new RequestError((cause as RangeError).message, { cause });
  }
}

export function readFilter(query: URLSearchParams): RunFilter {
  return {
    ...readScope(query),
    stop_reason: readEnum(query, 'stop_reason', STOP_REASON_FILTERS),
    progress: readEnum(query, 'progress', PROGRESS_FILTER_NAMES),
    tool: query.get('tool') ?? undefined,
  };
}

/** A limit above MAX_LIMIT gets a full page and a cursor. */
export const readLimit = (query: URLSearchParams): number =>
  Math.min(MAX_LIMIT, readPositiveInteger(query, 'limit') ?? DEFAULT_LIMIT);

export const formatCursor = (cursor: Cursor): string => cursor.join('_');

export function readCursor(query: URLSearchParams): Cursor | undefined {
  return readParameter(query, 'cursor', 'the next_cursor of an earlier page', (text) => {
    const parts = text.split('_').map(Number);
    return parts.length === 3 && parts.every(Number.isFinite) ? (parts as Cursor) : undefined;
  });
}
