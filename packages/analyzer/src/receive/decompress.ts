import { gunzipSync, inflateRawSync, inflateSync, zstdDecompressSync } from 'node:zlib';
import { decompressLz4 } from './lz4.ts';
import { decompressSnappy } from './snappy.ts';

/** Throws an error with the code of OutputLimitError if the result would exceed `maxBytes`. */
type Decompress = (body: Buffer, maxBytes: number) => Buffer;

const MIN_CHUNK_BYTES = 1024;
const USUAL_RATIO = 8;
const MAX_RATIO = 64;

/** Memory that is allocated and not used causes full garbage collections, hence `expectedBytes`. */
const createZlibOptions = (maxBytes: number, expectedBytes: number) => ({
  maxOutputLength: maxBytes,
  chunkSize: Math.min(expectedBytes, maxBytes) + MIN_CHUNK_BYTES,
});

/** A gzip stream ends with its decompressed size. */
function decompressGzip(body: Buffer, maxBytes: number): Buffer {
  const statedBytes = body.length < 4 ? 0 : body.readUInt32LE(body.length - 4);
  const expectedBytes = Math.min(Math.max(statedBytes, body.length), body.length * MAX_RATIO);
  return gunzipSync(body, createZlibOptions(maxBytes, expectedBytes));
}

/** HTTP defines `deflate` with a zlib header, and some clients omit it. */
function decompressDeflate(body: Buffer, maxBytes: number): Buffer {
  const hasHeader = body.length >= 2 && (body.readUInt8(0) & 0x0f) === 8 && body.readUInt16BE(0) % 31 === 0;
  return (hasHeader ? inflateSync : inflateRawSync)(body, createZlibOptions(maxBytes, body.length * USUAL_RATIO));
}

/** By `Content-Encoding`. They are synchronous, so that only one body at a time is held decompressed. */
export const DECOMPRESSORS: ReadonlyMap<string, Decompress> = new Map([
  ['gzip', decompressGzip],
  ['x-gzip', decompressGzip],
  ['deflate', decompressDeflate],
  ['zlib', decompressDeflate],
  ['zstd', (body, maxBytes) => zstdDecompressSync(body, createZlibOptions(maxBytes, body.length * USUAL_RATIO))],
  ['snappy', decompressSnappy],
  ['x-snappy-framed', decompressSnappy],
  ['lz4', decompressLz4],
]);

export const COMPRESSIONS = [...DECOMPRESSORS.keys()];
