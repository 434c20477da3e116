import { extractText, splitInHalf } from './text.ts';
import type { Dialect, Message } from './types.ts';

interface Body {
  messages: { role: string; content: string | { type: string; content?: unknown }[] }[];
  tools?: { name: string }[];
  tool_choice?: { type: string };
  thread?: { previous_message_id?: string };
}

type Block = { type: string; text: string } | { type: string; input: unknown };

const STOP_REASONS = { length: 'max_tokens', refusal: 'refusal' };

function buildResponse({ id, model, text, calls, usage, finish }: Message) {
  return {
    id,
    type: 'message',
    role: 'assistant',
    model,
    content: [
      ...(text === undefined ? [] : [{ type: 'text', text }]),
      ...calls.map((call) => ({ type: 'tool_use', id: call.id, name: call.name, input: JSON.parse(call.json) })),
    ],
    stop_reason: finish ? STOP_REASONS[finish] : calls.length ? 'tool_use' : 'end_turn',
    stop_sequence: null,
    usage: { input_tokens: usage.input, output_tokens: usage.output },
  };
}

function buildBlockEvents(block: Block, index: number) {
  const isText = 'text' in block;
  const deltas = isText
    ? splitInHalf(block.text).map((text) => ({ type: 'text_delta', text }))
    : splitInHalf(JSON.stringify(block.input)).map((partial_json) => ({ type: 'input_json_delta', partial_json }));
  return [
    { type: 'content_block_start', index, content_block: { ...block, ...(isText ? { text: '' } : { input: {} }) } },
    ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
    { type: 'content_block_stop', index },
  ];
}

/** Anthropic Messages. */
export const anthropic: Dialect<Body> = {
  api: 'anthropic',
  path: /\/messages$/,

  readRequest({ messages, tools = [], tool_choice, thread }) {
    return {
      prompt: extractText(messages.find((message) => message.role === 'user')?.content),
      turn: messages.filter((message) => message.role === 'assistant').length + 1,
      tools: tools.map((tool) => tool.name),
      results: messages
        .flatMap(({ content }) => (typeof content === 'string' ? [] : content))
        .filter((block) => block.type === 'tool_result')
        .map((block) => extractText(block.content)),
      forbidsTools: tool_choice?.type === 'none',
      continues: thread?.previous_message_id,
    };
  },

  buildResponse,

  buildEvents(scripted) {
    const { content, stop_reason, usage, ...message } = buildResponse(scripted);
    const empty = { content: [], stop_reason: null, usage: { ...usage, output_tokens: 1 } };
    return [
      { type: 'message_start', message: { ...message, ...empty } },
      ...content.flatMap(buildBlockEvents),
      {
        type: 'message_delta',
        delta: { stop_reason, stop_sequence: null },
        usage: { output_tokens: usage.output_tokens },
      },
      { type: 'message_stop' },
    ].map((data) => ({ name: data.type, data }));
  },
};
