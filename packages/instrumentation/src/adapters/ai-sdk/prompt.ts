import type { PastTurn, ToolCall, ToolResult } from '../../core/run.ts';
import type { Message } from '../../formats/ai-sdk-model.ts';
import { type Part, toToolCall } from '../../formats/ai-sdk-responses.ts';

/** `ai` 4 also accepts the messages of `useChat`, where results are part of the assistant's message. */
interface PromptMessage extends Message {
  toolInvocations?: readonly ToolInvocation[];
  parts?: readonly { toolInvocation?: ToolInvocation }[];
}

type ToolInvocation = Part & { step?: number };

export type Prompt = string | readonly PromptMessage[] | undefined;

/** What a call's prompt says about the run that it starts or continues. */
export interface PromptSummary {
  /** The text of the first and of the last user message. */
  firstText?: string;
  lastText?: string;
  /** The results of the last step's tool calls, by `getCallKey`. */
  results: Map<string, ToolResult>;
  /** A user message follows `results`. */
  endsWithUser: boolean;
  /** Set if the prompt answers an approval request. */
  approvalKey?: string;
  messages: readonly PromptMessage[];
}

export const getCallKey = (id: string | undefined, tool: string | undefined): string => `ai:${tool}:${id}`;

/** An approval request and its response give the same key. */
export function getApprovalKey(
  parts: readonly { type: string; approvalId?: string; isAutomatic?: boolean }[],
  type: string,
): string | undefined {
  return parts
    .filter((part) => part.type === type && !part.isAutomatic)
    .map(({ approvalId }) => approvalId)
    .sort()[0];
}

const getParts = (message: Message | undefined) => (Array.isArray(message?.content) ? message.content : []);

function getText(message: Message | undefined): string | undefined {
  if (typeof message?.content === 'string') return message.content;
  return getParts(message).find(({ type }) => type === 'text')?.text;
}

function toToolResult(part: Part & { isError?: boolean }): ToolResult {
  if (!('output' in part)) return { value: part.result, failed: part.isError === true };
  const { type = '', value } = (part.output ?? {}) as { type?: string; value?: unknown };
  return { value: value ?? type, failed: type.startsWith('error') || type === 'execution-denied' };
}

const isUser = ({ role }: Message): boolean => role === 'user';

const getInvocations = ({ toolInvocations, parts }: PromptMessage): readonly ToolInvocation[] =>
  toolInvocations ?? parts?.flatMap(({ toolInvocation }) => toolInvocation ?? []) ?? [];

function getResultParts(message: PromptMessage): Part[] {
  if (message.role === 'tool') return getParts(message).filter(({ type }) => type === 'tool-result');
  return getInvocations(message).filter((invocation) => 'result' in invocation);
}

/** The tool calls of each step since the last user message, with their results. */
export function readPastSteps({ messages }: PromptSummary): PastTurn['calls'][] {
  const steps: { call: ToolCall; result: ToolResult | undefined }[][] = [];
  for (const message of messages.slice(messages.findLastIndex(isUser) + 1)) {
    const invocationsByStep = Map.groupBy(getInvocations(message), ({ step }) => step);
    const calls = getParts(message).filter(({ type }) => type === 'tool-call');
    const added = (calls.length > 0 ? [calls] : [...invocationsByStep.values()]).map((parts) =>
      parts.map((part) => ({ call: toToolCall(part), result: 'result' in part ? toToolResult(part) : undefined })),
    );
    steps.push(...added);
    for (const part of getParts(message).filter(({ type }) => type === 'tool-result')) {
      const entry = steps.at(-1)?.find(({ call, result }) => call.id === part.toolCallId && !result);
      if (entry) entry.result = toToolResult(part);
    }
  }
  return steps;
}

export function summarizePrompt(prompt: Prompt): PromptSummary {
  const results = new Map<string, ToolResult>();
  if (typeof prompt !== 'object')
    return { firstText: prompt, lastText: prompt, results, endsWithUser: true, messages: [] };
  const lastStepIndex = prompt.findLastIndex(({ role }) => role === 'assistant');
  for (const message of prompt.slice(Math.max(0, lastStepIndex))) {
    for (const part of getResultParts(message))
      results.set(getCallKey(part.toolCallId, part.toolName), toToolResult(part));
  }
  return {
    firstText: getText(prompt.find(isUser)),
    lastText: getText(prompt.findLast(isUser)),
    results,
    endsWithUser: prompt.findLastIndex(isUser) > lastStepIndex,
    approvalKey: getApprovalKey(getParts(prompt.at(-1)), 'tool-approval-response'),
    messages: prompt,
  };
}
