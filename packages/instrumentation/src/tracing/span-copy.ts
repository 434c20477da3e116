import { randomUUID } from 'node:crypto';
import { type Attributes, isSpanContextValid, type Span, type SpanContext, type SpanKind } from '@opentelemetry/api';
import { getParentSpanId } from './sdk-internals.ts';

/** An ended span for the private exporter. Times are in epoch milliseconds. */
export interface SpanData {
  name: string;
  kind: SpanKind;
  traceId: string;
  spanId: string;
  parentSpanId: string | undefined;
  startTime: number;
  endTime: number;
  failed: boolean;
  attributes: Attributes;
}

export type SpanSink = (span: SpanData) => void;

type SpanIds = Pick<SpanContext, 'traceId' | 'spanId'>;

export interface SpanCopyOptions extends Pick<SpanData, 'name' | 'kind' | 'startTime'> {
  sink: SpanSink;
  /** The span in the app's provider. */
  original: Span;
  parent: SpanIds | undefined;
}

// Not Math.random, which the app may have seeded.
const createTraceId = (): string => randomUUID().replaceAll('-', '');
const createSpanId = (): string => createTraceId().slice(16);

/**
 * A span with only our attributes, and so no content, for the private exporter. It has the ids of the original if the
 * app's provider records that, so an analyzer that receives both counts one.
 */
export class SpanCopy implements SpanIds {
  readonly attributes: Attributes = {};
  failed = false;
  readonly #options: SpanCopyOptions;
  #original: Span | undefined;
  #ownIds: SpanIds | undefined;

  constructor(options: SpanCopyOptions) {
    const { original, parent } = options;
    this.#options = options;
    if (original.isRecording()) this.#original = original;
    else {
      // A span that is not recorded may have invalid ids, or those of its parent.
      const context = original.spanContext();
      const traceId = parent?.traceId ?? (isSpanContextValid(context) ? context.traceId : createTraceId());
      this.#ownIds = { traceId, spanId: createSpanId() };
    }
  }

  get traceId(): string {
    return this.#ids.traceId;
  }

  get spanId(): string {
    return this.#ids.spanId;
  }

  get #ids(): SpanIds {
    return this.#original?.spanContext() ?? (this.#ownIds as SpanIds);
  }

  replaceOriginal(original: Span): void {
    if (this.#original) this.#original = original;
  }

  addAttributes(attributes: Attributes): void {
    for (const key in attributes) if (attributes[key] !== undefined) this.attributes[key] = attributes[key];
  }

  end(endTime: number): void {
    const { sink, name, kind, startTime, parent } = this.#options;
    const { traceId, spanId } = this.#ids;
    const parentSpanId = (this.#original && getParentSpanId(this.#original)) ?? parent?.spanId;
    const { failed, attributes } = this;
    sink({ name, kind, traceId, spanId, parentSpanId, startTime, endTime, failed, attributes });
  }
}
