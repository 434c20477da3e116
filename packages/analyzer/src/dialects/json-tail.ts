import type { Attributes } from '../otlp/span.ts';
import { parseJsonAttribute } from './values.ts';

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const OPEN_LIST = 0x5b;
const CLOSE_LIST = 0x5d;
const OPEN_OBJECT = 0x7b;
const CLOSE_OBJECT = 0x7d;

const INITIAL_SUFFIX_BYTES = 4096;

/** Where the string that closes at `close` opens, or -1. */
function findOpeningQuote(json: string, close: number): number {
  let offset = close;
  // Inside a string every quote follows a backslash, and the opening one cannot.
  do offset = offset > 0 ? json.lastIndexOf('"', offset - 1) : -1;
  while (offset > 0 && json.charCodeAt(offset - 1) === BACKSLASH);
  return offset;
}

/**
 * Parses the objects of a JSON list one at a time, last first. Each request repeats the whole transcript, so parsing
 * all of it on every turn would take quadratic time. Text that was cut off gives nothing.
 */
export function* iterateElementsReversed(text: string): Generator<unknown> {
  const json = text.trimEnd();
  if (!json.endsWith(']')) return;
  let depth = 0;
  let end = 0;
  for (let offset = json.length - 2; offset > 0; offset--) {
    const code = json.charCodeAt(offset);
    if (code === QUOTE) offset = findOpeningQuote(json, offset);
    else if (code === CLOSE_OBJECT || code === CLOSE_LIST) {
      if (depth++ === 0) end = offset + 1;
    } else if ((code === OPEN_OBJECT || code === OPEN_LIST) && --depth <= 0) {
      const element = depth === 0 ? parseJsonAttribute(json.slice(offset, end)) : undefined;
      if (element === undefined) return;
      yield element;
    }
  }
}

/** The same for a list in an attribute, as values or as text, of which no more is decoded than is taken. */
export function* iterateAttributeReversed(attributes: Attributes, key: string): Generator<unknown> {
  let yieldedCount = 0;
  for (let bytes = INITIAL_SUFFIX_BYTES, isWhole = false; !isWhole; bytes *= 4) {
    const end = attributes.readTextSuffix?.(key, bytes);
    isWhole = end === undefined;
    let seenCount = 0;
    for (const element of iterateListReversed(end ?? attributes.get(key))) {
      if (seenCount++ < yieldedCount) continue;
      yieldedCount++;
      yield element;
    }
  }
}

export function iterateListReversed(value: unknown): Iterable<unknown> {
  if (typeof value === 'string') return iterateElementsReversed(value);
  return Array.isArray(value) ? value.toReversed() : [];
}
