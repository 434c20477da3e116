import { memoizeByName } from '@loopledger/ledger';
import * as semconv from '@opentelemetry/semantic-conventions/incubating';

/** The GenAI conventions are not stable, so the build inlines the names of the installed release. */
export const GEN_AI = {
  operation: semconv.ATTR_GEN_AI_OPERATION_NAME,
  agentName: semconv.ATTR_GEN_AI_AGENT_NAME,
  conversationId: semconv.ATTR_GEN_AI_CONVERSATION_ID,
  provider: semconv.ATTR_GEN_AI_PROVIDER_NAME,
  model: semconv.ATTR_GEN_AI_REQUEST_MODEL,
  finishReasons: semconv.ATTR_GEN_AI_RESPONSE_FINISH_REASONS,
  inputTokens: semconv.ATTR_GEN_AI_USAGE_INPUT_TOKENS,
  outputTokens: semconv.ATTR_GEN_AI_USAGE_OUTPUT_TOKENS,
  cachedInputTokens: semconv.ATTR_GEN_AI_USAGE_CACHE_READ_INPUT_TOKENS,
  cacheWriteTokens: semconv.ATTR_GEN_AI_USAGE_CACHE_CREATION_INPUT_TOKENS,
  toolName: semconv.ATTR_GEN_AI_TOOL_NAME,
  toolCallId: semconv.ATTR_GEN_AI_TOOL_CALL_ID,
} as const;

export const OPERATION = {
  invokeAgent: semconv.GEN_AI_OPERATION_NAME_VALUE_INVOKE_AGENT,
  chat: semconv.GEN_AI_OPERATION_NAME_VALUE_CHAT,
  generateContent: semconv.GEN_AI_OPERATION_NAME_VALUE_GENERATE_CONTENT,
  executeTool: semconv.GEN_AI_OPERATION_NAME_VALUE_EXECUTE_TOOL,
} as const;

export const ERROR_TYPE = semconv.ATTR_ERROR_TYPE;
export const SERVICE_NAME = semconv.ATTR_SERVICE_NAME;

/** The names that the AI SDK, Mastra and LangChain (`_llmType`) give to providers that the registry lists. */
const PROVIDER_ALIASES: readonly (readonly [pattern: RegExp, registryName: string])[] = [
  [/bedrock/, semconv.GEN_AI_PROVIDER_NAME_VALUE_AWS_BEDROCK],
  [/vertex/, semconv.GEN_AI_PROVIDER_NAME_VALUE_GCP_VERTEX_AI],
  [/^(google|gemini)/, semconv.GEN_AI_PROVIDER_NAME_VALUE_GCP_GEMINI],
  [/^azure([-_]?openai.*)?$/, semconv.GEN_AI_PROVIDER_NAME_VALUE_AZURE_AI_OPENAI],
  [/^mistral/, semconv.GEN_AI_PROVIDER_NAME_VALUE_MISTRAL_AI],
  [/^x-?ai$/, semconv.GEN_AI_PROVIDER_NAME_VALUE_X_AI],
  [/watsonx/, semconv.GEN_AI_PROVIDER_NAME_VALUE_IBM_WATSONX_AI],
];

/** The registry's value of `gen_ai.provider.name`, or `provider` itself if the registry has none. */
export const toRegistryProviderName: (provider: string) => string = memoizeByName((_, provider) => {
  const name = provider.toLowerCase();
  return PROVIDER_ALIASES.find(([pattern]) => pattern.test(name))?.[1] ?? provider;
});
