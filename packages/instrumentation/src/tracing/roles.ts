import type { ToolCall } from '../core/run.ts';
import type { SdkSpan } from './sdk-internals.ts';
import { GEN_AI, OPERATION } from './semconv.ts';

export type Role = 'run' | 'step' | 'model' | 'tool';

export const ANTHROPIC_SCOPE = /^com\.anthropic\./;
const OPENINFERENCE_SCOPE = '@arizeai/openinference-instrumentation-';
const OPENINFERENCE_KIND = 'openinference.span.kind';
const LEGACY_AI_OPERATION = 'ai.operationId';

/** By `gen_ai.operation.name`, OpenInference's span kind, or the operation id of the AI SDK's legacy spans. */
const ROLES = new Map<unknown, Role>([
  [OPERATION.invokeAgent, 'run'],
  ['agent_step', 'step'],
  [OPERATION.chat, 'model'],
  [OPERATION.generateContent, 'model'],
  [OPERATION.executeTool, 'tool'],
  ['AGENT', 'run'],
  ['CHAIN', 'run'],
  ['LLM', 'model'],
  ['TOOL', 'tool'],
  ['ai.generateText', 'run'],
  ['ai.streamText', 'run'],
  ['ai.generateText.doGenerate', 'model'],
  ['ai.streamText.doStream', 'model'],
  ['ai.toolCall', 'tool'],
]);

/** The adapter whose loop a scope's run and step spans describe. The AI SDK takes any tracer, so it is the default. */
const FRAMEWORKS: readonly (readonly [scope: RegExp, framework: RegExp])[] = [
  [/-openai-agents$/, /openai-agents/],
  [/-langchain$/, /langchain/],
  [/-claude-agent-sdk$/, /claude/],
  [ANTHROPIC_SCOPE, /anthropic/],
  [/^/, /^ai$/],
];

/** OpenInference sets its attributes only after the start, so its spans are known by their scope. */
export const isGenAiSpan = ({ attributes, instrumentationScope }: SdkSpan): boolean =>
  GEN_AI.operation in attributes ||
  LEGACY_AI_OPERATION in attributes ||
  instrumentationScope.name.startsWith(OPENINFERENCE_SCOPE);

export function getSpanRole({ attributes, name, instrumentationScope }: SdkSpan): Role | undefined {
  if (name === 'turn' && instrumentationScope.name === `${OPENINFERENCE_SCOPE}openai-agents`) return 'step';
  return ROLES.get(attributes[OPENINFERENCE_KIND] ?? attributes[LEGACY_AI_OPERATION] ?? attributes[GEN_AI.operation]);
}

export const matchesFramework = (span: SdkSpan, framework: string): boolean =>
  FRAMEWORKS.find(([scope]) => scope.test(span.instrumentationScope.name))?.[1].test(framework) === true;

export function matchesCall({ attributes, name }: SdkSpan, call: ToolCall): boolean {
  const id = attributes[GEN_AI.toolCallId] ?? attributes['ai.toolCall.id'];
  if (id !== undefined) return id === call.id;
  if (call.action === 'handoff' && name.startsWith('handoff')) return true;
  return (attributes[GEN_AI.toolName] ?? attributes['tool.name'] ?? name) === call.tool;
}
