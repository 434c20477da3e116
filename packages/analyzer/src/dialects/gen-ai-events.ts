// Earlier versions of the GenAI conventions put messages in span events or log records, and some producers still do.

import { isObject, type JsonObject } from '../otlp/json-attributes.ts';
import type { SpanEvent } from '../otlp/span.ts';
import type { ParsedToolSpan } from './dialect.ts';
import { type Message, type MessageSelector, readMessage, readMessages, readTranscript } from './messages.ts';
import {
  ATTR_GEN_AI_COMPLETION,
  ATTR_GEN_AI_INPUT_MESSAGES,
  ATTR_GEN_AI_OUTPUT_MESSAGES,
  ATTR_GEN_AI_PROMPT,
  EVENT_GEN_AI_CHOICE,
  EVENT_GEN_AI_CLIENT_INFERENCE_OPERATION_DETAILS,
  EVENT_GEN_AI_TOOL_MESSAGE,
} from './semconv.ts';
import { parseJsonAttribute, toJsonObject } from './values.ts';

const MESSAGE_EVENT = /^gen_ai\.(system|user|assistant|tool)\.message$/;

export const isContentEvent = (name: string): boolean =>
  name === EVENT_GEN_AI_CHOICE || name === EVENT_GEN_AI_CLIENT_INFERENCE_OPERATION_DETAILS || MESSAGE_EVENT.test(name);

function readBody({ attributes }: SpanEvent): JsonObject {
  const body = parseJsonAttribute(attributes.get('gen_ai.event.content'));
  return isObject(body) ? body : Object.fromEntries([...attributes.keys()].map((key) => [key, attributes.get(key)]));
}

function toMessage(role: string, body: JsonObject): JsonObject {
  const parts = parseJsonAttribute(body.content);
  return {
    role,
    ...body,
    content: Array.isArray(parts) ? parts : body.content,
    tool_calls: parseJsonAttribute(body.tool_calls),
  };
}

function* iterateMessagesReversed(events: readonly SpanEvent[]): Generator<JsonObject> {
  for (const event of events.toReversed()) {
    const role = MESSAGE_EVENT.exec(event.name)?.[1];
    if (role) yield toMessage(role, readBody(event));
  }
}

const findEventAttribute = (events: readonly SpanEvent[], key: string): unknown =>
  events.findLast((event) => !MESSAGE_EVENT.test(event.name) && event.attributes.has(key))?.attributes.get(key);

export function readEventInput(events: readonly SpanEvent[], select: MessageSelector): Message[] | undefined {
  if (events.length === 0) return undefined;
  const listed =
    findEventAttribute(events, ATTR_GEN_AI_INPUT_MESSAGES) ?? findEventAttribute(events, ATTR_GEN_AI_PROMPT);
  return readTranscript(listed, select) ?? select(iterateMessagesReversed(events));
}

export function readEventOutput(events: readonly SpanEvent[]): Message[] | undefined {
  const choice = events.find(({ name }) => name === EVENT_GEN_AI_CHOICE);
  if (!choice)
    return readMessages(
      findEventAttribute(events, ATTR_GEN_AI_OUTPUT_MESSAGES) ?? findEventAttribute(events, ATTR_GEN_AI_COMPLETION),
    );
  const body = readBody(choice);
  const reply = parseJsonAttribute(body.message);
  const message = toMessage(
    'assistant',
    Array.isArray(reply) ? { content: reply } : { ...body, ...toJsonObject(reply) },
  );
  return [readMessage({ ...message, finish_reason: body.finish_reason })];
}

export function readEventToolCall(events: readonly SpanEvent[]): ParsedToolSpan {
  const input = readMessages(findEventAttribute(events, ATTR_GEN_AI_INPUT_MESSAGES));
  const output = readMessages(findEventAttribute(events, ATTR_GEN_AI_OUTPUT_MESSAGES));
  return {
    arguments:
      input?.[0]?.calls[0]?.arguments ??
      events.find(({ name }) => name === EVENT_GEN_AI_TOOL_MESSAGE)?.attributes.get('content'),
    result:
      output?.[0]?.results[0]?.value ??
      events.find(({ name }) => name === EVENT_GEN_AI_CHOICE)?.attributes.get('message'),
  };
}
