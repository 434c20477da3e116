import { freeBuffer } from '../common/buffers.ts';

const MAX_POOLED_BYTES = 8 * 2 ** 20;
/** A body a little larger than the previous one still fits in its buffer. */
const HEADROOM = 1.25;

/** Reuses the memory of request bodies. Fresh memory for each costs page faults and full garbage collections. */
export class BufferPool {
  /** The least recently released first. */
  readonly #free: ArrayBufferLike[] = [];
  readonly #acquired = new WeakSet<ArrayBufferLike>();
  #freeBytes = 0;

  /** Frees `chunks`. The result is valid until it is passed to `release`. */
  concat(chunks: readonly Buffer[], length: number): Buffer {
    const bytes = Buffer.from(this.#acquire(length), 0, length);
    let offset = 0;
    for (const chunk of chunks) {
      offset += chunk.copy(bytes, offset);
      freeBuffer(chunk);
    }
    return bytes;
  }

  /** Ignores a buffer that is not from `concat`. */
  release({ buffer }: Buffer): void {
    if (!this.#acquired.delete(buffer) || buffer.byteLength > MAX_POOLED_BYTES) return;
    this.#free.push(buffer);
    this.#freeBytes += buffer.byteLength;
    while (this.#freeBytes > MAX_POOLED_BYTES) this.#freeBytes -= this.#free.shift()?.byteLength ?? 0;
  }

  #acquire(length: number): ArrayBufferLike {
    const index = this.#free.findLastIndex(({ byteLength }) => byteLength >= length && byteLength <= 4 * length);
    const [reused] = index < 0 ? [] : this.#free.splice(index, 1);
    const buffer = reused ?? Buffer.allocUnsafeSlow(Math.ceil(length * HEADROOM)).buffer;
    this.#freeBytes -= reused?.byteLength ?? 0;
    this.#acquired.add(buffer);
    return buffer;
  }
}
