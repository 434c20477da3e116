import { raceWithSignal } from '../common/abort.ts';
import type { ModelCall } from './model-call.ts';
import type { ReplyReader } from './reply-reader.ts';

export type ObservedCall = Pick<ModelCall, 'deadline' | 'createReader' | 'onError' | 'takeStopError'>;

/** Reports `error`, and returns what the app is to get. */
export function translateError(call: ObservedCall, reader: ReplyReader, error: unknown): unknown {
  if (!reader.flush()) call.onError(error);
  return call.takeStopError() ?? error;
}

/** Reads from `getSource()` only when the app does, so back-pressure and cancellation reach the connection. */
class ObservedSource implements UnderlyingByteSource {
  readonly type = 'bytes';
  /** The stream has asked for a chunk, so its queue may hold bytes. */
  hasQueued = false;
  readonly #getSource: () => ReadableStream;
  readonly #call: ObservedCall;
  readonly #reader: ReplyReader;
  #source: ReadableStreamDefaultReader<Uint8Array | string> | undefined;
  #controller!: ReadableByteStreamController;
  #isFinished = false;

  constructor(getSource: () => ReadableStream, call: ObservedCall, reader: ReplyReader) {
    this.#getSource = getSource;
    this.#call = call;
    this.#reader = reader;
  }

  start(controller: ReadableByteStreamController): void {
    this.#controller = controller;
  }

  async pull(): Promise<void> {
    this.hasQueued = true;
    const { value } = await this.read();
    // A byte stream detaches the buffer that it is given, which may be a pool.
    if (value) this.#controller.enqueue(new Uint8Array(value));
  }

  cancel(reason: unknown): Promise<void> {
    this.#isFinished = true;
    if (!this.#reader.flush()) {
      this.#call.onError(new DOMException('The response body was cancelled.', 'AbortError'), true);
    }
    return (this.#source ?? this.#getSource()).cancel(reason);
  }

  /** The next bytes for the app. After the last, or on a failure, it closes or fails the stream. */
  async read(): Promise<IteratorResult<Uint8Array, undefined>> {
    try {
      while (!this.#isFinished) {
        this.#source ??= this.#getSource().getReader();
        const { done, value } = await raceWithSignal(this.#source.read(), this.#call.deadline);
        if (this.#isFinished) break;
        const bytes = done
          ? this.#reader.end()
          : this.#reader.push(typeof value === 'string' ? Buffer.from(value) : value);
        if (bytes?.length) return { done: false, value: bytes };
        if (!done) continue;
        this.#isFinished = true;
        this.#controller.close();
        this.#controller.byobRequest?.respond(0);
      }
    } catch (cause) {
      const error = translateError(this.#call, this.#reader, cause);
      this.#controller.error(error);
      throw error;
    }
    return { done: true, value: undefined };
  }
}

const defineMethod = (owner: object, key: PropertyKey, value: unknown): boolean =>
  Reflect.defineProperty(owner, key, { value, configurable: true, writable: true });

/** Makes `lock` take chunks from `source` directly. Passing each through the stream's queue costs as much as parsing it. */
function bypassQueue(lock: ReadableStreamDefaultReader, source: ObservedSource): ReadableStreamDefaultReader {
  const { releaseLock } = lock;
  defineMethod(lock, 'read', () => source.read());
  defineMethod(lock, 'releaseLock', () => {
    Reflect.deleteProperty(lock, 'read');
    releaseLock.call(lock);
  });
  return lock;
}

/** As the stream's own iterator, which does not call `lock.read`. */
function createIterator(lock: ReadableStreamDefaultReader): AsyncIterableIterator<Uint8Array, unknown> {
  let isReleased = false;
  function release(): void {
    isReleased = true;
    lock.releaseLock();
  }
  return {
    async next() {
      let result: ReadableStreamReadResult<Uint8Array> | undefined;
      try {
        result = isReleased ? { done: true, value: undefined } : await lock.read();
        return result;
      } finally {
        if (result?.done !== false) release();
      }
    },
    async return(value) {
      const cancelled = isReleased ? undefined : lock.cancel(value);
      release();
      await cancelled;
      return { done: true, value };
    },
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}

/** A stream with the bytes of `getSource()`, which `reader` sees as the app reads them. */
export function createObservedStream(
  getSource: () => ReadableStream,
  call: ObservedCall,
  reader: ReplyReader,
): ReadableStream {
  const source = new ObservedSource(getSource, call, reader);
  const stream = new ReadableStream(source);
  const { getReader } = stream;
  defineMethod(stream, 'getReader', (options?: ReadableStreamGetReaderOptions) => {
    const lock = getReader.call(stream, options);
    return options?.mode || source.hasQueued ? lock : bypassQueue(lock as ReadableStreamDefaultReader, source);
  });
  defineMethod(stream, Symbol.asyncIterator, (options?: { preventCancel?: boolean }) =>
    options ? stream.values(options) : createIterator(stream.getReader()),
  );
  return stream;
}
