import type { Response, ResponseCreateParams, ResponseStreamEvent } from 'openai/resources/responses/responses';
import type { RunEnd, ToolCall, ToolResult } from '../core/run.ts';
import {
  extractTextContent,
  extractUserText,
  joinTextParts,
  type Reply,
  splitLastTurn,
  type WireFormat,
} from './api.ts';
import { parseToolChoice } from './chat-completions.ts';

/** The fields that the many kinds of item have in common. Only what the app must run has a `call_id`. */
interface Item {
  type?: string | null;
  role?: string;
  content?: unknown;
  call_id?: string | null;
  name?: string;
  status?: string | null;
  output?: unknown;
  arguments?: unknown;
  input?: unknown;
  action?: unknown;
  actions?: unknown;
  operation?: unknown;
}

const isResult = (item: Item) => item.type?.endsWith('_output') === true;
const isFromModel = (item: Item) => (item.role ? item.role === 'assistant' : !isResult(item));

function getInputItems({ input = [] }: ResponseCreateParams): Item[] {
  return typeof input === 'string' ? [{ role: 'user', content: input }] : (input as Item[]);
}

/** A call whose result came with it was run by the server. */
function getToolCalls(items: readonly Item[]): ToolCall[] {
  const completedIds = new Set(items.filter(isResult).map((item) => item.call_id));
  return items.flatMap(({ call_id: id, name, type, ...item }) => {
    if (!id || completedIds.has(id)) return [];
    const input = item.arguments ?? item.input ?? item.action ?? item.actions ?? item.operation;
    return { id, tool: name ?? String(type).replace(/_call$/, ''), arguments: input };
  });
}

function getRunEnd({ status, output, error }: Response): RunEnd | undefined {
  if (status === 'failed') return { reason: 'error', error };
  if (status === 'cancelled') return { reason: 'cancelled' };
  // A background response is finished by requests that are not followed.
  if (status === 'queued' || status === 'in_progress') return { reason: 'unknown', abandoned: true };
  if (output.some((item) => item.type === 'mcp_approval_request')) return { reason: 'needs-human' };
  return undefined;
}

function readReply(response: Response): Reply {
  const { id, status, output, usage } = response;
  const details: { cached_tokens?: number; cache_write_tokens?: number } | undefined = usage?.input_tokens_details;
  const parts = output.flatMap((item) => (item.type === 'message' ? item.content : []));
  return {
    references: [id],
    calls: getToolCalls(output as Item[]),
    text: joinTextParts(parts) || undefined,
    finishReason: response.incomplete_details?.reason ?? status,
    end: parts.some((part) => part.type === 'refusal') ? { reason: 'policy-blocked' } : getRunEnd(response),
    usage: {
      inputTokens: usage?.input_tokens,
      outputTokens: usage?.output_tokens,
      cachedInputTokens: details?.cached_tokens,
      cacheWriteTokens: details?.cache_write_tokens,
      serviceTier: response.service_tier ?? undefined,
    },
  };
}

const LAST_EVENTS = new Set(['response.completed', 'response.incomplete', 'response.failed']);

/** OpenAI Responses, stable and beta. */
export const responses: WireFormat<ResponseCreateParams, Response, ResponseStreamEvent, Item> = {
  transcriptKey: 'input',
  isFromModel,
  hasMultiItemTurns: true,
  isRequest: ({ model, input, prompt }) =>
    typeof model === 'string' ? input === undefined || typeof input === 'string' || Array.isArray(input) : !!prompt?.id,

  readRequest(params) {
    const { modelItems, laterItems } = splitLastTurn(getInputItems(params), responses);
    const results = new Map<string, ToolResult>();
    for (const { call_id, output, status } of laterItems) {
      if (call_id) results.set(call_id, { value: extractTextContent(output), failed: status === 'failed' });
    }
    const { model, tools, tool_choice, prompt, conversation, previous_response_id } = params;
    return {
      model,
      toolNames: tools?.map((tool) => ('name' in tool ? tool.name : tool.type)) ?? [],
      toolChoice: prompt && !tools?.length && !tool_choice ? 'stored' : parseToolChoice(tool_choice),
      previousToolCalls: getToolCalls(modelItems),
      previousText: modelItems.map(({ role, content }) => (role ? joinTextParts(content) : '')).join(''),
      results,
      userMessages: laterItems.flatMap(({ role, content }) => (role === 'user' ? extractUserText(content) : [])),
      references: previous_response_id ? [previous_response_id] : [],
      conversationId: typeof conversation === 'string' ? conversation : conversation?.id,
    };
  },

  readTexts: (params) =>
    getInputItems(params).flatMap(({ role, content }) =>
      role === 'user' || role === 'assistant' ? extractUserText(content) : [],
    ),

  readReply,

  createReplyBuilder() {
    let finalResponse: Response | undefined;
    return {
      add(event) {
        if (LAST_EVENTS.has(event.type) && 'response' in event) finalResponse = event.response;
        return finalResponse !== undefined;
      },
      build: () => finalResponse && readReply(finalResponse),
    };
  },

  withInstructions: (params, content) =>
    ({ ...params, input: [...getInputItems(params), { role: 'developer', content }] }) as ResponseCreateParams,
  withoutTools: (params) => ({ ...params, tool_choice: 'none' }),
};
