import type { IncomingHttpHeaders } from 'node:http';
import type { Readable } from 'node:stream';
import { brotliDecompressSync, unzipSync, zstdDecompressSync } from 'node:zlib';
import { runSafely } from '../common/log.ts';
import type { ModelCall } from './model-call.ts';
import { MAX_BUFFERED_BYTES, type ReplyReader } from './reply-reader.ts';

const DECOMPRESSORS = new Map<unknown, (bytes: Buffer, options: { maxOutputLength: number }) => Buffer>([
  ['gzip', unzipSync],
  ['deflate', unzipSync],
  ['br', brotliDecompressSync],
  ['zstd', zstdDecompressSync],
]);

/** Reads a reply from a body as the connection delivers it, which may be compressed. */
export class RawBodyReader {
  readonly #reader: ReplyReader;
  readonly #decompress: ReturnType<typeof DECOMPRESSORS.get>;
  readonly #compressedChunks: Buffer[] = [];
  #compressedBytes = 0;

  constructor(call: ModelCall, headers: IncomingHttpHeaders) {
    this.#reader = call.createReader(headers['content-type'] ?? '');
    this.#decompress = DECOMPRESSORS.get(headers['content-encoding']);
  }

  /** Returns the bytes to pass on to the app. */
  push(chunk: Buffer): Uint8Array {
    if (!this.#decompress) return this.#reader.push(chunk);
    this.#compressedBytes += chunk.length;
    if (this.#compressedBytes <= MAX_BUFFERED_BYTES) this.#compressedChunks.push(chunk);
    return chunk;
  }

  /** Returns the bytes that `push` has withheld. */
  end(): Uint8Array | undefined {
    const decompress = this.#decompress;
    const options = { maxOutputLength: MAX_BUFFERED_BYTES };
    if (decompress)
      runSafely(() => this.#reader.push(decompress(Buffer.concat(this.#compressedChunks.splice(0)), options)));
    const rest = this.#reader.end();
    return decompress ? undefined : rest;
  }

  /** As `ReplyReader.flush`. */
  flush(): boolean {
    return this.#reader.flush();
  }
}

/**
 * Reads the reply from the chunks that the connection pushes into `body`, which leaves flow control to the app.
 * With `onConsumed`, no one else reads `body`: it is drained, and `onConsumed` is called after it.
 */
export function observeReadable(
  body: Readable,
  headers: IncomingHttpHeaders,
  call: ModelCall,
  onConsumed?: () => void,
): void {
  const reader = new RawBodyReader(call, headers);
  let isConsumed = false;
  const { push } = body;

  function finishConsuming(): void {
    if (!isConsumed) onConsumed?.();
    isConsumed = true;
  }

  body.push = (chunk: Buffer | null, encoding) => {
    if (chunk !== null) return push.call(body, reader.push(chunk), encoding);
    const rest = reader.end();
    if (rest?.length) push.call(body, rest);
    finishConsuming();
    return push.call(body, null);
  };

  body.once('close', () => {
    // An app that leaves a stream destroys it without an error, or with an AbortError.
    const isAborted = !body.errored || body.errored.name === 'AbortError';
    if (!reader.flush()) call.onError(body.errored ?? new Error('the response body was closed'), isAborted);
    finishConsuming();
  });
  if (onConsumed) body.on('error', () => {}).resume();
}
