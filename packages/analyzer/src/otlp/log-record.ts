import type { Resource } from '../model/resource.ts';
import type { Attributes, AttributeValue, RejectionCause } from './span.ts';

/** A log record from any encoding. It may point into the request's bytes: do not retain it. */
export interface LogRecord {
  /** Lower-case hex. Absent where no span was active. */
  readonly traceId: string | undefined;
  readonly spanId: string | undefined;
  /** Microseconds since the epoch: the record's own time, else its observed time. */
  readonly time: number;
  /** The record's `event_name` field, else its `event.name` attribute, else empty. */
  readonly eventName: string;
  readonly body: AttributeValue | undefined;
  readonly attributes: Attributes;
  readonly resource: Resource;
  readonly scope: string;
}

export interface DecodedLogs {
  logs: LogRecord[];
  rejected: RejectionCause[];
}
