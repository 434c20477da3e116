import { extractText, splitInHalf } from './text.ts';
import type { Dialect, Message } from './types.ts';

interface Item {
  type?: string;
  role?: string;
  content?: unknown;
  output?: unknown;
}

interface Body {
  input: string | Item[];
  tools?: { type: string; name?: string }[];
  tool_choice?: unknown;
  previous_response_id?: string;
}

const INCOMPLETE_REASONS = { length: 'max_output_tokens', refusal: 'content_filter' };

const isFromModel = (item?: Item) =>
  item?.role === 'assistant' || item?.type === 'function_call' || item?.type === 'item_reference';
const buildEvent = (type: string, fields: object) => ({ type: `response.${type}`, ...fields });

function buildResponse({ id, model, text, calls, usage, finish }: Message) {
  const content = [{ type: 'output_text', text: text ?? '', annotations: [] }];
  return {
    id,
    object: 'response',
    created_at: 1_700_000_000,
    model,
    status: finish ? 'incomplete' : 'completed',
    error: null,
    incomplete_details: finish ? { reason: INCOMPLETE_REASONS[finish] } : null,
    output: [
      ...(text === undefined ? [] : [{ type: 'message', id: `msg_${id}`, role: 'assistant', content }]),
      ...calls.map((call) => ({
        type: 'function_call',
        id: `fc_${call.id}`,
        call_id: call.id,
        name: call.name,
        arguments: call.json,
      })),
    ].map((item) => ({ ...item, status: 'completed' })),
    usage: {
      input_tokens: usage.input,
      input_tokens_details: { cached_tokens: 0 },
      output_tokens: usage.output,
      output_tokens_details: { reasoning_tokens: 0 },
      total_tokens: usage.input + usage.output,
    },
  };
}

function buildItemEvents(item: ReturnType<typeof buildResponse>['output'][number], output_index: number) {
  const position = { item_id: item.id, output_index };
  const buildAddedEvent = (empty: object) =>
    buildEvent('output_item.added', { output_index, item: { ...item, ...empty, status: 'in_progress' } });
  const done = buildEvent('output_item.done', { output_index, item });
  if ('arguments' in item) {
    return [
      buildAddedEvent({ arguments: '' }),
      ...splitInHalf(item.arguments).map((delta) =>
        buildEvent('function_call_arguments.delta', { ...position, delta }),
      ),
      buildEvent('function_call_arguments.done', { ...position, name: item.name, arguments: item.arguments }),
      done,
    ];
  }
  const parts = item.content.flatMap((part, content_index) => [
    buildEvent('content_part.added', { ...position, content_index, part: { ...part, text: '' } }),
    ...splitInHalf(part.text).map((delta) => buildEvent('output_text.delta', { ...position, content_index, delta })),
    buildEvent('output_text.done', { ...position, content_index, text: part.text }),
    buildEvent('content_part.done', { ...position, content_index, part }),
  ]);
  return [buildAddedEvent({ content: [] }), ...parts, done];
}

/** OpenAI Responses. */
export const responses: Dialect<Body> = {
  api: 'responses',
  path: /\/responses$/,

  readRequest({ input, tools = [], tool_choice, previous_response_id }) {
    const items: Item[] = typeof input === 'string' ? [{ role: 'user', content: input }] : input;
    return {
      prompt: extractText(items.find((item) => item.role === 'user')?.content),
      turn: items.filter((item, index) => isFromModel(item) && !isFromModel(items[index - 1])).length + 1,
      tools: tools.map((tool) => tool.name ?? tool.type),
      results: items.filter((item) => item.type === 'function_call_output').map((item) => extractText(item.output)),
      forbidsTools: tool_choice === 'none',
      continues: previous_response_id,
    };
  },

  buildResponse,

  buildEvents(message) {
    const response = buildResponse(message);
    return [
      buildEvent('created', { response: { ...response, status: 'in_progress', output: [], usage: null } }),
      ...response.output.flatMap(buildItemEvents),
      buildEvent(response.status, { response }),
    ].map((data, sequence_number) => ({ name: data.type, data: { ...data, sequence_number } }));
  },
};
