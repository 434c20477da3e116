import type {
  ChatCompletion,
  ChatCompletionChunk,
  ChatCompletionCreateParams,
  ChatCompletionMessageParam,
  ChatCompletionMessageToolCall,
} from 'openai/resources/chat/completions';
import type { ToolCall, ToolResult } from '../core/run.ts';
import {
  extractTextContent,
  extractUserText,
  joinTextParts,
  type Reply,
  type ReplyBuilder,
  type Request,
  splitLastTurn,
  type WireFormat,
  withUserMessage,
} from './api.ts';

interface ReplyParts extends Pick<ChatCompletionChunk, 'usage' | 'service_tier'> {
  calls: ToolCall[];
  text: string | undefined;
  isRefusal: boolean;
  finishReason: string;
}

interface PartialCall {
  id: string;
  tool: string;
  arguments: string;
}

const isFromModel = (message: ChatCompletionMessageParam): boolean => message.role === 'assistant';

function toToolCall(call: ChatCompletionMessageToolCall): ToolCall {
  return call.type === 'custom'
    ? { id: call.id, tool: call.custom.name, arguments: call.custom.input }
    : { id: call.id, tool: call.function.name, arguments: call.function.arguments };
}

function toReply({ calls, text, finishReason, isRefusal, usage, service_tier }: ReplyParts): Reply {
  const details: { cached_tokens?: number; cache_write_tokens?: number } | undefined = usage?.prompt_tokens_details;
  return {
    calls,
    text,
    finishReason,
    end: isRefusal ? { reason: 'policy-blocked' } : undefined,
    usage: {
      inputTokens: usage?.prompt_tokens,
      outputTokens: usage?.completion_tokens,
      cachedInputTokens: details?.cached_tokens,
      cacheWriteTokens: details?.cache_write_tokens,
      serviceTier: service_tier ?? undefined,
    },
  };
}

function createReplyBuilder(): ReplyBuilder<ChatCompletionChunk> {
  const calls: PartialCall[] = [];
  const callsByIndex = new Map<number | undefined, PartialCall>();
  const parts: ReplyParts = { calls, text: undefined, isRefusal: false, finishReason: '' };

  /** Some servers omit `index` or always send 0, and then only a new `id` starts a new call. */
  function getCall({ index, id, function: definition }: ChatCompletionChunk.Choice.Delta.ToolCall): PartialCall {
    const latest = callsByIndex.get(index) ?? (index == null ? calls.at(-1) : undefined);
    const startsCall = id ? latest?.id && latest.id !== id : definition?.name && latest?.arguments.endsWith('}');
    let call = startsCall ? calls.find((other) => id && other.id === id) : latest;
    if (!call) {
      call = { id: '', tool: '', arguments: '' };
      calls.push(call);
    }
    callsByIndex.set(index, call);
    return call;
  }

  return {
    add(chunk) {
      parts.usage = chunk.usage ?? parts.usage;
      parts.service_tier = chunk.service_tier ?? parts.service_tier;
      const choice = chunk.choices?.find(({ index }) => !index);
      parts.finishReason = choice?.finish_reason || parts.finishReason;
      if (choice?.delta?.content) parts.text = (parts.text ?? '') + joinTextParts(choice.delta.content);
      if (choice?.delta?.refusal) parts.isRefusal = true;
      for (const delta of choice?.delta?.tool_calls ?? []) {
        const call = getCall(delta);
        call.id ||= delta.id ?? '';
        call.tool ||= delta.function?.name ?? delta.custom?.name ?? '';
        call.arguments += delta.function?.arguments ?? delta.custom?.input ?? '';
      }
      return false;
    },
    build: (isDone) => (parts.finishReason || isDone ? toReply(parts) : undefined),
  };
}

/** Reads `tool_choice` of both OpenAI formats. */
export function parseToolChoice(choice: string | { type: string } | null | undefined): Request['toolChoice'] {
  if (choice && typeof choice === 'object') return choice.type === 'allowed_tools' ? 'auto' : 'named';
  return choice === 'none' ? 'none' : 'auto';
}

/** OpenAI Chat Completions. Of several choices, the first is recorded. */
export const chatCompletions: WireFormat<
  ChatCompletionCreateParams,
  ChatCompletion,
  ChatCompletionChunk,
  ChatCompletionMessageParam
> = {
  transcriptKey: 'messages',
  isFromModel,
  isRequest: ({ messages }) => Array.isArray(messages),

  readRequest({ model, messages, tools, tool_choice }) {
    const { modelItems, laterItems } = splitLastTurn(messages, chatCompletions);
    const results = new Map<string, ToolResult>();
    const userMessages: string[] = [];
    const [modelItem] = modelItems;
    const toolCalls = modelItem && 'tool_calls' in modelItem ? modelItem.tool_calls : undefined;
    for (const message of laterItems) {
      if (message.role === 'user') userMessages.push(...extractUserText(message.content));
      if (message.role !== 'tool') continue;
      results.set(message.tool_call_id, { value: extractTextContent(message.content), failed: false });
    }
    return {
      model,
      toolNames: tools?.map((tool) => (tool.type === 'custom' ? tool.custom : tool.function)?.name ?? tool.type) ?? [],
      toolChoice: parseToolChoice(tool_choice),
      previousToolCalls: toolCalls?.map(toToolCall) ?? [],
      previousText: joinTextParts(modelItem?.content),
      results,
      userMessages,
      references: [],
    };
  },

  readTexts: ({ messages }) =>
    messages.flatMap(({ role, content }) => (role === 'user' || role === 'assistant' ? extractUserText(content) : [])),

  readReply({ choices: [choice], usage, service_tier }) {
    return toReply({
      calls: choice?.message.tool_calls?.map(toToolCall) ?? [],
      text: joinTextParts(choice?.message.content) || undefined,
      isRefusal: Boolean(choice?.message.refusal),
      finishReason: choice?.finish_reason ?? '',
      usage,
      service_tier,
    });
  },

  createReplyBuilder,

  withInstructions: withUserMessage,
  withoutTools: (params) => (params.tools?.length ? { ...params, tool_choice: 'none' } : params),

  streamedUsage: {
    request: (params) =>
      params.stream && !params.stream_options?.include_usage
        ? { ...params, stream_options: { ...params.stream_options, include_usage: true } }
        : undefined,
    isReport: (chunk) => Boolean(chunk.usage) && !chunk.choices?.length,
  },
};
