import { runSafely } from '../common/log.ts';
import type { Reply, ReplyBuilder, WireFormat } from '../formats/api.ts';
import { decodeAmazonEvents, decodeServerSentEvents, type Frame, type FrameDecoder } from './event-decoders.ts';

/** A larger response, or a larger single event, is passed on unread. */
export const MAX_BUFFERED_BYTES = 64 * 2 ** 20;
/** Stands for a response that is complete but not in the expected format. */
const UNREADABLE_REPLY: Reply = { calls: [], end: { reason: 'unknown' } };
const EVENT_STREAM_START = /^\s*(data:|event:|id:|:)/;

/** An error that the provider reports in the response, which the client has yet to turn into its own. */
export class ModelResponseError extends Error {
  override name = 'ModelResponseError';
}

export interface ReplyListener {
  onReply(reply: Reply): void;
  onError(error: unknown): void;
}

/** Reads a reply from a response body as its chunks pass. No method throws. */
export class ReplyReader {
  readonly #format: WireFormat;
  readonly #listener: ReplyListener;
  readonly #hidesUsage: boolean;
  #streamBuilder: ReplyBuilder<unknown> | undefined;
  /** Null for a JSON body, and undefined until the first chunk. */
  #decode: FrameDecoder | null | undefined;
  /** The bytes after the last complete frame. */
  readonly #chunks: Uint8Array[] = [];
  #bufferedBytes = 0;
  #isOverflowed = false;

  /** With `hidesUsage`, `push` removes the usage event, which the app did not request. */
  constructor(format: WireFormat, contentType: string, hidesUsage: boolean, listener: ReplyListener) {
    this.#format = format;
    this.#listener = listener;
    this.#hidesUsage = hidesUsage;
    if (contentType.includes('amazon.eventstream')) this.#decode = decodeAmazonEvents;
    else if (contentType.includes('event-stream')) this.#decode = decodeServerSentEvents;
  }

  /** Returns the bytes to pass on to the app. */
  push(chunk: Uint8Array): Uint8Array {
    if (this.#isOverflowed || chunk.length === 0) return chunk;
    return runSafely(() => this.#push(chunk)) ?? chunk;
  }

  /** The body is complete. Returns the bytes that `push` has withheld. */
  end(): Uint8Array | undefined {
    const rest = Buffer.concat(this.#chunks.splice(0));
    this.#bufferedBytes = 0;
    runSafely(() => {
      if (this.#isOverflowed) return;
      if (!this.#decode) return this.readText(rest.toString());
      // The last event may lack its blank line.
      for (const frame of this.#decode(Buffer.concat([rest, Buffer.from('\n\n')]), 0)) this.#readFrame(frame);
      if (!this.flush()) this.#listener.onError(new ModelResponseError('the stream ended without a finish reason'));
    });
    return this.#hidesUsage ? rest : undefined;
  }

  /** Reports the reply if the events so far include a finish reason, and returns whether they do. */
  flush(isDone = false): boolean {
    const reply = runSafely(() => this.#builder.build(isDone));
    if (reply) this.#listener.onReply(reply);
    return reply !== undefined;
  }

  /** Reads a complete body. */
  readText(text: string): void {
    if (this.#decode || EVENT_STREAM_START.test(text)) {
      this.push(Buffer.from(text));
      this.end();
    } else this.readJson(parseJson(text));
  }

  readJson(body: unknown): void {
    let reply: Reply | undefined;
    try {
      // Gemini streams a JSON array unless the request has `alt=sse`.
      if (Array.isArray(body)) for (const event of body) this.#builder.add(event);
      reply = Array.isArray(body) ? this.#builder.build() : this.#format.readReply(body);
    } catch {
      // Some gateways send an error with status 200.
      if (hasError(body)) this.#listener.onError(new ModelResponseError('the response body is an error'));
    }
    this.#listener.onReply(reply ?? UNREADABLE_REPLY);
  }

  get #builder(): ReplyBuilder<unknown> {
    this.#streamBuilder ??= this.#format.createReplyBuilder();
    return this.#streamBuilder;
  }

  #push(chunk: Uint8Array): Uint8Array {
    const bytes = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length);
    if (this.#decode === undefined) {
      this.#decode = EVENT_STREAM_START.test(bytes.toString('utf8', 0, 16)) ? decodeServerSentEvents : null;
    }
    if (this.#bufferedBytes + bytes.length > MAX_BUFFERED_BYTES) {
      this.#isOverflowed = true;
      this.#listener.onReply(UNREADABLE_REPLY);
      const withheld = this.#chunks.splice(0);
      return this.#hidesUsage ? Buffer.concat([...withheld, bytes]) : chunk;
    }
    const decode = this.#decode;
    // An event that spans many chunks is concatenated once.
    if (!decode || (this.#bufferedBytes > 0 && decode === decodeServerSentEvents && !bytes.includes('\n'))) {
      this.#keep(bytes);
      return this.#hidesUsage ? Buffer.alloc(0) : chunk;
    }
    return this.#readFrames(decode, bytes) ?? chunk;
  }

  /** Copies `bytes`, since the app owns each chunk and may modify or transfer it. */
  #keep(bytes: Buffer): void {
    this.#chunks.push(Buffer.from(bytes));
    this.#bufferedBytes += bytes.length;
  }

  /** With `hidesUsage`, returns the complete frames other than a usage report. */
  #readFrames(decode: FrameDecoder, bytes: Buffer): Uint8Array | undefined {
    const scannedLength = this.#bufferedBytes;
    const buffer = scannedLength > 0 ? Buffer.concat([...this.#chunks.splice(0), bytes]) : bytes;
    this.#bufferedBytes = 0;
    const passed: Buffer[] = [];
    let start = 0;
    for (const frame of decode(buffer, scannedLength)) {
      const isPassed = runSafely(() => this.#readFrame(frame)) ?? true;
      if (isPassed && this.#hidesUsage) passed.push(buffer.subarray(start, frame.end));
      start = frame.end;
    }
    if (start < buffer.length) this.#keep(buffer.subarray(start));
    return this.#hidesUsage ? Buffer.concat(passed) : undefined;
  }

  /** Returns false for a usage report. */
  #readFrame({ data, isException }: Frame): boolean {
    if (data === '[DONE]') {
      this.flush(true);
      return true;
    }
    const event = parseJson(data);
    if (isException || hasError(event)) this.#listener.onError(new ModelResponseError('the stream reported an error'));
    if (typeof event !== 'object' || event === null) return true;
    if (this.#builder.add(event)) this.flush();
    return !this.#format.streamedUsage?.isReport(event);
  }
}

function hasError(body: unknown): boolean {
  const { error, type } = (body ?? {}) as { error?: unknown; type?: unknown };
  return Boolean(error) || type === 'error';
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
