import type { Dialect } from '../dialect.ts';
import { readFinish } from '../termination.ts';
import { genAi } from './gen-ai.ts';

/** The spans that Anthropic's client libraries emit themselves. */
export const anthropic: Dialect = {
  ...genAi,
  name: 'anthropic',
  hint: 'Set ANTHROPIC_OPEN_TELEMETRY_TRACES_CONTENT_MODE=content.',

  getRole: (span) => (span.scope.startsWith('com.anthropic.sdk') ? genAi.getRole(span) : undefined),

  readModel(span, select) {
    const parsed = genAi.readModel(span, select);
    parsed.finish ??= readFinish(span.attributes.get('anthropic.message.stop_reason'));
    return parsed;
  },

  readTool(span) {
    const parsed = genAi.readTool(span);
    parsed.result ??= span.attributes.get('anthropic.tool_result.content');
    return parsed;
  },
};
