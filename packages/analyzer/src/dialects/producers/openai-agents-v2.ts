import type { Dialect } from '../dialect.ts';
import type { Message, MessageToolCall } from '../messages.ts';
import { unescapePythonString } from '../python-literal.ts';
import { toJsonObject, toText } from '../values.ts';
import { genAi } from './gen-ai.ts';

const PRINTED_CALL =
  /^ResponseFunctionToolCall\(arguments=(['"])(.*)\1, call_id='([^']{1,256})', name='([^']{1,256})'/s;

function readPrintedCalls({ content }: Message): MessageToolCall[] {
  return (Array.isArray(content) ? content : []).flatMap((part) => {
    const [, , text = '', id, tool] = PRINTED_CALL.exec(toText(toJsonObject(part).content) ?? '') ?? [];
    // Copies, since a slice would retain the whole reply.
    return tool ? { id: structuredClone(id), tool: structuredClone(tool), arguments: unescapePythonString(text) } : [];
  });
}

/** `opentelemetry-instrumentation-openai-agents-v2`, which writes a tool call as the text of a Python object. */
export const openAiAgentsV2: Dialect = {
  ...genAi,
  name: 'openai-agents-v2',
  hint: 'Set OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT=span_only.',

  getRole: (span) => (span.scope === 'opentelemetry.instrumentation.openai_agents' ? genAi.getRole(span) : undefined),

  readModel(span, select) {
    const parsed = genAi.readModel(span, select);
    for (const message of parsed.output ?? []) message.calls.push(...readPrintedCalls(message));
    return parsed;
  },
};
