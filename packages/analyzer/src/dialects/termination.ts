import type { FinishKind, Termination } from '@loopledger/ledger';
import { type BudgetResource, parseFinishReason } from '@loopledger/ledger';
import type { SpanRole } from '../model/fact.ts';
import type { Span } from '../otlp/span.ts';
import { ATTR_ERROR_TYPE, ATTR_EXCEPTION_MESSAGE, ATTR_EXCEPTION_TYPE, EVENT_EXCEPTION } from './semconv.ts';
import { getEventAttribute, toText } from './values.ts';

const ABSENT_FINISH = /^(none|null|undefined)$/i;

/** Takes a finish reason in any provider's spelling, alone or in a list. */
export function readFinish(value: unknown): FinishKind | undefined {
  const text = toText(Array.isArray(value) ? value.at(-1) : value);
  // Some producers write the list as JSON or as a Python literal.
  const last = text?.match(/[a-z][\w.-]*/gi)?.at(-1);
  return last && !ABSENT_FINISH.test(last) ? parseFinishReason(last) : undefined;
}

// No producer has an attribute for a cap that was hit, so the wording of its error is all there is.
const LIMITS: readonly [RegExp, BudgetResource][] = [
  [/recursion[ _]?limit|GraphRecursionError/i, 'graph_steps'],
  [/tool[ _]?calls?[ _]?limit/i, 'tool_calls'],
  [/tokens_limit|token[ _]budget|MaxTokensReached/i, 'tokens'],
  [/max(imum)?[ _]?budget|cost[ _]?limit/i, 'cost'],
  [/time[ _]budget|max[ _]execution[ _]time/i, 'deadline'],
  [/max(imum)?[ _-]?(number of )?(turns|steps|iter|rounds)/i, 'turns'],
  [/(?<![a-z])(turn|step|iteration)s?[ _]?limit|request_limit|(model|llm)[ _]?calls?[ _]?limit/i, 'turns'],
];
const CANCELLED = /AbortError|Cancell?edError|KeyboardInterrupt|GeneratorExit|\b(was|request) aborted|^cancell?ed/i;
const PAUSED = /(Graph|Node)Interrupt|\bInterrupt\(|ApprovalRequired/;
const BLOCKED = /guardrail|tripwire/i;
/** LangGraph passes control to the parent graph by throwing. */
const CONTROL_FLOW = /ParentCommand/;
const CALL_REFUSED = /(Llm|Model)Calls?Limit/;
const MAX_DESCRIPTION_LENGTH = 300;

function readLimit(description: string): Termination | undefined {
  for (const [pattern, resource] of LIMITS) {
    if (!pattern.test(description)) continue;
    const limit = /(?:\bof |\(|`|turns['"]: ?)\$?(\d{1,12}(?:\.\d+)?)/.exec(description)?.[1];
    return { reason: 'budget-exhausted', budget: { resource, limit: limit ? Number(limit) : undefined } };
  }
  return undefined;
}

const STATED_TERMINATIONS: readonly [RegExp, Termination][] = [
  [/^(completed?|success|succeeded|done|finished|stop|end_turn|stop_sequence|final_answer)$/, { reason: 'success' }],
  [/^(error|failed|failure)$/, { reason: 'error' }],
  [/^(interrupt(ed)?|suspended|needs_human)$/, { reason: 'needs-human' }],
  [/^abort(ed)?$/, { reason: 'cancelled' }],
  [/^(no_progress|stalled|stuck|loop_detected)$/, { reason: 'no-progress' }],
  [/^(policy_blocked|content_filter(ed)?|refusal)$/, { reason: 'policy-blocked' }],
  [
    /^(max_tokens|token_limit|length|model_context_window_exceeded)$/,
    { reason: 'budget-exhausted', budget: { resource: 'tokens' } },
  ],
  [/^(timeout|timed_out|deadline(_exceeded)?)$/, { reason: 'budget-exhausted', budget: { resource: 'deadline' } }],
  [/^budget_(exhausted|exceeded)$/, { reason: 'budget-exhausted' }],
];

/** Takes an agent's own word for why it stopped, such as `max_iterations`. */
export function readStatedTermination(value: unknown): Termination | undefined {
  const text = toText(value)?.slice(0, MAX_DESCRIPTION_LENGTH);
  if (!text) return undefined;
  const word = text.toLowerCase().replaceAll('-', '_');
  return STATED_TERMINATIONS.find(([pattern]) => pattern.test(word))?.[1] ?? classifyDescription(text);
}

function classifyDescription(description: string): Termination | undefined {
  if (PAUSED.test(description)) return { reason: 'needs-human' };
  if (CANCELLED.test(description)) return { reason: 'cancelled' };
  return readLimit(description) ?? (BLOCKED.test(description) ? { reason: 'policy-blocked' } : undefined);
}

export const getErrorMessage = (span: Span): string | undefined =>
  toText(getEventAttribute(span, EVENT_EXCEPTION, ATTR_EXCEPTION_MESSAGE)) ?? toText(span.statusMessage);

/** Reduces a span's error, if it has one, to a category. Its text goes no further. */
export function readFailure(span: Span, kind: SpanRole, error?: string): Termination | undefined {
  const failed = span.failed || error !== undefined || (kind !== 'link' && span.attributes.has(ATTR_ERROR_TYPE));
  if (!failed && kind !== 'tool') return undefined;
  const type =
    toText(getEventAttribute(span, EVENT_EXCEPTION, ATTR_EXCEPTION_TYPE) ?? span.attributes.get(ATTR_ERROR_TYPE)) ?? '';
  // A tool that pauses the graph throws, but its span may be marked as fine.
  if (!failed) return type && PAUSED.test(type) ? { reason: 'needs-human' } : undefined;

  const description = `${type} ${toText(error) ?? toText(span.statusMessage) ?? getErrorMessage(span) ?? ''}`
    .slice(0, MAX_DESCRIPTION_LENGTH)
    .trim();
  if (CONTROL_FLOW.test(description)) return undefined;
  const ending = classifyDescription(description);
  // A limit that one call ran into, such as a provider's quota, is not the run's budget.
  const isCallsOwn = ending?.budget && (kind === 'tool' || (kind === 'model' && !CALL_REFUSED.test(description)));
  return !ending || isCallsOwn ? { reason: 'error' } : ending;
}
