// Some producers record a model call as the client library's own request and response objects.
import { isObject, type JsonObject } from '../otlp/json-attributes.ts';
import { iterateListReversed } from './json-tail.ts';
import { type Message, type MessageSelector, readMessage } from './messages.ts';
import { parseJsonAttribute, toJsonObject } from './values.ts';

/** Langfuse appends the tool definitions to the messages, each as a tool message. */
function isToolDefinition(message: unknown): boolean {
  const { role, content, tool_call_id } = toJsonObject(message);
  const definition = toJsonObject(content);
  return (
    role === 'tool' && !tool_call_id && Boolean(definition.function ?? definition.input_schema ?? definition.parameters)
  );
}

/** Unwraps the `{ args, kwargs }` that a decorator records. */
function toRequest(payload: unknown): JsonObject {
  const request = toJsonObject(parseJsonAttribute(payload));
  return isObject(request.kwargs) ? request.kwargs : request;
}

/** Takes a list of messages, or a request of OpenAI, Anthropic, Gemini, Bedrock or LangChain; or its JSON text. */
export function readRequestPayload(payload: unknown, select: MessageSelector): Message[] | undefined {
  const isList = Array.isArray(payload) || (typeof payload === 'string' && /^\s*\[\s*\{/.test(payload));
  const { messages, input, contents } = toRequest(isList ? { messages: payload } : payload);
  const list = messages ?? input ?? contents;
  if (!isList && typeof list === 'string') return select([{ role: 'user', content: list }]);
  // LangChain nests the messages in a batch of one.
  const unbatched = Array.isArray(list) && list.length === 1 && Array.isArray(list[0]) ? list[0] : list;
  return select(Iterator.from(iterateListReversed(unbatched)).filter((message) => !isToolDefinition(message)));
}

/** Whether a request's parameters let the model call a tool. */
export function allowsTools({ tools, functions, tool_choice: choice }: JsonObject): boolean {
  const definitions = tools ?? functions;
  return Array.isArray(definitions) && definitions.length > 0 && (toJsonObject(choice).type ?? choice) !== 'none';
}

const readReply = (message: unknown, finishReason: unknown): Message[] => {
  const reply = readMessage(message);
  return [{ ...reply, finishReason: finishReason ?? reply.finishReason }];
};

const getFirst = (list: unknown): JsonObject => toJsonObject(Array.isArray(list) ? list.flat()[0] : undefined);

/** Takes a reply, a list of output items, or a response of the same libraries; or its JSON text. */
export function readResponsePayload(payload: unknown): Message[] | undefined {
  const parsed = parseJsonAttribute(payload);
  if (Array.isArray(parsed)) return parsed.length > 0 ? parsed.map(readMessage) : undefined;
  const response = toJsonObject(parsed);
  const { choices, generations, candidates, output } = response;
  const first = getFirst(choices ?? generations ?? candidates);
  const message = first.message ?? first.content;
  const finishReason = first.finish_reason ?? first.finishReason ?? toJsonObject(first.generation_info).finish_reason;
  if (message) return readReply(message, finishReason);
  if (Array.isArray(output)) {
    const { reason } = toJsonObject(response.incomplete_details);
    return output.flatMap((item) => readReply(item, reason));
  }
  if (response.role || response.tool_calls || response.type || response.lc)
    return readReply(response, response.stop_reason);
  if (isObject(output))
    return output.message ? readReply(output.message, response.stopReason) : readResponsePayload(output);
  return undefined;
}
