import { KeySequence } from './key-sequence.ts';
import { type Attributes, type AttributeValue, MAX_NESTING, NestingLimitError } from './span.ts';
import type { StringCache } from './string-cache.ts';
import {
  BYTES,
  encodeTag,
  enterMessage,
  FIXED64,
  forEachField,
  type Reader,
  readUint32,
  seekReader,
  skipBytes,
  skipField,
  VARINT,
} from './wire.ts';

const KEY = encodeTag(1, BYTES);
const VALUE = encodeTag(2, BYTES);
const ITEM = encodeTag(1, BYTES);

const STRING_VALUE = encodeTag(1, BYTES);
const BOOL_VALUE = encodeTag(2, VARINT);
const INT_VALUE = encodeTag(3, VARINT);
const DOUBLE_VALUE = encodeTag(4, FIXED64);
const ARRAY_VALUE = encodeTag(5, BYTES);
const MAP_VALUE = encodeTag(6, BYTES);
const BYTES_VALUE = encodeTag(7, BYTES);

const NO_VALUE = -1;

/** One request's bytes, shared by its spans. */
export interface Source {
  readonly view: DataView;
  readonly reader: Reader;
  readonly texts: StringCache;
  readonly ids: StringCache;
  /** Where each attribute's value lies. An attribute list owns a run of these. */
  readonly valuePositions: number[];
}

function readInteger(reader: Reader): number {
  // Reader.int64 allocates, and nearly every integer here is small.
  const start = reader.pos;
  const small = readUint32(reader);
  if (reader.pos - start <= 4) return small;
  reader.pos = start;
  return Number(reader.int64().toString());
}

function readList(source: Source, depth: number): AttributeValue[] {
  const items: AttributeValue[] = [];
  forEachField(source.reader, (field) => {
    if (field === ITEM) items.push(readValue(source, depth));
    return field === ITEM;
  });
  return items;
}

function readMap(source: Source, depth: number): AttributeValue {
  const { reader } = source;
  const entries: [string, AttributeValue][] = [];
  forEachField(reader, (item) => {
    if (item !== ITEM) return false;
    const entry: [string, AttributeValue] = ['', null];
    forEachField(reader, (field) => {
      if (field === KEY) entry[0] = reader.string();
      else if (field === VALUE) entry[1] = readValue(source, depth);
      else return false;
      return true;
    });
    entries.push(entry);
    return true;
  });
  return Object.fromEntries(entries);
}

export function readValue(source: Source, depth: number): AttributeValue {
  const { reader } = source;
  const outerEnd = enterMessage(reader);
  let value: AttributeValue = null;
  while (reader.pos < reader.len) {
    const field = readUint32(reader);
    if (field === STRING_VALUE) value = source.texts.read(skipBytes(reader), reader.pos);
    else if (field === INT_VALUE) value = readInteger(reader);
    else if (field === BOOL_VALUE) value = reader.bool();
    else if (field === DOUBLE_VALUE) value = reader.double();
    else if (field === BYTES_VALUE) value = reader.bytes();
    else if (field !== ARRAY_VALUE && field !== MAP_VALUE) skipField(reader, field);
    else if (depth >= MAX_NESTING) throw new NestingLimitError();
    else value = field === ARRAY_VALUE ? readList(source, depth + 1) : readMap(source, depth + 1);
  }
  reader.len = outerEnd;
  return value;
}

/** Walks a value without building it, so that reading it later cannot fail. */
export function validateValue(reader: Reader, depth: number): void {
  const outerEnd = enterMessage(reader);
  while (reader.pos < reader.len) {
    const field = readUint32(reader);
    if (field === STRING_VALUE) skipBytes(reader);
    else if (field === INT_VALUE || field === BOOL_VALUE) readUint32(reader);
    else if (field === ARRAY_VALUE || field === MAP_VALUE) validateItems(reader, field === MAP_VALUE, depth + 1);
    else skipField(reader, field);
  }
  reader.len = outerEnd;
}

function validateItems(reader: Reader, isMap: boolean, depth: number): void {
  if (depth > MAX_NESTING) throw new NestingLimitError();
  const outerEnd = enterMessage(reader);
  while (reader.pos < reader.len) {
    const field = readUint32(reader);
    if (field !== ITEM) skipField(reader, field);
    else if (isMap) validateEntry(reader, depth);
    else validateValue(reader, depth);
  }
  reader.len = outerEnd;
}

function validateEntry(reader: Reader, depth: number): void {
  forEachField(reader, (field) => {
    if (field === VALUE) validateValue(reader, depth);
    return field === VALUE;
  });
}

/** Attributes whose values stay as bytes until they are asked for. Fill one before starting the next. */
export class LazyAttributes implements Attributes {
  readonly #source: Source;
  readonly #first: number;
  #keys = KeySequence.empty();

  constructor(source: Source) {
    this.#source = source;
    this.#first = source.valuePositions.length;
  }

  /** Takes in the key and value at the reader's position. */
  add(): void {
    if (!this.#addShortString()) this.#addAny();
  }

  /** Most attributes are a key and then a string, with every length in one byte. That can be checked in place. */
  #addShortString(): boolean {
    const { reader, view, valuePositions } = this.#source;
    const { buf, pos } = reader;
    const end = pos + 1 + (buf[pos] ?? 128);
    const keyEnd = pos + 3 + (buf[pos + 2] ?? 128);
    if (end > reader.len || end - pos > 128 || keyEnd + 4 > end || buf[pos + 1] !== KEY) return false;
    const length = end - keyEnd - 4;
    if (view.getInt32(keyEnd) !== ((VALUE << 24) | ((length + 2) << 16) | (STRING_VALUE << 8) | length)) return false;
    this.#keys = this.#keys.appendKey(view, pos + 3, keyEnd);
    valuePositions.push(keyEnd + 1);
    reader.pos = end;
    return true;
  }

  #addAny(): void {
    const { reader, view, valuePositions } = this.#source;
    let keyStart = 0;
    let keyEnd = 0;
    let valuePosition = NO_VALUE;
    const outerEnd = enterMessage(reader);
    while (reader.pos < reader.len) {
      const field = readUint32(reader);
      if (field === KEY) {
        keyStart = skipBytes(reader);
        keyEnd = reader.pos;
      } else if (field === VALUE) {
        valuePosition = reader.pos;
        validateValue(reader, 0);
      } else skipField(reader, field);
    }
    reader.len = outerEnd;
    this.#keys = this.#keys.appendKey(view, keyStart, keyEnd);
    valuePositions.push(valuePosition);
  }

  get(key: string): AttributeValue | undefined {
    const position = this.#findValuePosition(key);
    if (position === undefined) return undefined;
    if (position === NO_VALUE) return null;
    seekReader(this.#source.reader, position);
    return readValue(this.#source, 0);
  }

  readTextSuffix(key: string, bytes: number): string | undefined {
    const position = this.#findValuePosition(key) ?? NO_VALUE;
    if (position === NO_VALUE) return undefined;
    const reader = seekReader(this.#source.reader, position);
    const end = readUint32(reader) + reader.pos;
    if (end - reader.pos <= bytes || readUint32(reader) !== STRING_VALUE) return undefined;
    const start = skipBytes(reader);
    return reader.pos === end ? this.#source.texts.read(Math.max(start, end - bytes), end) : undefined;
  }

  has(key: string): boolean {
    return this.#keys.getKeyIndex(key) !== undefined;
  }

  keys(): readonly string[] {
    return this.#keys.keys;
  }

  #findValuePosition(key: string): number | undefined {
    const index = this.#keys.getKeyIndex(key);
    return index === undefined ? undefined : this.#source.valuePositions[this.#first + index];
  }
}
