import { pipeline, Readable, type Transform } from 'node:stream';
import { createGunzip, createZstdDecompress } from 'node:zlib';
import { type FileRecord, MAX_RECORD_BYTES, TOO_LARGE, TRUNCATED } from './record.ts';
import { TextSplitter } from './text-splitter.ts';

type Chunks = AsyncIterable<Buffer>;

const HEAD_BYTES = 256;
const LENGTH_BYTES = 4;
/** The tag of an export request's only field. It is also a line feed. */
const REQUEST_TAG = 0x0a;
const INFLATED_CHUNK_BYTES = 1 << 16;

const TABLE_HEADER = /^(PAR1|\uFEFF?[\w."]*(,[\w."]+){4})/;

const startsWith = (bytes: Buffer, hex: string): boolean => bytes.toString('hex', 0, hex.length / 2) === hex;

export const isZstd = (bytes: Buffer): boolean => startsWith(bytes, '28b52ffd');

const isText = (head: Buffer): boolean =>
  startsWith(head, '7b22') ||
  head.subarray(0, HEAD_BYTES).every((byte) => byte >= 0x20 || '\t\n\r\x1b'.includes(String.fromCharCode(byte)));

/** The first bytes of a stream, and the whole stream. */
async function peekHead(chunks: Chunks): Promise<[Buffer, Chunks]> {
  const iterator = chunks[Symbol.asyncIterator]();
  let head: Buffer = Buffer.alloc(0);
  while (head.length < HEAD_BYTES) {
    const { done, value } = await iterator.next();
    if (done) break;
    head = Buffer.concat([head, value]);
  }
  async function* replayChunks(): Chunks {
    yield head;
    yield* { [Symbol.asyncIterator]: () => iterator };
  }
  return [head, replayChunks()];
}

/** Errors are thrown to the consumer of the returned stream. */
const pipeThrough = (chunks: Chunks, transform: Transform): Chunks =>
  pipeline(Readable.from(chunks), transform, () => {});

async function* readTextRecords(chunks: Chunks): AsyncGenerator<FileRecord> {
  const splitter = new TextSplitter();
  for await (const chunk of chunks) yield* splitter.push(chunk);
  yield* splitter.end();
}

async function* readWholeRecord(chunks: Chunks): AsyncGenerator<FileRecord> {
  const parts: Buffer[] = [];
  let length = 0;
  for await (const chunk of chunks) {
    parts.push(chunk);
    length += chunk.length;
    if (length > MAX_RECORD_BYTES) return yield { error: TOO_LARGE };
  }
  yield { bytes: Buffer.concat(parts) };
}

/** The Collector's file exporter puts a big-endian length before each binary record. */
async function* readFramedRecords(chunks: Chunks): AsyncGenerator<FileRecord> {
  let parts: Buffer[] = [];
  let bufferedBytes = 0;
  let requiredBytes = LENGTH_BYTES;
  let number = 1;
  for await (const chunk of chunks) {
    parts.push(chunk);
    bufferedBytes += chunk.length;
    if (bufferedBytes < requiredBytes) continue;
    let rest = Buffer.concat(parts);
    for (requiredBytes = LENGTH_BYTES; rest.length >= requiredBytes; requiredBytes = LENGTH_BYTES) {
      requiredBytes += rest.readUInt32BE(0);
      if (requiredBytes > MAX_RECORD_BYTES) {
        return yield number === 1
          ? { error: 'not a trace file: neither JSON nor OTLP protobuf' }
          : { number, error: TOO_LARGE };
      }
      if (rest.length < requiredBytes) break;
      yield { number: number++, bytes: rest.subarray(LENGTH_BYTES, requiredBytes) };
      rest = rest.subarray(requiredBytes);
    }
    parts = [rest];
    bufferedBytes = rest.length;
  }
  if (bufferedBytes > 0) yield { number, error: TRUNCATED };
}

/** Splits a file into its records. The format is detected from the first bytes, not from the name. */
export async function* readRecords(input: Chunks, mayBeCompressed = true): AsyncGenerator<FileRecord> {
  const [head, chunks] = await peekHead(input);
  const options = { chunkSize: INFLATED_CHUNK_BYTES };
  if (mayBeCompressed && startsWith(head, '1f8b'))
    yield* readRecords(pipeThrough(chunks, createGunzip(options)), false);
  else if (mayBeCompressed && isZstd(head))
    yield* readRecords(pipeThrough(chunks, createZstdDecompress(options)), false);
  else if (startsWith(head, 'fffe') || startsWith(head, 'feff'))
    yield { error: 'the file is UTF-16: save it as UTF-8' };
  else if (TABLE_HEADER.test(head.toString('utf8', 0, HEAD_BYTES)))
    yield { error: 'the file is CSV or Parquet: export it as JSON or JSON Lines' };
  else if (isText(head)) yield* readTextRecords(chunks);
  else yield* head[0] === REQUEST_TAG ? readWholeRecord(chunks) : readFramedRecords(chunks);
}
