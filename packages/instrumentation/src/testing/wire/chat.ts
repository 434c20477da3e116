import { extractText, splitInHalf } from './text.ts';
import type { Dialect, Message } from './types.ts';

interface Body {
  messages: { role: string; content?: unknown }[];
  tools?: { type: string; function?: { name: string } }[];
  tool_choice?: unknown;
  stream_options?: { include_usage?: boolean };
}

const FINISH_REASONS = { length: 'length', refusal: 'content_filter' };

const getFinishReason = ({ finish, calls }: Message) =>
  finish ? FINISH_REASONS[finish] : calls.length ? 'tool_calls' : 'stop';
const buildEnvelope = ({ id, model }: Message, object: string) => ({ id, object, created: 1_700_000_000, model });
const buildUsage = ({ usage }: Message) => ({
  prompt_tokens: usage.input,
  completion_tokens: usage.output,
  total_tokens: usage.input + usage.output,
});

/** OpenAI Chat Completions. */
export const chat: Dialect<Body> = {
  api: 'chat',
  path: /\/chat\/completions$/,

  readRequest({ messages, tools = [], tool_choice }) {
    const filterByRole = (role: string) => messages.filter((message) => message.role === role);
    return {
      prompt: extractText(filterByRole('user')[0]?.content),
      turn: filterByRole('assistant').length + 1,
      tools: tools.map((tool) => tool.function?.name ?? tool.type),
      results: filterByRole('tool').map((message) => extractText(message.content)),
      forbidsTools: tool_choice === 'none',
    };
  },

  buildResponse(message) {
    const calls = message.calls.map(({ id, name, json }) => ({
      id,
      type: 'function',
      function: { name, arguments: json },
    }));
    const assistantMessage = {
      role: 'assistant',
      content: message.text ?? null,
      ...(calls.length && { tool_calls: calls }),
    };
    return {
      ...buildEnvelope(message, 'chat.completion'),
      choices: [{ index: 0, message: assistantMessage, finish_reason: getFinishReason(message) }],
      usage: buildUsage(message),
    };
  },

  buildEvents(message, body) {
    const buildChunk = (fields: object) => ({
      data: { ...buildEnvelope(message, 'chat.completion.chunk'), ...fields },
    });
    const buildDelta = (delta: object, finish_reason: string | null = null) =>
      buildChunk({ choices: [{ index: 0, delta, finish_reason }] });
    return [
      buildDelta({ role: 'assistant', content: message.text === undefined ? null : '' }),
      ...(message.text ? splitInHalf(message.text).map((content) => buildDelta({ content })) : []),
      ...message.calls.flatMap(({ id, name, json }, index) => [
        buildDelta({ tool_calls: [{ index, id, type: 'function', function: { name, arguments: '' } }] }),
        ...splitInHalf(json).map((part) => buildDelta({ tool_calls: [{ index, function: { arguments: part } }] })),
      ]),
      buildDelta({}, getFinishReason(message)),
      ...(body.stream_options?.include_usage ? [buildChunk({ choices: [], usage: buildUsage(message) })] : []),
      { data: '[DONE]' },
    ];
  },
};
