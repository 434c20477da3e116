// Console dumps and the exports of some backends leave out the instrumentation scope, by which most producers are known.

import type { Span } from '../otlp/span.ts';
import {
  ATTR_GEN_AI_AGENT_NAME,
  ATTR_GEN_AI_OPERATION_NAME,
  ATTR_GEN_AI_PROVIDER_NAME,
  ATTR_GEN_AI_SYSTEM,
  ATTR_GEN_AI_WORKFLOW_NAME,
} from './semconv.ts';

type Marker = (span: Span) => boolean;

const hasAttribute =
  (...keys: string[]): Marker =>
  ({ attributes }) =>
    keys.some((key) => attributes.has(key));

const hasProvider =
  (provider: string): Marker =>
  ({ attributes }) =>
    (attributes.get(ATTR_GEN_AI_PROVIDER_NAME) ?? attributes.get(ATTR_GEN_AI_SYSTEM)) === provider;

const isLogfireSpan = hasAttribute('logfire.span_type');

const SCOPES: readonly [scope: string, matches: Marker][] = [
  ['openinference.instrumentation.agno', hasAttribute('agno.agent.id', 'agno.team.id')],
  ['openinference.instrumentation.smolagents', hasAttribute('smolagents.max_steps')],
  ['openinference.instrumentation.crewai', hasAttribute('task_key', 'crew_key')],
  ['strands', hasProvider('strands-agents')],
  ['agent_framework', hasProvider('microsoft.agent_framework')],
  ['semantic_kernel', hasAttribute('gen_ai.response.finish_reason')],
  ['pydantic-ai', hasAttribute('pydantic_ai.all_messages', 'model_request_parameters')],
  ['com.anthropic.sdk', hasAttribute('anthropic.message.stop_reason', 'anthropic.tool_result.content')],
  ['logfire.openai', (span) => isLogfireSpan(span) && span.attributes.has('logfire.tags')],
  ['logfire.openai_agents', (span) => isLogfireSpan(span) && hasProvider('openai')(span)],
  ['gemini-cli', ({ attributes }) => attributes.get(ATTR_GEN_AI_AGENT_NAME) === 'gemini-cli'],
  ['litellm', ({ name }) => name === 'raw_gen_ai_request'],
  ['openlit.instrumentation.langgraph', hasProvider('langgraph')],
  [
    'openlit',
    ({ attributes }) =>
      attributes.has('gen_ai.application_name') ||
      (attributes.has(ATTR_GEN_AI_WORKFLOW_NAME) && !attributes.has(ATTR_GEN_AI_OPERATION_NAME)),
  ],
  [
    'opentelemetry.instrumentation.openai_agents',
    ({ attributes }) => attributes.get('gen_ai.agent.description') === 'OpenAI Agents instrumentation',
  ],
  [
    'opentelemetry.instrumentation.google_genai',
    (span) => hasProvider('gemini')(span) && !span.attributes.has(ATTR_GEN_AI_AGENT_NAME),
  ],
  ['opentelemetry.util.genai.agent', hasAttribute('gen_ai.agent.invocation.root')],
];

/** Returns `span`, or for a span without a scope a copy with the scope that its attributes show. */
export function withInferredScope(span: Span): Span {
  const scope = span.scope === '' ? SCOPES.find(([, matches]) => matches(span))?.[0] : undefined;
  if (!scope) return span;
  // A decoder's span has getters, which a spread would leave out.
  return new Proxy(span, { get: (target, key) => (key === 'scope' ? scope : Reflect.get(target, key)) });
}
