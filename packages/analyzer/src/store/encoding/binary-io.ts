// Encoded data is a string with one byte in each character. It can be joined and cut without copying, costs the garbage
// collector one object, and goes to disk as it is.

const ABSENT = 0;
const SAME = 1;
const JSON_TEXT = 2;
const LONG_TEXT = 3;
/** A greater first byte is this plus the length of the text that follows. */
const SHORT_TEXT = 4;
/** Up to this length, a loop copies faster than a call into Node. */
const MAX_SHORT_LENGTH = 64;

const SPAN_ID_LENGTH = 16;

const TWO_BYTES = 1;
const DOUBLE = 2;

const WIDE_CHARACTER = /[\u0100-\uffff]/;

const escapeWideCharacters = (json: string): string =>
  json.replace(/[\u0100-\uffff]/g, (wide) => `\\u${wide.charCodeAt(0).toString(16).padStart(4, '0')}`);

export const toBlob = (encoded: string): Buffer => Buffer.from(encoded, 'latin1');

export const fromBlob = (blob: Uint8Array): string =>
  Buffer.from(blob.buffer, blob.byteOffset, blob.length).toString('latin1');

export class BinaryWriter {
  #bytes = Buffer.allocUnsafeSlow(2 ** 16);
  #view = new DataView(this.#bytes.buffer);
  #length = 0;

  writeByte(value: number): void {
    this.#reserve(1);
    this.#bytes[this.#length++] = value;
  }

  writeNumber(value: number | undefined): void {
    this.#reserve(9);
    const offset = this.#length + 1;
    if (value === undefined) this.#bytes[this.#length++] = ABSENT;
    else if (value === (value & 0xffff)) {
      this.#bytes[this.#length] = TWO_BYTES;
      this.#view.setUint16(offset, value);
      this.#length = offset + 2;
    } else {
      this.#bytes[this.#length] = DOUBLE;
      this.#view.setFloat64(offset, value);
      this.#length = offset + 8;
    }
  }

  /** A 32-bit integer. */
  writeDigest(value: number): void {
    this.#reserve(4);
    this.#view.setInt32(this.#length, value);
    this.#length += 4;
  }

  /** A text that equals `previous` takes one byte. The reader must then be given the same. */
  writeText(value: string | undefined, previous?: string): void {
    if (value === undefined) this.writeByte(ABSENT);
    else if (value === previous) this.writeByte(SAME);
    else if (value.length > MAX_SHORT_LENGTH || !this.#writeShortText(value)) this.#writeLongText(value);
  }

  /** One of a few known words. Read back, it is the very string that the code compares it with. */
  writeEnum(value: string | undefined, words: readonly (string | undefined)[]): void {
    const index = words.indexOf(value);
    this.writeByte(index + 1);
    if (index < 0) this.writeText(value);
  }

  /** The fields that are not among those written as binary, as JSON. */
  writeOtherFields<Value extends object>(value: Value, binaryFields: ReadonlySet<string>): void {
    let others: Partial<Value> | undefined;
    for (const field in value) {
      if (value[field] === undefined || binaryFields.has(field)) continue;
      others ??= {};
      others[field] = value[field];
    }
    this.writeText(others && JSON.stringify(others));
  }

  /** All that has been written since the previous call. */
  takeString(): string {
    const encoded = this.#bytes.toString('latin1', 0, this.#length);
    this.#length = 0;
    return encoded;
  }

  /** As `take`, but valid only until the next write. */
  takeBytes(): Buffer {
    const bytes = this.#bytes.subarray(0, this.#length);
    this.#length = 0;
    return bytes;
  }

  #writeShortText(value: string): boolean {
    this.#reserve(1 + value.length);
    const bytes = this.#bytes;
    let offset = this.#length;
    let allBits = 0;
    bytes[offset++] = SHORT_TEXT + value.length;
    for (let index = 0; index < value.length; index++) {
      const code = value.charCodeAt(index);
      allBits |= code;
      bytes[offset++] = code;
    }
    if (allBits <= 255) this.#length = offset;
    return allBits <= 255;
  }

  #writeLongText(value: string): void {
    const isWide = WIDE_CHARACTER.test(value);
    const text = isWide ? escapeWideCharacters(JSON.stringify(value)) : value;
    this.writeByte(isWide ? JSON_TEXT : LONG_TEXT);
    this.writeNumber(text.length);
    this.#reserve(text.length);
    this.#length += this.#bytes.write(text, this.#length, 'latin1');
  }

  #reserve(bytes: number): void {
    if (this.#length + bytes <= this.#bytes.length) return;
    const larger = Buffer.allocUnsafeSlow(2 * (this.#length + bytes));
    this.#bytes.copy(larger);
    this.#bytes = larger;
    this.#view = new DataView(larger.buffer);
  }
}

// Numbers are read faster from bytes than from a string.
const sharedBytes = Buffer.allocUnsafeSlow(2 ** 16);
const sharedView = new DataView(sharedBytes.buffer);

export class BinaryReader {
  readonly #encoded: string;
  readonly #view: DataView;
  #offset = 0;

  /** The reader is valid until the next one is created, as they share a buffer. */
  constructor(encoded: string) {
    const isShared = encoded.length <= sharedBytes.length;
    this.#encoded = encoded;
    this.#view = isShared ? sharedView : new DataView(new ArrayBuffer(encoded.length));
    (isShared ? sharedBytes : Buffer.from(this.#view.buffer)).write(encoded, 'latin1');
  }

  get hasMore(): boolean {
    return this.#offset < this.#encoded.length;
  }

  readByte(): number {
    return this.#view.getUint8(this.#offset++);
  }

  readNumber(): number | undefined {
    const form = this.readByte();
    if (form === ABSENT) return undefined;
    if (form === TWO_BYTES) return (this.readByte() << 8) | this.readByte();
    this.#offset += 8;
    return this.#view.getFloat64(this.#offset - 8);
  }

  readDigest(): number {
    this.#offset += 4;
    return this.#view.getInt32(this.#offset - 4);
  }

  /** A list that was written as its length, or undefined, and then its items. */
  readList<Item>(read: (reader: BinaryReader) => Item): Item[] | undefined {
    const length = this.readNumber();
    if (length === undefined) return undefined;
    const items: Item[] = [];
    while (items.length < length) items.push(read(this));
    return items;
  }

  readOtherFields<Value extends object>(value: Value): Value {
    const others = this.readText();
    return others ? Object.assign(value, JSON.parse(others)) : value;
  }

  readEnum<Word extends string | undefined>(words: readonly Word[]): Word {
    const index = this.readByte();
    return (index > 0 ? words[index - 1] : this.readText()) as Word;
  }

  readText(previous?: string): string | undefined {
    const form = this.readByte();
    if (form === ABSENT) return undefined;
    if (form === SAME) return previous;
    if (form === SHORT_TEXT + SPAN_ID_LENGTH) return this.#readSpanId();
    const length = form >= SHORT_TEXT ? form - SHORT_TEXT : (this.readNumber() ?? 0);
    const text = this.#encoded.slice(this.#offset, this.#offset + length);
    this.#offset += length;
    return form === JSON_TEXT ? JSON.parse(text) : text;
  }

  /** A copy, since V8 compares a slice of a string several times more slowly. */
  #readSpanId(): string {
    const view = this.#view;
    const at = this.#offset;
    this.#offset += SPAN_ID_LENGTH;
    // biome-ignore format: a row for each four characters
    return String.fromCharCode(
      view.getUint8(at), view.getUint8(at + 1), view.getUint8(at + 2), view.getUint8(at + 3),
      view.getUint8(at + 4), view.getUint8(at + 5), view.getUint8(at + 6), view.getUint8(at + 7),
      view.getUint8(at + 8), view.getUint8(at + 9), view.getUint8(at + 10), view.getUint8(at + 11),
      view.getUint8(at + 12), view.getUint8(at + 13), view.getUint8(at + 14), view.getUint8(at + 15),
    );
  }
}
