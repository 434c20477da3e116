import { AsyncLocalStorage } from 'node:async_hooks';
import { subscribe } from 'node:diagnostics_channel';
import type { IncomingHttpHeaders } from 'node:http';
import type { Readable } from 'node:stream';
import type { ReadableStream } from 'node:stream/web';
import { runSafely } from '../common/log.ts';
import type { Recorder } from '../core/run.ts';
import { isHandledByOuterLayer, type ModelCall, startModelCall } from './model-call.ts';
import { RawBodyReader } from './node-response.ts';
import { MAX_BUFFERED_BYTES } from './reply-reader.ts';
import { findRoute, type Route } from './routes.ts';

type Chunk = Uint8Array | string;
type RawHeaders = readonly Chunk[] | IncomingHttpHeaders;

/** The request that undici's diagnostics channels publish. */
interface UndiciRequest {
  method: string;
  origin: string;
  path: string;
  contentLength: number | null;
  body: Uint8Array | Iterable<Chunk> | AsyncIterable<Chunk> | null;
  /** Set once the request has a connection. */
  abort: ((error: unknown) => void) | null;
  /** Removes undici's listeners from a body that is a Node stream. */
  onFinally?(): void;
  /** `onData` until undici 7. */
  onResponseData?(chunk: Buffer): boolean;
  onData?(chunk: Buffer): boolean;
}

interface Message {
  request: UndiciRequest;
  response: { statusCode: number; headers: RawHeaders };
  error: Error;
}

/** Other services use these paths too, and may stream a request that never ends. */
const AMBIGUOUS_PATH = /(?<!\/v1)\/(messages|responses)\/?(\?|$)/;
const MAX_ORIGIN_COUNT = 256;

function toHeaders(raw: RawHeaders): IncomingHttpHeaders {
  if (!Array.isArray(raw)) return raw as IncomingHttpHeaders;
  const headers: IncomingHttpHeaders = {};
  for (let index = 0; index < raw.length; index += 2) headers[`${raw[index]}`.toLowerCase()] = `${raw[index + 1]}`;
  return headers;
}

/** Undefined for a body that fails or exceeds `MAX_BUFFERED_BYTES`. */
async function readBody(stream: ReadableStream<Chunk>): Promise<Uint8Array | undefined> {
  const chunks: Uint8Array[] = [];
  let byteCount = 0;
  try {
    for await (const chunk of stream.values({ preventCancel: true })) {
      chunks.push(Buffer.from(chunk));
      byteCount += Buffer.byteLength(chunk);
      if (byteCount > MAX_BUFFERED_BYTES) break;
    }
  } catch {
    // undici gets the same error from the other branch.
    return undefined;
  }
  if (byteCount <= MAX_BUFFERED_BYTES) return Buffer.concat(chunks);
  stream.cancel().catch(() => {});
  return undefined;
}

/** One request and its response. Its headers are already fixed, so its body is sent as it is or not at all. */
class Exchange {
  readonly #request: UndiciRequest;
  readonly #started: Promise<unknown>;
  #call: ModelCall | undefined;
  #reader: RawBodyReader | undefined;

  constructor(recorder: Recorder, request: UndiciRequest, route: Route) {
    this.#request = request;
    const runInContext = AsyncLocalStorage.snapshot();
    const startCall = (bytes: Uint8Array | undefined): void => {
      const outgoing = { route, text: new TextDecoder().decode(bytes), signal: undefined, isBodyFixed: true };
      this.#call = runInContext(runSafely<ModelCall | undefined>, () => startModelCall(recorder, outgoing));
    };
    const { body } = request;
    if (body instanceof Uint8Array) {
      this.#started = Promise.try(startCall, body);
      if (!this.#call || !recorder.enforced) return;
      request.contentLength ??= body.length;
      request.body = this.#sendBody([body], true);
      return;
    }
    // undici states the length of a Node stream that has already ended.
    const state = (body as Readable & { _readableState?: { ended: boolean; objectMode: boolean } })._readableState;
    if (state?.ended && !state.objectMode) request.contentLength ??= (body as Readable).readableLength;
    request.onFinally?.();
    const [sent, copy] = process
      .getBuiltinModule('node:stream/web')
      .ReadableStream.from(body as AsyncIterable<Chunk>)
      .tee();
    this.#started = readBody(copy).then(startCall);
    request.body = this.#sendBody(sent, recorder.enforced);
  }

  onHeaders({ statusCode, headers }: Message['response']): void {
    const [request, call] = [this.#request, this.#call];
    if (statusCode >= 300) call?.onErrorStatus(statusCode);
    if (!call || statusCode < 200 || statusCode >= 300) return;
    const reader = new RawBodyReader(call, toHeaders(headers));
    const methodName = request.onResponseData ? 'onResponseData' : 'onData';
    const original = request[methodName];
    request[methodName] = (chunk) => {
      reader.push(chunk);
      return original?.call(request, chunk) as boolean;
    };
    this.#reader = reader;
  }

  onEnd(): void {
    this.#call?.deadline?.removeEventListener('abort', this.#onDeadline);
    this.#reader?.end();
  }

  onError(error: Error): void {
    const report = (): void => {
      this.#call?.deadline?.removeEventListener('abort', this.#onDeadline);
      if (!this.#reader?.flush()) this.#call?.onError(error, error?.name === 'AbortError');
    };
    if (this.#call) report();
    else this.#started.then(report);
  }

  readonly #onDeadline = (): void => {
    this.#call?.onError(this.#call.deadline?.reason);
    const error = this.#call?.takeStopError();
    if (error) this.#request.abort?.(error);
  };

  /** undici fails the request with an error of its body. */
  async *#sendBody(chunks: Iterable<Chunk> | AsyncIterable<Chunk>, isEnforced: boolean): AsyncGenerator<Chunk> {
    if (isEnforced) {
      await this.#started;
      if ((await this.#call?.decision)?.kind === 'stop') throw this.#call?.takeStopError();
      this.#call?.deadline?.addEventListener('abort', this.#onDeadline);
    }
    yield* chunks;
  }
}

function hasReadableBody({ body, contentLength, path }: UndiciRequest): boolean {
  if (!body || body instanceof Uint8Array) return body !== null;
  const isIterable = Symbol.asyncIterator in body || Array.isArray(body);
  return isIterable && (contentLength !== null || !AMBIGUOUS_PATH.test(path));
}

/** An older pool dispatches a queued request in the async context of a connection, not that of its caller. */
function isFromPoolQueue(): boolean {
  // Not imported: Bun lacks this export.
  const { getCallSites } = process.getBuiltinModule('node:util');
  return getCallSites(16).some(({ functionName }) => /onDrain/i.test(functionName));
}

/** Covers what reaches undici unread: its own `fetch` and `request`, and a stream as the body of the global `fetch`. */
export function subscribeToUndici(recorder: Recorder): void {
  const exchanges = new WeakMap<UndiciRequest, Exchange>();
  /** The origins whose model requests an adapter or the `fetch` wrapper has handled. */
  const handledOrigins = new Set<string>();
  const onMessage = (name: string, listener: (message: Message) => void): void =>
    subscribe(`undici:request:${name}`, (message) => runSafely(() => listener(message as Message)));

  onMessage('create', ({ request }) => {
    const { method, origin, path } = request;
    const route = method === 'POST' && recorder.enabled ? findRoute(`${origin}${path}`) : undefined;
    if (!route) return;
    if (isHandledByOuterLayer(recorder)) {
      if (handledOrigins.size < MAX_ORIGIN_COUNT) handledOrigins.add(`${origin}`);
    } else if (hasReadableBody(request) && !(handledOrigins.has(`${origin}`) && isFromPoolQueue())) {
      exchanges.set(request, new Exchange(recorder, request, route));
    }
  });
  onMessage('headers', ({ request, response }) => exchanges.get(request)?.onHeaders(response));
  onMessage('trailers', ({ request }) => exchanges.get(request)?.onEnd());
  onMessage('error', ({ request, error }) => exchanges.get(request)?.onError(error));
}
