import type { Trace } from '../judge/trace.ts';
import type { Encoding } from '../otlp/responses.ts';
import type { Span } from '../otlp/span.ts';

export interface AcceptedRequest {
  /** Uncompressed. Its memory is reused after the acknowledgement. */
  body: Buffer;
  encoding: Encoding;
  /** How many items of the body the decoder rejected. */
  rejectedCount: number;
}

/** A trace that has at least one GenAI span. */
export interface TraceView {
  /** May have to be read from disk: access it only when it is needed, and do not retain it. */
  readonly assembly: Trace;
  /** Whether `assembly` is in memory. */
  readonly isAssembled: boolean;
  releaseAssembly(): void;
  hasFinished(run: { id: string; attempt: number }): boolean;
}

/** The stage after the analyzer. The `accept` methods are awaited before the acknowledgement; if they throw, the sender retries. */
export interface Forwarder {
  /** Called before a request changes anything. Throws an OtlpRequestError unless a body of `sizeBytes` can be queued. */
  assertCapacity(sizeBytes: number): void;
  /** `spans` are the valid spans, in the body's order. Their facts have been stored. */
  acceptSpans(request: AcceptedRequest, spans: readonly Span[]): void | Promise<void>;
  acceptLogs(request: AcceptedRequest): void | Promise<void>;
  /** The trace has new spans or a newly finished run. `isSettled` means that no run of it is open any more. */
  onTraceChanged(traceId: string, isSettled: boolean): void;
  /** Called at shutdown, after the last request. */
  drain(): Promise<void>;
}
