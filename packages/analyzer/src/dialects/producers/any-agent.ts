import type { Dialect } from '../dialect.ts';
import { readMessage } from '../messages.ts';
import { ATTR_GEN_AI_OPERATION_NAME } from '../semconv.ts';
import { parseJsonAttribute, toJsonObject } from '../values.ts';
import { genAi } from './gen-ai.ts';

const OUTPUT_KEY = 'gen_ai.output';

/** Mozilla's any-agent. */
export const anyAgent: Dialect = {
  ...genAi,
  name: 'any-agent',

  getRole({ attributes }) {
    if (attributes.has('gen_ai.tool.args')) return 'tool';
    return attributes.get(ATTR_GEN_AI_OPERATION_NAME) === 'call_llm' ? 'model' : undefined;
  },

  readModel(span, select) {
    const parsed = genAi.readModel(span, select);
    const output = span.attributes.get(OUTPUT_KEY);
    const list = parseJsonAttribute(output);
    const toolCalls = (Array.isArray(list) ? list : [])
      .map(toJsonObject)
      .filter((call) => 'tool.name' in call)
      .map((call) => ({ name: call['tool.name'], arguments: call['tool.args'] }));
    if (output !== undefined) parsed.output ??= [readMessage({ role: 'assistant', toolCalls })];
    return parsed;
  },

  readTool(span) {
    const parsed = genAi.readTool(span);
    parsed.arguments ??= span.attributes.get('gen_ai.tool.args');
    parsed.result ??= span.attributes.get(OUTPUT_KEY);
    return parsed;
  },
};
