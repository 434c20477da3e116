import type { JsonObject } from '../../otlp/json-attributes.ts';
import type { Span } from '../../otlp/span.ts';

/** The ids that an item inherits from the trace or span in which it is nested. */
export interface Ancestry {
  traceId?: string;
  spanId?: string;
}

export type SpanFields = Omit<Span, 'traceId' | 'spanId' | 'end'> & Ancestry & { end: number | undefined };

/** One way of writing a span as a JSON object. */
export interface SpanFormat {
  matches(item: JsonObject): boolean;
  /** Throws a DecodeError. */
  read(item: JsonObject, ancestry: Ancestry): SpanFields;
}
