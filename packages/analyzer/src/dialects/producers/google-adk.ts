import type { Span } from '../../otlp/span.ts';
import type { Dialect } from '../dialect.ts';
import { readMessage, readTranscript } from '../messages.ts';
import { parseJsonAttribute, toJsonObject, toName } from '../values.ts';
import { genAi } from './gen-ai.ts';

/** With content capture off, ADK writes this in place of a request, a response or a result. */
const NOT_RECORDED = '{}';

function readRecorded({ attributes }: Span, key: string): unknown {
  const value = attributes.get(`gcp.vertex.agent.${key}`);
  return value === NOT_RECORDED ? undefined : value;
}

/** Google's Agent Development Kit. */
export const googleAdk: Dialect = {
  ...genAi,
  name: 'google-adk',
  hint: 'Set ADK_CAPTURE_MESSAGE_CONTENT_IN_SPANS=true.',

  getRole(span) {
    if (span.scope !== 'gcp.vertex.agent' && !span.attributes.has('gcp.vertex.agent.llm_request')) return undefined;
    // A summary of parallel calls that have their own spans too.
    if (span.name === 'execute_tool (merged)' || span.name === 'execute_tool (merged tools)') return 'part';
    if (span.name === 'call_llm') return 'model';
    if (span.name.startsWith('agent_run ')) return 'agent';
    return span.name.startsWith('execute_tool ') ? 'tool' : (genAi.getRole(span) ?? 'part');
  },

  readModel(span, select) {
    const parsed = genAi.readModel(span, select);
    const { content } = toJsonObject(parseJsonAttribute(readRecorded(span, 'llm_response')));
    parsed.input ??= readTranscript(
      toJsonObject(parseJsonAttribute(readRecorded(span, 'llm_request'))).contents,
      select,
    );
    if (content) parsed.output = [readMessage(content)];
    return parsed;
  },

  readTool(span) {
    const parsed = genAi.readTool(span);
    parsed.result ??= readRecorded(span, 'tool_response');
    const hasContent = parsed.result !== undefined;
    parsed.arguments ??= hasContent
      ? span.attributes.get('gcp.vertex.agent.tool_call_args')
      : readRecorded(span, 'tool_call_args');
    return parsed;
  },

  readContainer(span) {
    const parsed = genAi.readContainer(span);
    parsed.name ??= toName(/^agent_run \[(.*)\]$/.exec(span.name)?.[1]);
    return parsed;
  },
};
