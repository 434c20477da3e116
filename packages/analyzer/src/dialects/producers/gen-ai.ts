import { LOOP } from '@loopledger/ledger';
import type { SpanRole } from '../../model/fact.ts';
import type { Span } from '../../otlp/span.ts';
import type { Dialect } from '../dialect.ts';
import { readEventInput, readEventOutput, readEventToolCall } from '../gen-ai-events.ts';
import { readMessages, readTranscriptAttribute } from '../messages.ts';
import {
  ATTR_ERROR_TYPE,
  ATTR_GEN_AI_AGENT_NAME,
  ATTR_GEN_AI_CONVERSATION_ID,
  ATTR_GEN_AI_INPUT_MESSAGES,
  ATTR_GEN_AI_OPERATION_NAME,
  ATTR_GEN_AI_OUTPUT_MESSAGES,
  ATTR_GEN_AI_PROVIDER_NAME,
  ATTR_GEN_AI_REQUEST_MODEL,
  ATTR_GEN_AI_RESPONSE_FINISH_REASONS,
  ATTR_GEN_AI_RESPONSE_MODEL,
  ATTR_GEN_AI_SYSTEM,
  ATTR_GEN_AI_TOOL_CALL_ARGUMENTS,
  ATTR_GEN_AI_TOOL_CALL_ID,
  ATTR_GEN_AI_TOOL_CALL_RESULT,
  ATTR_GEN_AI_TOOL_NAME,
  ATTR_GEN_AI_USAGE_CACHE_CREATION_INPUT_TOKENS,
  ATTR_GEN_AI_USAGE_CACHE_READ_INPUT_TOKENS,
  ATTR_GEN_AI_USAGE_COMPLETION_TOKENS,
  ATTR_GEN_AI_USAGE_INPUT_TOKENS,
  ATTR_GEN_AI_USAGE_OUTPUT_TOKENS,
  ATTR_GEN_AI_USAGE_PROMPT_TOKENS,
  ATTR_GEN_AI_WORKFLOW_NAME,
  ATTR_OPENAI_RESPONSE_SERVICE_TIER,
  ATTR_SESSION_ID,
  GEN_AI_OPERATION_NAME_VALUE_CHAT,
  GEN_AI_OPERATION_NAME_VALUE_EXECUTE_TOOL,
  GEN_AI_OPERATION_NAME_VALUE_GENERATE_CONTENT,
  GEN_AI_OPERATION_NAME_VALUE_INVOKE_AGENT,
  GEN_AI_OPERATION_NAME_VALUE_INVOKE_WORKFLOW,
  GEN_AI_OPERATION_NAME_VALUE_TEXT_COMPLETION,
} from '../semconv.ts';
import { readFinish, readStatedTermination } from '../termination.ts';
import { readUsageAttributes, type UsageKeys } from '../usage.ts';
import { toCount, toName, toText } from '../values.ts';

const ROLES = new Map<unknown, SpanRole>([
  [GEN_AI_OPERATION_NAME_VALUE_CHAT, 'model'],
  [GEN_AI_OPERATION_NAME_VALUE_GENERATE_CONTENT, 'model'],
  [GEN_AI_OPERATION_NAME_VALUE_TEXT_COMPLETION, 'model'],
  [GEN_AI_OPERATION_NAME_VALUE_EXECUTE_TOOL, 'tool'],
  [GEN_AI_OPERATION_NAME_VALUE_INVOKE_AGENT, 'agent'],
  [GEN_AI_OPERATION_NAME_VALUE_INVOKE_WORKFLOW, 'workflow'],
  // Not in the conventions, but in use.
  ['chat.completions', 'model'],
  ['chat.streaming_completions', 'model'],
  ['text_completions', 'model'],
  ['agent_step', 'step'],
  ['react', 'step'],
  ['execute_event_loop_cycle', 'step'],
]);

export const GEN_AI_USAGE_KEYS = {
  model: [ATTR_GEN_AI_RESPONSE_MODEL, ATTR_GEN_AI_REQUEST_MODEL],
  provider: [ATTR_GEN_AI_PROVIDER_NAME, ATTR_GEN_AI_SYSTEM],
  inputTokens: [ATTR_GEN_AI_USAGE_INPUT_TOKENS, ATTR_GEN_AI_USAGE_PROMPT_TOKENS],
  outputTokens: [ATTR_GEN_AI_USAGE_OUTPUT_TOKENS, ATTR_GEN_AI_USAGE_COMPLETION_TOKENS],
  cachedInputTokens: [
    ATTR_GEN_AI_USAGE_CACHE_READ_INPUT_TOKENS,
    'gen_ai.usage.cache_read_input_tokens',
    'gen_ai.usage.details.cache_read_tokens',
  ],
  cacheWriteTokens: [
    ATTR_GEN_AI_USAGE_CACHE_CREATION_INPUT_TOKENS,
    'gen_ai.usage.cache_creation_input_tokens',
    'gen_ai.usage.details.cache_write_tokens',
  ],
  cacheWriteHourTokens: [LOOP.cacheWriteHourTokens],
  serviceTier: [LOOP.serviceTier, ATTR_OPENAI_RESPONSE_SERVICE_TIER],
  costUsd: ['gen_ai.usage.cost', 'gen_ai.cost.total_cost', 'operation.cost'],
} satisfies UsageKeys;

export const getOperationRole = (operation: unknown): SpanRole | undefined =>
  ROLES.get(operation) ?? ROLES.get(toText(operation)?.trim().toLowerCase());

/** Conventions name a span after its operation and then its subject. */
const getSubject = (span: Span): string | undefined => toName(span.name.slice(span.name.indexOf(' ') + 1));

/** OpenTelemetry's GenAI conventions. Most other dialects are variations of this one. */
export const genAi: Dialect = {
  name: 'gen-ai',
  hint:
    'Record gen_ai.tool.call.arguments and gen_ai.tool.call.result on tool spans. In the AI SDK, set recordInputs: true and ' +
    'recordOutputs: true. Libraries that follow the conventions take OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT=span_only.',

  conversationKeys: [ATTR_GEN_AI_CONVERSATION_ID, ATTR_SESSION_ID],

  getRole({ attributes }) {
    const operation = attributes.get(ATTR_GEN_AI_OPERATION_NAME);
    if (operation !== undefined) return getOperationRole(operation) ?? 'part';
    // The first versions of the conventions named no operation.
    return attributes.has(ATTR_GEN_AI_RESPONSE_FINISH_REASONS) ? 'model' : undefined;
  },

  readUsage: ({ attributes }) => readUsageAttributes(attributes, GEN_AI_USAGE_KEYS),

  readModel(span, select) {
    const { attributes } = span;
    return {
      finish: readFinish(attributes.get(ATTR_GEN_AI_RESPONSE_FINISH_REASONS)),
      agent: toName(attributes.get(ATTR_GEN_AI_AGENT_NAME)),
      input:
        readTranscriptAttribute(attributes, ATTR_GEN_AI_INPUT_MESSAGES, select) ?? readEventInput(span.events, select),
      output: readMessages(attributes.get(ATTR_GEN_AI_OUTPUT_MESSAGES)) ?? readEventOutput(span.events),
    };
  },

  readTool(span) {
    const { attributes } = span;
    const call = {
      tool: toName(attributes.get(ATTR_GEN_AI_TOOL_NAME)) ?? getSubject(span),
      id: toName(attributes.get(ATTR_GEN_AI_TOOL_CALL_ID)),
      arguments: attributes.get(ATTR_GEN_AI_TOOL_CALL_ARGUMENTS),
      result: attributes.get(ATTR_GEN_AI_TOOL_CALL_RESULT),
      failed: attributes.has(ATTR_ERROR_TYPE) || attributes.get('gen_ai.tool.status') === 'error',
    };
    const isInEvents = call.arguments === undefined && call.result === undefined && span.events.length > 0;
    return isInEvents ? { ...call, ...readEventToolCall(span.events) } : call;
  },

  readContainer({ attributes, name }) {
    return {
      stepNumber: toCount(/^step (\d+)$/.exec(name)?.[1]),
      name: toName(attributes.get(ATTR_GEN_AI_AGENT_NAME) ?? attributes.get(ATTR_GEN_AI_WORKFLOW_NAME)),
      finish: readFinish(attributes.get(ATTR_GEN_AI_RESPONSE_FINISH_REASONS)),
      ending: readStatedTermination(attributes.get('gen_ai.agent.finish_reason')),
    };
  },
};
