import { anthropic } from './anthropic.ts';
import { chat } from './chat.ts';
import { converse } from './converse.ts';
import { gemini } from './gemini.ts';
import { responses } from './responses.ts';
import type { Dialect, Framing, Message } from './types.ts';

export type { Api, Conversation, Dialect, Message } from './types.ts';

const DIALECTS: readonly Dialect[] = [chat, responses, anthropic, gemini, converse];

const SERVER_SENT_EVENTS: Framing = {
  contentType: 'text/event-stream',
  encodeEvent({ name, data }) {
    const line = `data: ${typeof data === 'string' ? data : JSON.stringify(data)}\n\n`;
    return Buffer.from(name ? `event: ${name}\n${line}` : line);
  },
};

/** A request, with the parameters that some APIs put in the path. */
export interface WireRequest {
  dialect: Dialect;
  body: unknown;
  model: string;
  stream: boolean;
}

/** Undefined if no API is served at `url`. */
export function matchRequest(url: string, body: unknown): WireRequest | undefined {
  const [path = ''] = url.split('?');
  const dialect = DIALECTS.find((candidate) => candidate.path.test(path));
  const groups = dialect?.path.exec(path)?.groups;
  const { model = groups?.model ?? '', stream = Boolean(groups?.stream) } = body as Partial<WireRequest>;
  return dialect && { dialect, body, model, stream };
}

/** The response body for `message`: one chunk for each event of a stream, and otherwise a single chunk. */
export function encodeResponse(request: WireRequest, message: Message): { contentType: string; chunks: Buffer[] } {
  const { dialect, body, stream } = request;
  if (!stream) {
    return { contentType: 'application/json', chunks: [Buffer.from(JSON.stringify(dialect.buildResponse(message)))] };
  }
  const { contentType, encodeEvent } = dialect.framing ?? SERVER_SENT_EVENTS;
  return { contentType, chunks: dialect.buildEvents(message, body).map(encodeEvent) };
}
