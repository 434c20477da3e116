import type { Readable } from 'node:stream';
import { types } from 'node:util';
import { raceWithSignal } from '../common/abort.ts';
import { runSafely } from '../common/log.ts';
import { createObservedStream, type ObservedCall, translateError } from './observed-stream.ts';
import type { ReplyReader } from './reply-reader.ts';

type BodyReader = (reader: ReplyReader, result: never) => void | Promise<void>;
type ResponseMembers = Response & Record<string, unknown>;

const stopErrors = new WeakMap<object, Error>();
const observers = new WeakMap<Response, ResponseObserver>();
/** By the prototype that each extends. */
const observingPrototypes = new WeakMap<object, object>();

/** The error behind a response of `createStopResponse`. */
export const getStopError = (response: object): Error | undefined => stopErrors.get(response);

/**
 * A response whose body fails with `error`. Clients retry a rejected `fetch` and replace an error status with an
 * error of their own, but they pass on a failure to read the body as it is.
 */
export function createStopResponse(error: Error): Response {
  const body = new ReadableStream({ start: (controller) => controller.error(error) });
  const response = new Response(body, { headers: { 'content-type': 'application/json', 'x-should-retry': 'false' } });
  stopErrors.set(response, error);
  return response;
}

/** The body of a `node-fetch` response is a Node stream. */
function createObservedBody(getBody: () => unknown, call: ObservedCall, reader: ReplyReader): unknown {
  const body = getBody() as ReadableStream | Readable | null;
  if (!body) return body;
  if ('getReader' in body) return createObservedStream(getBody as () => ReadableStream, call, reader);
  const { Readable } = process.getBuiltinModule('node:stream');
  const stream = createObservedStream(() => Readable.toWeb(body) as ReadableStream, call, reader);
  return Readable.fromWeb(stream as Parameters<typeof Readable.fromWeb>[0]);
}

const BODY_READERS: Record<string, BodyReader> = {
  text: (reader, text: string) => reader.readText(text),
  json: (reader, body: unknown) => reader.readJson(body),
  arrayBuffer: (reader, buffer: ArrayBuffer) => readBytes(reader, new Uint8Array(buffer)),
  bytes: readBytes,
  blob: async (reader, blob: Blob) => readBytes(reader, await blob.bytes()),
};

function readBytes(reader: ReplyReader, bytes: Uint8Array): void {
  reader.push(bytes);
  reader.end();
}

/** The state of one observed response. */
class ResponseObserver {
  readonly #response: Response;
  /** Has the members that `#response` had before it was observed. */
  readonly #original: ResponseMembers;
  readonly #call: ObservedCall;
  #body: unknown;

  constructor(response: Response, original: ResponseMembers, call: ObservedCall) {
    this.#response = response;
    this.#original = original;
    this.#call = call;
  }

  get body(): unknown {
    // `clone` replaces the underlying stream, so it is looked up when the first read begins.
    const getBody = () => Reflect.get(this.#original, 'body', this.#response);
    this.#body ??= createObservedBody(getBody, this.#call, this.#createReader());
    return this.#body;
  }

  async readBody(methodName: string, read: BodyReader): Promise<unknown> {
    const reader = this.#createReader();
    let result: unknown;
    try {
      const method = this.#original[methodName] as () => Promise<unknown>;
      result = await raceWithSignal(method.call(this.#response), this.#call.deadline);
    } catch (error) {
      throw translateError(this.#call, reader, error);
    }
    const pendingRead = runSafely(() => read(reader, result as never));
    if (pendingRead) await pendingRead;
    // A `Response` outlives minor collections, and would take the request's text and the run to the old generation.
    if (observers.get(this.#response) === this) restorePrototype(this.#response, this.#original);
    return result;
  }

  clone(): Response {
    const call = this.#call;
    const clone = this.#original.clone.call(this.#response);
    // Cancelling a clone, as a logger may, does not cancel the call.
    observeResponse(clone, {
      deadline: call.deadline,
      createReader: (contentType) => call.createReader(contentType),
      takeStopError: () => call.takeStopError(),
      onError() {},
    });
    return clone;
  }

  #createReader(): ReplyReader {
    return this.#call.createReader(this.#response.headers.get('content-type') ?? '');
  }
}

/** The members that replace those of `original`. `getObserver` gets the object on which one is used. */
function createMembers(original: ResponseMembers, getObserver: (response: Response) => ResponseObserver | undefined) {
  const members: PropertyDescriptorMap = {
    body: {
      configurable: true,
      get(this: Response) {
        const observer = getObserver(this);
        return observer ? observer.body : Reflect.get(original, 'body', this);
      },
    },
  };
  const addMethod = (name: string, call: (observer: ResponseObserver) => unknown) => {
    function value(this: Response) {
      const observer = getObserver(this);
      return observer ? call(observer) : (original[name] as () => unknown).call(this);
    }
    if (typeof original[name] === 'function') members[name] = { value, configurable: true, writable: true };
  };
  for (const [name, read] of Object.entries(BODY_READERS)) addMethod(name, (observer) => observer.readBody(name, read));
  addMethod('clone', (observer) => observer.clone());
  return members;
}

const createObservingPrototype = (prototype: object): object =>
  Object.create(
    prototype,
    createMembers(prototype as ResponseMembers, (response) => observers.get(response)),
  );

function restorePrototype(response: Response, prototype: object): void {
  if (Reflect.setPrototypeOf(response, prototype)) observers.delete(response);
}

/** Makes `response` report its body to `call` as the app reads it. The object keeps its identity, URL and headers. */
export function observeResponse(response: Response, call: ObservedCall): void {
  const prototype = Object.getPrototypeOf(response);
  // One change of the prototype costs a tenth of defining each member. Own members would shadow it.
  if (!observers.has(response) && !types.isProxy(response) && Reflect.ownKeys(response).length === 0) {
    observers.set(response, new ResponseObserver(response, prototype, call));
    Reflect.setPrototypeOf(response, observingPrototypes.getOrInsertComputed(prototype, createObservingPrototype));
    return;
  }
  const original = Object.create(prototype, Object.getOwnPropertyDescriptors(response));
  const observer = new ResponseObserver(response, original, call);
  const members = createMembers(original, () => observer);
  for (const [name, member] of Object.entries(members)) Reflect.defineProperty(response, name, member);
}
