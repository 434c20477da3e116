import type { ModelResponse, ToolCall } from '../core/run.ts';
import { toUsage, type Usage, type UsageMetadata } from './ai-sdk-usage.ts';

/** A part of a model's or a step's content, or of a stream, in any version of the language model interface. */
export interface Part {
  type: string;
  toolCallId?: string;
  toolName?: string;
  input?: unknown;
  output?: unknown;
  error?: unknown;
  text?: string;
  delta?: string;
  providerExecuted?: boolean;
  usage?: Usage;
  finishReason?: FinishReason;
  providerMetadata?: UsageMetadata;
  /** The `v1` names of `input`, `output` and `delta`. */
  args?: unknown;
  result?: unknown;
  textDelta?: string;
}

export type FinishReason = string | { unified: string; raw?: string };

export interface Generation {
  content?: readonly Part[];
  finishReason?: FinishReason;
  usage?: Usage;
  providerMetadata?: UsageMetadata;
  /** `v1` has these in place of `content`. */
  text?: string;
  toolCalls?: readonly Part[];
}

export const toToolCall = ({ toolCallId = '', toolName = '', input, args }: Part): ToolCall => ({
  id: toolCallId,
  tool: toolName,
  arguments: input ?? args,
});

/** The provider's own reason where the SDK has no name for it. Undefined if the provider sent none. */
export function resolveFinishReason(finishReason: FinishReason | undefined): string | undefined {
  if (typeof finishReason !== 'object') return finishReason;
  const { unified, raw } = finishReason;
  return unified === 'other' || unified === 'unknown' ? raw : unified;
}

export function toModelResponse(generation: Generation): ModelResponse {
  const { content, finishReason, usage, providerMetadata } = generation;
  const calls = content ? [] : (generation.toolCalls ?? []).map(toToolCall);
  let text = content ? '' : generation.text;
  for (const part of content ?? []) {
    if (part.type === 'tool-call') calls.push(toToolCall(part));
    else if (part.type === 'text' || part.type === 'text-delta')
      text += part.text ?? part.delta ?? part.textDelta ?? '';
  }
  return {
    calls,
    text,
    finishReason: resolveFinishReason(finishReason),
    usage: usage && toUsage(usage, providerMetadata),
  };
}

/** Combines the parts of a provider's stream. */
export function toGeneration(parts: readonly Part[]): Generation {
  const { finishReason, usage, providerMetadata } = parts.findLast(({ type }) => type === 'finish') ?? {};
  return { content: parts, finishReason, usage, providerMetadata };
}

/** An empty provider result that ends the loop with `finishReason: 'tool-calls'`, as a step cap does. */
export function createCappedGeneration(specificationVersion: string, usage?: Usage): Generation & { warnings: [] } {
  const empty = { content: [], finishReason: 'tool-calls', warnings: [] as [] };
  if (specificationVersion === 'v1') return { ...empty, usage: usage ?? { promptTokens: 0, completionTokens: 0 } };
  if (specificationVersion === 'v2') return { ...empty, usage: usage ?? { inputTokens: 0, outputTokens: 0 } };
  return {
    ...empty,
    finishReason: { unified: 'tool-calls' },
    usage: usage ?? { inputTokens: { total: 0 }, outputTokens: { total: 0 } },
  };
}
