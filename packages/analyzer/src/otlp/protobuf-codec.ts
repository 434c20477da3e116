import type { Codec, DerivedAttributes, EncodedItem, EncodedScopeGroup } from './codec.ts';
import {
  BYTES,
  createReader,
  createWriter,
  encodeTag,
  FIXED64,
  skipBytes,
  skipField,
  VARINT,
  type Writer,
} from './wire.ts';

const FIRST_FIELD = encodeTag(1, BYTES);
const SECOND_FIELD = encodeTag(2, BYTES);
const SPAN_ATTRIBUTE = encodeTag(9, BYTES);
const MAX_SPARE_WRITER_BYTES = 4 * 2 ** 20;

/** A message's values of one repeated field, and all its other fields as they are. */
function extractField(message: Buffer, repeated: number): { items: Buffer[]; rest: Buffer } {
  const reader = createReader(message);
  const items: Buffer[] = [];
  const rest: Buffer[] = [];
  while (reader.pos < reader.len) {
    const start = reader.pos;
    const field = reader.uint32();
    if (field === repeated) items.push(message.subarray(skipBytes(reader), reader.pos));
    else {
      skipField(reader, field);
      rest.push(message.subarray(start, reader.pos));
    }
  }
  return { items, rest: Buffer.concat(rest) };
}

// Kept between requests: growing a new buffer for each causes full garbage collections.
let spareWriter: Writer | undefined;

function writeAttributes(writer: Writer, derivedAttributes: DerivedAttributes): void {
  for (const [key, value] of derivedAttributes) {
    writer.uint32(SPAN_ATTRIBUTE).fork().uint32(FIRST_FIELD).string(key).uint32(SECOND_FIELD).fork();
    if (typeof value === 'string') writer.uint32(FIRST_FIELD).string(value);
    else if (typeof value === 'boolean') writer.uint32(encodeTag(2, VARINT)).bool(value);
    else if (Number.isSafeInteger(value)) writer.uint32(encodeTag(3, VARINT)).int64(value);
    else writer.uint32(encodeTag(4, FIXED64)).double(value);
    writer.ldelim().ldelim();
  }
}

function writeGroup(writer: Writer, items: EncodedScopeGroup): void {
  const [{ resource, scope }] = items;
  writer.uint32(FIRST_FIELD).fork().raw(resource).uint32(SECOND_FIELD).fork().raw(scope);
  for (const { bytes, derivedAttributes } of items) {
    writer.uint32(SECOND_FIELD).fork().raw(bytes);
    // A repeated field may continue anywhere in its message, so the span's own bytes stay as they are.
    if (derivedAttributes) writeAttributes(writer, derivedAttributes);
    writer.ldelim();
  }
  writer.ldelim().ldelim();
}

export const protobufCodec: Codec = {
  split(body) {
    return extractField(body, FIRST_FIELD).items.flatMap((resourceGroup) => {
      const { items: scopes, rest: resource } = extractField(resourceGroup, SECOND_FIELD);
      return scopes.flatMap((scopeGroup): EncodedItem[] => {
        const { items, rest: scope } = extractField(scopeGroup, SECOND_FIELD);
        return items.map((bytes) => ({ resource, scope, bytes }));
      });
    });
  },

  join(groups) {
    const writer = spareWriter ?? createWriter();
    spareWriter = undefined;
    for (const group of groups) writeGroup(writer, group);
    const request = writer.finish() as Buffer;
    if (request.length <= MAX_SPARE_WRITER_BYTES) spareWriter = writer.reset();
    return request;
  },

  merge: (requests) => (requests.length === 1 ? (requests[0] as Buffer) : Buffer.concat(requests)),

  countRejectedItems(response) {
    const [partialSuccess] = extractField(response, FIRST_FIELD).items;
    const reader = partialSuccess?.length ? createReader(partialSuccess) : undefined;
    return reader?.uint32() === encodeTag(1, VARINT) ? reader.uint32() : 0;
  },
};
