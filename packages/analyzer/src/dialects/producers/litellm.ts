import type { JsonObject } from '../../otlp/json-attributes.ts';
import type { Span } from '../../otlp/span.ts';
import type { Dialect } from '../dialect.ts';
import { allowsTools, readRequestPayload, readResponsePayload } from '../payloads.ts';
import { parsePythonLiteral } from '../python-literal.ts';
import { ATTR_GEN_AI_OPERATION_NAME, EVENT_EXCEPTION } from '../semconv.ts';
import { readUsageObject } from '../usage.ts';
import { toName } from '../values.ts';
import { genAi } from './gen-ai.ts';

const RAW_REQUEST_KEY = /^llm\.([^.]+)\.(messages|input|contents)$/;
const MODEL_OPERATION = /chat|completion|responses|messages|generate_content/;

/** The provider of a `raw_gen_ai_request` span, which has the fields of the request and the response under `llm.PROVIDER.`. */
function findRawProvider({ attributes, scope }: Span): string | undefined {
  if (scope !== 'litellm' || attributes.has('litellm.call_id')) return undefined;
  for (const key of attributes.keys()) {
    const provider = RAW_REQUEST_KEY.exec(key)?.[1];
    if (provider) return provider;
  }
  return undefined;
}

function readRawFields({ attributes }: Span, provider: string, ...names: string[]): JsonObject {
  const values = names.map((name) => [name, attributes.get(`llm.${provider}.${name}`)]);
  return Object.fromEntries(values.map(([name, value]) => [name, parsePythonLiteral(value) ?? value]));
}

/** A call that fails has no span. It adds an event to the application's span, whose status an earlier call fixed as OK. */
const recordsFailedCall = ({ scope, name, failed, events }: Span): boolean =>
  scope !== 'litellm' &&
  name !== 'litellm_request' &&
  (failed || events.some((event) => event.name === EVENT_EXCEPTION));

/**
 * LiteLLM's `otel` callback. Under an application's span it overwrites that span's attributes with each call's, so only
 * the raw request spans show every call.
 */
export const liteLlm: Dialect = {
  ...genAi,
  name: 'litellm',
  hint: 'Set USE_OTEL_LITELLM_REQUEST_SPAN=true and litellm.turn_off_message_logging = False.',

  getRole(span) {
    const { attributes } = span;
    if (!attributes.has('litellm.call_id')) {
      const provider = findRawProvider(span);
      // An embedding request has `input` too.
      return provider && !attributes.has(`llm.${provider}.data`) ? 'model' : undefined;
    }
    if (recordsFailedCall(span)) return 'chain';
    const operation = attributes.get('llm.request.type') ?? attributes.get(ATTR_GEN_AI_OPERATION_NAME);
    return MODEL_OPERATION.test(String(operation)) ? 'model' : genAi.getRole(span);
  },

  readContainer: (span) => ({ name: genAi.readContainer(span).name, hasFailedCall: recordsFailedCall(span) }),

  readUsage(span) {
    const provider = findRawProvider(span);
    if (!provider) return genAi.readUsage(span);
    const { model, modelVersion, usage, usageMetadata } = readRawFields(
      span,
      provider,
      'model',
      'modelVersion',
      'usage',
      'usageMetadata',
    );
    return { ...readUsageObject(usage ?? usageMetadata), model: toName(model ?? modelVersion), provider };
  },

  readModel(span, select) {
    const provider = findRawProvider(span);
    if (!provider) return genAi.readModel(span, select);
    const request = readRawFields(span, provider, 'messages', 'input', 'contents', 'tools', 'tool_choice');
    const response = readRawFields(
      span,
      provider,
      'choices',
      'candidates',
      'output',
      'role',
      'content',
      'stop_reason',
      'stopReason',
    );
    return {
      offersTools: allowsTools(request),
      input: readRequestPayload(request, select),
      output: readResponsePayload(response),
    };
  },
};
