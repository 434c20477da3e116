import type { ToolCall, ToolResult } from '../core/run.ts';
import {
  extractUserText,
  joinTextParts,
  type Reply,
  type ReplyBuilder,
  type Request,
  splitLastTurn,
  sumCounts,
  type WireFormat,
} from './api.ts';

interface Part {
  text?: string;
  functionCall?: { id?: string; name?: string; args?: unknown; partialArgs?: unknown[] };
  functionResponse?: { id?: string; name?: string; response?: Record<string, unknown>; parts?: unknown[] };
}

interface Content {
  role?: string;
  parts?: Part[];
}

interface Params {
  contents: Content[];
  tools?: { functionDeclarations?: { name: string }[]; function_declarations?: { name: string }[] }[];
  toolConfig?: { functionCallingConfig?: { mode?: string; allowedFunctionNames?: string[] } };
  cachedContent?: string;
}

interface Response {
  candidates?: { index?: number; content?: Content; finishReason?: string }[];
  promptFeedback?: { blockReason?: string };
  usageMetadata?: {
    promptTokenCount?: number;
    toolUsePromptTokenCount?: number;
    candidatesTokenCount?: number;
    thoughtsTokenCount?: number;
    cachedContentTokenCount?: number;
    serviceTier?: string;
  };
}

const isFromModel = ({ role }: Content): boolean => role === 'model';
const getParts = (contents: readonly Content[]): Part[] => contents.flatMap(({ parts }) => parts ?? []);
const getUserTexts = (parts: readonly Part[]): string[] =>
  extractUserText(parts.filter(({ functionCall, functionResponse }) => !functionCall && !functionResponse));
const getProviderIds = (parts: readonly Part[]): string[] =>
  parts.flatMap(({ functionCall }) => functionCall?.id ?? []);

/** `id` is optional and clients drop it, so a result is paired with its call by name and ordinal. */
function createIdGenerator(): (name: string) => string {
  const counts = new Map<string, number>();
  return (name) => {
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    return `${name}#${count}`;
  };
}

function getToolCalls(parts: readonly Part[]): ToolCall[] {
  const generateId = createIdGenerator();
  const calls: ToolCall[] = [];
  for (const { functionCall } of parts) {
    if (!functionCall) continue;
    const { name, args, partialArgs } = functionCall;
    if (name) calls.push({ id: generateId(name), tool: name, arguments: args ?? {} });
    // Vertex AI can stream the arguments, in parts without a name.
    const latest = calls.at(-1);
    if (latest && partialArgs) latest.arguments = [latest.arguments, partialArgs].flat();
  }
  return calls;
}

function getToolResults(parts: readonly Part[]): Map<string, ToolResult> {
  const generateId = createIdGenerator();
  const results = new Map<string, ToolResult>();
  for (const { functionResponse } of parts) {
    if (!functionResponse) continue;
    const { name = '', response, parts: media } = functionResponse;
    const values = Object.values(response ?? {});
    const failed = Boolean(response?.error);
    // `response` must be an object, so clients wrap a plain value in one member.
    const value = values.length === 1 && (failed || typeof values[0] === 'string') ? values[0] : response;
    results.set(generateId(name), { value: media?.length ? [value, media] : value, failed });
  }
  return results;
}

function parseToolChoice({ tools, toolConfig, cachedContent }: Params): Request['toolChoice'] {
  const { mode, allowedFunctionNames } = toolConfig?.functionCallingConfig ?? {};
  if (mode?.toUpperCase() === 'NONE') return 'none';
  if (mode?.toUpperCase() === 'ANY' && allowedFunctionNames?.length === 1) return 'named';
  return cachedContent && !tools?.length ? 'stored' : 'auto';
}

function readReply({ candidates, promptFeedback, usageMetadata: usage }: Response): Reply {
  const parts = candidates?.[0]?.content?.parts ?? [];
  return {
    references: getProviderIds(parts),
    calls: getToolCalls(parts),
    text: joinTextParts(parts) || undefined,
    finishReason: candidates?.[0]?.finishReason ?? promptFeedback?.blockReason,
    end: promptFeedback?.blockReason ? { reason: 'policy-blocked' } : undefined,
    usage: usage && {
      inputTokens: sumCounts(usage.promptTokenCount, usage.toolUsePromptTokenCount),
      outputTokens: sumCounts(usage.candidatesTokenCount, usage.thoughtsTokenCount),
      cachedInputTokens: usage.cachedContentTokenCount,
      serviceTier: usage.serviceTier,
    },
  };
}

function createReplyBuilder(): ReplyBuilder<Response> {
  const parts: Part[] = [];
  const merged: Response = {};
  let finishReason: string | undefined;
  return {
    add({ candidates, promptFeedback, usageMetadata }) {
      const candidate = candidates?.find(({ index }) => !index);
      parts.push(...(candidate?.content?.parts ?? []));
      finishReason = candidate?.finishReason ?? finishReason;
      merged.promptFeedback ??= promptFeedback;
      merged.usageMetadata = usageMetadata ?? merged.usageMetadata;
      return false;
    },
    build: () =>
      finishReason || merged.promptFeedback?.blockReason
        ? readReply({ ...merged, candidates: [{ content: { parts }, finishReason }] })
        : undefined,
  };
}

/** `generateContent` of the Gemini API and of Vertex AI. Of several candidates, the first is recorded. */
export const gemini: WireFormat<Params, Response, Response, Content> = {
  transcriptKey: 'contents',
  isFromModel,
  hasMultiItemTurns: true,
  isRequest: ({ contents }) => Array.isArray(contents),

  readRequest(params) {
    const { modelItems, laterItems } = splitLastTurn(params.contents, gemini);
    const modelParts = getParts(modelItems);
    const userParts = getParts(laterItems);
    return {
      model: undefined,
      toolNames: [params.tools ?? []]
        .flat()
        .flatMap((tool) => tool.functionDeclarations ?? tool.function_declarations ?? [])
        .map(({ name }) => name),
      toolChoice: parseToolChoice(params),
      previousToolCalls: getToolCalls(modelParts),
      previousText: joinTextParts(modelParts),
      results: getToolResults(userParts),
      userMessages: getUserTexts(userParts),
      references: getProviderIds(modelParts),
    };
  },

  readTexts: ({ contents }) => getUserTexts(getParts(contents)),
  readReply,
  createReplyBuilder,

  withInstructions: (params, text) => ({
    ...params,
    contents: [...params.contents, { role: 'user', parts: [{ text }] }],
  }),
  // The API rejects `toolConfig` without `tools`, and beside `cachedContent`.
  withoutTools: (params) =>
    params.tools
      ? { ...params, toolConfig: { ...params.toolConfig, functionCallingConfig: { mode: 'NONE' } } }
      : params,
};
