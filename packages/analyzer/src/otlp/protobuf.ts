import type { Resource } from '../model/resource.ts';
import type { DecodedLogs } from './log-record.ts';
import { LazyAttributes, type Source } from './protobuf-attributes.ts';
import { ProtobufLogRecord } from './protobuf-log.ts';
import { type Origin, ProtobufSpan } from './protobuf-span.ts';
import { type DecodedRequest, DecodeError, NestingLimitError, type RejectionCause, readResource } from './span.ts';
import { StringCache } from './string-cache.ts';
import { BYTES, createReader, encodeTag, forEachField, skipBytes, skipField } from './wire.ts';

// Requests of every signal have the same envelope: resource groups, then scope groups, then items.
const RESOURCE_GROUP = encodeTag(1, BYTES);
const RESOURCE = encodeTag(1, BYTES);
const RESOURCE_ATTRIBUTE = encodeTag(1, BYTES);
const SCOPE_GROUP = encodeTag(2, BYTES);
const SCOPE = encodeTag(1, BYTES);
const SCOPE_NAME = encodeTag(1, BYTES);
const ITEM = encodeTag(2, BYTES);

const NO_RESOURCE = readResource(new Map());

/** Receives the spans or log records of a request. */
interface ItemSink {
  rejected: RejectionCause[];
  /** Decodes the item at the position of `source.reader`. */
  decodeItem(source: Source, origin: Origin): void;
}

function decodeResource(source: Source): Resource {
  const { reader } = source;
  const attributes = new LazyAttributes(source);
  forEachField(reader, (field) => {
    if (field === RESOURCE_ATTRIBUTE) attributes.add();
    return field === RESOURCE_ATTRIBUTE;
  });
  const { pos, len } = reader;
  const resource = readResource(attributes);
  reader.pos = pos;
  reader.len = len;
  return resource;
}

function decodeOrRejectItem(source: Source, origin: Origin, sink: ItemSink): void {
  const { reader } = source;
  const { pos, len } = reader;
  try {
    sink.decodeItem(source, origin);
  } catch (error) {
    if (!(error instanceof NestingLimitError)) throw error;
    sink.rejected.push('nesting');
    reader.pos = pos;
    reader.len = len;
    skipBytes(reader);
  }
}

function decodeScopeGroup(source: Source, group: Origin['group'], sink: ItemSink): void {
  const { reader } = source;
  const origin: Origin = { group, scope: '' };
  const readScope = (field: number): boolean => {
    if (field === SCOPE_NAME) origin.scope = reader.string();
    return field === SCOPE_NAME;
  };
  forEachField(reader, (field) => {
    if (field === ITEM) decodeOrRejectItem(source, origin, sink);
    else if (field === SCOPE) forEachField(reader, readScope);
    else return false;
    return true;
  });
}

function decodeResourceGroup(source: Source, sink: ItemSink): void {
  const group = { resource: NO_RESOURCE };
  forEachField(source.reader, (field) => {
    if (field === SCOPE_GROUP) decodeScopeGroup(source, group, sink);
    else if (field === RESOURCE) group.resource = decodeResource(source);
    else return false;
    return true;
  });
}

function decodeRequest(bytes: Buffer, sink: ItemSink): void {
  const reader = createReader(bytes);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const source: Source = {
    view,
    reader,
    texts: new StringCache(bytes, view, 'utf8'),
    ids: new StringCache(bytes, view, 'hex'),
    valuePositions: [],
  };
  try {
    while (reader.pos < reader.len) {
      const field = reader.uint32();
      if (field === RESOURCE_GROUP) decodeResourceGroup(source, sink);
      else skipField(reader, field);
    }
  } catch (error) {
    if (error instanceof DecodeError) throw error;
    throw new DecodeError(`not an OTLP protobuf request: ${(error as Error).message}`);
  }
}

/** Reads an OTLP trace request. Values are validated now and decoded on access. Throws a DecodeError. */
export function decodeProtobuf(bytes: Buffer): DecodedRequest {
  const { spans, rejected }: DecodedRequest = { spans: [], rejected: [] };
  decodeRequest(bytes, {
    rejected,
    decodeItem(source, origin) {
      const span = new ProtobufSpan(source, origin);
      if (span.traceId && span.spanId) spans.push(span);
      else rejected.push('id');
    },
  });
  return { spans, rejected };
}

/** Reads an OTLP logs request, as `decodeProtobuf` does a trace request. */
export function decodeProtobufLogs(bytes: Buffer): DecodedLogs {
  const { logs, rejected }: DecodedLogs = { logs: [], rejected: [] };
  decodeRequest(bytes, { rejected, decodeItem: (source, origin) => logs.push(new ProtobufLogRecord(source, origin)) });
  return { logs, rejected };
}
