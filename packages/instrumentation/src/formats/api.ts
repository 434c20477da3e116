import { hash } from 'node:crypto';
import type { ModelResponse, RunEnd, ToolCall, ToolResult } from '../core/run.ts';

/** What follows the start of the model's previous turn in a request's transcript. */
export interface LastTurn {
  previousToolCalls: readonly ToolCall[];
  previousText: string;
  results: ReadonlyMap<string, ToolResult>;
  /** The messages in the user's role since that turn, without the tool results. See `extractUserText`. */
  userMessages: readonly string[];
}

export interface Request extends LastTurn {
  model: string | undefined;
  toolNames: readonly string[];
  /** `stored`: the request declares no tools, but refers to server-side state that may hold some. */
  toolChoice: 'auto' | 'none' | 'named' | 'stored';
  /** Identifiers of earlier replies other than tool call ids. They match `Reply.references`. */
  references: readonly string[];
  conversationId?: string;
}

export interface Reply extends ModelResponse {
  /** Identifiers other than tool call ids by which a later request may refer to this reply. */
  references?: readonly string[];
  /** How the reply ends the run, where `finishReason` does not say. */
  end?: RunEnd;
}

/** Rebuilds a reply from a stream's events. */
export interface ReplyBuilder<Event> {
  /** Returns true for the stream's last event, in the formats that mark it. */
  add(event: Event): boolean;
  /** Undefined until the stream has given a finish reason, unless `isDone` says that it had its end marker. */
  build(isDone?: boolean): Reply | undefined;
}

/** One wire format. The `with…` functions return copies of `params`. */
export interface WireFormat<Params = unknown, Response = unknown, Event = unknown, Item = unknown> {
  /** The request's member that holds the transcript. */
  transcriptKey: string;
  isFromModel(item: Item): boolean;
  /** One turn of the model may consist of several items of the transcript. */
  hasMultiItemTurns?: boolean;
  /** Distinguishes a model request from another service's request to a similar path. */
  isRequest(params: Params): boolean;
  /** Reads only the last turn of the transcript. */
  readRequest(params: Params): Request;
  /** The text of every message in the transcript that is not a system message or a tool result. */
  readTexts(params: Params): string[];
  readReply(response: Response): Reply;
  createReplyBuilder(): ReplyBuilder<Event>;
  withInstructions(params: Params, text: string): Params;
  withoutTools(params: Params): Params;
  /** For a format whose streams report usage only on request. `request` is undefined if `params` already asks. */
  streamedUsage?: { request(params: Params): Params | undefined; isReport(event: Event): boolean };
}

/** The items of the model's last turn in `transcript`, and the items after them. */
export function splitLastTurn<Item>(
  transcript: readonly Item[],
  { isFromModel, hasMultiItemTurns }: Pick<WireFormat<never, never, never, Item>, 'isFromModel' | 'hasMultiItemTurns'>,
): { modelItems: Item[]; laterItems: Item[] } {
  const end = transcript.findLastIndex(isFromModel) + 1;
  let start = Math.max(0, end - 1);
  while (hasMultiItemTurns && start > 0 && isFromModel(transcript[start - 1] as Item)) start--;
  return { modelItems: transcript.slice(start, end), laterItems: transcript.slice(end) };
}

/** Appends `content` in the user's role. Many servers reject a system message that is not the first. */
export function withUserMessage<Params extends { messages: readonly unknown[] }>(
  params: Params,
  content: string,
): Params {
  return { ...params, messages: [...params.messages, { role: 'user', content }] };
}

/** A tool result's content without the envelope of text parts. */
export function extractTextContent(content: unknown): unknown {
  if (!Array.isArray(content) || !content.every((part) => typeof part?.text === 'string')) return content;
  return content.map((part) => part.text).join('\n');
}

export const computeDigest = (text: string): string => hash('sha1', text, 'base64');

/** The text parts of `content`, concatenated. */
export function joinTextParts(content: unknown): string {
  if (!Array.isArray(content)) return typeof content === 'string' ? content : '';
  return content.map((part) => (typeof part?.text === 'string' && !part.thought ? part.text : '')).join('');
}

/** One string for each part of `content`: its text, or the digest of a part such as an image. */
export function extractUserText(content: unknown): string[] {
  if (!Array.isArray(content)) return typeof content === 'string' ? [content] : [];
  return content.map((part) => (typeof part?.text === 'string' ? part.text : computeDigest(JSON.stringify(part))));
}

export const sumCounts = (...counts: (number | null | undefined)[]): number =>
  counts.reduce<number>((sum, count) => sum + (count ?? 0), 0);
