import { AsyncLocalStorage } from 'node:async_hooks';
import { subscribe } from 'node:diagnostics_channel';
import type { ClientRequest, IncomingHttpHeaders, IncomingMessage, OutgoingHttpHeaders } from 'node:http';
import type { ClientHttp2Stream } from 'node:http2';
import type { Readable, Writable } from 'node:stream';
import { runSafely } from '../common/log.ts';
import type { ModelDecision } from '../core/control.ts';
import type { Recorder } from '../core/run.ts';
import { isHandledByOuterLayer, type ModelCall, startModelCall } from './model-call.ts';
import { observeReadable } from './node-response.ts';
import { MAX_BUFFERED_BYTES } from './reply-reader.ts';
import { findRoute, isSignedAuthorization, type Route } from './routes.ts';

type Callback = () => void;

/** What differs between a request of `node:http` and one of `node:http2`. */
interface Connection {
  stream: Writable;
  route: Route;
  /** Whether the body must be sent as it is, because it is signed or its headers are already queued. */
  isBodyFixed(): boolean;
  setContentLength(byteCount: number): void;
  /** `listener` returns false to keep the response from the app. */
  onResponse(listener: (status: number, headers: IncomingHttpHeaders, body: Readable) => boolean): void;
  reject(error: Error): void;
}

/** Calls `listener` before the app's listeners. Adding one for `error` or `response` would change the stream's defaults. */
function interceptEvent(stream: Writable, name: string, listener: (argument: never) => boolean): void {
  const { emit } = stream;
  stream.emit = function (this: Writable, event: string, ...args: unknown[]) {
    const isPassedOn = event !== name || (runSafely(() => listener(args[0] as never)) ?? true);
    return isPassedOn ? emit.call(this, event, ...args) : true;
  } as typeof emit;
}

function toBuffer(chunk: unknown, encoding: unknown): Buffer | undefined {
  if (chunk instanceof Uint8Array) return Buffer.from(chunk);
  if (typeof chunk !== 'string') return undefined;
  return Buffer.from(chunk, typeof encoding === 'string' ? (encoding as BufferEncoding) : undefined);
}

/** Reports the response or the failure to `call`. With `isWrapUp`, the app gets the stop instead of the response. */
function observeOutcome(connection: Connection, call: ModelCall, isWrapUp: boolean): void {
  const { stream } = connection;
  const signal = call.deadline;
  let hasResponse = false;
  const rejectIfStopped = () => {
    const error = call.takeStopError();
    if (error) connection.reject(error);
  };
  connection.onResponse((status, headers, body) => {
    hasResponse = true;
    if (status < 200 || status >= 300) call.onErrorStatus(status);
    observeReadable(body, headers, call, isWrapUp ? rejectIfStopped : undefined);
    return !isWrapUp;
  });
  interceptEvent(stream, 'error', (error: Error) => {
    if (!hasResponse) call.onError(error, error.name === 'AbortError');
    return true;
  });
  const onDeadline = () => {
    call.onError(signal?.reason);
    rejectIfStopped();
  };
  signal?.addEventListener('abort', onDeadline);
  stream.once('close', () => {
    signal?.removeEventListener('abort', onDeadline);
    if (!hasResponse) call.onError(new DOMException('The request was closed before its response.', 'AbortError'), true);
  });
}

/** Collects the request's body. When enforcing, nothing is sent until the call has been decided. */
function interceptRequest(recorder: Recorder, connection: Connection): void {
  const { stream, route } = connection;
  const { write, end } = stream;
  // A piped body is written from another async context.
  const runInContext = AsyncLocalStorage.snapshot();
  const isDeferred = recorder.enforced;
  const chunks: Buffer[] = [];
  let byteCount = 0;

  function restoreMethods(): Buffer {
    Object.assign(stream, { write, end });
    return Buffer.concat(chunks.splice(0));
  }

  stream.write = (...args: unknown[]) => {
    const chunk = toBuffer(args[0], args[1]);
    if (chunk && byteCount + chunk.length <= MAX_BUFFERED_BYTES) {
      chunks.push(chunk);
      byteCount += chunk.length;
      if (!isDeferred) return Reflect.apply(write, stream, args);
      if (typeof args.at(-1) === 'function') process.nextTick(args.at(-1) as Callback);
      return true;
    }
    const collected = restoreMethods();
    if (isDeferred) stream.write(collected);
    return Reflect.apply(write, stream, args);
  };

  stream.end = (...args: unknown[]) => {
    chunks.push(toBuffer(args[0], args[1]) ?? Buffer.alloc(0));
    const bytes = restoreMethods();
    const text = bytes.toString();
    const call = runInContext(runSafely<ModelCall | undefined>, () =>
      startModelCall(recorder, { route, text, signal: undefined, isBodyFixed: connection.isBodyFixed() }),
    );
    if (!isDeferred) {
      if (call) observeOutcome(connection, call, false);
      return Reflect.apply(end, stream, args);
    }
    const callback = args.find((argument) => typeof argument === 'function') as Callback | undefined;
    if (!call) return stream.end(bytes, callback);

    const send = (decision: ModelDecision) => {
      if (decision.kind === 'stop') return connection.reject(call.takeStopError() as Error);
      if (stream.destroyed) return call.onError(new DOMException('The request was aborted.', 'AbortError'), true);
      const body = call.buildBody(text, decision);
      if (body !== text) connection.setContentLength(Buffer.byteLength(body));
      observeOutcome(connection, call, decision.withoutTools === true);
      stream.end(body === text ? bytes : body, callback);
    };
    Promise.resolve(call.decision)
      .then(send)
      .catch((error) => stream.destroy(error));
    return stream;
  };
}

function createHttpConnection(request: ClientRequest, route: Route): Connection {
  const { emit } = request;
  const isSigned = () => isSignedAuthorization(request.getHeader('authorization'));
  let isAnswered = false;
  return {
    stream: request,
    route,
    isBodyFixed: () => request.headersSent || isSigned(),
    setContentLength(byteCount) {
      if (request.hasHeader('content-length')) request.setHeader('content-length', byteCount);
    },
    onResponse: (listener) =>
      interceptEvent(request, 'response', (response: IncomingMessage) => {
        isAnswered = listener(response.statusCode ?? 0, response.headers, response);
        return isAnswered;
      }),
    reject(error) {
      if (isAnswered) return void request.destroy(error);
      // After a withheld wrap-up the request is complete, and `destroy` would emit nothing.
      interceptEvent(request, 'error', () => false);
      request.destroy();
      // Other clients retry a connection error, but not a status of 400.
      if (isSigned()) emit.call(request, 'error', error);
      else emit.call(request, 'response', createErrorResponse(error));
    },
  };
}

function createErrorResponse({ name, message }: Error): Readable {
  const { Readable } = process.getBuiltinModule('node:stream');
  const body = Buffer.from(JSON.stringify({ type: 'error', error: { type: name, code: name, message }, message }));
  const headers = { 'content-type': 'application/json', 'x-should-retry': 'false' };
  return Object.assign(Readable.from([body], { objectMode: false }), {
    statusCode: 400,
    statusMessage: 'Bad Request',
    complete: true,
    headers,
    rawHeaders: Object.entries(headers).flat(),
  });
}

function createHttp2Connection(stream: ClientHttp2Stream, route: Route): Connection {
  return {
    stream,
    route,
    isBodyFixed: () => true,
    setContentLength() {},
    onResponse: (listener) =>
      interceptEvent(stream, 'response', (headers: IncomingHttpHeaders) =>
        listener(Number(headers[':status']), headers, stream),
      ),
    reject(error) {
      // The AWS handler would reject with an error of its own for `aborted`, which precedes `error`.
      interceptEvent(stream, 'aborted', () => false);
      stream.destroy(error);
    },
  };
}

/** Covers the clients that do not use `fetch`: the AWS SDK's request handlers, `node-fetch` and axios. */
export function subscribeToNodeHttp(recorder: Recorder): void {
  const findPostRoute = (method: unknown, host: unknown, path: unknown) =>
    method === 'POST' && recorder.enabled && !isHandledByOuterLayer(recorder)
      ? findRoute(`//${host}${path}`)
      : undefined;

  subscribe('http.client.request.created', (message) =>
    runSafely(() => {
      const { request } = message as { request: ClientRequest };
      const route = findPostRoute(request.method, request.host, request.path);
      if (route) interceptRequest(recorder, createHttpConnection(request, route));
    }),
  );
  subscribe('http2.client.stream.created', (message) =>
    runSafely(() => {
      const { stream, headers } = message as { stream: ClientHttp2Stream; headers: OutgoingHttpHeaders };
      const route = findPostRoute(headers[':method'], headers[':authority'], headers[':path']);
      if (route) interceptRequest(recorder, createHttp2Connection(stream, route));
    }),
  );
}
