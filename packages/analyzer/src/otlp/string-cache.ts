const MIN_SLOT_BITS = 4;
const MAX_SLOT_BITS = 9;
const BYTES_PER_SLOT = 512;
const MIN_BYTES = 4;
const MAX_BYTES = 40;

const HEX_DIGITS = Uint8Array.from('0123456789abcdef', (digit) => digit.charCodeAt(0));
const getDigit = (word: number, shift: number): number => HEX_DIGITS[(word >>> shift) & 15] as number;

/** The hex text of the 8 bytes at `offset`, without the cost of a call into Node. */
function toHex8(view: DataView, offset: number): string {
  const high = view.getInt32(offset);
  const low = view.getInt32(offset + 4);
  // biome-ignore format: a row for each two bytes
  return String.fromCharCode(
    getDigit(high, 28), getDigit(high, 24), getDigit(high, 20), getDigit(high, 16),
    getDigit(high, 12), getDigit(high, 8), getDigit(high, 4), getDigit(high, 0),
    getDigit(low, 28), getDigit(low, 24), getDigit(low, 20), getDigit(low, 16),
    getDigit(low, 12), getDigit(low, 8), getDigit(low, 4), getDigit(low, 0),
  );
}

/**
 * Decodes parts of one request's bytes. Ids, names and enum values repeat often, and matching one is much
 * faster than allocating and hashing its string again.
 */
export class StringCache {
  readonly #bytes: Buffer;
  readonly #view: DataView;
  readonly #encoding: 'utf8' | 'hex';
  readonly #shift: number;
  readonly #starts: number[];
  readonly #lengths: number[];
  readonly #strings: string[];

  constructor(bytes: Buffer, view: DataView, encoding: 'utf8' | 'hex') {
    this.#bytes = bytes;
    this.#view = view;
    this.#encoding = encoding;
    const bits = Math.min(MAX_SLOT_BITS, Math.max(MIN_SLOT_BITS, 32 - Math.clz32(bytes.length / BYTES_PER_SLOT)));
    this.#shift = 32 - bits;
    this.#starts = new Array(1 << bits).fill(0);
    this.#lengths = new Array(1 << bits).fill(0);
    this.#strings = new Array(1 << bits).fill('');
  }

  read(start: number, end: number): string {
    const length = end - start;
    if (length < MIN_BYTES || length > MAX_BYTES) return this.#bytes.toString(this.#encoding, start, end);
    const view = this.#view;
    const mixed = Math.imul(view.getInt32(start, true), 31) + view.getInt32(end - 4, true) + length;
    const slot = Math.imul(mixed, 0x9e3779b1) >>> this.#shift;
    if (this.#lengths[slot] !== length || !this.#isEqual(this.#starts[slot] ?? 0, start, length)) {
      this.#starts[slot] = start;
      this.#lengths[slot] = length;
      this.#strings[slot] =
        this.#encoding === 'hex' && length === 8
          ? toHex8(view, start)
          : this.#bytes.toString(this.#encoding, start, end);
    }
    return this.#strings[slot] ?? '';
  }

  #isEqual(a: number, b: number, length: number): boolean {
    const view = this.#view;
    const last = length - 4;
    for (let offset = 0; offset < last; offset += 4)
      if (view.getInt32(a + offset, true) !== view.getInt32(b + offset, true)) return false;
    return view.getInt32(a + last, true) === view.getInt32(b + last, true);
  }
}
