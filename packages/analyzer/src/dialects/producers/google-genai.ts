import type { Dialect } from '../dialect.ts';
import { ATTR_GEN_AI_OUTPUT_MESSAGES } from '../semconv.ts';
import { genAi } from './gen-ai.ts';

/** OpenTelemetry's instrumentation of Google's Python client, whose one model span may enclose a whole loop. */
export const googleGenAi: Dialect = {
  ...genAi,
  name: 'google-genai',

  getRole: (span) => (span.scope === 'opentelemetry.instrumentation.google_genai' ? genAi.getRole(span) : undefined),

  readModel(span, select) {
    const parsed = genAi.readModel(span, select);
    // The finish reason is `stop` for tool calls too, so it says nothing of a reply that was recorded and is unreadable.
    const isUnreadable = span.attributes.has(ATTR_GEN_AI_OUTPUT_MESSAGES) && !parsed.output;
    return {
      ...parsed,
      runsTools: true,
      finish: isUnreadable && parsed.finish === 'answer' ? undefined : parsed.finish,
    };
  },
};
