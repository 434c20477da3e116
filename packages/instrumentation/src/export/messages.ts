import type { MessagePort } from 'node:worker_threads';
import type { SpanData } from '../tracing/span-copy.ts';

export const PROTOCOLS = ['http/protobuf', 'http/json', 'grpc'] as const;
export type Protocol = (typeof PROTOCOLS)[number];

export interface Destination {
  url: string;
  protocol: Protocol;
  /** The `OTEL_*` variables that configure its exporter and the resource. */
  env: Record<string, string>;
}

export interface Batch {
  /** Overrules the resource attributes from the environment. */
  resource: Record<string, string>;
  spans: SpanData[];
}

/** A `Batch` as JSON, which crosses threads faster than a structured clone and is compact in a queue. */
export interface EncodedBatch {
  json: string;
  spanCount: number;
}

/** `retry` ends the current backoff. */
export type ThreadMessage = EncodedBatch | 'retry';

export interface ThreadSetup {
  destination: Destination;
  /** The file or URL from which the gRPC library resolves. */
  modulePath: string;
  /** Takes warnings. Unlike `parentPort`, it can be read in an `exit` listener. */
  warningPort: MessagePort;
  /** Shared by both threads, with the indexes of `COUNTER`. */
  counters: Int32Array;
}

export const COUNTER = {
  /** Spans that were posted to the thread and are neither sent nor dropped. */
  unsentSpans: 0,
  /** Attempts that could not connect. */
  connectionFailures: 1,
  /** 1 once the thread has loaded. */
  isStarted: 2,
} as const;
