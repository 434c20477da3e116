// An application's span may enclose several loops: one after another, at the same time, or one inside another.
import type { SpanFact } from '../model/fact.ts';
import { findConsecutiveConversations, isOpening, usesTools } from './conversations.ts';
import { CallGroup, isAgent, isRun, type ModelCall } from './group.ts';
import { overlapsMostly } from './nested-calls.ts';
import { chainLoneCalls, createLoneCall, type LoneCall } from './rootless-runs.ts';

const MIN_MODEL_CALL_COUNT = 3;
const MIN_INTERLEAVED_CALL_COUNT = 4;

function groupCalls(calls: readonly ModelCall[], tools: readonly SpanFact[] = []): CallGroup {
  const group = new CallGroup();
  for (const call of calls) {
    for (const fact of [call.fact, ...call.tools]) group.addFact(fact);
    group.addModel(call);
    group.toolSpanCount += call.tools.length;
    group.usesTools ||= call.tools.length > 0;
  }
  for (const tool of tools) {
    group.addFact(tool);
    group.addTool(tool);
  }
  return group;
}

const toLoneCall = (group: CallGroup, root: SpanFact): LoneCall => ({
  ...createLoneCall(group, root),
  conversationKey: undefined,
});

/** Makes `loop` a run, whose span is the part of `span` that its calls cover. */
function closeLoop(loop: CallGroup, whole: CallGroup, span: SpanFact): CallGroup {
  const [first, last] = [loop.models.items[0]?.fact, loop.models.items.at(-1)?.fact];
  const isLast = last === whole.models.items.at(-1)?.fact;
  // Only the time before its first call can show that a loop's earlier turns are missing.
  const mayLackTurns = first?.prompt === undefined && (first?.toolResults || first === whole.models.items[0]?.fact);
  loop.id = first?.id;
  loop.taskClass ??= whole.taskClass;
  loop.span = {
    ...span,
    start: mayLackTurns ? span.start : (first?.start ?? span.start),
    end: loop.end,
    finish: isLast ? span.finish : undefined,
    ending: isLast ? span.ending : undefined,
    hasFailedCall: isLast ? span.hasFailedCall : undefined,
  };
  return loop;
}

/** Takes chains in order of their first calls. */
function hasOverlap(chains: readonly LoneCall[][]): boolean {
  const ranges = chains
    .map((chain) => chain.filter(({ model }) => model && !model.ending))
    .filter((calls) => calls.length > 1)
    .map((calls) => ({ start: calls[0]?.root.start ?? 0, end: calls.at(-1)?.root.start ?? 0 }));
  return ranges.some(({ start }, index) => start < (ranges[index - 1]?.end ?? 0));
}

/** Undefined unless call ids or transcripts show that the model calls form conversations that overlap in time. */
function findInterleavedLoops({ models, tools }: CallGroup): CallGroup[] | undefined {
  const chains = chainLoneCalls([
    ...models.items.map((call) => toLoneCall(groupCalls([call]), call.fact)),
    ...tools.items.map((tool) => toLoneCall(groupCalls([], [tool]), tool)),
  ]);
  const hasUnmatchedTool = chains.some((chain) => chain.every(({ model }) => !model));
  if (hasUnmatchedTool || !hasOverlap(chains)) return undefined;
  return chains.map((chain) => {
    const loop = new CallGroup();
    for (const { group } of chain) loop.absorb(group);
    return loop;
  });
}

/** One loop never waits for two replies with tool calls at once. */
function hasConcurrentTurns({ models }: CallGroup): boolean {
  const requests = models.items.map(({ fact }) => fact).filter(({ finish, ending }) => finish === 'tools' && !ending);
  return requests.some((request, index) => {
    const previous = requests[index - 1];
    return previous !== undefined && previous.scope === request.scope && overlapsMostly(previous, request);
  });
}

function splitConsecutiveLoops(run: CallGroup, span: SpanFact): CallGroup[] {
  const conversations = findConsecutiveConversations(run);
  const loops = conversations.filter((exchanges) => exchanges.some(usesTools));
  if (loops.length > 1) {
    return loops.map((exchanges) => closeLoop(groupCalls(exchanges.flatMap(({ calls }) => calls)), run, span));
  }
  // The calls that a tool makes for itself are no turns, as under a tool span. Those before and after the loop stay.
  const [start, end] = [loops[0]?.[0]?.model.start ?? 0, loops[0]?.at(-1)?.model.start ?? 0];
  const kept = conversations.filter(([first]) => first && (first.model.start <= start || first.model.start >= end));
  if (kept.length === conversations.length) return [run];
  const loop = groupCalls(kept.flat().flatMap(({ calls }) => calls));
  loop.endings.push(...run.endings);
  loop.taskClass ??= run.taskClass;
  loop.span = span;
  return [loop];
}

/** The runs that `run` consists of. Sets `run.hasMixedLoops` where there are several that nothing tells apart. */
export function splitLoops(run: CallGroup): CallGroup[] {
  const { span, models } = run;
  const isHandWritten = span && !isAgent(span) && span.kind !== 'tool' && !run.isLoop && !run.id;
  if (!isHandWritten || run.iterationSpans.length > 0 || models.length < MIN_MODEL_CALL_COUNT) return [run];
  const openingCount = models.items.filter(({ fact }) => isOpening(fact)).length;
  run.hasMixedLoops = false;
  if (openingCount === 1) return [run];
  const mayInterleave = openingCount > 1 && models.length >= MIN_INTERLEAVED_CALL_COUNT;
  const interleaved = mayInterleave ? findInterleavedLoops(run) : undefined;
  if (interleaved) return interleaved.filter(isRun).map((loop) => closeLoop(loop, run, span));
  run.hasMixedLoops = hasConcurrentTurns(run);
  return run.hasMixedLoops ? [run] : splitConsecutiveLoops(run, span);
}
