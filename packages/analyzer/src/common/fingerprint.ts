const EMPTY = 0;
const DELETED = 2;
/** No character has this code. */
const END_OF_TEXT = 0x1_0000;

/**
 * Remembers the latest pairs of ids as 64-bit fingerprints, in two generations of a hash table. Unlike a Set of
 * strings, it gives the garbage collector no work. It keeps at least `minSize` pairs, and at most twice as many.
 */
export class RecentIdPairs {
  readonly #minSize: number;
  /** Two integers for each slot. The first is odd in a slot that is in use. */
  #current: Int32Array;
  #previous: Int32Array;
  #addedCount = 0;
  #low = 0;
  #high = 0;

  constructor(minSize: number) {
    const slotCount = 2 ** Math.ceil(Math.log2(2 * minSize));
    this.#minSize = minSize;
    this.#current = new Int32Array(2 * slotCount);
    this.#previous = new Int32Array(2 * slotCount);
  }

  /** Returns false if the pair is present already. `salt` distinguishes pairs with the same ids. */
  add(first: string, second: string, salt = 0): boolean {
    this.#computeFingerprint(first, second, salt);
    if (this.#previous[this.#findSlot(this.#previous)] !== EMPTY) return false;
    const slot = this.#findSlot(this.#current);
    if (this.#current[slot] !== EMPTY) return false;
    this.#current[slot] = this.#low;
    this.#current[slot + 1] = this.#high;
    if (++this.#addedCount === this.#minSize) {
      [this.#current, this.#previous] = [this.#previous.fill(EMPTY), this.#current];
      this.#addedCount = 0;
    }
    return true;
  }

  has(first: string, second: string, salt = 0): boolean {
    this.#computeFingerprint(first, second, salt);
    return (
      this.#current[this.#findSlot(this.#current)] !== EMPTY || this.#previous[this.#findSlot(this.#previous)] !== EMPTY
    );
  }

  /** Returns whether the pair was present. */
  delete(first: string, second: string, salt = 0): boolean {
    this.#computeFingerprint(first, second, salt);
    return this.#deleteFrom(this.#current) || this.#deleteFrom(this.#previous);
  }

  #deleteFrom(table: Int32Array): boolean {
    const slot = this.#findSlot(table);
    if (table[slot] === EMPTY) return false;
    table[slot] = DELETED;
    return true;
  }

  /** The slot of the fingerprint, or else the empty slot that it would take. */
  #findSlot(table: Int32Array): number {
    const mask = table.length - 1;
    let slot = (this.#high << 1) & mask;
    while (table[slot] !== EMPTY && (table[slot] !== this.#low || table[slot + 1] !== this.#high))
      slot = (slot + 2) & mask;
    return slot;
  }

  #computeFingerprint(first: string, second: string, salt: number): void {
    this.#low = salt | 0;
    this.#high = (salt / 2 ** 32) | 0;
    this.#mixText(first);
    this.#mixText(second);
    this.#low |= 1;
  }

  #mixText(text: string): void {
    let low = this.#low;
    let high = this.#high;
    for (let index = 0; index <= text.length; index++) {
      const code = index < text.length ? text.charCodeAt(index) : END_OF_TEXT;
      low = Math.imul(low ^ code, 0x9e3779b1);
      low ^= low >>> 15;
      high = Math.imul(high ^ code, 0x85ebca6b);
      high ^= high >>> 13;
    }
    this.#low = low;
    this.#high = high;
  }
}
