import type { Dialect } from '../dialect.ts';
import { ATTR_GEN_AI_TOOL_CALL_ID } from '../semconv.ts';
import { readFinish } from '../termination.ts';
import { genAi } from './gen-ai.ts';

export const semanticKernel: Dialect = {
  ...genAi,
  name: 'semantic-kernel',

  getRole(span) {
    if (!span.scope.startsWith('semantic_kernel')) return undefined;
    const role = genAi.getRole(span);
    // Every kernel function is traced as a tool, also a prompt that the application invokes.
    return role === 'tool' && !span.attributes.has(ATTR_GEN_AI_TOOL_CALL_ID) ? 'chain' : role;
  },

  readModel(span, select) {
    const parsed = genAi.readModel(span, select);
    parsed.finish ??= readFinish(span.attributes.get('gen_ai.response.finish_reason'));
    return parsed;
  },
};
