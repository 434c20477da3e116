import snappy from 'snappyjs';
import { createReader } from '../otlp/wire.ts';
import { OutputLimitError } from './output-limit-error.ts';

const STREAM_IDENTIFIER = Buffer.from('\xff\x06\x00\x00sNaPpY', 'latin1');
const CHUNK_TYPES = { compressed: 0, uncompressed: 1, firstSkippable: 0x80 };
const HEADER_BYTES = 4;
const CHECKSUM_BYTES = 4;

function decompressBlock(block: Buffer, maxBytes: number): Buffer {
  // A block begins with its decompressed size, as a varint.
  if (createReader(block).uint32() > maxBytes) throw new OutputLimitError();
  return snappy.uncompress(block);
}

function decompressStream(stream: Buffer, maxBytes: number): Buffer {
  const parts: Buffer[] = [];
  let totalBytes = 0;
  for (let offset = 0; offset < stream.length;) {
    const type = stream.readUInt8(offset);
    const end = offset + HEADER_BYTES + stream.readUIntLE(offset + 1, 3);
    if (end > stream.length) throw new RangeError(`the chunk at byte ${offset} is truncated`);
    const data = stream.subarray(offset + HEADER_BYTES + CHECKSUM_BYTES, end);
    offset = end;
    if (type >= CHUNK_TYPES.firstSkippable) continue;
    if (type > CHUNK_TYPES.uncompressed) throw new RangeError(`a chunk has the reserved type ${type}`);
    const part = type === CHUNK_TYPES.compressed ? decompressBlock(data, maxBytes - totalBytes) : data;
    totalBytes += part.length;
    if (totalBytes > maxBytes) throw new OutputLimitError();
    if (part.length > 0) parts.push(part);
  }
  return Buffer.concat(parts, totalBytes);
}

/** Senders use the name `snappy` for both the block format and the framed one. Checksums are not verified. */
export function decompressSnappy(input: Buffer, maxBytes: number): Buffer {
  const isFramed = input.subarray(0, STREAM_IDENTIFIER.length).equals(STREAM_IDENTIFIER);
  return isFramed ? decompressStream(input, maxBytes) : decompressBlock(input, maxBytes);
}
