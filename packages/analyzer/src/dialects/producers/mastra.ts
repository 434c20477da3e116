import type { SpanRole } from '../../model/fact.ts';
import type { Dialect } from '../dialect.ts';
import { readMessage } from '../messages.ts';
import { parseJsonAttribute, toJsonObject } from '../values.ts';
import { genAi } from './gen-ai.ts';

// Mastra's two exporters disagree on which span is `chat`; one gives that name to the whole run. Its own types agree.
const ROLES = new Map<unknown, SpanRole>([
  ['agent_run', 'agent'],
  ['workflow_run', 'workflow'],
  // A step is one model call with its tools. It alone has the reply, and older versions have no span inside it.
  ['model_step', 'model'],
  ['model_inference', 'model'],
  ['tool_call', 'tool'],
  ['mcp_tool_call', 'tool'],
]);

export const mastra: Dialect = {
  ...genAi,
  name: 'mastra',
  hint: "Leave hideInput and hideOutput off in Mastra's tracingOptions.",

  getRole({ attributes }) {
    const type = attributes.get('mastra.span.type');
    return type === undefined ? undefined : (ROLES.get(type) ?? 'part');
  },

  readModel(span, select) {
    const { finish, agent } = genAi.readModel(span, select);
    const reply = parseJsonAttribute(span.attributes.get('mastra.model_step.output'));
    const output = reply ? [readMessage({ role: 'assistant', toolCalls: toJsonObject(reply).toolCalls })] : undefined;
    return { finish, agent, output };
  },
};
