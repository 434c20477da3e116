import type { JsonObject } from '../otlp/json-attributes.ts';
import type { Attributes } from '../otlp/span.ts';
import { iterateAttributeReversed, iterateListReversed } from './json-tail.ts';
import { parseJsonAttribute, toJsonObject, toName, toText } from './values.ts';

export interface MessageToolCall {
  id?: string;
  tool: string;
  arguments: unknown;
}

export interface MessageToolResult {
  id?: string;
  tool?: string;
  value: unknown;
  failed: boolean;
}

/** A chat message, whichever API's shape it came in. */
export interface Message {
  from: 'model' | 'person' | 'other';
  calls: MessageToolCall[];
  results: MessageToolResult[];
  content: unknown;
  finishReason: unknown;
}

const MODEL_ROLES = new Set<unknown>(['assistant', 'model', 'ai', 'chatbot', 'tool-call']);
const PERSON_ROLES = new Set<unknown>(['user', 'human']);
const TOOL_ROLES = new Set<unknown>(['tool', 'function', 'tool-response']);
const LANGCHAIN_TYPE = /^(human|ai|tool|system)(?:Message(?:Chunk)?)?$/i;
const CALL_TYPES = new Set<unknown>(['tool_call', 'tool-call', 'tool_use', 'function_call', 'custom_tool_call']);
const RESULT_TYPES = new Set<unknown>([
  'tool_call_response',
  'tool-result',
  'tool_result',
  'function_call_output',
  'function_call_result',
  'custom_tool_call_output',
]);

const readCallId = (part: JsonObject): string | undefined =>
  toName(
    part.call_id ??
      part.callId ??
      part.tool_call_id ??
      part.toolCallId ??
      part.tool_use_id ??
      part.toolUseId ??
      part.id,
  );

function readCall(input: unknown): MessageToolCall {
  const part = toJsonObject(input);
  const call = part.function ? toJsonObject(part.function) : part;
  return {
    id: readCallId(part),
    tool: toName(call.name ?? call.toolName) ?? '',
    arguments: call.arguments ?? call.args ?? call.input,
  };
}

function readResult(input: unknown): MessageToolResult {
  const part = toJsonObject(input);
  // The AI SDK wraps a result in `{ type, value }`.
  const { type, value } = toJsonObject(part.output);
  return {
    id: readCallId(part),
    tool: toName(part.name ?? part.toolName),
    value: (type ? value : undefined) ?? part.response ?? part.result ?? part.output ?? part.content,
    failed: part.is_error === true || part.status === 'error' || toText(type)?.startsWith('error') === true,
  };
}

function addPart(message: Message, part: JsonObject): void {
  // Gemini and Bedrock name a part's type by its only key.
  const call = CALL_TYPES.has(part.type) ? part : (part.function_call ?? part.functionCall ?? part.toolUse);
  const result = RESULT_TYPES.has(part.type)
    ? part
    : (part.function_response ?? part.functionResponse ?? part.toolResult);
  if (call) message.calls.push(readCall(call));
  else if (result) message.results.push(readResult(result));
}

/** LangChain's messages name their role in `type`, or in the class path of their serialized form. */
function normalizeLangChainMessage(message: JsonObject): JsonObject {
  if (message.role) return message;
  const fields = toJsonObject(message.kwargs ?? message.data ?? message);
  const type = message.lc && Array.isArray(message.id) ? message.id.at(-1) : message.type;
  const role = LANGCHAIN_TYPE.exec(toText(type) ?? '')?.[1];
  if (!role) return message;
  const metadata = toJsonObject(fields.response_metadata);
  return { ...fields, role, id: undefined, finish_reason: metadata.finish_reason ?? metadata.stop_reason };
}

/** Reads the GenAI conventions' shape and those of OpenAI, Anthropic, Gemini, Bedrock, LangChain and the AI SDK. */
export function readMessage(input: unknown): Message {
  const source = normalizeLangChainMessage(toJsonObject(input));
  const role = toText(source.role)?.toLowerCase();
  const parts = source.parts ?? toJsonObject(source.content).parts ?? source.content;
  const message: Message = {
    from: 'other',
    calls: [],
    results: [],
    content: parts,
    finishReason: source.finish_reason,
  };
  // In the Responses API a call or a result is an item of its own, with no role.
  for (const part of !role ? [source] : Array.isArray(parts) ? parts : []) addPart(message, toJsonObject(part));
  const listed = source.tool_calls ?? source.toolCalls;
  if (Array.isArray(listed) && message.calls.length === 0) message.calls = listed.map(readCall);
  if ((TOOL_ROLES.has(role) || (role && source.tool_call_id)) && message.results.length === 0)
    message.results.push(readResult({ ...source, content: parts }));

  if (MODEL_ROLES.has(role) || (!role && message.calls.length > 0)) message.from = 'model';
  else if (PERSON_ROLES.has(role) && message.results.length === 0) message.from = 'person';
  return message;
}

/** A list of messages, or its JSON text. */
export function readMessages(value: unknown): Message[] | undefined {
  const list = parseJsonAttribute(value);
  // A console dump leaves out what is nested too deeply.
  const isComplete = Array.isArray(list) && list.every((message) => toJsonObject(message).parts !== null);
  return isComplete ? list.map(readMessage) : undefined;
}

/** The messages from the model's latest reply on. The rest of a transcript is never looked at. */
export function getLatestExchange(newestFirst: Iterable<unknown>): Message[] | undefined {
  const messages: Message[] = [];
  let unmatched = 0;
  for (const input of newestFirst) {
    const message = readMessage(input);
    if (messages.at(-1)?.from === 'model' && message.from !== 'model') break;
    messages.push(message);
    unmatched += message.results.length - message.calls.length;
    if (message.from === 'model' && unmatched <= 0) break;
  }
  return messages.length > 0 ? messages.reverse() : undefined;
}

export function getAllMessages(newestFirst: Iterable<unknown>): Message[] | undefined {
  const messages = Array.from(newestFirst, readMessage);
  return messages.length > 0 ? messages.reverse() : undefined;
}

/** Parses as many of a request's messages as it needs, and returns them oldest first. */
export type MessageSelector = typeof getLatestExchange;

/** Takes a list of messages, or its JSON text. */
export const readTranscript = (value: unknown, select: MessageSelector): Message[] | undefined =>
  select(iterateListReversed(value));

export const readTranscriptAttribute = (
  attributes: Attributes,
  key: string,
  select: MessageSelector,
): Message[] | undefined => select(iterateAttributeReversed(attributes, key));
