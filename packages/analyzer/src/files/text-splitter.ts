import { type FileRecord, MAX_RECORD_BYTES, NOT_AN_OBJECT, TOO_LARGE, TRUNCATED } from './record.ts';

const LINE_FEED = 0x0a;
const CARRIAGE_RETURN = 0x0d;
const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const OPEN = 0x7b;
const CLOSE = 0x7d;
/** What may stand between records: white space, a list's punctuation and a byte order mark. */
const BETWEEN_RECORDS = new Set(Buffer.from(' \t\r[],\uFEFF'));

/** No object inside a record starts a line like this, so after a broken record the next one is found by it. */
const RECORD_START = /^\{(\s*"(resource_?(Spans|Metrics|Logs)|batches)"|\r?\n( {4}"name"| {2}resource):)/i;
/** The second line of an object that `console.dir` printed. Such an object ends at the next unindented brace. */
const INSPECT_FIELD = /^ {2}[a-z]+: /i;
const LOOKAHEAD_BYTES = 64;
/** A longer line is scanned in pieces, as it may be a list of many records. */
const MAX_BUFFERED_LINE_BYTES = 16 * 2 ** 20;

/** Most files are JSON Lines, and parsing a line finds its end faster than a scan. Undefined unless it is one object. */
function parseLine(line: Buffer): unknown {
  if (line.at(line.at(-1) === CARRIAGE_RETURN ? -2 : -1) !== CLOSE) return undefined;
  try {
    return JSON.parse(line.toString());
  } catch {
    return undefined;
  }
}

/** Finds the objects of JSON Lines, a list, pretty-printed JSON or `console.dir` output in a stream. */
export class TextSplitter {
  #state: 'between' | 'record' | 'skipping' = 'between';
  #line = 1;
  #recordLine = 1;
  #depth = 0;
  #inString = false;
  #isInspectOutput = false;
  #atLineStart = true;
  /** How far the previous chunk's scan ran past its end, over an escaped character. */
  #overrun = 0;
  #parts: Buffer[] = [];
  #partBytes = 0;
  /** The start of a line, buffered until its end or `MAX_BUFFERED_LINE_BYTES`. */
  #pending: Buffer[] = [];
  #pendingBytes = 0;

  *push(chunk: Buffer): Generator<FileRecord> {
    const lastLine = chunk.lastIndexOf(LINE_FEED) + 1;
    if (lastLine > 0) {
      const secondLine = chunk.indexOf(LINE_FEED) + 1;
      yield* this.#scanPending(chunk.subarray(0, secondLine));
      yield* this.#scan(chunk.subarray(secondLine, lastLine));
    }
    this.#pending.push(chunk.subarray(lastLine));
    this.#pendingBytes += chunk.length - lastLine;
    if (this.#pendingBytes > MAX_BUFFERED_LINE_BYTES) yield* this.#scanPending();
  }

  *end(): Generator<FileRecord> {
    yield* this.#scanPending();
    if (this.#state === 'record') yield this.#discard(TRUNCATED);
  }

  #scanPending(...rest: Buffer[]): Generator<FileRecord> {
    this.#pendingBytes = 0;
    return this.#scan(Buffer.concat([...this.#pending.splice(0), ...rest]));
  }

  *#scan(bytes: Buffer): Generator<FileRecord> {
    let start = 0;
    let offset = this.#overrun;
    while (offset < bytes.length) {
      const byte = bytes[offset] ?? 0;
      if (this.#atLineStart && byte === OPEN && this.#state !== 'between') {
        const startsRecord = RECORD_START.test(bytes.toString('latin1', offset, offset + LOOKAHEAD_BYTES));
        if (this.#state === 'record' && startsRecord) yield this.#discard(TRUNCATED);
        if (this.#state === 'skipping') this.#state = 'between';
      }
      const atLineStart = this.#atLineStart;
      if (atLineStart && this.#state === 'record' && this.#line === this.#recordLine + 1 && this.#depth === 1) {
        this.#isInspectOutput = INSPECT_FIELD.test(bytes.toString('latin1', offset, offset + LOOKAHEAD_BYTES));
      }
      this.#atLineStart = byte === LINE_FEED;
      if (byte === LINE_FEED) {
        if (this.#inString) yield this.#discard(TRUNCATED);
        this.#line++;
        offset++;
      } else if (this.#isInspectOutput) {
        if (atLineStart && byte === CLOSE) yield this.#finish(bytes.subarray(start, ++offset));
        else {
          const lineEnd = bytes.indexOf(LINE_FEED, offset);
          offset = lineEnd < 0 ? bytes.length : lineEnd;
        }
      } else if (this.#state === 'record') {
        offset = this.#scanLine(bytes, offset);
        if (this.#depth === 0) yield this.#finish(bytes.subarray(start, offset));
      } else if (this.#state === 'skipping' || BETWEEN_RECORDS.has(byte)) offset++;
      else {
        const lineEnd = atLineStart && byte === OPEN ? bytes.indexOf(LINE_FEED, offset) : -1;
        const value = lineEnd < 0 ? undefined : parseLine(bytes.subarray(offset, lineEnd));
        if (value) {
          yield { line: this.#line, value };
          offset = lineEnd;
          continue;
        }
        this.#recordLine = this.#line;
        this.#state = 'record';
        start = offset;
        if (byte !== OPEN) yield this.#discard(NOT_AN_OBJECT);
      }
    }
    this.#overrun = offset - bytes.length;
    if (this.#state !== 'record') return;
    this.#parts.push(bytes.subarray(start));
    this.#partBytes += bytes.length - start;
    if (this.#partBytes > MAX_RECORD_BYTES) yield this.#discard(TOO_LARGE);
  }

  /** Moves on to the end of the record, the line or the chunk. */
  #scanLine(bytes: Buffer, from: number): number {
    let depth = this.#depth;
    let inString = this.#inString;
    let offset = from;
    for (const { length } = bytes; offset < length; offset++) {
      const byte = bytes[offset];
      if (byte === QUOTE) inString = !inString;
      else if (byte === LINE_FEED) break;
      else if (inString) {
        if (byte === BACKSLASH && bytes[offset + 1] !== LINE_FEED) offset++;
      } else if (byte === OPEN) depth++;
      else if (byte === CLOSE && --depth === 0) {
        offset++;
        break;
      }
    }
    this.#depth = depth;
    this.#inString = inString;
    return offset;
  }

  #finish(last: Buffer): FileRecord {
    const bytes = this.#parts.length > 0 ? Buffer.concat([...this.#parts, last]) : last;
    const record = { line: this.#recordLine, bytes, isInspectOutput: this.#isInspectOutput };
    this.#reset('between');
    return record;
  }

  #discard(error: string): FileRecord {
    this.#reset('skipping');
    return { line: this.#recordLine, error };
  }

  #reset(state: 'between' | 'skipping'): void {
    this.#state = state;
    this.#depth = 0;
    this.#inString = false;
    this.#isInspectOutput = false;
    this.#parts = [];
    this.#partBytes = 0;
  }
}
