// What LangChain's instrumentations have in common, whichever dialect they write.
import type { Termination } from '@loopledger/ledger';
import type { SpanRole } from '../model/fact.ts';
import type { Attributes } from '../otlp/span.ts';
import type { ParsedToolSpan } from './dialect.ts';
import { parseJsonAttribute, toJsonObject, toName, toText } from './values.ts';

/** Python's `str()` of a ToolMessage. */
const PRINTED_MESSAGE = /^content=(.*?)(?: name='[^']*')?(?: id='[^']*')? tool_call_id='[^']*'( .*)?$/s;

/** The last message of an agent that returns normally at its cap, from the middleware, LangGraph or AgentExecutor. */
const CAP_NOTICE =
  /"(?:content|output)": ?"(?:Model call limits exceeded: \w+ limit \(\d+\/(\d+)\)|Sorry, need more steps|Agent stopped due to)/g;
const PERSON_MESSAGE = /"human"|HumanMessage/;
const CAP_NOTICE_SUFFIX_BYTES = 2048;

/** Takes a result out of a serialized ToolMessage, whose call id would make equal results differ. */
export function unwrapToolMessage(output: unknown): ParsedToolSpan {
  if (typeof output !== 'string' || !output.includes('tool_call_id')) return { result: output };
  const whole = toJsonObject(parseJsonAttribute(output));
  const serialized = toJsonObject(whole.output ?? whole);
  const message = toJsonObject(serialized.kwargs ?? serialized.data ?? serialized);
  if (!('tool_call_id' in message)) {
    const [, result = output, otherFields] = PRINTED_MESSAGE.exec(output) ?? [];
    return { result, failed: otherFields?.endsWith("status='error'") };
  }
  return {
    tool: toName(message.name),
    id: toName(message.tool_call_id),
    result: message.content,
    failed: message.status === 'error',
  };
}

/** Every span inside a graph node names that node. Only the node's own span has the node's name. */
export function getGraphRole(node: string | undefined, spanName: string | undefined): SpanRole | undefined {
  if (node === undefined) return undefined;
  return node === spanName ? 'step' : 'part';
}

/** Reads the end of a chain's output, which is the attribute `key`. */
export function readCapNotice(attributes: Attributes, key: string): Termination | undefined {
  const text = attributes.readTextSuffix?.(key, CAP_NOTICE_SUFFIX_BYTES) ?? toText(attributes.get(key)) ?? '';
  const suffix = text.slice(-CAP_NOTICE_SUFFIX_BYTES);
  const notice = [...suffix.matchAll(CAP_NOTICE)].at(-1);
  if (!notice || PERSON_MESSAGE.test(suffix.slice(notice.index))) return undefined;
  return { reason: 'budget-exhausted', budget: { resource: 'turns', limit: Number(notice[1]) || undefined } };
}
