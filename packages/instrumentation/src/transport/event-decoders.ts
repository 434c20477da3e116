/** One event of a streamed response. */
export interface Frame {
  /** The offset in the buffer after the event. */
  end: number;
  /** JSON text, or empty for a comment. */
  data: string;
  /** The event reports a failure in its headers. */
  isException?: boolean;
}

/** Returns the complete frames at the start of `buffer`. The first `scannedLength` bytes hold no complete frame. */
export type FrameDecoder = (buffer: Buffer, scannedLength: number) => Frame[];

const LINE_FEED = 0x0a;
const CARRIAGE_RETURN = 0x0d;
const PRELUDE_BYTES = 12;
const CHECKSUM_BYTES = 4;

/** `indexOf` is a native call, which the blank line after an event and the end of a chunk do not need. */
function findLineFeed(buffer: Buffer, offset: number): number {
  if (offset >= buffer.length) return -1;
  return buffer[offset] === LINE_FEED ? offset : buffer.indexOf(LINE_FEED, offset);
}

/** The `data` lines of `event`, each of whose lines ends with a line feed. */
function extractData(event: string): string {
  let data = '';
  for (let start = 0, end = event.indexOf('\n'); end !== -1; start = end + 1, end = event.indexOf('\n', start)) {
    if (event.startsWith('data:', start)) data += event.slice(start + 'data:'.length, end + 1);
  }
  return data.trim();
}

/** `text/event-stream`. */
export const decodeServerSentEvents: FrameDecoder = (buffer, scannedLength) => {
  const frames: Frame[] = [];
  let start = 0;
  for (let end = findLineFeed(buffer, scannedLength); end !== -1; end = findLineFeed(buffer, end + 1)) {
    const previous = buffer[end - 1] === CARRIAGE_RETURN ? end - 2 : end - 1;
    if (buffer[previous] !== LINE_FEED) continue;
    frames.push({ end: end + 1, data: extractData(buffer.toString('utf8', start, end)) });
    start = end + 1;
  }
  return frames;
};

/** `application/vnd.amazon.eventstream`. The client verifies the checksums. */
export const decodeAmazonEvents: FrameDecoder = (buffer) => {
  const frames: Frame[] = [];
  for (let rest = buffer; rest.length >= PRELUDE_BYTES;) {
    const frameLength = rest.readUInt32BE(0);
    if (frameLength < PRELUDE_BYTES + CHECKSUM_BYTES || frameLength > rest.length) break;
    const payloadStart = PRELUDE_BYTES + rest.readUInt32BE(4);
    const payload = rest.toString('utf8', payloadStart, frameLength - CHECKSUM_BYTES);
    // InvokeModel wraps the model's own event in base64.
    const wrapped = /^\{\s*"bytes":\s*"([^"]*)"/.exec(payload)?.[1];
    frames.push({
      end: buffer.length - rest.length + frameLength,
      data: wrapped ? Buffer.from(wrapped, 'base64').toString() : payload,
      isException: /:(exception-type|error-code)/.test(rest.toString('latin1', PRELUDE_BYTES, payloadStart)),
    });
    rest = rest.subarray(frameLength);
  }
  return frames;
};
