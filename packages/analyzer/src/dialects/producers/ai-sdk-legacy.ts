import type { SpanRole } from '../../model/fact.ts';
import type { Dialect } from '../dialect.ts';
import { readMessage, readTranscriptAttribute } from '../messages.ts';
import { readFinish } from '../termination.ts';
import { readUsageAttributes, type UsageKeys } from '../usage.ts';
import { parseJsonAttribute, toName } from '../values.ts';
import { GEN_AI_USAGE_KEYS, genAi } from './gen-ai.ts';

const ROLES = new Map<unknown, SpanRole>([
  ['ai.generateText', 'agent'],
  ['ai.streamText', 'agent'],
  ['ai.generateText.doGenerate', 'model'],
  ['ai.streamText.doStream', 'model'],
  ['ai.toolCall', 'tool'],
]);

const USAGE_KEYS: UsageKeys = {
  ...GEN_AI_USAGE_KEYS,
  model: [...GEN_AI_USAGE_KEYS.model, 'ai.model.id'],
  inputTokens: ['ai.usage.inputTokens', ...GEN_AI_USAGE_KEYS.inputTokens],
  outputTokens: ['ai.usage.outputTokens', ...GEN_AI_USAGE_KEYS.outputTokens],
  cachedInputTokens: ['ai.usage.inputTokenDetails.cacheReadTokens', 'ai.usage.cachedInputTokens'],
  cacheWriteTokens: ['ai.usage.inputTokenDetails.cacheWriteTokens'],
};

/** The `ai.*` spans of the Vercel AI SDK up to version 6, and of `LegacyOpenTelemetry` since. */
export const aiSdkLegacy: Dialect = {
  name: 'ai-sdk-legacy',
  hint: "Leave recordInputs and recordOutputs on in the AI SDK's telemetry settings.",

  conversationKeys: [...genAi.conversationKeys, 'ai.telemetry.metadata.sessionId'],

  getRole({ attributes }) {
    const operation = attributes.get('ai.operationId');
    return operation === undefined ? undefined : (ROLES.get(operation) ?? 'part');
  },

  readUsage: ({ attributes }) => readUsageAttributes(attributes, USAGE_KEYS),

  readModel({ attributes }, select) {
    const toolCalls = parseJsonAttribute(attributes.get('ai.response.toolCalls'));
    const isRecorded = toolCalls !== undefined || attributes.has('ai.response.text');
    return {
      finish: readFinish(attributes.get('ai.response.finishReason')),
      agent: toName(attributes.get('ai.telemetry.functionId')),
      input: readTranscriptAttribute(attributes, 'ai.prompt.messages', select),
      output: isRecorded ? [readMessage({ role: 'assistant', toolCalls })] : undefined,
    };
  },

  readTool: ({ attributes }) => ({
    tool: toName(attributes.get('ai.toolCall.name')),
    id: toName(attributes.get('ai.toolCall.id')),
    arguments: attributes.get('ai.toolCall.args') ?? attributes.get('ai.toolCall.input'),
    result: attributes.get('ai.toolCall.result') ?? attributes.get('ai.toolCall.output'),
  }),

  readContainer: ({ attributes }) => ({
    name: toName(attributes.get('ai.telemetry.functionId')),
    finish: readFinish(attributes.get('ai.response.finishReason')),
  }),
};
