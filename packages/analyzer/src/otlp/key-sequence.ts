const MAX_BRANCHES = 16;
/** Roughly the bytes that the shared tree may hold before it is reset. */
const MAX_TREE_BYTES = 8 << 20;
const NODE_BYTES = 400;
const INDEX_ENTRY_BYTES = 50;

const getLengthBit = (key: string): number => 1 << (key.length % 30);

/**
 * The attribute keys of a span, in order. Producers write the same keys in the same order on span after span, so
 * sequences are shared in a tree: a known key is matched as bytes, and a sequence is indexed once for all its spans.
 */
export class KeySequence {
  static #root = new KeySequence(undefined, Buffer.alloc(0));
  static #treeBytes = 0;

  static empty(): KeySequence {
    if (KeySequence.#treeBytes > MAX_TREE_BYTES) {
      KeySequence.#root = new KeySequence(undefined, Buffer.alloc(0));
      KeySequence.#treeBytes = 0;
    }
    return KeySequence.#root;
  }

  readonly #previous: KeySequence | undefined;
  readonly #key: string;
  readonly #byteLength: number;
  /** The key's bytes, four at a time, then its last bytes one at a time. */
  readonly #words: number[] = [];
  /** A bit for the length of each key in the sequence, modulo 30. It rules out most absent keys without a lookup. */
  readonly #lengthBits: number;
  readonly #branches: KeySequence[] = [];
  #keys: string[] | undefined;
  #indexes: Map<string, number> | undefined;

  private constructor(previous: KeySequence | undefined, key: Buffer) {
    this.#previous = previous;
    this.#key = key.toString();
    this.#byteLength = key.length;
    this.#lengthBits = previous ? previous.#lengthBits | getLengthBit(this.#key) : 0;
    let offset = 0;
    for (; offset + 4 <= key.length; offset += 4) this.#words.push(key.readInt32LE(offset));
    this.#words.push(...key.subarray(offset));
  }

  /** This sequence and then the key that lies between `start` and `end`. */
  appendKey(view: DataView, start: number, end: number): KeySequence {
    const branches = this.#branches;
    for (const branch of branches) {
      if (branch.#byteLength === end - start && branch.#matches(view, start, end)) return branch;
    }
    const branch = new KeySequence(this, Buffer.from(view.buffer, view.byteOffset + start, end - start));
    KeySequence.#treeBytes += NODE_BYTES + 3 * (end - start);
    if (branches.unshift(branch) > MAX_BRANCHES) branches.pop();
    return branch;
  }

  get keys(): readonly string[] {
    if (this.#keys) return this.#keys;
    const keys: string[] = [];
    for (let node: KeySequence = this; node.#previous; node = node.#previous) keys.push(node.#key);
    KeySequence.#treeBytes += keys.length * INDEX_ENTRY_BYTES;
    this.#keys = keys.reverse();
    return keys;
  }

  getKeyIndex(key: string): number | undefined {
    if ((this.#lengthBits & getLengthBit(key)) === 0) return undefined;
    this.#indexes ??= new Map(this.keys.map((name, index) => [name, index]));
    return this.#indexes.get(key);
  }

  #matches(view: DataView, start: number, end: number): boolean {
    const words = this.#words;
    let offset = start;
    let word = 0;
    for (; offset + 4 <= end; offset += 4) if (view.getInt32(offset, true) !== words[word++]) return false;
    for (; offset < end; offset++) if (view.getUint8(offset) !== words[word++]) return false;
    return true;
  }
}
