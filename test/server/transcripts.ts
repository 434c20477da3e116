import { buildAgentRunSpans, generateId } from '../../packages/analyzer/test-support/otlp-spans.ts';

/** As real producers record it: each request repeats the transcript, and call ids are unique to the run. */
export function buildRunSpansWithTranscript(shape) {
  const prefix = `call_${generateId(4)}_`;
  const spans = JSON.parse(JSON.stringify(buildAgentRunSpans(shape)).replaceAll(/call_(?=\d)/g, prefix));
  const transcript = [{ role: 'user', parts: [{ type: 'text', content: prefix }] }];
  for (const { name, attributes } of spans) {
    if (name === 'chat') {
      attributes['gen_ai.input.messages'] = JSON.stringify(transcript);
      transcript.push(...JSON.parse(attributes['gen_ai.output.messages']));
    } else if (name === 'execute_tool') {
      const { 'gen_ai.tool.call.id': id, 'gen_ai.tool.call.result': response } = attributes;
      transcript.push({ role: 'tool', parts: [{ type: 'tool_call_response', id, response }] });
    }
  }
  return spans;
}

/** Each model call has a trace of its own, and only the call ids link it to the others. */
export const buildRootlessRunSpans = (shape) =>
  buildRunSpansWithTranscript({ ...shape, capped: false })
    .filter(({ name }) => name === 'chat')
    .map((span) => ({ ...span, traceId: generateId(16), parent: undefined }));
