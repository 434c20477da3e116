import type { SpanRole } from '../../model/fact.ts';
import type { Span } from '../../otlp/span.ts';
import type { Dialect } from '../dialect.ts';
import { readMessage, readTranscript } from '../messages.ts';
import { allowsTools, readRequestPayload, readResponsePayload } from '../payloads.ts';
import { readUsageObject } from '../usage.ts';
import { parseJsonAttribute, toJsonObject, toName, toText } from '../values.ts';
import { genAi } from './gen-ai.ts';

const AGENTS_SCOPE = 'logfire.openai_agents';

/** By the start of the message template, which is also the span's name. */
const AGENTS_ROLES: readonly [prefix: string, role: SpanRole][] = [
  ['Agent run', 'agent'],
  ['Function', 'tool'],
  ['Responses API', 'model'],
  ['Chat completion', 'model'],
  ['Turn ', 'step'],
];

const readObject = ({ attributes }: Span, key: string): ReturnType<typeof toJsonObject> =>
  toJsonObject(parseJsonAttribute(attributes.get(key)));

/** A streamed call has a span that ends with the response's headers, and then a log with the request and the reply. */
const isStreamStart = (span: Span): boolean =>
  span.attributes.get('logfire.span_type') === 'span' &&
  !span.failed &&
  (span.attributes.get('gen_ai.request.stream') === true || readObject(span, 'request_data').stream === true);

/** Logfire's instrumentation of the OpenAI Agents SDK, and of the OpenAI and Anthropic clients. */
export const logfire: Dialect = {
  ...genAi,
  name: 'logfire',
  hint: 'Set OPENAI_AGENTS_TRACE_INCLUDE_SENSITIVE_DATA=true, and pass scrubbing=False to logfire.configure if results are scrubbed.',

  getRole(span) {
    if (!span.scope.startsWith('logfire')) return undefined;
    // A copy that is sent when the span starts.
    if (span.attributes.get('logfire.span_type') === 'pending_span') return 'part';
    if (span.scope === AGENTS_SCOPE)
      return AGENTS_ROLES.find(([prefix]) => span.name.startsWith(prefix))?.[1] ?? 'part';
    const role =
      genAi.getRole(span) ??
      (/^(streaming response|Chat Completion|Message with)/.test(span.name) ? 'model' : undefined);
    return role === 'model' && isStreamStart(span) ? 'part' : role;
  },

  readError: (span) => (span.scope === AGENTS_SCOPE && span.failed ? toText(span.attributes.get('error')) : undefined),

  readUsage(span) {
    const usage = genAi.readUsage(span);
    if (usage.inputTokens !== undefined) return usage;
    const model = usage.model ?? toName(readObject(span, 'request_data').model);
    return { ...usage, ...readUsageObject(readObject(span, 'response_data').usage), model };
  },

  readModel(span, select) {
    const { attributes } = span;
    const parsed = genAi.readModel(span, select);
    if (span.scope === AGENTS_SCOPE) {
      parsed.input ??= readTranscript(attributes.get('raw_input') ?? attributes.get('input'), select);
      parsed.output ??= readResponsePayload(attributes.get('response') ?? attributes.get('output'));
    } else {
      const request = readObject(span, 'request_data');
      const { message } = readObject(span, 'response_data');
      if (request.messages) parsed.offersTools = allowsTools(request);
      parsed.input ??= readRequestPayload(request, select);
      parsed.output ??= message ? [readMessage(message)] : undefined;
    }
    // The Responses API's spans list the request's messages and then the reply.
    const events = parsed.output ? undefined : parseJsonAttribute(attributes.get('events'));
    if (!Array.isArray(events)) return parsed;
    const replyIndex = events.findLastIndex((event) => toJsonObject(event).role !== 'assistant') + 1;
    parsed.input ??= readTranscript(events.slice(0, replyIndex), select);
    parsed.output = readResponsePayload(events.slice(replyIndex));
    return parsed;
  },

  readTool(span) {
    if (span.scope !== AGENTS_SCOPE) return genAi.readTool(span);
    const [input, output] = ['input', 'output']
      .map((key) => span.attributes.get(key))
      .map((value) => (value === 'null' ? undefined : value));
    return { tool: toName(span.attributes.get('name')), arguments: input, result: output };
  },

  readContainer(span) {
    if (span.scope !== AGENTS_SCOPE) return genAi.readContainer(span);
    return { name: toName(span.attributes.get('name')) };
  },
};
