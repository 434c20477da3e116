import type { SpanRole } from '../../model/fact.ts';
import type { Span } from '../../otlp/span.ts';
import type { Dialect } from '../dialect.ts';
import {
  buildPrefixedKeys,
  cacheKeysByIndex,
  collectIndexedItems,
  FlatMessages,
  type MessageReaderFactory,
} from '../flat-messages.ts';
import { getGraphRole, readCapNotice, unwrapToolMessage } from '../langchain.ts';
import { ATTR_GEN_AI_TOOL_NAME } from '../semconv.ts';
import { parseJsonAttribute, toJsonObject, toName } from '../values.ts';
import { genAi } from './gen-ai.ts';

const LANGCHAIN_JS_SCOPE = '@traceloop/instrumentation-langchain';
const MODEL_REQUESTS = new Set<unknown>(['chat', 'completion']);

const createMessageReader: MessageReaderFactory = (prefix) => {
  const keys = buildPrefixedKeys(prefix, ['role', 'content', 'finish_reason', 'tool_call_id']);
  const callKeys = cacheKeysByIndex((index) =>
    buildPrefixedKeys(`${prefix}tool_calls.${index}.`, ['name', 'id', 'arguments']),
  );
  return (attributes) => {
    const content = attributes.get(keys.content);
    // Anthropic's content blocks are written as JSON text.
    const blocks = typeof content === 'string' && content.includes('"tool_') ? parseJsonAttribute(content) : undefined;
    return {
      role: attributes.get(keys.role),
      content: blocks ?? content,
      finish_reason: attributes.get(keys.finish_reason),
      tool_call_id: attributes.get(keys.tool_call_id),
      tool_calls: collectIndexedItems((index) => {
        const call = callKeys(index);
        const name = attributes.get(call.name);
        return name ? { name, id: attributes.get(call.id), arguments: attributes.get(call.arguments) } : undefined;
      }),
    };
  };
};
const INPUT = new FlatMessages('gen_ai.prompt.', createMessageReader);
const OUTPUT = new FlatMessages('gen_ai.completion.', createMessageReader);

const readGraphNode = ({ attributes }: Span): string | undefined =>
  toName(attributes.get('traceloop.association.properties.langgraph_node'));

const readEntityName = ({ attributes }: Span): string | undefined =>
  toName(attributes.get('traceloop.entity.name') ?? attributes.get('traceloop.workflow.name'));

function getEntityRole(span: Span, kind: unknown): SpanRole {
  const conventional = genAi.getRole(span);
  if (kind === 'tool' || conventional === 'tool') return 'tool';
  if (conventional === 'model') return 'model';
  const isAgent = kind === 'agent' || conventional === 'agent';
  return getGraphRole(readGraphNode(span), readEntityName(span)) ?? (isAgent ? 'agent' : 'chain');
}

/** Traceloop's SDKs and instrumentations. */
export const openLlmetry: Dialect = {
  ...genAi,
  name: 'open-llmetry',
  hint: 'Set TRACELOOP_TRACE_CONTENT=true.',

  conversationKeys: [
    ...genAi.conversationKeys,
    'traceloop.association.properties.session_id',
    'traceloop.association.properties.thread_id',
  ],

  getRole(span) {
    const kind = span.attributes.get('traceloop.span.kind');
    if (kind !== undefined) return getEntityRole(span, kind);
    const isModel =
      MODEL_REQUESTS.has(span.attributes.get('llm.request.type')) ||
      span.attributes.has('gen_ai.completion.0.role') ||
      ((span.scope === LANGCHAIN_JS_SCOPE || span.attributes.has('traceloop.workflow.name')) &&
        genAi.getRole(span) === 'model');
    return isModel ? 'model' : undefined;
  },

  readModel(span, select) {
    const parsed = genAi.readModel(span, select);
    parsed.node = readGraphNode(span);
    parsed.input ??= INPUT.readSelected(span.attributes, select);
    parsed.output ??= OUTPUT.readAll(span.attributes);
    // Its JavaScript instrumentation of LangChain records no tool calls, and starts a trace for each model call.
    parsed.lacksCallIds = span.scope === LANGCHAIN_JS_SCOPE && span.parentSpanId === undefined;
    return parsed;
  },

  readTool(span) {
    const { attributes } = span;
    const conventional = genAi.readTool(span);
    const message = unwrapToolMessage(attributes.get('traceloop.entity.output') ?? conventional.result);
    const input = attributes.get('traceloop.entity.input') ?? conventional.arguments;
    // Python's LangChain input also holds the graph's step number and checkpoint ids.
    const { inputs, input_str } = toJsonObject(parseJsonAttribute(input));
    return {
      tool: toName(attributes.get(ATTR_GEN_AI_TOOL_NAME)) ?? message.tool ?? readEntityName(span) ?? conventional.tool,
      id: conventional.id ?? message.id,
      arguments: input_str === undefined ? input : (inputs ?? input_str),
      result: message.result,
      failed: conventional.failed || message.failed,
    };
  },

  readContainer(span) {
    const parsed = genAi.readContainer(span);
    parsed.name ??= readEntityName(span);
    parsed.ending ??= readCapNotice(span.attributes, 'traceloop.entity.output');
    return parsed;
  },
};
