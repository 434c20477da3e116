import type {
  BetaContentBlock,
  BetaContentBlockParam,
  BetaMessage,
  BetaMessageParam,
  BetaRawMessageStreamEvent,
  BetaUsage,
  MessageCreateParams,
} from '@anthropic-ai/sdk/resources/beta/messages';
import type { Usage } from '@loopledger/ledger/budget';
import type { ToolCall, ToolResult } from '../core/run.ts';
import {
  computeDigest,
  extractTextContent,
  extractUserText,
  joinTextParts,
  type Reply,
  type ReplyBuilder,
  splitLastTurn,
  type WireFormat,
  withUserMessage,
} from './api.ts';

type Block = BetaContentBlock | BetaContentBlockParam;

const isFromModel = (message: BetaMessageParam): boolean => message.role === 'assistant';

export function getContentBlocks({ content }: Pick<BetaMessageParam, 'content'>): BetaContentBlockParam[] {
  return typeof content === 'string' ? [{ type: 'text', text: content }] : (content ?? []);
}

/** With `includeServerCalls`, also the calls that the server runs: they are the work of a paused turn. */
function getToolCalls(blocks: readonly Block[], includeServerCalls: boolean): ToolCall[] {
  const calls: ToolCall[] = [];
  for (const block of blocks) {
    const isCall =
      block.type === 'tool_use' ||
      (includeServerCalls && (block.type === 'server_tool_use' || block.type === 'mcp_tool_use'));
    if (isCall) calls.push({ id: block.id, tool: block.name, arguments: block.input });
  }
  return calls;
}

/** Includes the results of server tools, which the model's own message holds. */
export function getToolResults(blocks: readonly Block[]): Map<string, ToolResult> {
  const results = new Map<string, ToolResult>();
  for (const block of blocks) {
    if (!('tool_use_id' in block)) continue;
    const failed = 'is_error' in block && block.is_error === true;
    results.set(block.tool_use_id, { value: extractTextContent(block.content), failed });
  }
  return results;
}

const getCompactionDigests = (blocks: readonly Block[]): string[] =>
  blocks
    .filter((block) => block.type === 'compaction')
    .map((block) => computeDigest(block.content || block.encrypted_content || ''));

export function readUsage(usage: Partial<BetaUsage>): Usage {
  // The top-level counts are the sum of the `message` entries only.
  const entries = [usage, ...(usage.iterations ?? []).filter(({ type }) => /^(compaction|advisor)/.test(type))];
  const sumEntries = (getCount: (entry: (typeof entries)[number]) => number | null | undefined) =>
    entries.reduce((sum, entry) => sum + (getCount(entry) ?? 0), 0);
  const cachedInputTokens = sumEntries((entry) => entry.cache_read_input_tokens);
  const cacheWriteTokens = sumEntries((entry) => entry.cache_creation_input_tokens);
  return {
    inputTokens: cachedInputTokens + cacheWriteTokens + sumEntries((entry) => entry.input_tokens),
    outputTokens: sumEntries((entry) => entry.output_tokens),
    cachedInputTokens,
    cacheWriteTokens,
    cacheWriteHourTokens: sumEntries((entry) => entry.cache_creation?.ephemeral_1h_input_tokens),
    serviceTier: usage.service_tier ?? undefined,
  };
}

export function readMessage({ id, content, stop_reason, usage }: BetaMessage): Reply {
  return {
    references: [id, ...getCompactionDigests(content)],
    calls: getToolCalls(content, stop_reason === 'pause_turn'),
    text: joinTextParts(content) || undefined,
    finishReason: stop_reason ?? undefined,
    usage: usage ? readUsage(usage) : undefined,
  };
}

function createReplyBuilder(): ReplyBuilder<BetaRawMessageStreamEvent> {
  let message: BetaMessage | undefined;
  const fragments: string[] = [];
  return {
    add(event) {
      if (event.type === 'message_start') message = { ...event.message, content: [...(event.message.content ?? [])] };
      if (!message) return false;
      if (event.type === 'content_block_start') {
        message.content[event.index] = event.content_block;
      } else if (event.type === 'content_block_delta') {
        const { delta, index } = event;
        const fragment = 'text' in delta ? delta.text : 'partial_json' in delta ? delta.partial_json : '';
        fragments[index] = (fragments[index] ?? '') + fragment;
        if (delta.type === 'compaction_delta') message.content[index] = { ...delta, type: 'compaction' };
      } else if (event.type === 'message_delta') {
        message.stop_reason = event.delta.stop_reason;
        const counts = Object.entries(event.usage ?? {}).filter(([, count]) => count !== null);
        message.usage = { ...message.usage, ...Object.fromEntries(counts) };
      }
      return event.type === 'message_stop';
    },
    build() {
      if (!message?.stop_reason) return undefined;
      const content = message.content.map((block, index) => {
        const joined = fragments[index];
        return joined ? { ...block, [block.type === 'text' ? 'text' : 'input']: joined } : block;
      });
      return readMessage({ ...message, content });
    },
  };
}

const getUserTexts = (blocks: readonly Block[]): string[] =>
  extractUserText(blocks.filter(({ type }) => type !== 'tool_result'));

/** Anthropic Messages, stable and beta. */
export const messages: WireFormat<MessageCreateParams, BetaMessage, BetaRawMessageStreamEvent, BetaMessageParam> = {
  transcriptKey: 'messages',
  isFromModel,
  // Vertex AI and Bedrock take the model from the URL.
  isRequest: (params) => Array.isArray(params.messages) && ('model' in params || 'anthropic_version' in params),

  readRequest({ model, messages: transcript, tools, mcp_servers, tool_choice, thread }) {
    const { modelItems, laterItems } = splitLastTurn(transcript, messages);
    const modelBlocks = modelItems[0] ? getContentBlocks(modelItems[0]) : [];
    const userBlocks: Block[] = [];
    for (const item of laterItems) if (item.role === 'user') userBlocks.push(...getContentBlocks(item));
    const previousId = thread?.type === 'continue' ? thread.previous_message_id : undefined;
    const results = getToolResults([...modelBlocks, ...userBlocks]);
    const defaultChoice = previousId && results.size > 0 && !tools?.length ? 'stored' : 'auto';
    return {
      model,
      toolNames: [...(tools ?? []), ...(mcp_servers ?? [])].map((tool) => ('name' in tool ? tool.name : tool.type)),
      toolChoice: tool_choice?.type === 'tool' ? 'named' : tool_choice?.type === 'none' ? 'none' : defaultChoice,
      previousToolCalls: getToolCalls(modelBlocks, userBlocks.length === 0),
      previousText: joinTextParts(modelItems.at(-1)?.content),
      results,
      userMessages: getUserTexts(userBlocks),
      references: previousId ? [previousId] : getCompactionDigests(modelBlocks),
    };
  },

  readTexts: ({ messages: transcript }) =>
    transcript
      .flatMap(getContentBlocks)
      .flatMap((block) => (block.type === 'compaction' ? getCompactionDigests([block]) : getUserTexts([block]))),

  readReply: readMessage,
  createReplyBuilder,

  // The API joins consecutive user messages into one turn.
  withInstructions: withUserMessage,
  withoutTools: (params) => ({ ...params, tool_choice: { type: 'none' } }),
};
