import type { SelfMetrics } from '../metrics/self-metrics.ts';
import { OtlpRequestError } from '../otlp/request-error.ts';
import type { Encoding, ExportResult, Signal } from '../otlp/responses.ts';
import type { Access } from './access.ts';
import type { BodyReader } from './body.ts';

/** What the two OTLP transports share. */
export interface Receiver {
  access: Access;
  bodyReader: BodyReader;
  selfMetrics: SelfMetrics;
  /** Throws an OtlpRequestError if a body would be refused, so that it need not be read. */
  assertCapacity(): void;
  /** Resolves once the request's data is on disk. */
  submit(signal: Signal, body: Buffer, encoding: Encoding): Promise<ExportResult>;
}

/** An internal error becomes a retryable response, so that the sender keeps the data. */
export function toRequestError(error: unknown, selfMetrics: SelfMetrics): OtlpRequestError {
  return error instanceof OtlpRequestError
    ? error
    : new OtlpRequestError('unavailable', selfMetrics.reportError(error));
}

/** Waits for an export request's outcome, and counts it. */
export async function resolveExportResult(
  pending: Promise<ExportResult>,
  protocol: 'http' | 'grpc',
  selfMetrics: SelfMetrics,
): Promise<ExportResult | OtlpRequestError> {
  try {
    const result = await pending;
    selfMetrics.countRequest(protocol, 'accepted');
    return result;
  } catch (cause) {
    const error = toRequestError(cause, selfMetrics);
    selfMetrics.countRequest(protocol, error.response.outcome);
    if (error.limit) selfMetrics.countLimit(error.limit);
    return error;
  }
}
