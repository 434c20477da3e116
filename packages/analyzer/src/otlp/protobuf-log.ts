import type { Resource } from '../model/resource.ts';
import type { LogRecord } from './log-record.ts';
import { LazyAttributes, readValue, type Source, validateValue } from './protobuf-attributes.ts';
import { type Origin, readId, readMicroseconds } from './protobuf-span.ts';
import { ATTR_EVENT_NAME } from './semconv.ts';
import type { AttributeValue } from './span.ts';
import { BYTES, encodeTag, enterMessage, FIXED64, readUint32, seekReader, skipBytes, skipField } from './wire.ts';

const TIME = encodeTag(1, FIXED64);
const BODY = encodeTag(5, BYTES);
const ATTRIBUTE = encodeTag(6, BYTES);
const TRACE_ID = encodeTag(9, BYTES);
const SPAN_ID = encodeTag(10, BYTES);
const OBSERVED_TIME = encodeTag(11, FIXED64);
const EVENT_NAME = encodeTag(12, BYTES);

/** Reads the log record at the reader's position. */
export class ProtobufLogRecord implements LogRecord {
  readonly traceId: string | undefined;
  readonly spanId: string | undefined;
  readonly time: number;
  readonly attributes: LazyAttributes;
  readonly #source: Source;
  readonly #origin: Origin;
  readonly #eventName: string = '';
  readonly #bodyPosition: number | undefined;
  #body: AttributeValue | undefined;

  constructor(source: Source, origin: Origin) {
    const { reader } = source;
    this.#source = source;
    this.#origin = origin;
    this.attributes = new LazyAttributes(source);
    let time = 0;
    let observedTime = 0;
    const outerEnd = enterMessage(reader);
    while (reader.pos < reader.len) {
      const field = readUint32(reader);
      if (field === ATTRIBUTE) this.attributes.add();
      else if (field === TIME) time = readMicroseconds(reader);
      else if (field === OBSERVED_TIME) observedTime = readMicroseconds(reader);
      else if (field === TRACE_ID) this.traceId = readId(source, 16);
      else if (field === SPAN_ID) this.spanId = readId(source, 8);
      else if (field === EVENT_NAME) this.#eventName = source.texts.read(skipBytes(reader), reader.pos);
      else if (field === BODY) {
        this.#bodyPosition = reader.pos;
        validateValue(reader, 0);
      } else skipField(reader, field);
    }
    reader.len = outerEnd;
    this.time = time || observedTime;
  }

  get eventName(): string {
    const name = this.#eventName || this.attributes.get(ATTR_EVENT_NAME);
    return typeof name === 'string' ? name : '';
  }

  get body(): AttributeValue | undefined {
    if (this.#body === undefined && this.#bodyPosition !== undefined) {
      seekReader(this.#source.reader, this.#bodyPosition);
      this.#body = readValue(this.#source, 0) ?? undefined;
    }
    return this.#body;
  }

  get resource(): Resource {
    return this.#origin.group.resource;
  }

  get scope(): string {
    return this.#origin.scope;
  }
}
