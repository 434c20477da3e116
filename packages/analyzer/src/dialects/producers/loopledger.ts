import type { Dialect } from '../dialect.ts';
import { ATTR_ERROR_TYPE, ATTR_GEN_AI_TOOL_CALL_ID, ATTR_GEN_AI_TOOL_NAME } from '../semconv.ts';
import { toName } from '../values.ts';
import { genAi } from './gen-ai.ts';

/** Our own spans follow the conventions. Knowing them by their scope spares asking every other dialect. */
export const loopledger: Dialect = {
  ...genAi,
  getRole: (span) => (span.scope === '@loopledger/instrumentation' ? (genAi.getRole(span) ?? 'step') : undefined),
  readTool: ({ attributes }) => ({
    tool: toName(attributes.get(ATTR_GEN_AI_TOOL_NAME)),
    id: toName(attributes.get(ATTR_GEN_AI_TOOL_CALL_ID)),
    failed: attributes.has(ATTR_ERROR_TYPE),
  }),
};
