import type { SpanRole } from '../../model/fact.ts';
import type { Span } from '../../otlp/span.ts';
import type { Dialect, ParsedToolSpan } from '../dialect.ts';
import {
  buildPrefixedKeys,
  cacheKeysByIndex,
  collectIndexedItems,
  FlatMessages,
  type MessageReaderFactory,
} from '../flat-messages.ts';
import { getGraphRole, readCapNotice, unwrapToolMessage } from '../langchain.ts';
import type { Message } from '../messages.ts';
import { readRequestPayload, readResponsePayload } from '../payloads.ts';
import { convertReactText, usesReactText } from '../react-text.ts';
import { ATTR_SESSION_ID } from '../semconv.ts';
import { readFinish } from '../termination.ts';
import { readUsageAttributes, type UsageKeys } from '../usage.ts';
import { parseJsonAttribute, toCount, toJsonObject, toName, toText } from '../values.ts';

const USAGE_KEYS: UsageKeys = {
  model: ['llm.model_name'],
  provider: ['llm.provider', 'llm.system'],
  inputTokens: ['llm.token_count.prompt'],
  outputTokens: ['llm.token_count.completion'],
  cachedInputTokens: ['llm.token_count.prompt_details.cache_read'],
  cacheWriteTokens: ['llm.token_count.prompt_details.cache_write'],
  costUsd: ['llm.cost.total'],
};

const STEP_NAME = /(^|[._ ])(step|turn)( \d+)?$/i;
const NO_TOOL_CHOICE = /"tool_choice": ?(\{"type": ?)?"none"/;
const CREWAI_MAX_ITER = /\bmax_iter(?:": ?|=)(\d+)/;
const GRAPH_NODE = /"langgraph_node": ?"([^"]{1,128})"/;

const createMessageReader: MessageReaderFactory = (prefix) => {
  const keys = buildPrefixedKeys(`${prefix}message.`, [
    'role',
    'content',
    'contents.0.message_content.text',
    'tool_call_id',
  ]);
  const callKeys = cacheKeysByIndex((index) =>
    buildPrefixedKeys(`${prefix}message.tool_calls.${index}.tool_call.`, ['id', 'function.name', 'function.arguments']),
  );
  return (attributes) => ({
    role: attributes.get(keys.role),
    content: attributes.get(keys.content) ?? attributes.get(keys['contents.0.message_content.text']),
    tool_call_id: attributes.get(keys.tool_call_id),
    tool_calls: collectIndexedItems((index) => {
      const call = callKeys(index);
      const name = attributes.get(call['function.name']);
      const id = attributes.get(call.id);
      return (name ?? id) === undefined
        ? undefined
        : { name, id, arguments: attributes.get(call['function.arguments']) };
    }),
  });
};
const INPUT = new FlatMessages('llm.input_messages.', createMessageReader);
const OUTPUT = new FlatMessages('llm.output_messages.', createMessageReader);

function readGraphNode({ attributes }: Span): string | undefined {
  const node = GRAPH_NODE.exec(toText(attributes.get('metadata')) ?? '')?.[1];
  // A copy, since a slice would pin the whole of the metadata.
  return node && Buffer.from(node).toString();
}

function getContainerRole(span: Span, otherwise: SpanRole): SpanRole {
  return getGraphRole(readGraphNode(span), span.name) ?? (STEP_NAME.test(span.name) ? 'step' : otherwise);
}

function offersTools({ attributes }: Span, parameters: string): boolean {
  return (
    (attributes.has('llm.tools.0.tool.json_schema') || parameters.includes('"tools"')) &&
    !NO_TOOL_CHOICE.test(parameters)
  );
}

function readMaxTurns({ attributes, scope }: Span): number | undefined {
  if (!scope.endsWith('crewai')) return toCount(attributes.get('smolagents.max_steps'));
  const isAgent = attributes.get('openinference.span.kind') === 'AGENT';
  return isAgent ? toCount(CREWAI_MAX_ITER.exec(toText(attributes.get('input.value')) ?? '')?.[1]) : undefined;
}

/** LlamaIndex's result repeats the arguments, which would make equal results differ. */
function unwrapToolOutput(output: unknown): ParsedToolSpan | undefined {
  const envelope = toJsonObject(toText(output)?.includes('"raw_input"') && parseJsonAttribute(output));
  if (!('raw_output' in envelope)) return undefined;
  return { result: envelope.raw_output ?? envelope.blocks, failed: envelope.is_error === true };
}

export const openInference: Dialect = {
  name: 'open-inference',
  hint:
    'Unset OPENINFERENCE_HIDE_INPUTS and OPENINFERENCE_HIDE_OUTPUTS, and raise OTEL_SPAN_ATTRIBUTE_COUNT_LIMIT: ' +
    'long transcripts fill the default of 128.',

  conversationKeys: [ATTR_SESSION_ID],

  getRole(span) {
    const kind = span.attributes.get('openinference.span.kind');
    switch (kind) {
      case undefined:
        // Python's SDK drops the oldest attributes of a full span.
        return span.droppedAttributes > 0 && span.scope.startsWith('openinference') ? 'model' : undefined;
      case 'LLM':
        // LlamaIndex gives this kind to every method of a model, also to those that only build a request.
        return /\._(prepare|validate)/.test(span.name) ? 'part' : 'model';
      case 'TOOL':
        return 'tool';
      case 'AGENT':
        return getContainerRole(span, 'agent');
      case 'CHAIN':
        return getContainerRole(span, 'chain');
      default:
        return 'part';
    }
  },

  readUsage: ({ attributes }) => readUsageAttributes(attributes, USAGE_KEYS),

  readModel(span, select) {
    const { attributes } = span;
    // A long transcript fills the span's attribute limit. The raw request and response may still be there.
    const isFull = span.droppedAttributes > 0;
    const readRawOutput = (): Message[] | undefined => readResponsePayload(attributes.get('output.value'));
    const parameters = toText(attributes.get('llm.invocation_parameters')) ?? '';
    const parsed = {
      finish: readFinish(attributes.get('llm.finish_reason')),
      node: readGraphNode(span),
      offersTools: isFull ? undefined : offersTools(span, parameters),
      input: isFull
        ? readRequestPayload(attributes.get('input.value'), select)
        : INPUT.readSelected(attributes, select),
      output: isFull
        ? (readRawOutput() ?? OUTPUT.readAll(attributes))
        : (OUTPUT.readAll(attributes) ?? readRawOutput()),
    };
    return usesReactText(parameters) ? convertReactText(parsed) : parsed;
  },

  readTool({ attributes, name }) {
    const output = attributes.get('output.value');
    const message = unwrapToolOutput(output) ?? unwrapToolMessage(output);
    return {
      ...message,
      tool: toName(attributes.get('tool.name')) ?? toName(name),
      id: toName(attributes.get('tool.id') ?? attributes.get('tool_call.id')) ?? message.id,
      arguments: attributes.get('input.value'),
    };
  },

  readContainer(span) {
    const { attributes, name, scope } = span;
    return {
      maxTurns: readMaxTurns(span),
      ending: scope.endsWith('langchain') ? readCapNotice(attributes, 'output.value') : undefined,
      name: toName(attributes.get('agent.name') ?? attributes.get('graph.node.id') ?? name),
      finish: readFinish(attributes.get('llm.finish_reason')),
    };
  },
};
