// Evidence that spans of a run are still on their way. A false positive delays the run, so each test needs a clear sign.
import type { CallGroup } from '../assemble/group.ts';
import { iterateTurns, type Turn } from '../assemble/turns.ts';
import type { SpanFact } from '../model/fact.ts';
import { isGapExplained, lacksBeginning, type SpanLister } from './fragments.ts';
import { findRunFramework } from './run-framework.ts';

/** A shorter stretch of a run without any span is taken for the framework's own work. */
const MIN_GAP_MICROSECONDS = 250_000;
/** Ids that start alike, as with `call_`, come from the same source. */
const ID_PREFIX_LENGTH = 4;

/** Whether an iteration lacks the span with its verdict, among the numbered spans or up to the run's stated total. */
export function lacksIterationSpans({ iterationSpans, attempt, span }: CallGroup): boolean {
  const totals = span?.loop?.totals;
  const iterations = new Set<number>();
  let [first, last] = [attempt === 1 ? 1 : Infinity, 0];
  // An application that writes verdicts on tool spans has none for its answer.
  let coversEveryIteration = iterationSpans.length > 0;
  for (const { loop, kind } of iterationSpans) {
    if (!loop?.verdict || !loop.iteration) continue;
    coversEveryIteration &&= kind === 'model';
    iterations.add(loop.iteration);
    [first, last] = [Math.min(first, loop.iteration), Math.max(last, loop.iteration)];
  }
  if (totals?.judged !== undefined || coversEveryIteration) last = Math.max(last, totals?.iterations ?? 0);
  return iterations.size < last - first + 1;
}

/** Whether the next request holds the results of other calls than those of `model`. */
export function skipsTurns({ model, next }: Turn): boolean {
  const asked = model?.toolCalls;
  if (!asked?.[0]?.id || !next?.toolResults?.[0]?.id) return false;
  return !next.toolResults.some(({ id }) => asked.some((call) => call.id === id));
}

/** Whether a tool span belongs to a model call that has not arrived. Some producers give tool spans ids of their own. */
function hasUnrequestedToolSpan({ tools }: CallGroup, turns: readonly Turn[]): boolean {
  if (turns.some(({ model }) => !model?.toolCalls && !model?.ending)) return false;
  const isRequestedInOwnTurn = ({ model, toolSpans }: Turn): boolean =>
    toolSpans.every(({ call }, index) => call?.id === model?.toolCalls?.[index]?.id);
  if (tools.length === 0 && turns.every(isRequestedInOwnTurn)) return false;
  const requestedIds = new Set(turns.flatMap(({ model }) => model?.toolCalls?.map(({ id }) => id) ?? []));
  const spanIds = [...tools.items, ...turns.flatMap(({ toolSpans }) => toolSpans)].flatMap(
    ({ call }) => call?.id ?? [],
  );
  const requestedPrefixes = new Set(requestedIds.values().map((id) => id?.slice(0, ID_PREFIX_LENGTH)));
  const areComparable =
    spanIds.some((id) => requestedPrefixes.has(id.slice(0, ID_PREFIX_LENGTH))) ||
    (requestedIds.size === 0 && turns.length === 1);
  return areComparable && spanIds.some((id) => !requestedIds.has(id));
}

function skipsSteps({ models }: CallGroup): boolean {
  const numbers = new Set<number>();
  for (const { step } of models.items) if (step?.stepNumber !== undefined) numbers.add(step.stepNumber);
  return numbers.values().some((number) => number > numbers.size);
}

function getEnd({ model, toolSpans }: Turn): number {
  return toolSpans.reduce((end, tool) => Math.max(end, tool.end), model?.end ?? 0);
}

/** The stretches of the run's span, as `[start, end]`, in which no id would show that a turn is missing. */
function listGaps(span: SpanFact, turns: readonly Turn[]): [number, number][] {
  const first = turns[0]?.model;
  const gaps: [number, number][] = first && first.prompt === undefined ? [[span.start, first.start]] : [];
  const mayGoOn = (span.ending?.reason ?? 'success') === 'success';
  for (const turn of turns) {
    const { model, toolSpans, next } = turn;
    // Where tools have no spans, the time between two calls is theirs.
    if (next && toolSpans.length > 0 && !next.toolResults?.[0]?.id) gaps.push([getEnd(turn), next.start]);
    if (!next && mayGoOn && (toolSpans.length > 0 || model?.finish === 'tools')) gaps.push([getEnd(turn), span.end]);
  }
  return gaps;
}

function hasTurnSizedGap(span: SpanFact, turns: readonly Turn[], listSpansWithin: SpanLister): boolean {
  const shortestCall = turns.reduce(
    (shortest, { model }) => Math.min(shortest, model ? model.end - model.start : Infinity),
    Infinity,
  );
  const minGap = Math.max(MIN_GAP_MICROSECONDS, shortestCall / 2);
  return listGaps(span, turns).some(
    ([start, end]) => end - start >= minGap && !isGapExplained(start, end, listSpansWithin),
  );
}

/** For a run whose spans state no verdicts. */
export function lacksCallSpans(group: CallGroup, listSpansWithin: SpanLister): boolean {
  const { span, models } = group;
  if (models.length === 0) {
    const { lacksModelSpans, atCap } = findRunFramework(group) ?? {};
    return span !== undefined && !span.ending && !span.finish && !lacksModelSpans && atCap !== 'returns';
  }
  const turns = [...iterateTurns(group)];
  if (lacksBeginning(group) || skipsSteps(group) || turns.some(skipsTurns) || hasUnrequestedToolSpan(group, turns)) {
    return true;
  }
  if (!span) return false;
  // A tool that has a span in one turn has one in every turn that the next turn follows.
  const tracedTools = new Set<string | undefined>();
  for (const { toolSpans } of turns) for (const { call } of toolSpans) tracedTools.add(call?.tool);
  const lacksToolSpan = ({ model, toolSpans, next }: Turn): boolean =>
    next !== undefined &&
    !next.wrapsUp &&
    !next.toolResults?.some(({ failed }) => failed) &&
    toolSpans.length < (model?.toolCalls?.filter(({ tool }) => tracedTools.has(tool)).length ?? 0);
  const lacksAnswer = span.finish === 'answer' && span.kind !== 'model' && turns.at(-1)?.model?.finish === 'tools';
  return lacksAnswer || turns.some(lacksToolSpan) || hasTurnSizedGap(span, turns, listSpansWithin);
}
