import protobuf, { type Reader, type Writer } from 'protobufjs/minimal.js';

export type { Reader, Writer };

export const VARINT = 0;
export const FIXED64 = 1;
export const BYTES = 2;

/** What precedes a field's value on the wire. */
export const encodeTag = (field: number, wireType: number): number => (field << 3) | wireType;

export const createReader = (bytes: Buffer): Reader => protobuf.Reader.create(bytes);

export const createWriter = (): Writer => protobuf.Writer.create();

/** Nearly every tag and length is one byte, and this function is small enough to be inlined. */
export function readUint32(reader: Reader): number {
  const byte = reader.pos < reader.len ? (reader.buf[reader.pos] as number) : 128;
  if (byte >= 128) return reader.uint32();
  reader.pos++;
  return byte;
}

export function skipField(reader: Reader, fieldTag: number): void {
  reader.skipType(fieldTag & 7, 0, fieldTag >>> 3);
}

/** Steps over a length-prefixed value and returns where its bytes began. */
export function skipBytes(reader: Reader): number {
  const length = readUint32(reader);
  return reader.skip(length).pos - length;
}

/** Confines the reader to the nested message that follows. Assign the result to `reader.len` to leave it. */
export function enterMessage(reader: Reader): number {
  const outerEnd = reader.len;
  const end = readUint32(reader) + reader.pos;
  if (end > outerEnd) throw new RangeError(`a field at byte ${reader.pos} runs past the end of its message`);
  reader.len = end;
  return outerEnd;
}

/** Calls `read` for each field of the nested message that follows. It returns false to have the field skipped. */
export function forEachField(reader: Reader, read: (fieldTag: number) => boolean): void {
  const outerEnd = enterMessage(reader);
  while (reader.pos < reader.len) {
    const fieldTag = readUint32(reader);
    if (!read(fieldTag)) skipField(reader, fieldTag);
  }
  reader.len = outerEnd;
}

/** Returns to a position in a request that has been walked, and so checked, before. */
export function seekReader(reader: Reader, position: number): Reader {
  reader.len = reader.buf.length;
  reader.pos = position;
  return reader;
}
