import type { ToolCall, ToolResult } from '../core/run.ts';
import {
  extractTextContent,
  extractUserText,
  joinTextParts,
  type Reply,
  type ReplyBuilder,
  splitLastTurn,
  sumCounts,
  type WireFormat,
} from './api.ts';

interface Block {
  text?: string;
  toolUse?: { toolUseId: string; name: string; input?: unknown };
  toolResult?: { toolUseId: string; content?: unknown; status?: string };
  cachePoint?: unknown;
}

interface Message {
  role: string;
  content: Block[];
}

interface Params {
  messages: Message[];
  toolConfig?: { tools?: { toolSpec?: { name: string } }[]; toolChoice?: { tool?: unknown } };
}

interface Response {
  output?: { message?: Pick<Message, 'content'> };
  stopReason?: string;
  serviceTier?: { type?: string };
  usage?: {
    inputTokens?: number;
    outputTokens?: number;
    cacheReadInputTokens?: number;
    cacheWriteInputTokens?: number;
    cacheDetails?: { ttl?: string; inputTokens?: number }[];
  };
}

/** The payload of any stream event. Its members identify the event's type. */
interface Event extends Response {
  contentBlockIndex?: number;
  start?: Block;
  delta?: { text?: string; toolUse?: { input?: string } };
}

const isFromModel = ({ role }: Message): boolean => role === 'assistant';
const getBlocks = (messages: readonly Message[]): Block[] => messages.flatMap(({ content }) => content ?? []);
const getUserTexts = (blocks: readonly Block[]): string[] =>
  extractUserText(blocks.filter(({ toolUse, toolResult, cachePoint }) => !toolUse && !toolResult && !cachePoint));
const getToolCalls = (blocks: readonly Block[]): ToolCall[] =>
  blocks.flatMap(({ toolUse }) =>
    toolUse ? { id: toolUse.toolUseId, tool: toolUse.name, arguments: toolUse.input || {} } : [],
  );

function readReply({ output, stopReason, usage, serviceTier }: Response): Reply {
  const blocks = output?.message?.content ?? [];
  return {
    calls: getToolCalls(blocks),
    text: joinTextParts(blocks) || undefined,
    finishReason: stopReason,
    usage: usage && {
      inputTokens: sumCounts(usage.inputTokens, usage.cacheReadInputTokens, usage.cacheWriteInputTokens),
      outputTokens: usage.outputTokens,
      cachedInputTokens: usage.cacheReadInputTokens,
      cacheWriteTokens: usage.cacheWriteInputTokens,
      cacheWriteHourTokens: usage.cacheDetails?.find(({ ttl }) => ttl === '1h')?.inputTokens,
      serviceTier: serviceTier?.type,
    },
  };
}

function createReplyBuilder(): ReplyBuilder<Event> {
  const blocks = new Map<number | undefined, Block>();
  const merged: Response = {};
  return {
    add({ contentBlockIndex: index, start, delta, stopReason, usage, serviceTier }) {
      if (start) blocks.set(index, start);
      if (delta) {
        const block = blocks.get(index) ?? {};
        blocks.set(index, block);
        if (delta.text) block.text = (block.text ?? '') + delta.text;
        if (block.toolUse) block.toolUse.input = `${block.toolUse.input ?? ''}${delta.toolUse?.input ?? ''}`;
      }
      merged.stopReason ??= stopReason;
      if (usage) Object.assign(merged, { usage, serviceTier });
      return Boolean(merged.usage && merged.stopReason);
    },
    build: () =>
      merged.stopReason ? readReply({ ...merged, output: { message: { content: [...blocks.values()] } } }) : undefined,
  };
}

/** Amazon Bedrock Converse and ConverseStream. */
export const converse: WireFormat<Params, Response, Event, Message> = {
  transcriptKey: 'messages',
  isFromModel,
  isRequest: ({ messages }) => Array.isArray(messages),

  readRequest({ messages, toolConfig }) {
    const { modelItems, laterItems } = splitLastTurn(messages, converse);
    const modelBlocks = getBlocks(modelItems);
    const userBlocks = getBlocks(laterItems);
    const results = new Map<string, ToolResult>();
    for (const { toolResult } of userBlocks) {
      if (!toolResult) continue;
      const { toolUseId, content, status } = toolResult;
      results.set(toolUseId, { value: extractTextContent(content), failed: status === 'error' });
    }
    return {
      model: undefined,
      toolNames: toolConfig?.tools?.flatMap(({ toolSpec }) => toolSpec?.name ?? []) ?? [],
      toolChoice: toolConfig?.toolChoice?.tool ? 'named' : 'auto',
      previousToolCalls: getToolCalls(modelBlocks),
      previousText: joinTextParts(modelBlocks),
      results,
      userMessages: getUserTexts(userBlocks),
      references: [],
    };
  },

  readTexts: ({ messages }) => getUserTexts(getBlocks(messages)),
  readReply,
  createReplyBuilder,

  /** Roles must alternate, so `text` is added to the last user message. */
  withInstructions(params, text) {
    const last = params.messages.at(-1);
    const extendsLast = last?.role === 'user';
    const message = { role: 'user', content: [...(extendsLast ? last.content : []), { text }] };
    return { ...params, messages: [...params.messages.slice(0, extendsLast ? -1 : undefined), message] };
  },
  // The API has no choice that forbids tools, and requires `toolConfig` once the transcript holds a tool call.
  withoutTools: (params) => params,
};
