import type { Resource } from '../model/resource.ts';
import { LazyAttributes, type Source } from './protobuf-attributes.ts';
import { type Span, type SpanEvent, STATUS_CODE_ERROR } from './span.ts';
import {
  BYTES,
  encodeTag,
  enterMessage,
  FIXED64,
  forEachField,
  type Reader,
  readUint32,
  seekReader,
  skipBytes,
  skipField,
  VARINT,
} from './wire.ts';

const TRACE_ID = encodeTag(1, BYTES);
const SPAN_ID = encodeTag(2, BYTES);
const PARENT_SPAN_ID = encodeTag(4, BYTES);
const NAME = encodeTag(5, BYTES);
const START = encodeTag(7, FIXED64);
const END = encodeTag(8, FIXED64);
const ATTRIBUTE = encodeTag(9, BYTES);
const DROPPED_ATTRIBUTES = encodeTag(10, VARINT);
const EVENT = encodeTag(11, BYTES);
const STATUS = encodeTag(15, BYTES);

const EVENT_NAME = encodeTag(2, BYTES);
const EVENT_ATTRIBUTE = encodeTag(3, BYTES);
const STATUS_MESSAGE = encodeTag(2, BYTES);
const STATUS_CODE = encodeTag(3, VARINT);

const NO_EVENTS: readonly SpanEvent[] = [];

export function readId({ reader, ids, view }: Source, length: number): string | undefined {
  const start = skipBytes(reader);
  const end = reader.pos;
  if (end - start !== length) return undefined;
  for (let offset = start; offset < end; offset += 4) if (view.getInt32(offset) !== 0) return ids.read(start, end);
  return undefined;
}

export function readMicroseconds(reader: Reader): number {
  const low = reader.fixed32();
  const high = reader.fixed32();
  // 2^32 is 4,294,967 thousands and 296: dividing in parts keeps what a double of nanoseconds would round away.
  return Math.min(high * 4_294_967 + Math.floor((high * 296 + low) / 1000), Number.MAX_SAFE_INTEGER);
}

function readEvent(source: Source): SpanEvent {
  const event = { name: '', attributes: new LazyAttributes(source) };
  forEachField(source.reader, (field) => {
    if (field === EVENT_NAME) event.name = source.reader.string();
    else if (field === EVENT_ATTRIBUTE) event.attributes.add();
    else return false;
    return true;
  });
  return event;
}

/** What the spans of one scope share. The wire format lets it follow them, so it is filled in as it comes. */
export interface Origin {
  group: { resource: Resource };
  scope: string;
}

/** Reads the span at the reader's position. Its ids are empty where they are invalid. */
export class ProtobufSpan implements Span {
  traceId = '';
  spanId = '';
  parentSpanId: string | undefined;
  start: number;
  end: number;
  failed = false;
  statusMessage = '';
  droppedAttributes = 0;
  events = NO_EVENTS;
  readonly attributes: LazyAttributes;
  readonly #reader: Reader;
  readonly #origin: Origin;
  /** The name's position, until it is asked for. */
  #name: number | string = '';

  constructor(source: Source, origin: Origin) {
    const { reader } = source;
    this.#reader = reader;
    this.#origin = origin;
    this.attributes = new LazyAttributes(source);
    let start = 0;
    let end = 0;
    let eventPositions: number[] | undefined;

    const outerEnd = enterMessage(reader);
    while (reader.pos < reader.len) {
      const field = readUint32(reader);
      if (field === ATTRIBUTE) this.attributes.add();
      else if (field === TRACE_ID) this.traceId = readId(source, 16) ?? '';
      else if (field === SPAN_ID) this.spanId = readId(source, 8) ?? '';
      else if (field === PARENT_SPAN_ID) this.parentSpanId = readId(source, 8);
      else if (field === START) start = readMicroseconds(reader);
      else if (field === END) end = readMicroseconds(reader);
      else if (field === DROPPED_ATTRIBUTES) this.droppedAttributes = readUint32(reader);
      else if (field === STATUS) this.#readStatus();
      else {
        if (field === NAME) this.#name = reader.pos;
        else if (field === EVENT) {
          eventPositions ??= [];
          eventPositions.push(reader.pos);
        }
        skipField(reader, field);
      }
    }
    const spanEnd = reader.pos;
    // Events come last, because their attributes must not fall among the span's own.
    if (eventPositions) {
      this.events = eventPositions.map((position) => {
        reader.pos = position;
        return readEvent(source);
      });
    }
    reader.pos = spanEnd;
    reader.len = outerEnd;
    this.start = start;
    this.end = Math.max(start, end);
  }

  get name(): string {
    if (typeof this.#name === 'number') this.#name = seekReader(this.#reader, this.#name).string();
    return this.#name;
  }

  get resource(): Resource {
    return this.#origin.group.resource;
  }

  get scope(): string {
    return this.#origin.scope;
  }

  #readStatus(): void {
    const reader = this.#reader;
    const outerEnd = enterMessage(reader);
    while (reader.pos < reader.len) {
      const field = readUint32(reader);
      if (field === STATUS_CODE) this.failed = readUint32(reader) === STATUS_CODE_ERROR;
      else if (field === STATUS_MESSAGE) this.statusMessage = reader.string();
      else skipField(reader, field);
    }
    reader.len = outerEnd;
  }
}
