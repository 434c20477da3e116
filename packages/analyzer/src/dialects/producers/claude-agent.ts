import type { SpanRole } from '../../model/fact.ts';
import type { Dialect } from '../dialect.ts';
import { ATTR_GEN_AI_TOOL_NAME } from '../semconv.ts';
import { readFinish } from '../termination.ts';
import { getEventAttribute, toCount, toName } from '../values.ts';
import { genAi } from './gen-ai.ts';

const ROLES = new Map<unknown, SpanRole>([
  ['claude_code.interaction', 'agent'],
  ['claude_code.llm_request', 'model'],
  ['claude_code.tool', 'tool'],
  // Only this child of the tool's span shows a failure.
  ['claude_code.tool.execution', 'tool'],
]);

/** The spans that the Claude Agent SDK's command-line process exports. */
export const claudeAgent: Dialect = {
  ...genAi,
  name: 'claude-agent',
  hint: 'Set OTEL_LOG_TOOL_DETAILS=1 and OTEL_LOG_TOOL_CONTENT=1.',

  getRole: (span) =>
    span.scope.startsWith('com.anthropic.claude_code') ? (ROLES.get(span.name) ?? 'part') : undefined,

  readUsage(span) {
    const usage = genAi.readUsage(span);
    const readCount = (key: string): number | undefined => toCount(span.attributes.get(key));
    const uncachedTokens = readCount('input_tokens');
    usage.model ??= toName(span.attributes.get('model'));
    if (usage.inputTokens !== undefined || uncachedTokens === undefined) return usage;
    const [cachedInputTokens, cacheWriteTokens] = [readCount('cache_read_tokens'), readCount('cache_creation_tokens')];
    const inputTokens = uncachedTokens + (cachedInputTokens ?? 0) + (cacheWriteTokens ?? 0);
    return { ...usage, inputTokens, outputTokens: readCount('output_tokens'), cachedInputTokens, cacheWriteTokens };
  },

  readModel(span, select) {
    const parsed = genAi.readModel(span, select);
    parsed.finish ??= readFinish(span.attributes.get('stop_reason'));
    return parsed;
  },

  readTool(span) {
    const { attributes } = span;
    const parsed = genAi.readTool(span);
    parsed.tool = toName(attributes.get(ATTR_GEN_AI_TOOL_NAME) ?? attributes.get('tool_name'));
    parsed.arguments ??= attributes.get('tool_input') ?? attributes.get('full_command');
    parsed.result ??=
      getEventAttribute(span, 'tool.output', 'output') ?? getEventAttribute(span, 'tool.output', 'content');
    parsed.failed ||= attributes.get('success') === false;
    return parsed;
  },
};
