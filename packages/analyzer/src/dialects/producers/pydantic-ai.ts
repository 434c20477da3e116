import type { Dialect } from '../dialect.ts';
import { readMessage, readTranscript } from '../messages.ts';
import { ATTR_GEN_AI_TOOL_NAME } from '../semconv.ts';
import { parseJsonAttribute, toJsonObject, toName } from '../values.ts';
import { genAi } from './gen-ai.ts';

/** Pydantic AI. Before version 3 of its instrumentation, only model calls followed the conventions. */
export const pydanticAi: Dialect = {
  ...genAi,
  name: 'pydantic-ai',
  hint: 'Pass include_content=True to InstrumentationSettings.',

  getRole(span) {
    if (span.scope !== 'pydantic-ai') return undefined;
    const kind = genAi.getRole(span);
    if (kind) return kind;
    if (span.attributes.has(ATTR_GEN_AI_TOOL_NAME)) return 'tool';
    return span.name === 'agent run' ? 'agent' : 'part';
  },

  readModel(span, select) {
    const parsed = genAi.readModel(span, select);
    // Version 1 lists the request's messages and then the reply.
    const events = parseJsonAttribute(span.attributes.get('events'));
    if (!Array.isArray(events)) return parsed;
    const { message } = toJsonObject(events.at(-1));
    parsed.input = readTranscript(message ? events.slice(0, -1) : events, select);
    parsed.output = message ? [readMessage(message)] : undefined;
    return parsed;
  },

  readTool(span) {
    const parsed = genAi.readTool(span);
    parsed.arguments ??= span.attributes.get('tool_arguments');
    parsed.result ??= span.attributes.get('tool_response');
    return parsed;
  },

  readContainer(span) {
    const parsed = genAi.readContainer(span);
    parsed.name ??= toName(span.attributes.get('agent_name'));
    // Output can come through a tool of any name, which only this attribute gives away.
    if (span.attributes.has('final_result') && !span.failed) parsed.ending = { reason: 'success' };
    return parsed;
  },
};
