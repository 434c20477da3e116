import type { IncomingMessage, ServerResponse } from 'node:http';
import { OtlpRequestError } from '../otlp/request-error.ts';
import {
  type Encoding,
  type ExportResult,
  encodeErrorStatus,
  encodeExportResponse,
  MEDIA_TYPES,
  type Signal,
} from '../otlp/responses.ts';
import { type Receiver, resolveExportResult } from './receiver.ts';

/** Vendors' SDKs put a prefix of their own before the standard path, such as Langfuse's `/api/public/otel`. */
const EXPORT_PATH = /\/v1\/(traces|logs|metrics)\/?$/;
/** Splunk's path has no standard suffix. */
const OTHER_EXPORT_PATHS = new Map<string, Signal>([['/v2/trace/otlp', 'traces']]);

const ENCODINGS = new Map<string | undefined, Encoding>([
  [MEDIA_TYPES.protobuf, 'protobuf'],
  ['application/protobuf', 'protobuf'],
  [MEDIA_TYPES.json, 'json'],
]);

export const findSignal = (path: string): Signal | undefined =>
  (EXPORT_PATH.exec(path)?.[1] as Signal | undefined) ?? OTHER_EXPORT_PATHS.get(path);

const findEncoding = ({ headers }: IncomingMessage): Encoding | undefined =>
  ENCODINGS.get(headers['content-type']?.split(';', 1)[0]?.trim().toLowerCase());

export function sendRequestError(request: IncomingMessage, response: ServerResponse, error: OtlpRequestError): void {
  const encoding = findEncoding(request) ?? 'json';
  const { status, retryAfterSeconds } = error.response;
  if (retryAfterSeconds) response.setHeader('retry-after', retryAfterSeconds);
  if (status === 401) response.setHeader('www-authenticate', ['Bearer', 'Basic realm="loopledger"']);
  response.writeHead(status, { 'content-type': MEDIA_TYPES[encoding] }).end(encodeErrorStatus(error, encoding));
}

async function submitRequest(receiver: Receiver, signal: Signal, request: IncomingMessage): Promise<ExportResult> {
  const { access, bodyReader } = receiver;
  const { headers, method } = request;
  access.assertPermission('send', headers);
  if (method !== 'POST') throw new OtlpRequestError('wrong_method', `the method must be POST, not ${method}`);
  const encoding = findEncoding(request);
  if (!encoding) {
    throw new OtlpRequestError('unsupported', `Content-Type must be ${Object.values(MEDIA_TYPES).join(' or ')}`);
  }
  if (signal !== 'metrics') receiver.assertCapacity();
  return bodyReader.withBody(request, Number(headers['content-length'] ?? 0), (body) =>
    receiver.submit(signal, bodyReader.decompress(body, headers['content-encoding']), encoding),
  );
}

/** Handles an OTLP/HTTP export request. */
export async function receiveHttp(
  receiver: Receiver,
  signal: Signal,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const result = await resolveExportResult(submitRequest(receiver, signal, request), 'http', receiver.selfMetrics);
  if (result instanceof OtlpRequestError) return sendRequestError(request, response.setHeader('allow', 'POST'), result);
  const encoding = findEncoding(request) ?? 'json';
  response.setHeader('content-type', MEDIA_TYPES[encoding]).end(encodeExportResponse(signal, result, encoding));
}
