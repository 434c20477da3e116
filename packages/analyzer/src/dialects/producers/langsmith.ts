import type { Span } from '../../otlp/span.ts';
import type { Dialect } from '../dialect.ts';
import { getGraphRole, readCapNotice, unwrapToolMessage } from '../langchain.ts';
import { readRequestPayload, readResponsePayload } from '../payloads.ts';
import {
  ATTR_EXCEPTION_MESSAGE,
  ATTR_GEN_AI_COMPLETION,
  ATTR_GEN_AI_PROMPT,
  ATTR_GEN_AI_TOOL_NAME,
  EVENT_EXCEPTION,
} from '../semconv.ts';
import { getEventAttribute, parseJsonAttribute, toCount, toJsonObject, toName, toText } from '../values.ts';
import { genAi } from './gen-ai.ts';

const utf8 = new TextDecoder();

const readGraphNode = ({ attributes }: Span): string | undefined =>
  toName(attributes.get('langsmith.metadata.langgraph_node'));

/** Some versions of the Python SDK write the JSON as bytes, and `{}` stands for hidden content. */
function readPayload({ attributes }: Span, key: string): unknown {
  const value = attributes.get(key);
  const payload = value instanceof Uint8Array ? utf8.decode(value) : value;
  return payload === '{}' ? undefined : payload;
}

/** LangSmith's OpenTelemetry exporter, and its exports of runs. */
export const langSmith: Dialect = {
  name: 'langsmith',
  hint: 'Set LANGSMITH_HIDE_INPUTS=false and LANGSMITH_HIDE_OUTPUTS=false.',
  conversationKeys: [
    ...genAi.conversationKeys,
    'langsmith.metadata.thread_id',
    'langsmith.metadata.session_id',
    'langsmith.metadata.conversation_id',
  ],

  getRole(span) {
    const kind = span.attributes.get('langsmith.span.kind');
    if (typeof kind !== 'string') return undefined;
    const runType = kind.toLowerCase();
    if (runType === 'llm') return 'model';
    if (runType === 'tool') return 'tool';
    return runType === 'chain' ? (getGraphRole(readGraphNode(span), span.name) ?? 'chain') : 'part';
  },

  // The exporter sets the status to OK when a run starts, and the SDK then ignores the error status.
  readError: (span) => toText(getEventAttribute(span, EVENT_EXCEPTION, ATTR_EXCEPTION_MESSAGE)),

  readUsage(span) {
    const usage = genAi.readUsage(span);
    const metadata = toJsonObject(parseJsonAttribute(span.attributes.get('langsmith.metadata.usage_metadata')));
    const details = toJsonObject(metadata.input_token_details);
    usage.inputTokens ??= toCount(metadata.input_tokens);
    usage.outputTokens ??= toCount(metadata.output_tokens);
    usage.cachedInputTokens ??= toCount(details.cache_read);
    usage.cacheWriteTokens ??= toCount(details.cache_creation);
    return usage;
  },

  readModel(span, select) {
    const parsed = genAi.readModel(span, select);
    parsed.agent ??= toName(span.attributes.get('langsmith.metadata.lc_agent_name'));
    parsed.node = readGraphNode(span);
    parsed.input ??= readRequestPayload(readPayload(span, ATTR_GEN_AI_PROMPT), select);
    parsed.output ??= readResponsePayload(readPayload(span, ATTR_GEN_AI_COMPLETION));
    return parsed;
  },

  readTool(span) {
    const conventional = genAi.readTool(span);
    const message = unwrapToolMessage(readPayload(span, ATTR_GEN_AI_COMPLETION) ?? conventional.result);
    return {
      tool: toName(span.attributes.get(ATTR_GEN_AI_TOOL_NAME)) ?? toName(span.name),
      id: conventional.id ?? message.id,
      arguments: readPayload(span, ATTR_GEN_AI_PROMPT) ?? conventional.arguments,
      result: message.result,
      failed: conventional.failed || message.failed,
    };
  },

  readContainer: ({ name, attributes }) => ({
    name: toName(name),
    ending: readCapNotice(attributes, ATTR_GEN_AI_COMPLETION),
  }),
};
