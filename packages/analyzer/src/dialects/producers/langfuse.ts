import type { SpanRole } from '../../model/fact.ts';
import type { Span } from '../../otlp/span.ts';
import type { Dialect } from '../dialect.ts';
import { getGraphRole, readCapNotice, unwrapToolMessage } from '../langchain.ts';
import { type Message, readMessage } from '../messages.ts';
import { readRequestPayload, readResponsePayload } from '../payloads.ts';
import { ATTR_GEN_AI_TOOL_NAME } from '../semconv.ts';
import { type ParsedUsage, readUsageObject } from '../usage.ts';
import { parseJsonAttribute, toAmount, toCount, toJsonObject, toName, toText } from '../values.ts';
import { genAi } from './gen-ai.ts';

const INPUT_KEY = 'langfuse.observation.input';
const OUTPUT_KEY = 'langfuse.observation.output';

const ROLES = new Map<unknown, SpanRole>([
  ['generation', 'model'],
  ['tool', 'tool'],
  ['agent', 'agent'],
  ['chain', 'chain'],
  ['span', 'chain'],
]);

/** The Python SDK writes metadata values as JSON. */
const readMetadata = ({ attributes }: Span, key: string): string | undefined =>
  toName(toText(attributes.get(`langfuse.observation.metadata.${key}`))?.replace(/^"(.*)"$/s, '$1'));

function readOutput(output: unknown): Message[] | undefined {
  // Text that opens like JSON and does not parse was cut off.
  const isPlainText = typeof output === 'string' && /^\s*[^\s[{]/.test(output) && output !== 'null';
  return isPlainText ? [readMessage({ role: 'assistant', content: output })] : readResponsePayload(output);
}

/** In Langfuse's own form `input` and `output` leave out the tokens that have a key of their own. */
function readUsageDetails(value: unknown): ParsedUsage {
  const details = toJsonObject(parseJsonAttribute(value));
  if (!('input' in details || 'output' in details)) return readUsageObject(details);
  const sumCounts = (pattern: RegExp): number =>
    Object.entries(details).reduce((sum, [key, count]) => sum + (pattern.test(key) ? (toCount(count) ?? 0) : 0), 0);
  return {
    inputTokens: sumCounts(/^input($|_)|^cache_.*_input_tokens$/),
    outputTokens: sumCounts(/^output($|_)/),
    cachedInputTokens: sumCounts(/cache_read|cached/),
    cacheWriteTokens: sumCounts(/cache_creation(_input_tokens)?$/),
  };
}

/** Langfuse's SDKs, and its exports of observations. */
export const langfuse: Dialect = {
  name: 'langfuse',
  hint: 'Set LANGFUSE_OBSERVE_DECORATOR_IO_CAPTURE_ENABLED=true, and pass no mask function or capture_input=False to Langfuse.',
  conversationKeys: [...genAi.conversationKeys, 'langfuse.session.id'],

  getRole(span) {
    const type = span.attributes.get('langfuse.observation.type');
    if (type === undefined) return undefined;
    const role = ROLES.get(type) ?? 'part';
    if (role === 'model' || role === 'tool') return role;
    return getGraphRole(readMetadata(span, 'langgraph_node'), span.name) ?? genAi.getRole(span) ?? role;
  },

  readError: ({ attributes }) =>
    attributes.get('langfuse.observation.level') === 'ERROR'
      ? (toText(attributes.get('langfuse.observation.status_message')) ?? '')
      : undefined,

  readUsage(span) {
    const { attributes } = span;
    const conventional = genAi.readUsage(span);
    const details = attributes.get('langfuse.observation.usage_details');
    return {
      ...(details === undefined ? conventional : readUsageDetails(details)),
      model: toName(attributes.get('langfuse.observation.model.name')) ?? conventional.model,
      provider: readMetadata(span, 'ls_provider') ?? conventional.provider,
      costUsd: toAmount(toJsonObject(parseJsonAttribute(attributes.get('langfuse.observation.cost_details'))).total),
    };
  },

  readModel(span, select) {
    const parsed = genAi.readModel(span, select);
    parsed.agent ??= readMetadata(span, 'lc_agent_name');
    parsed.node = readMetadata(span, 'langgraph_node');
    parsed.input ??= readRequestPayload(span.attributes.get(INPUT_KEY), select);
    parsed.output ??= readOutput(span.attributes.get(OUTPUT_KEY));
    return parsed;
  },

  readTool(span) {
    const { attributes } = span;
    const conventional = genAi.readTool(span);
    const message = unwrapToolMessage(attributes.get(OUTPUT_KEY) ?? conventional.result);
    return {
      tool: toName(attributes.get(ATTR_GEN_AI_TOOL_NAME)) ?? message.tool ?? toName(span.name),
      id: conventional.id ?? message.id ?? readMetadata(span, 'tool_call_id'),
      arguments: attributes.get(INPUT_KEY) ?? conventional.arguments,
      result: message.result,
      failed: conventional.failed || message.failed,
    };
  },

  readContainer(span) {
    const parsed = genAi.readContainer(span);
    parsed.name ??= toName(span.name);
    parsed.ending ??= readCapNotice(span.attributes, OUTPUT_KEY);
    return parsed;
  },
};
