import type { SpanRole } from '../../model/fact.ts';
import type { Dialect } from '../dialect.ts';
import { readMessage } from '../messages.ts';
import {
  ATTR_GEN_AI_INPUT_MESSAGES,
  ATTR_GEN_AI_OPERATION_NAME,
  ATTR_GEN_AI_OUTPUT_MESSAGES,
  ATTR_GEN_AI_TOOL_NAME,
} from '../semconv.ts';
import { parseJsonAttribute, toJsonObject, toName } from '../values.ts';
import { genAi } from './gen-ai.ts';

const ROLES = new Map<unknown, SpanRole>([
  ['llm_call', 'model'],
  ['tool_call', 'tool'],
  ['agent_call', 'agent'],
  ['user_prompt', 'chain'],
]);

/** A call's id has its tool's name as a prefix everywhere but in the next request. */
const stripToolPrefix = (id: string | undefined, tool: string | undefined): string | undefined =>
  id?.startsWith(`${tool}__`) ? id.slice(`${tool}__`.length) : id;

/** Gemini CLI, which puts each model call and each batch of tool calls in a trace of its own. */
export const geminiCli: Dialect = {
  ...genAi,
  name: 'gemini-cli',
  hint: 'Set GEMINI_TELEMETRY_TRACES_ENABLED=true and GEMINI_TELEMETRY_LOG_PROMPTS=true.',

  getRole: ({ scope, attributes }) =>
    scope === 'gemini-cli' ? (ROLES.get(attributes.get(ATTR_GEN_AI_OPERATION_NAME)) ?? 'part') : undefined,

  readModel(span, select) {
    const parsed = genAi.readModel(span, select);
    for (const { calls, results } of [...(parsed.input ?? []), ...(parsed.output ?? [])]) {
      for (const call of [...calls, ...results]) call.id = stripToolPrefix(call.id, call.tool);
    }
    return parsed;
  },

  readTool({ attributes }) {
    const tool = toName(attributes.get(ATTR_GEN_AI_TOOL_NAME));
    const request = toJsonObject(parseJsonAttribute(attributes.get(ATTR_GEN_AI_INPUT_MESSAGES)));
    const { status, response } = toJsonObject(parseJsonAttribute(attributes.get(ATTR_GEN_AI_OUTPUT_MESSAGES)));
    const { results } = readMessage({ role: 'user', parts: toJsonObject(response).responseParts });
    return {
      tool,
      id: stripToolPrefix(toName(attributes.get('gen_ai.tool.call_id')), tool),
      arguments: request.args,
      result: results[0]?.value,
      failed: status === 'error' || status === 'cancelled',
    };
  },
};
