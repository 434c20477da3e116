// LangSmith's runs, converted to the attributes that its SDK exports.
import { toJsonObject } from '../../dialects/values.ts';
import type { JsonObject } from '../../otlp/json-attributes.ts';
import { readResource } from '../../otlp/span.ts';
import {
  type AttributeMap,
  getField,
  parseEmbeddedJson,
  SPAN_ID_BYTES,
  setAttributes,
  TRACE_ID_BYTES,
  toId,
  toJsonText,
  toMicroseconds,
  toStringOrEmpty,
} from './fields.ts';
import type { SpanFormat } from './format.ts';

const OPERATION_NAMES = new Map([
  ['llm', 'chat'],
  ['tool', 'execute_tool'],
  ['retriever', 'retrieval'],
  ['embedding', 'embeddings'],
]);

function readRunAttributes(run: JsonObject): AttributeMap {
  const runType = toStringOrEmpty(run.run_type).toLowerCase();
  const extra = toJsonObject(parseEmbeddedJson(run.extra));
  const metadata = toJsonObject(extra.metadata ?? run.metadata ?? run.custom_metadata);
  const parameters = toJsonObject(extra.invocation_params);
  const usage = { ...run, ...toJsonObject(run.token_usage) };
  const attributes: AttributeMap = new Map();
  for (const [key, value] of Object.entries(metadata)) {
    setAttributes(attributes, { [`langsmith.metadata.${key}`]: typeof value === 'object' ? toJsonText(value) : value });
  }
  setAttributes(attributes, {
    'langsmith.span.kind': runType,
    'langsmith.trace.name': toStringOrEmpty(run.name),
    'gen_ai.operation.name': OPERATION_NAMES.get(runType) ?? runType,
    'gen_ai.prompt': toJsonText(run.inputs),
    'gen_ai.completion': toJsonText(run.outputs),
  });
  // A chain's token counts are the sums of its children's.
  if (runType === 'llm') {
    setAttributes(attributes, {
      'gen_ai.request.model': toStringOrEmpty(metadata.ls_model_name ?? getField(parameters, 'model', 'model_name')),
      'gen_ai.usage.input_tokens': Number(usage.prompt_tokens) || undefined,
      'gen_ai.usage.output_tokens': Number(usage.completion_tokens) || undefined,
    });
  }
  if (runType === 'tool') {
    setAttributes(attributes, {
      'gen_ai.tool.name': toStringOrEmpty(run.name),
      'gen_ai.tool.call.id': toStringOrEmpty(extra.tool_call_id ?? metadata.tool_call_id),
    });
  }
  return attributes;
}

export const langSmithRun: SpanFormat = {
  matches: (item) => typeof item.run_type === 'string' && getField(item, 'id', 'run_id') !== undefined,

  read(run, ancestry) {
    const id = getField(run, 'id', 'run_id');
    const parentId = getField(run, 'parent_run_id', 'parent_id');
    const service = toStringOrEmpty(getField(run, 'session_name', 'project_name'));
    return {
      // The id of a trace is that of its root run.
      traceId:
        toId(run.trace_id, TRACE_ID_BYTES) ?? ancestry.traceId ?? (parentId ? undefined : toId(id, TRACE_ID_BYTES)),
      spanId: toId(id, SPAN_ID_BYTES),
      parentSpanId: toId(parentId, SPAN_ID_BYTES) ?? ancestry.spanId,
      name: toStringOrEmpty(run.name),
      start: toMicroseconds(run.start_time, "a run's start_time") ?? 0,
      end: toMicroseconds(run.end_time, "a run's end_time"),
      failed: Boolean(run.error) || run.status === 'error',
      statusMessage: toStringOrEmpty(run.error),
      resource: readResource(new Map([['service.name', service]])),
      scope: 'langsmith',
      attributes: readRunAttributes(run),
      droppedAttributes: 0,
      events: [],
    };
  },
};
