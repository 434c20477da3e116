// Tells the digits that change by themselves (ids, clocks, durations, call counters) from those that are the progress.
// `codes` is `toCodeUnits(text)`, whose final 0 ends every forward scan.
import { toCodeUnits } from './code-units.ts';

const MAX_WORD_LENGTH = 12;
const MIN_STAMP_LENGTH = 5;
const EPOCH_DIGITS = 10;

const isLetter = (code: number): boolean => ((code | 32) - 97) >>> 0 < 26;
export const isDigit = (code: number): boolean => (code - 48) >>> 0 < 10;
const isWordPart = (code: number): boolean => isLetter(code) || isDigit(code) || code === 95;
const isJoiner = (code: number): boolean => code === 45 || code === 46 || code === 58;

/** A word as a number, so that looking one up copies no text. */
function hashWord(codes: Uint16Array, from: number, to: number): number {
  let code = 0;
  for (let i = from; i < to; i++) code = (Math.imul(code, 31) + ((codes[i] as number) | 32)) | 0;
  return code;
}
const hashWords = (list: string): Set<number> =>
  new Set(list.split(' ').map((word) => hashWord(toCodeUnits(word), 0, word.length)));

const UNITS = hashWords('ns us ms s sec secs second seconds millis milliseconds m min mins minute minutes h times');
const LABELS = hashWords(
  'pid attempt attempts try retry elapsed took duration latency uptime timestamp nonce seq score relevance similarity',
);
// "read 30 rows" is progress; "read #3" and "view number 3" count our own calls.
const COUNTED = hashWords('view read call request run poll check access invocation fetch query');
const COUNTERS = hashWords('number no count id');

const STAMP = new RegExp(
  [
    /\d\d?:\d\d:\d\d|T\d\d:\d\d|^\d\d:\d\d$/, // a time of day
    /^1[6-9]\d{8}(\d{3})?(\.\d+)?$/, // seconds or milliseconds since the epoch
    /^0x[\da-f]{6}/, // an address
    /(^|[-_])(?=[\da-f]{8})(\d+[a-f]|[a-f]+\d)[\da-f]*($|[-_.])/, // a hex id
    /[\da-f]{4}-[\da-f]{4}-[\da-f]{12}/, // a UUID
    /^(req|call|msg|run|trace|tmp)[-_]?[a-z]*\d\w{3}/, // an id that names its kind
    /^(\d+[hm])+[\d.]+s$/, // 1m30s
  ]
    .map((pattern) => pattern.source)
    .join('|'),
  'i',
);
const MAX_STAMP_LENGTH = 80;

export function findTokenStart(codes: Uint16Array, digitAt: number, floor: number): number {
  let start = digitAt;
  while (start > floor && (isWordPart(codes[start - 1] as number) || codes[start - 1] === 45)) start--;
  return start;
}

export function findTokenEnd(codes: Uint16Array, digitAt: number): number {
  let end = digitAt + 1;
  for (; ; end++) {
    const code = codes[end] as number;
    if (!isWordPart(code) && !(isJoiner(code) && isWordPart(codes[end + 1] as number))) break;
  }
  return end;
}

/** Whether the token at `start` to `end`, which holds a digit, is likely to differ between two calls for no reason. */
export function isVolatile(text: string, codes: Uint16Array, start: number, end: number): boolean {
  const length = end - start;
  const mayBeStamp = length >= MIN_STAMP_LENGTH && length <= MAX_STAMP_LENGTH && !isShortInteger(codes, start, end);
  if (mayBeStamp && (isIsoTime(codes, start, end) || STAMP.test(text.slice(start, end)))) return true;
  if (isDigit(codes[start] as number) && (hasTimeUnit(codes, start, end) || isRelativeTime(text, codes, end)))
    return true;
  return hasLabel(codes, start);
}

const RELATIVE_TIME = / (?:hours?|days?|weeks?) ago/y;
const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$|^msg[-_]/i;
const UUID_LENGTH = 36;
const REQUEST_LABEL = /(req(uest)?|trace|span|correlation|session|run|call)\W?(id)?\W{0,4}$/i;
const MAX_LABEL_LENGTH = 20;

function isRelativeTime(text: string, codes: Uint16Array, end: number): boolean {
  // The first letters of the three units.
  const initial = codes[end] === 32 ? codes[end + 1] : 0;
  if (initial !== 104 && initial !== 100 && initial !== 119) return false;
  RELATIVE_TIME.lastIndex = end;
  return RELATIVE_TIME.test(text);
}

/** Whether a volatile token may identify an item rather than the call that returned it. */
export function isItemId(text: string, codes: Uint16Array, start: number, end: number): boolean {
  const mayMatch = end - start === UUID_LENGTH || ((codes[start] as number) | 32) === 109;
  if (!mayMatch || !UUID.test(text.slice(start, end))) return false;
  return !REQUEST_LABEL.test(text.slice(Math.max(0, start - MAX_LABEL_LENGTH), start).replaceAll('_', ' '));
}

/** `T09:41` after a date: the most frequent match of `STAMP`, found without the pattern. */
function isIsoTime(codes: Uint16Array, start: number, end: number): boolean {
  if (end - start < 16 || codes[start + 10] !== 84 || codes[start + 13] !== 58) return false;
  const hasDigit = (offset: number) => isDigit(codes[start + offset] as number);
  return hasDigit(11) && hasDigit(12) && hasDigit(14) && hasDigit(15);
}

function isShortInteger(codes: Uint16Array, start: number, end: number): boolean {
  let at = start;
  while (at < end && isDigit(codes[at] as number)) at++;
  return at === end && end - start < EPOCH_DIGITS;
}

function hasTimeUnit(codes: Uint16Array, start: number, end: number): boolean {
  let from = start;
  while (from < end && !isLetter(codes[from] as number)) from++;
  if (from < end) return end - from <= MAX_WORD_LENGTH && UNITS.has(hashWord(codes, from, end));
  if (codes[end] !== 32) return false;
  let to = end + 1;
  while (to - end <= MAX_WORD_LENGTH && isLetter(codes[to] as number)) to++;
  return to > end + 1 && UNITS.has(hashWord(codes, end + 1, to));
}

function hasLabel(codes: Uint16Array, start: number): boolean {
  const labelEnd = skipSeparators(codes, start);
  const labelStart = findWordStart(codes, labelEnd);
  if (labelStart === labelEnd) return false;
  const label = hashWord(codes, labelStart, labelEnd);
  if (LABELS.has(label) || (codes[start - 1] === 35 && COUNTED.has(label))) return true;
  if (!COUNTERS.has(label)) return false;
  const nounEnd = skipSeparators(codes, labelStart);
  return COUNTED.has(hashWord(codes, findWordStart(codes, nounEnd), nounEnd));
}

function skipSeparators(codes: Uint16Array, from: number): number {
  let at = from;
  while (at > 0 && from - at < 4) {
    const code = codes[at - 1] as number;
    if (code === 10 || isLetter(code) || isDigit(code)) break;
    at--;
  }
  return at;
}

function findWordStart(codes: Uint16Array, end: number): number {
  let at = end;
  while (at > 0 && end - at < MAX_WORD_LENGTH && isLetter(codes[at - 1] as number)) at--;
  return at;
}
