import type { AgentInputItem, AgentOutputItem, ModelRequest } from '@openai/agents';
import type { ModelResponse, ToolCall, ToolResult } from '../../core/run.ts';

/** A response, whether it was returned at once or as a stream's last event. */
export interface AgentsResponse {
  output: AgentOutputItem[];
  usage: {
    inputTokens: number;
    outputTokens: number;
    inputTokensDetails?: Record<string, number> | Record<string, number>[];
  };
}

/** The SDK's text for a failure that it sends to the model as the tool's result. */
const FAILURE_PATTERN =
  /^(An error occurred while (running the tool|parsing tool arguments)|Tool '.*' (timed out|not found))/;

export function toToolResult(value: unknown): ToolResult {
  return { value, failed: typeof value === 'string' && FAILURE_PATTERN.test(value) };
}

export function toToolCall(item: AgentOutputItem): ToolCall | undefined {
  switch (item.type) {
    case 'function_call':
      return { id: item.callId, tool: item.name, arguments: item.arguments };
    case 'computer_call':
      return { id: item.callId, tool: 'computer', arguments: item.actions ?? item.action };
    case 'shell_call':
      return { id: item.callId, tool: 'shell', arguments: item.action };
    case 'apply_patch_call':
      return { id: item.callId, tool: 'apply_patch', arguments: item.operation };
    case 'hosted_tool_call':
      return { id: item.id ?? item.name, tool: item.name, arguments: item.arguments ?? item.providerData?.action };
    default:
      return undefined;
  }
}

interface RawResponse {
  choices?: { finish_reason?: string }[];
  incomplete_details?: { reason?: string };
  service_tier?: string;
}

export function getFinishReason(raw: unknown): string | undefined {
  const { choices, incomplete_details } = (raw || {}) as RawResponse;
  return choices?.[0]?.finish_reason ?? incomplete_details?.reason;
}

/** `raw` is the provider's own response or its last chunk, which has the finish reason and the service tier. */
export function readResponse(
  { output, usage }: AgentsResponse,
  { handoffs }: ModelRequest,
  raw: unknown,
): ModelResponse {
  const calls: ToolCall[] = [];
  let text = '';
  for (const item of output) {
    const call = toToolCall(item);
    if (call) {
      if (handoffs.some(({ toolName }) => toolName === call.tool)) call.action = 'handoff';
      calls.push(call);
    } else if ('role' in item && item.role === 'assistant') {
      for (const part of item.content) if (part.type === 'output_text') text += part.text;
    }
  }
  const { inputTokens, outputTokens, inputTokensDetails } = usage;
  const details = Array.isArray(inputTokensDetails) ? inputTokensDetails.at(-1) : inputTokensDetails;
  return {
    calls,
    text,
    finishReason: getFinishReason(raw),
    usage: {
      inputTokens,
      outputTokens,
      cachedInputTokens: details?.cached_tokens,
      cacheWriteTokens: details?.cache_write_tokens,
      serviceTier: (raw as RawResponse | undefined)?.service_tier ?? undefined,
    },
  };
}

/** The result that an item holds for the call. A hosted tool's call and result are one item. */
export function findToolResult(item: AgentInputItem | undefined, { id }: ToolCall): ToolResult | undefined {
  if (!item || ('callId' in item ? item.callId : item.id) !== id) return undefined;
  if (item.type === 'hosted_tool_call') return { value: item.output ?? item.status, failed: item.status === 'failed' };
  if (!('output' in item)) return undefined;
  const output: unknown = item.output;
  return toToolResult((output as { text?: string } | undefined)?.text ?? output);
}
