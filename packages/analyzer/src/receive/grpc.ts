import type { IncomingHttpHeaders, OutgoingHttpHeaders, ServerHttp2Stream } from 'node:http2';
import { OtlpRequestError } from '../otlp/request-error.ts';
import { type ExportResult, encodeErrorStatus, encodeExportResponse, type Signal } from '../otlp/responses.ts';
import { COMPRESSIONS } from './decompress.ts';
import { type Receiver, resolveExportResult } from './receiver.ts';

// Unary methods need no gRPC library, and this way their requests come under the same limits as HTTP's.
const SIGNALS_BY_METHOD = new Map<string | undefined, Signal>([
  ['/opentelemetry.proto.collector.trace.v1.TraceService/Export', 'traces'],
  ['/opentelemetry.proto.collector.logs.v1.LogsService/Export', 'logs'],
  ['/opentelemetry.proto.collector.metrics.v1.MetricsService/Export', 'metrics'],
]);
/** A byte that says whether the message is compressed, then its length in four. */
const PREFIX_BYTES = 5;

const RESPONSE_HEADERS: OutgoingHttpHeaders = {
  ':status': 200,
  'content-type': 'application/grpc',
  'grpc-accept-encoding': ['identity', ...COMPRESSIONS].join(),
};

async function submitRequest(
  { access, bodyReader, assertCapacity, submit }: Receiver,
  stream: ServerHttp2Stream,
  headers: IncomingHttpHeaders,
): Promise<ExportResult> {
  access.assertPermission('send', headers);
  const signal = SIGNALS_BY_METHOD.get(headers[':path']);
  if (!signal || !headers['content-type']?.startsWith('application/grpc')) {
    throw new OtlpRequestError(
      'not_found',
      'this port serves only the OTLP/gRPC Export methods for traces, logs and metrics',
    );
  }
  if (signal !== 'metrics') assertCapacity();
  return bodyReader.withBody(stream, 0, (body) => {
    if (body.length < PREFIX_BYTES || body.readUInt32BE(1) !== body.length - PREFIX_BYTES) {
      throw new OtlpRequestError('malformed', 'the call must hold exactly one whole gRPC message');
    }
    const compression = body[0] ? String(headers['grpc-encoding']) : undefined;
    return submit(signal, bodyReader.decompress(body.subarray(PREFIX_BYTES), compression), 'protobuf');
  });
}

function sendError(stream: ServerHttp2Stream, error: OtlpRequestError): void {
  const status = {
    'grpc-status': error.response.code,
    'grpc-message': encodeURI(error.message.toWellFormed()).replaceAll('%20', ' '),
    'grpc-status-details-bin': Buffer.from(encodeErrorStatus(error, 'protobuf')).toString('base64'),
  };
  stream.resume().respond({ ...RESPONSE_HEADERS, ...status }, { endStream: true });
}

function sendResult(stream: ServerHttp2Stream, result: ExportResult): void {
  // The responses of all signals have the same fields in protobuf.
  const message = Buffer.from(encodeExportResponse('traces', result, 'protobuf'));
  const prefix = Buffer.alloc(PREFIX_BYTES);
  prefix.writeUInt32BE(message.length, 1);
  stream.respond(RESPONSE_HEADERS, { waitForTrailers: true });
  stream.once('wantTrailers', () => stream.sendTrailers({ 'grpc-status': 0 }));
  stream.end(Buffer.concat([prefix, message]));
}

/** Handles an OTLP/gRPC export call. */
export async function receiveGrpc(
  receiver: Receiver,
  stream: ServerHttp2Stream,
  headers: IncomingHttpHeaders,
): Promise<void> {
  // A stream that the sender resets also closes, and the body reader acts on that.
  stream.on('error', () => {});
  const result = await resolveExportResult(submitRequest(receiver, stream, headers), 'grpc', receiver.selfMetrics);
  if (stream.closed || stream.destroyed) return;
  if (result instanceof OtlpRequestError) sendError(stream, result);
  else sendResult(stream, result);
}
