import { crc32 } from 'node:zlib';
import { extractText, splitInHalf } from './text.ts';
import type { Dialect, Message, ServerEvent } from './types.ts';

interface Body {
  messages: { role: string; content: { text?: string; toolResult?: { content: unknown } }[] }[];
  toolConfig?: { tools: { toolSpec?: { name: string } }[] };
}

const STOP_REASONS = { length: 'max_tokens', refusal: 'content_filtered' };
const STRING_HEADER_TYPE = 7;

const buildStopReason = ({ finish, calls }: Message) => ({
  stopReason: finish ? STOP_REASONS[finish] : calls.length ? 'tool_use' : 'end_turn',
});
const buildMetadata = ({ usage }: Message) => ({
  usage: { inputTokens: usage.input, outputTokens: usage.output, totalTokens: usage.input + usage.output },
  metrics: { latencyMs: 1 },
});

function encodeUint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

const appendChecksum = (bytes: Buffer): Buffer => Buffer.concat([bytes, encodeUint32(crc32(bytes))]);

function encodeEvent({ name = '', data }: ServerEvent): Buffer {
  const fields = { ':message-type': 'event', ':event-type': name, ':content-type': 'application/json' };
  const headers = Buffer.concat(
    Object.entries(fields).flatMap(([key, value]) => [
      Buffer.of(key.length, ...Buffer.from(key), STRING_HEADER_TYPE, 0, value.length),
      Buffer.from(value),
    ]),
  );
  const payload = Buffer.from(JSON.stringify(data));
  // The frame's length includes two lengths and two checksums.
  const lengths = [headers.length + payload.length + 16, headers.length].map(encodeUint32);
  return appendChecksum(Buffer.concat([appendChecksum(Buffer.concat(lengths)), headers, payload]));
}

/** Amazon Bedrock Converse. */
export const converse: Dialect<Body> = {
  api: 'converse',
  path: /\/model\/(?<model>[^/]+)\/converse(?<stream>-stream)?$/,
  framing: { contentType: 'application/vnd.amazon.eventstream', encodeEvent },

  readRequest: ({ messages, toolConfig }) => ({
    prompt: extractText(messages[0]?.content),
    turn: messages.filter(({ role }) => role === 'assistant').length + 1,
    tools: toolConfig?.tools.flatMap(({ toolSpec }) => toolSpec?.name ?? []) ?? [],
    results: messages
      .flatMap(({ content }) => content)
      .flatMap(({ toolResult }) => (toolResult ? extractText(toolResult.content) : [])),
    forbidsTools: false,
  }),

  buildResponse(message) {
    const content = [
      ...(message.text === undefined ? [] : [{ text: message.text }]),
      ...message.calls.map(({ id, name, json }) => ({ toolUse: { toolUseId: id, name, input: JSON.parse(json) } })),
    ];
    return {
      output: { message: { role: 'assistant', content } },
      ...buildStopReason(message),
      ...buildMetadata(message),
    };
  },

  buildEvents(message) {
    const blocks = [
      ...(message.text ? [{ start: undefined, deltas: splitInHalf(message.text).map((text) => ({ text })) }] : []),
      ...message.calls.map(({ id, name, json }) => ({
        start: { toolUse: { toolUseId: id, name } },
        deltas: splitInHalf(json).map((input) => ({ toolUse: { input } })),
      })),
    ];
    return [
      { name: 'messageStart', data: { role: 'assistant' } },
      ...blocks.flatMap(({ start, deltas }, contentBlockIndex) => [
        ...(start ? [{ name: 'contentBlockStart', data: { contentBlockIndex, start } }] : []),
        ...deltas.map((delta) => ({ name: 'contentBlockDelta', data: { contentBlockIndex, delta } })),
        { name: 'contentBlockStop', data: { contentBlockIndex } },
      ]),
      { name: 'messageStop', data: buildStopReason(message) },
      { name: 'metadata', data: buildMetadata(message) },
    ];
  },
};
