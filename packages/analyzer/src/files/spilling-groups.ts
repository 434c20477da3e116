import { closeSync, mkdtempSync, openSync, readSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { crc32 } from 'node:zlib';

const MAX_IN_MEMORY_BYTES = 16 * 2 ** 20;
/** Items are encoded in batches of this size, which is small enough for them to die in the young generation. */
const BATCH_ITEM_COUNT = 512;
/** The heap size of a key, its map entry and the head of its string. */
const GROUP_OVERHEAD_BYTES = 128;
const PARTITION_COUNT = 512;

/** Two results of `encode`, concatenated, must decode to the items of both. */
export interface ListCodec<Item> {
  encode(items: Item[]): string;
  decode(encoded: string): Item[];
}

export const createJsonCodec = <Item>(): ListCodec<Item> => ({
  encode: (items) => `,${JSON.stringify(items).slice(1, -1)}`,
  decode: (encoded) => JSON.parse(`[${encoded.slice(1)}]`),
});

interface Segment {
  offset: number;
  length: number;
}

/** Unlinked at once, so that it disappears however the process ends. */
function openScratchFile(): number {
  const directory = mkdtempSync(join(tmpdir(), 'loopledger-'));
  const file = openSync(join(directory, 'facts'), 'w+');
  rmSync(directory, { recursive: true });
  return file;
}

/**
 * Groups items by key, as facts by trace id. Files have no order, so no group is complete before the input ends: what
 * does not fit in memory goes to a scratch file, in partitions by key that are read back one at a time.
 */
export class SpillingGroups<Item> {
  size = 0;
  readonly #codec: ListCodec<Item>;
  readonly #maxInMemoryBytes: number;
  readonly #batch = new Map<string, Item[]>();
  readonly #encoded = new Map<string, string>();
  #encodedBytes = 0;
  readonly #partitions = new Map<number, Segment[]>();
  readonly #batchItemCount: number;
  #file: number | undefined;
  #fileBytes = 0;

  constructor(codec: ListCodec<Item>, maxInMemoryBytes = MAX_IN_MEMORY_BYTES, batchItemCount = BATCH_ITEM_COUNT) {
    this.#codec = codec;
    this.#maxInMemoryBytes = maxInMemoryBytes;
    this.#batchItemCount = batchItemCount;
  }

  add(key: string, item: Item): void {
    if (!this.#batch.get(key)?.push(item)) this.#batch.set(key, [item]);
    if (++this.size % this.#batchItemCount !== 0) return;
    this.#encodeBatch();
    if (this.#encodedBytes > this.#maxInMemoryBytes) this.#spill();
  }

  /** Each key once, with all of its items. */
  *drain(): Generator<[key: string, items: Item[]]> {
    this.#encodeBatch();
    if (this.#file === undefined) return yield* this.#decodeGroups();
    this.#spill();
    for (const segments of this.#partitions.values()) {
      for (const { offset, length } of segments) {
        const bytes = Buffer.allocUnsafe(length);
        readSync(this.#file, bytes, 0, length, offset);
        for (const [key, encoded] of deserialize(bytes) as [string, string][]) this.#append(key, encoded);
      }
      yield* this.#decodeGroups();
    }
  }

  [Symbol.dispose](): void {
    if (this.#file !== undefined) closeSync(this.#file);
  }

  #append(key: string, encoded: string): void {
    this.#encoded.set(key, (this.#encoded.get(key) ?? '') + encoded);
    this.#encodedBytes += GROUP_OVERHEAD_BYTES + encoded.length;
  }

  #encodeBatch(): void {
    for (const [key, items] of this.#batch) this.#append(key, this.#codec.encode(items));
    this.#batch.clear();
  }

  *#decodeGroups(): Generator<[string, Item[]]> {
    for (const [key, encoded] of this.#encoded) yield [key, this.#codec.decode(encoded)];
    this.#encoded.clear();
  }

  #spill(): void {
    this.#file ??= openScratchFile();
    for (const [partition, groups] of Map.groupBy(this.#encoded, ([key]) => crc32(key) % PARTITION_COUNT)) {
      const bytes = serialize(groups);
      writeFileSync(this.#file, bytes);
      this.#partitions.getOrInsert(partition, []).push({ offset: this.#fileBytes, length: bytes.length });
      this.#fileBytes += bytes.length;
    }
    this.#encoded.clear();
    this.#encodedBytes = 0;
  }
}
