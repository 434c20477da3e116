import type { BetaUsage } from '@anthropic-ai/sdk/resources/beta/messages';
import type { AIMessage, AIMessageChunk, BaseMessage, ToolMessage } from '@langchain/core/messages';
import type { Usage } from '@loopledger/ledger/budget';
import type { ModelResponse, ToolCall, ToolResult } from '../../core/run.ts';
import { readUsage as readAnthropicUsage } from '../../formats/messages.ts';
import { findInTail } from '../shared/transcript.ts';

/** The name that the supervisor and swarm libraries give their handoff tools. */
const HANDOFF = /^transfer_(back_)?to_/;
const TOKEN_COUNTS = [
  'inputTokens',
  'outputTokens',
  'cachedInputTokens',
  'cacheWriteTokens',
  'cacheWriteHourTokens',
] as const;

export function toToolCall({ id, name = '', args }: { id?: string; name?: string; args?: unknown }): ToolCall {
  return { id: id ?? name, tool: name, arguments: args, action: HANDOFF.test(name) ? 'handoff' : undefined };
}

const malformed = new WeakSet<ToolCall>();

/** Whether LangChain could not parse the call's arguments. */
export const isMalformed = (call: ToolCall): boolean => malformed.has(call);

interface ResponseMetadata extends Record<string, unknown> {
  incomplete_details?: { reason?: string };
  service_tier?: string;
  /** Anthropic's own usage. */
  usage?: Partial<BetaUsage>;
}

function getFinishReason({ additional_kwargs }: AIMessage, metadata: ResponseMetadata): string | undefined {
  if (additional_kwargs?.refusal) return 'refusal';
  const { finish_reason, stop_reason, finishReason, stopReason, done_reason } = metadata;
  const reason = finish_reason ?? stop_reason ?? finishReason ?? stopReason ?? done_reason;
  // LangChain concatenates a reason that several chunks repeat, as in `stopstop`.
  return typeof reason === 'string' ? reason.replace(/^(.{3,40}?)\1+$/, '$1') : metadata.incomplete_details?.reason;
}

function getUsage({ usage_metadata: usage }: AIMessage, { usage: native, service_tier }: ResponseMetadata) {
  // LangChain's own counts leave out compaction, and before 1.0 the cache.
  if (native?.input_tokens !== undefined && 'cache_read_input_tokens' in native) return readAnthropicUsage(native);
  return (
    usage && {
      inputTokens: usage.input_tokens,
      outputTokens: usage.output_tokens,
      cachedInputTokens: usage.input_token_details?.cache_read,
      cacheWriteTokens: usage.input_token_details?.cache_creation,
      cacheWriteHourTokens: native?.cache_creation?.ephemeral_1h_input_tokens,
      serviceTier: service_tier ?? native?.service_tier ?? undefined,
    }
  );
}

export function readMessage(message: AIMessage, generationInfo?: object): ModelResponse {
  const metadata = { ...generationInfo, ...message.response_metadata } as ResponseMetadata;
  const invalid = (message.invalid_tool_calls ?? []).map(toToolCall);
  for (const call of invalid) malformed.add(call);
  return {
    calls: [...(message.tool_calls ?? []).map(toToolCall), ...invalid],
    text: message.text,
    finishReason: getFinishReason(message, metadata),
    usage: getUsage(message, metadata),
  };
}

/** `concat` would parse the arguments so far at every chunk; a chunk built from all the pieces parses them once. */
export function readChunks(chunks: readonly AIMessageChunk[]): ModelResponse {
  const response = mergeResponses(chunks.map((chunk) => readMessage(chunk)));
  const pieces = chunks.flatMap((chunk) => chunk.tool_call_chunks ?? []);
  if (pieces.length === 0) return response;
  const Chunk = chunks[0]?.constructor as typeof AIMessageChunk;
  return { ...response, calls: readMessage(new Chunk({ content: '', tool_call_chunks: pieces })).calls };
}

function sumUsage(usages: readonly Usage[]): Usage {
  const total: Usage = { serviceTier: usages.findLast(({ serviceTier }) => serviceTier)?.serviceTier };
  for (const key of TOKEN_COUNTS) total[key] = usages.reduce((sum, usage) => sum + (usage[key] ?? 0), 0);
  return total;
}

export function mergeResponses(responses: readonly ModelResponse[]): ModelResponse {
  if (responses.length === 1) return responses[0] as ModelResponse;
  const usages = responses.flatMap(({ usage }) => usage ?? []);
  return {
    calls: responses.flatMap(({ calls }) => calls),
    text: responses.map(({ text }) => text).join(''),
    finishReason: responses.findLast(({ finishReason }) => finishReason)?.finishReason,
    usage: usages.length > 0 ? sumUsage(usages) : undefined,
  };
}

export function isToolMessage(value: unknown): value is ToolMessage {
  return typeof value === 'object' && value !== null && 'tool_call_id' in value;
}

export function toToolResult({ content, status }: ToolMessage): ToolResult {
  return { value: content, failed: status === 'error' };
}

export function findResult(messages: unknown, { id }: ToolCall): ToolResult | undefined {
  if (!Array.isArray(messages)) return undefined;
  return findInTail(messages, (each) =>
    isToolMessage(each) && each.tool_call_id === id ? toToolResult(each) : undefined,
  );
}

/** `@langchain/core` 0.3 has no `type` field. */
const getType = (message: BaseMessage | undefined) => message?.type ?? message?.getType?.();

/** The model's message that a node wrote, where that is all it added to the transcript. */
export function findReply(written: unknown): AIMessage | undefined {
  const [message, ...others] = [written].flat() as (AIMessage | undefined)[];
  return others.length === 0 && getType(message) === 'ai' ? message : undefined;
}

export function isHuman(message: BaseMessage | undefined): boolean {
  return getType(message) === 'human';
}

/** The text of the last message in a graph's input. */
export function getPrompt(input: unknown): string | undefined {
  const last: unknown = [(input as { messages?: unknown } | undefined)?.messages].flat().at(-1);
  const text = (last as { content?: unknown } | undefined)?.content ?? last;
  return typeof text === 'string' ? text : undefined;
}
