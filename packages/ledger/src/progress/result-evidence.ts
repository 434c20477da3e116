import type { ResultEvidence } from '../common/evidence.ts';
import { combineHashes, hashCode, hashCodes, hashNumber, hashText } from '../common/hash.ts';
import { buildAlternationPattern, memoizeByName } from '../common/names.ts';
import type { ToolTraits } from '../config/tools.ts';
import { toCodeUnits } from './code-units.ts';
import { normalizeValue, OPAQUE, readProperty, VisitedNodes } from './payload.ts';
import {
  addSignals,
  addStatementSignals,
  classifyStatus,
  findExceptionLine,
  MAX_NOTICE_LENGTH,
} from './result-signals.ts';
import { WordSketcher } from './sketch.ts';
import { findTokenEnd, findTokenStart, isDigit, isItemId, isVolatile } from './volatile-tokens.ts';

const MAX_PARTS = 128;
/** Each doubling of a text's length beyond this halves the share of its lines that become parts. */
const MAX_UNSAMPLED_LENGTH = 4096;
const MAX_SAMPLED_LINE_LENGTH = 16;
const MAX_SKETCHED_BYTES = 1200;
const MAX_ACKNOWLEDGEMENT_BYTES = 60;
const MIN_PROSE_WORD_COUNT = 4;
const MAX_PROSE_PARTS = 8;
/** Fields below this depth describe the data rather than the call. */
const MAX_SIGNAL_DEPTH = 3;
const NEWLINE = 10;

const MEASUREMENT = buildAlternationPattern(
  'duration elapsed latency took uptime ms millis secs? seconds pid nonce attempts? (?:view|read|call|poll|retry)_count',
  '(?:^|_)',
);
const STAMP = buildAlternationPattern(
  `timestamp ts time now at etag seq
  (?:request|req|trace|span|call|correlation|invocation|execution|exec|run|message|msg|response|session|query|search)_id`,
  '(?:^|_)',
);
const ECHO = buildAlternationPattern('q query command cmd pattern');
const POSITION = buildAlternationPattern('offset limit (?:start|end|from|to)(?:_line)? count');
const RANKING = buildAlternationPattern('score relevance similarity distance rank position', '(?:^|_)');
const STATUS = buildAlternationPattern('status state phase', '(?:^|_)');
const ITEM_ID = buildAlternationPattern('(?:message|msg)_id seq', '(?:^|_)');
const FAILURE_IF_SET = buildAlternationPattern(
  'errors? is_error failed failures exit exit_code returncode return_code',
);
const FAILURE_IF_FALSE = buildAlternationPattern('ok success passed valid');
const WAITING_IF_FALSE = buildAlternationPattern('done ready finished completed?', '^(?:is_)?');

const readField = memoizeByName((name, exactName) => ({
  digest: hashText(0, exactName),
  measurement: MEASUREMENT.test(name),
  stamp: STAMP.test(name),
  echo: ECHO.test(name),
  position: POSITION.test(name),
  ranking: RANKING.test(name),
  status: STATUS.test(name),
  itemId: ITEM_ID.test(name),
  failureIfSet: FAILURE_IF_SET.test(name),
  failureIfFalse: FAILURE_IF_FALSE.test(name),
  waitingIfFalse: WAITING_IF_FALSE.test(name),
}));

const isSet = (value: unknown): boolean => (Array.isArray(value) ? value.length > 0 : Boolean(value));

function getStartAndEnd(text: string): string {
  return text.length <= MAX_NOTICE_LENGTH
    ? text
    : `${text.slice(0, MAX_NOTICE_LENGTH / 2)}\n${text.slice(-MAX_NOTICE_LENGTH / 2)}`;
}

/** Unkeyed, so that the same lines are sampled under every key. */
const hashLineEnd = (codes: Uint16Array, start: number, end: number): number =>
  combineHashes(end - start, hashCodes(0, codes, Math.max(start, end - MAX_SAMPLED_LINE_LENGTH), end));

/** One pass over one result. */
class ResultReader {
  readonly parts: number[] = [];
  truncated = false;
  bytes = 0;
  /** The digest of what the main digest leaves out. */
  volatile = 0;
  notice = '';
  failure = false;
  waiting = false;
  final = false;
  succeeded = false;
  sampled = false;
  opaque = false;
  itemIds = 0;
  exceptionLine: string | undefined;
  /** The texts that may be prose, while the result is short enough to be sketched. */
  readonly sentences: string[] = [];
  /** Whether the value read last added its own parts. */
  #hadParts = false;
  readonly #visits = new VisitedNodes();
  /** The payload comes from JSON text, so it has no getters. */
  readonly #isParsed: boolean;
  readonly #seed: number;
  readonly #ignored: readonly string[] | undefined;

  constructor(seed: number, ignored: readonly string[] | undefined, isParsed: boolean) {
    this.#isParsed = isParsed;
    this.#seed = seed;
    this.#ignored = ignored;
  }

  /** A value that stands alone or in a list: a part, unless it has parts. */
  readItem(value: unknown, depth: number, listed: boolean): number {
    const digest = this.#readValue(value, depth, listed);
    if (!this.#hadParts) this.#addPart(digest);
    return digest;
  }

  #readValue(value: unknown, depth: number, listed: boolean): number {
    this.#hadParts = false;
    if (typeof value === 'string') {
      if (this.bytes + value.length <= MAX_SKETCHED_BYTES && value.includes(' ')) this.sentences.push(value);
      const digest = this.#readText(value, listed);
      if (this.#hadParts && depth <= MAX_SIGNAL_DEPTH)
        this.exceptionLine = findExceptionLine(value) ?? this.exceptionLine;
      return digest;
    }
    if (typeof value !== 'object' || value === null) {
      // A larger number may be a time, which the text scanner knows.
      if (depth === 0 || typeof value !== 'number' || !(Math.abs(value) < 1e9)) {
        return this.#readText(String(value ?? ''), listed);
      }
      this.bytes += 4;
      if (value !== 0 && this.bytes < MAX_NOTICE_LENGTH) this.notice += `${value}\n`;
      return hashNumber(this.#seed, value);
    }
    const digest = this.#visits.enter(value, depth) ?? this.#readNode(value, depth, listed);
    this.#hadParts = true;
    return digest;
  }

  #readNode(node: object, depth: number, listed: boolean): number {
    const digest = Array.isArray(node)
      ? this.#readList(node, depth)
      : this.#readRecord(node as Record<string, unknown>, depth, listed);
    return this.#visits.leave(node, depth, digest);
  }

  #readList(items: unknown[], depth: number): number {
    let digest = this.#seed;
    for (const item of items) digest = combineHashes(digest, this.readItem(normalizeValue(item), depth + 1, true));
    return digest;
  }

  #readRecord(record: Record<string, unknown>, depth: number, listed: boolean): number {
    let digest = 0;
    let part = 0;
    // What `toJSON` returns may come from private fields.
    this.opaque ||= 'toJSON' in record;
    for (const name of Object.keys(record)) {
      const value = this.#isParsed ? normalizeValue(record[name]) : readProperty(record, name);
      if (value === undefined) continue;
      this.opaque ||= value === OPAQUE;
      const field = readField(name);
      this.bytes += name.length + 4;
      // In a list, ids and times tell the entries apart.
      const volatile = typeof value !== 'object' && (field.measurement || (field.stamp && !listed));
      if (volatile || this.#ignored?.includes(name)) {
        const skipped = new ResultReader(this.#seed, undefined, this.#isParsed);
        const skippedDigest = skipped.readItem(value, depth + 1, true);
        this.volatile = (this.volatile + combineHashes(field.digest, skippedDigest + skipped.volatile)) | 0;
        if (field.itemId && volatile) this.itemIds = (this.itemIds + hashText(this.#seed, String(value))) | 0;
        this.bytes += skipped.bytes;
        continue;
      }
      if (depth === 0) {
        this.failure ||= (field.failureIfSet && isSet(value)) || (field.failureIfFalse && value === false);
        this.waiting ||= field.waitingIfFalse && value === false;
        this.succeeded ||= field.failureIfFalse && value === true;
      }
      if (field.status && typeof value === 'string' && depth <= MAX_SIGNAL_DEPTH) {
        const status = classifyStatus(value);
        this.waiting ||= status === 'waiting';
        this.final ||= status === 'final';
      }
      const { notice } = this;
      const fieldDigest = combineHashes(field.digest, this.#readValue(value, depth + 1, listed));
      // A result that quotes its request is not new for that.
      const echoes = field.echo && !listed && !this.#hadParts;
      if (echoes) {
        this.notice = notice;
        this.volatile = (this.volatile + fieldDigest) | 0;
        continue;
      }
      digest = (digest + fieldDigest) | 0;
      const locates = (listed ? field.ranking : field.position) && typeof value === 'number';
      if (!this.#hadParts && !locates) part = (part + fieldDigest) | 0;
    }
    if (part !== 0) this.#addPart(part);
    return digest;
  }

  #readText(text: string, listed: boolean): number {
    if (this.bytes < MAX_NOTICE_LENGTH && text !== '') this.notice += `${getStartAndEnd(text)}\n`;
    this.bytes += text.length;
    const seed = this.#seed | 0;
    let digest = seed;
    let line = seed;
    let lineStart = 0;
    // The line's hash at `settled`, to go back to when a token whose letters are already in it proves volatile.
    let settled = 0;
    let settledLine = seed;
    const codes = toCodeUnits(text);
    const { length } = text;
    // All ones: 0 up to the unsampled length, 1 up to twice that, 3 up to four times.
    const mask = (1 << (32 - Math.clz32((length - 1) / MAX_UNSAMPLED_LENGTH))) - 1;
    for (let i = 0; i < length; i++) {
      let code = codes[i] as number;
      // `hashCode` up to a digit, a line break or a 0. Calls to imported functions would double this loop's time.
      while (code > 10 && (code - 48) >>> 0 > 9) {
        line = Math.imul(line ^ code, 0x01000193);
        code = codes[++i] as number;
      }
      if (i === length) break;
      if (code === NEWLINE) {
        this.#addLine(codes, mask, lineStart, i, line);
        digest = combineHashes(digest, line);
        line = settledLine = seed;
        lineStart = settled = i + 1;
      } else if (!isDigit(code)) {
        line = hashCode(line, code);
      } else {
        const start = findTokenStart(codes, i, settled);
        const end = findTokenEnd(codes, i);
        // An id that is a whole entry of a list is the content.
        const isEntry =
          start === lineStart && (end === length ? listed || start > 0 : codes[end] === NEWLINE && end + 1 < length);
        if (isEntry || !isVolatile(text, codes, start, end)) {
          line = hashCodes(line, codes, i, end);
        } else {
          line = hashCodes(settledLine, codes, settled, start);
          const token = combineHashes(line, hashCodes(seed, codes, start, end));
          this.volatile = (this.volatile + token) | 0;
          if (isItemId(text, codes, start, end)) this.itemIds = (this.itemIds + token) | 0;
        }
        settled = end;
        settledLine = line;
        i = end - 1;
      }
    }
    this.#hadParts = lineStart > 0;
    if (lineStart > 0) this.#addLine(codes, mask, lineStart, length, line);
    return combineHashes(digest, line);
  }

  #addLine(codes: Uint16Array, mask: number, start: number, end: number, hash: number): void {
    if (start === end) return;
    if (mask === 0 || (hashLineEnd(codes, start, end) & mask) === 0) this.#addPart(combineHashes(this.#seed, hash));
    else this.sampled = true;
  }

  #addPart(digest: number): void {
    if (this.parts.length < MAX_PARTS) this.parts.push(digest);
    else this.truncated = true;
  }
}

export function digestResult(
  seed: number,
  value: unknown,
  failed: boolean,
  traits: ToolTraits,
  ignored?: readonly string[],
): ResultEvidence {
  const reader = new ResultReader(seed, ignored, typeof value === 'string');
  const digest = reader.readItem(normalizeValue(value), 0, false);
  const { bytes, parts } = reader;
  const evidence: ResultEvidence = { digest, exact: combineHashes(digest, reader.volatile), bytes, parts };
  if (reader.truncated) evidence.truncated = true;
  if (reader.opaque) evidence.opaque = true;
  if (reader.sampled) evidence.sampled = true;
  if (reader.itemIds !== 0) evidence.itemIds = reader.itemIds;
  addSignals(evidence, reader.notice, bytes <= MAX_NOTICE_LENGTH, failed || reader.failure);
  if (bytes <= MAX_NOTICE_LENGTH && !traits.isStaticRead) addStatementSignals(evidence, reader.notice);
  if (reader.waiting) evidence.retry ??= 'waiting';
  else if (reader.final) evidence.final = true;
  if (reader.succeeded && bytes <= MAX_ACKNOWLEDGEMENT_BYTES && !evidence.failure) evidence.acknowledges = true;
  if (reader.exceptionLine) {
    evidence.failure = true;
    evidence.exception = hashText(seed, reader.exceptionLine);
  } else if (
    traits.mayReturnProse &&
    bytes <= MAX_SKETCHED_BYTES &&
    parts.length <= MAX_PROSE_PARTS &&
    reader.sentences.length > 0
  ) {
    const sketcher = new WordSketcher();
    for (const sentence of reader.sentences) sketcher.add(sentence);
    const sketch = sketcher.wordCount >= MIN_PROSE_WORD_COUNT && sketcher.build(seed);
    if (sketch) evidence.sketch = sketch;
  }
  return evidence;
}
