// ReAct agents, smolagents among them, write a tool call in the reply's text and get its result as a user message.
import type { ParsedModelSpan } from './dialect.ts';
import type { Message, MessageToolCall } from './messages.ts';
import { toName, toText } from './values.ts';

const OBSERVATION = /^(?:Call id: .*\n)?(Observation|Error):\s*/;
const CODE_BLOCK_START = /```py(?:thon)?\s*\n|<code>/;
const CODE_BLOCK_END = /\n```|<\/code>/;
const ACTION = /^Action: *(.+)\n+Action Input:/m;
const CODE_TOOL = 'python_interpreter';

/** Takes the JSON text of a request's parameters. These agents stop the model before it invents a result. */
export const usesReactText = (parameters: string): boolean => parameters.includes('Observation:"');

function readTextCall(text: string): MessageToolCall | undefined {
  const action = ACTION.exec(text);
  if (action) {
    const tool = toName(structuredClone(action[1]?.trim())) ?? '';
    return { tool, arguments: text.slice(action.index + action[0].length).trim() };
  }
  const start = text.includes('Final Answer:') ? null : CODE_BLOCK_START.exec(text);
  const code = start && text.slice(start.index + start[0].length).split(CODE_BLOCK_END, 1)[0];
  return code ? { tool: CODE_TOOL, arguments: code.trim() } : undefined;
}

function toResultMessage(message: Message): Message {
  const text = message.from === 'person' ? toText(message.content) : undefined;
  const label = text && OBSERVATION.exec(text);
  if (!text || !label) return message;
  return { ...message, from: 'other', results: [{ value: text.slice(label[0].length), failed: label[1] === 'Error' }] };
}

function addTextCall(message: Message): Message {
  const call = message.calls.length === 0 ? readTextCall(toText(message.content) ?? '') : undefined;
  return call ? { ...message, calls: [call] } : message;
}

export const convertReactText = (parsed: ParsedModelSpan): ParsedModelSpan => ({
  ...parsed,
  input: parsed.input?.map(toResultMessage),
  output: parsed.output?.map(addTextCall),
  offersTools: undefined,
  lacksCallIds: true,
});
