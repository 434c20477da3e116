import type { SpanFact } from '../model/fact.ts';
import type { Message } from './messages.ts';
import { toJsonObject, toText } from './values.ts';

const MAX_SEARCH_LENGTH = 200;

/** At their cap CrewAI, smolagents and LlamaIndex ask for an answer in these words, and then return normally. */
const FRAMEWORK_REQUEST =
  /^\s*(Now it's time you MUST give|Based on the above, please provide an answer|You have reached the maximum number of)/;

const UNIT = '(step|turn|iteration|round|tool[ -]call)s?';
/** How a hand-written loop says so, in a message that it appends to the last tool results. */
const APPLICATION_REQUEST = new RegExp(
  `(?<!\\b(if|when|once|until) you( have|'ve)? )(?<![\\w'])(${[
    `(reached|hit|exceeded|exhausted) (the|your) (max(imum)?( number of| allowed)? ${UNIT}|${UNIT} (limit|budget|cap))`,
    `(out of|no more) ${UNIT}\\b`,
    `(max(imum)? (number of )?${UNIT}|${UNIT} (limit|budget|cap)) (has been |is |was )?(reached|exceeded|exhausted)`,
  ].join('|')})`,
  'i',
);

/** What Agno and LangChain's middleware return in place of a tool's result. */
const TOOL_CALL_REFUSAL = /^Tool call limit (reached|exceeded)\./;

function readLeadingText(content: unknown): string {
  const part = toJsonObject(Array.isArray(content) && content[0]);
  return toText(part.text ?? part.content ?? content)?.slice(0, MAX_SEARCH_LENGTH) ?? '';
}

/** Whether the end of a request tells the model that a cap was reached, and which. */
export function findWrapUp(exchange: readonly Message[]): SpanFact['wrapsUp'] {
  const last = exchange.at(-1);
  if (!last) return undefined;
  const result = last.results.at(-1);
  if (result) return TOOL_CALL_REFUSAL.test(readLeadingText(result.value)) ? 'tool_calls' : undefined;
  const text = readLeadingText(last.content);
  const followsResults = exchange.some(({ results }) => results.length > 0);
  return FRAMEWORK_REQUEST.test(text) || (followsResults && APPLICATION_REQUEST.test(text)) || undefined;
}
