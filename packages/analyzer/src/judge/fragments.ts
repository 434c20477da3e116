// When the routing to replicas changes, one of them gets a run's last turns and its span, and must not take them for all.
import { type CallGroup, isAgent } from '../assemble/group.ts';
import { hasSeveralCalls } from '../assemble/nested-calls.ts';
import type { SpanFact } from '../model/fact.ts';

/** A wait before the first model call that is shorter than either of these is taken for the agent's setup. */
const SETUP_MICROSECONDS = 3_000_000;
const SETUP_TURN_COUNT = 2;

export type SpanLister = (start: number, end: number) => Iterable<SpanFact>;

/** Whether other work fills half of the time from `start` to `end`. A tool span there is a sign of a missing turn. */
export function isGapExplained(start: number, end: number, listSpansWithin: SpanLister): boolean {
  let explained = 0;
  for (const other of listSpansWithin(start, end)) {
    if (other.kind !== 'tool') explained += other.end - other.start;
    if (explained >= (end - start) / 2) return true;
  }
  return false;
}

function startsFromToolResults({ models }: CallGroup): boolean {
  const first = models.items[0]?.fact;
  return first?.toolResults !== undefined && first.prompt === undefined;
}

/**
 * The invocation starts from tool results, as after an approval or a client-side tool, and has no turn missing: its
 * span begins less than half of its shortest model call before its first call.
 */
export function isContinuation(group: CallGroup): boolean {
  const { span, models, tools } = group;
  if (!span || !startsFromToolResults(group) || !(isAgent(span) || hasSeveralCalls(group))) return false;
  const gap = Math.min(models.items[0]?.fact.start ?? Infinity, tools.items[0]?.start ?? Infinity) - span.start;
  return models.items.every(({ fact }) => fact.ending || 2 * Math.abs(gap) < fact.end - fact.start);
}

/** The first call that is here follows up on tool results, or is in a later step: earlier turns went elsewhere. */
export function lacksBeginning(group: CallGroup): boolean {
  return (startsFromToolResults(group) && !isContinuation(group)) || (group.models.items[0]?.step?.stepNumber ?? 1) > 1;
}

/** A weaker sign than `hasLeadingGap`: a turn of the usual length fits before the first call. */
export function hasLeadingTurnGap({ span, models }: CallGroup): boolean {
  const [first, last] = [models.items[0]?.fact, models.items.at(-1)?.fact];
  if (!span || !first || !last) return false;
  // A prompt that the last call shows too does not mark the run's beginning.
  if (first.prompt !== undefined && first.prompt !== last.prompt) return false;
  const gap = first.start - span.start;
  return gap > 0 && gap >= (last.end - first.start) / models.length;
}

/** Whether the run's span began several turns' time before its first call, and no span says what it did meanwhile. */
export function hasLeadingGap({ span, models, iterationSpans, end }: CallGroup, listSpansWithin: SpanLister): boolean {
  const first = models.items[0]?.fact;
  // A person's message or a turn's number shows where the run began.
  if (!span?.start || !first || first.prompt !== undefined || iterationSpans.length > 0) return false;
  const gap = first.start - span.start;
  if (gap < SETUP_MICROSECONDS || gap < (SETUP_TURN_COUNT * (end - first.start)) / models.length) return false;
  return !isGapExplained(span.start, first.start, listSpansWithin);
}

/** Whether numbered iterations show that the run began elsewhere, or went on after its span. */
export function isNumberedFragment({ iterationSpans, attempt, span, end }: CallGroup): boolean {
  if (iterationSpans.length === 0) return false;
  return !span || span.end < end || (attempt === 1 && !iterationSpans.some(({ loop }) => loop?.iteration === 1));
}
