import type { Dialect } from '../dialect.ts';
import { unwrapToolMessage } from '../langchain.ts';
import { genAi, getOperationRole } from './gen-ai.ts';

export const openLit: Dialect = {
  ...genAi,
  name: 'openlit',
  hint: 'Pass capture_message_content=True to openlit.init.',

  getRole(span) {
    if (!span.scope.startsWith('openlit')) return undefined;
    // A span that fails gets its operation only in its name.
    const role = genAi.getRole(span) ?? getOperationRole(span.name.split(' ', 1)[0]);
    // It calls each node of a graph an agent.
    return role === 'agent' && span.scope.endsWith('langgraph') ? 'step' : role;
  },

  readTool(span) {
    const parsed = genAi.readTool(span);
    const { result, failed } = unwrapToolMessage(parsed.result);
    return { ...parsed, result, failed: parsed.failed || failed };
  },
};
