import type { OtlpRequestError } from './request-error.ts';
import { BYTES, createWriter, encodeTag, VARINT } from './wire.ts';

export type Signal = 'traces' | 'logs' | 'metrics';

export type Encoding = 'protobuf' | 'json';

/** What the sender is told about an accepted request. */
export interface ExportResult {
  rejectedCount: number;
  /** Why they were rejected. */
  message: string;
}

/** The export response of `signal`. */
export function encodeExportResponse(
  signal: Signal,
  { rejectedCount, message }: ExportResult,
  encoding: Encoding,
): Uint8Array | string {
  if (encoding === 'json') {
    const partialSuccess = {
      [signal === 'logs' ? 'rejectedLogRecords' : 'rejectedSpans']: String(rejectedCount),
      errorMessage: message,
    };
    return JSON.stringify(rejectedCount > 0 ? { partialSuccess } : {});
  }
  const writer = createWriter();
  if (rejectedCount > 0) {
    writer.uint32(encodeTag(1, BYTES)).fork();
    writer.uint32(encodeTag(1, VARINT)).uint32(rejectedCount).uint32(encodeTag(2, BYTES)).string(message).ldelim();
  }
  return writer.finish();
}

/** A `google.rpc.Status`. In protobuf it carries the delay as a `RetryInfo`, which gRPC exporters obey. */
export function encodeErrorStatus({ response, message }: OtlpRequestError, encoding: Encoding): Uint8Array | string {
  if (encoding === 'json') return JSON.stringify({ code: response.code, message });
  const writer = createWriter()
    .uint32(encodeTag(1, VARINT))
    .uint32(response.code)
    .uint32(encodeTag(2, BYTES))
    .string(message);
  if (response.retryAfterSeconds) {
    writer
      .uint32(encodeTag(3, BYTES))
      .fork()
      .uint32(encodeTag(1, BYTES))
      .string('type.googleapis.com/google.rpc.RetryInfo');
    writer.uint32(encodeTag(2, BYTES)).fork().uint32(encodeTag(1, BYTES)).fork();
    writer.uint32(encodeTag(1, VARINT)).uint32(response.retryAfterSeconds).ldelim().ldelim().ldelim();
  }
  return writer.finish();
}

export const MEDIA_TYPES: Record<Encoding, string> = { protobuf: 'application/x-protobuf', json: 'application/json' };
