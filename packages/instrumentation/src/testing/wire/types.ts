export type Api = 'chat' | 'responses' | 'anthropic' | 'gemini' | 'converse';

/** What a request says about its conversation, whichever API carried it. */
export interface Conversation {
  /** The first user message. */
  prompt: string;
  /** The turn that the request asks for, from 1. */
  turn: number;
  /** The names of the tools on offer. */
  tools: string[];
  /** Every tool result so far, as text. */
  results: string[];
}

/** One reply of a model. */
export interface Message {
  id: string;
  model: string;
  text: string | undefined;
  calls: { id: string; name: string; json: string }[];
  usage: { input: number; output: number };
  /** The reply was cut off by the token limit, or withheld by the provider. */
  finish?: 'length' | 'refusal';
}

export interface ServerEvent {
  name?: string;
  data: unknown;
}

/** How a stream's events are delimited. */
export interface Framing {
  contentType: string;
  encodeEvent(event: ServerEvent): Buffer;
}

/** One API's wire format. */
export interface Dialect<Body = unknown> {
  api: Api;
  /** The groups `model` and `stream` stand for the parameters of these names. */
  path: RegExp;
  /** Defaults to server-sent events. */
  framing?: Framing;
  /** `continues` is the id of the earlier reply whose conversation the server is expected to remember. */
  readRequest(body: Body): Conversation & { forbidsTools: boolean; continues?: string };
  buildResponse(message: Message): unknown;
  buildEvents(message: Message, body: Body): ServerEvent[];
}
