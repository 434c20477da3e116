// The LZ4 libraries on npm put no limit on their output, or need a native binary.
import { OutputLimitError } from './output-limit-error.ts';

const FRAME_MAGIC = 0x184d2204;
const FLAGS = { blockChecksum: 0x10, contentSize: 0x08, contentChecksum: 0x04, dictionaryId: 0x01 };
const UNCOMPRESSED_BLOCK = 0x8000_0000;
const MIN_MATCH_BYTES = 4;
const CHECKSUM_BYTES = 4;
const INITIAL_RATIO = 8;

class Output {
  length = 0;
  #bytes: Buffer;
  readonly #maxBytes: number;

  constructor(initialBytes: number, maxBytes: number) {
    this.#bytes = Buffer.allocUnsafe(Math.min(initialBytes, maxBytes));
    this.#maxBytes = maxBytes;
  }

  get bytes(): Buffer {
    return this.#bytes.subarray(0, this.length);
  }

  appendLiterals(input: Buffer, offset: number, byteCount: number): void {
    if (offset + byteCount > input.length) throw new RangeError('a block is truncated');
    this.#reserve(byteCount);
    this.length += input.copy(this.#bytes, this.length, offset, offset + byteCount);
  }

  /** The source may overlap what is being written, so it is copied in pieces that double in size. */
  appendMatch(distance: number, byteCount: number): void {
    if (distance === 0 || distance > this.length)
      throw new RangeError(`a match is ${distance} bytes back, at byte ${this.length}`);
    this.#reserve(byteCount);
    const start = this.length - distance;
    for (const end = this.length + byteCount; this.length < end;) {
      const pieceBytes = Math.min(end - this.length, this.length - start);
      this.#bytes.copyWithin(this.length, start, start + pieceBytes);
      this.length += pieceBytes;
    }
  }

  #reserve(byteCount: number): void {
    const neededBytes = this.length + byteCount;
    if (neededBytes > this.#maxBytes) throw new OutputLimitError();
    if (neededBytes > this.#bytes.length)
      this.#bytes = Buffer.concat([this.bytes], Math.min(neededBytes * 2, this.#maxBytes));
  }
}

function decompressBlock(block: Buffer, output: Output): void {
  let offset = 0;
  const readLength = (nibble: number): number => {
    let length = nibble;
    for (let byte = nibble === 15 ? 255 : 0; byte === 255; length += byte) byte = block.readUInt8(offset++);
    return length;
  };
  while (offset < block.length) {
    const token = block.readUInt8(offset++);
    const literalBytes = readLength(token >> 4);
    output.appendLiterals(block, offset, literalBytes);
    offset += literalBytes;
    if (offset === block.length) return;
    const distance = block.readUInt16LE(offset);
    offset += 2;
    output.appendMatch(distance, readLength(token & 15) + MIN_MATCH_BYTES);
  }
}

/** Decompresses one or more LZ4 frames. Checksums are not verified. */
export function decompressLz4(input: Buffer, maxBytes: number): Buffer {
  const output = new Output(input.length * INITIAL_RATIO, maxBytes);
  for (let offset = 0; offset < input.length;) {
    if (input.readUInt32LE(offset) !== FRAME_MAGIC) throw new RangeError(`no frame begins at byte ${offset}`);
    const flags = input.readUInt8(offset + 4);
    offset += 7 + (flags & FLAGS.contentSize ? 8 : 0) + (flags & FLAGS.dictionaryId ? 4 : 0);
    for (let header = input.readUInt32LE(offset); header !== 0; header = input.readUInt32LE(offset)) {
      const start = offset + 4;
      const blockBytes = header % UNCOMPRESSED_BLOCK;
      if (header >= UNCOMPRESSED_BLOCK) output.appendLiterals(input, start, blockBytes);
      else decompressBlock(input.subarray(start, start + blockBytes), output);
      offset = start + blockBytes + (flags & FLAGS.blockChecksum ? CHECKSUM_BYTES : 0);
    }
    offset += 4 + (flags & FLAGS.contentChecksum ? CHECKSUM_BYTES : 0);
  }
  return output.bytes;
}
