import type { Readable } from 'node:stream';
import { OtlpRequestError } from '../otlp/request-error.ts';
import { BufferPool } from './buffer-pool.ts';
import { COMPRESSIONS, DECOMPRESSORS } from './decompress.ts';
import { OutputLimitError } from './output-limit-error.ts';

const MIN_BYTES_IN_FLIGHT = 64 * 2 ** 20;
/** More than this in one iteration of the event loop means that requests arrive faster than they are processed. */
const MAX_BYTES_PER_TICK = 16 * 2 ** 20;
/** New requests get HTTP 429 while more than `bodyCount` incomplete bodies buffer more than `sizeBytes` in total. */
const IN_FLIGHT_THRESHOLD = { bodyCount: 16, sizeBytes: 16 * 2 ** 20 };
/** The prefix of a gRPC message. */
const FRAMING_BYTES = 5;

/** Reads request bodies within a limit on each and a limit on all together. */
export class BodyReader {
  readonly #maxBytes: number;
  readonly #maxBytesInFlight: number;
  readonly #inFlight = { bodyCount: 0, sizeBytes: 0 };
  readonly #pool = new BufferPool();
  #bytesThisTick = 0;

  constructor(maxBytes: number) {
    this.#maxBytes = maxBytes;
    this.#maxBytesInFlight = Math.max(maxBytes + FRAMING_BYTES, MIN_BYTES_IN_FLIGHT);
  }

  /** Calls `use` with the body, which is valid only until that call has settled. */
  async withBody<Result>(
    stream: Readable,
    declaredBytes: number,
    use: (body: Buffer) => Promise<Result>,
  ): Promise<Result> {
    const body = await this.#read(stream, declaredBytes);
    try {
      return await use(body);
    } finally {
      this.#pool.release(body);
    }
  }

  /** After an error the rest of the body is discarded as it arrives, so that the sender can read the response. */
  #read(stream: Readable, declaredBytes: number): Promise<Buffer> {
    return new Promise((resolve, reject) => {
      const chunks: Buffer[] = [];
      let length = 0;
      const finish = (error?: OtlpRequestError): void => {
        stream.off('data', onData).off('end', finish).off('close', onClose).resume();
        this.#inFlight.sizeBytes -= length;
        if (length > 0) this.#inFlight.bodyCount--;
        if (error) reject(error);
        else resolve(chunks.length === 1 ? (chunks[0] as Buffer) : this.#pool.concat(chunks, length));
        chunks.length = 0;
      };
      const onData = (chunk: Buffer): void => {
        const isFirst = length === 0 && chunk.length > 0;
        if (isFirst) this.#inFlight.bodyCount++;
        chunks.push(chunk);
        length += chunk.length;
        this.#inFlight.sizeBytes += chunk.length;
        if (Math.max(length, declaredBytes) > this.#maxBytes + FRAMING_BYTES) finish(this.#createSizeError());
        else if (this.#inFlight.sizeBytes > this.#maxBytesInFlight || (isFirst && this.#isBusy())) {
          finish(this.#createOverloadError());
        } else this.#countBytes(chunk.length);
      };
      const onClose = (): void =>
        finish(new OtlpRequestError('malformed', 'the connection closed before the body ended'));
      stream.on('data', onData).on('end', finish).on('close', onClose);
    });
  }

  decompress(body: Buffer, compression = 'identity'): Buffer {
    const name = compression.trim().toLowerCase();
    if (name === 'identity' || name === 'none' || name === '' || body.length === 0) {
      if (body.length > this.#maxBytes) throw this.#createSizeError();
      return body;
    }
    const decompress = DECOMPRESSORS.get(name);
    if (!decompress) {
      throw new OtlpRequestError('unsupported', `compression must be none or one of ${COMPRESSIONS.join(', ')}`);
    }
    try {
      const decompressed = decompress(body, this.#maxBytes);
      this.#countBytes(decompressed.length);
      return decompressed;
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      if (code === OutputLimitError.CODE) throw this.#createSizeError();
      throw new OtlpRequestError('malformed', `the body is not valid ${name}: ${message}`);
    }
  }

  #isBusy(): boolean {
    const { bodyCount, sizeBytes } = this.#inFlight;
    const isOverThreshold = bodyCount > IN_FLIGHT_THRESHOLD.bodyCount && sizeBytes > IN_FLIGHT_THRESHOLD.sizeBytes;
    return isOverThreshold || this.#bytesThisTick > MAX_BYTES_PER_TICK;
  }

  #countBytes(byteCount: number): void {
    if (this.#bytesThisTick === 0) {
      setImmediate(() => {
        this.#bytesThisTick = 0;
      });
    }
    this.#bytesThisTick += byteCount;
  }

  #createOverloadError(): OtlpRequestError {
    const { bodyCount, sizeBytes } = this.#inFlight;
    const message = `too many requests at once: ${bodyCount} incomplete bodies, ${sizeBytes} bytes buffered`;
    return new OtlpRequestError('overloaded', message, 'bytes_in_flight');
  }

  #createSizeError(): OtlpRequestError {
    const message = `the body is over ${this.#maxBytes} bytes uncompressed: send smaller batches or raise --max-body`;
    return new OtlpRequestError('too_large', message, 'body_size');
  }
}
