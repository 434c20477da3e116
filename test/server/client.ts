import { once } from 'node:events';
import { type IncomingHttpHeaders, request as plainRequest } from 'node:http';
import { request as secureRequest } from 'node:https';
import { buffer } from 'node:stream/consumers';
import { type ChannelCredentials, Client, credentials, Metadata, type ServiceError } from '@grpc/grpc-js';
import { type SpanFields, serializeSpans } from '../../packages/analyzer/test-support/otlp-spans.ts';

export const PROTOBUF = { 'content-type': 'application/x-protobuf' };
export const JSON_TYPE = { 'content-type': 'application/json' };
const EXPORT_METHOD = '/opentelemetry.proto.collector.trace.v1.TraceService/Export';

export interface HttpResponse {
  status: number;
  headers: IncomingHttpHeaders;
  body: Buffer;
  text: string;
}

interface RequestOptions {
  method?: string;
  headers?: Record<string, string>;
  body?: Buffer | string;
  ca?: Buffer;
}

/** Unlike `fetch`, this can send the Host and Sec-Fetch headers that a browser would. */
export async function sendRequest(url: string, { body, ...options }: RequestOptions = {}): Promise<HttpResponse> {
  const request = url.startsWith('https:') ? secureRequest : plainRequest;
  const sent = request(url, { method: body === undefined ? 'GET' : 'POST', ...options });
  const [response] = await once(sent.end(body), 'response');
  const { socket } = response;
  const bytes = await buffer(response);
  // An error response can arrive while the body is still being sent, and the server may close the connection.
  if (response.statusCode !== 200) socket.on('error', () => {}).destroy();
  return { status: response.statusCode, headers: response.headers, body: bytes, text: bytes.toString() };
}

export function postTraces(
  server: { url: string },
  body: Buffer | string,
  headers: object = PROTOBUF,
): Promise<HttpResponse> {
  return sendRequest(`${server.url}/v1/traces`, { body, headers: { ...headers } });
}

export const postLogs = (server: { url: string }, body: Buffer | string, headers: object = PROTOBUF) =>
  sendRequest(`${server.url}/v1/logs`, { body, headers: { ...headers } });

/** Sends spans that must be accepted whole. */
export async function sendSpans(server: { url: string }, spans: SpanFields[]): Promise<void> {
  const { status, text } = await postTraces(server, serializeSpans(spans));
  if (status !== 200 || text) throw new Error(`the server responded with ${status}: ${text}`);
}

interface GrpcOptions {
  gzip?: boolean;
  token?: string;
  method?: string;
  channel?: ChannelCredentials;
}

/** The official gRPC client. A call resolves to the response message, or to the error status. */
export function openGrpc(url: string, options: GrpcOptions = {}) {
  const client = new Client(new URL(url).host, options.channel ?? credentials.createInsecure(), {
    'grpc.default_compression_algorithm': options.gzip ? 2 : 0,
    'grpc.enable_http_proxy': 0,
  });
  const metadata = new Metadata();
  if (options.token) metadata.set('authorization', `Bearer ${options.token}`);
  const identity = (bytes: Buffer) => bytes;
  return {
    call: (message: Buffer) =>
      new Promise<Buffer | ServiceError>((resolve) => {
        client.makeUnaryRequest(
          options.method ?? EXPORT_METHOD,
          identity,
          identity,
          message,
          metadata,
          (error, response) => resolve(error ?? (response as Buffer)),
        );
      }),
    close: () => client.close(),
  };
}

export function callGrpc(url: string, message: Buffer, options?: GrpcOptions): Promise<Buffer | ServiceError> {
  const client = openGrpc(url, options);
  return client.call(message).finally(client.close);
}
