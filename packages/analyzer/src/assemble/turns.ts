import type { SpanFact } from '../model/fact.ts';
import { type CallGroup, compareByTime, type ModelCall } from './group.ts';
import { isSameCall, mergeModelFacts } from './nested-calls.ts';

/** One iteration, put together from its spans. */
export interface Turn {
  /** Absent where the producer has no model spans. */
  model: SpanFact | undefined;
  /** Every span that shows the model call or a try of it. */
  modelCalls: ModelCall[];
  toolSpans: SpanFact[];
  /** The following turn's model call, whose request holds this turn's results. */
  next: SpanFact | undefined;
}

/** How far a group's model calls and loose tool spans have been made into turns. */
export interface Cursor {
  model: number;
  tool: number;
}

const hasRequested = (model: SpanFact, { call }: SpanFact): boolean =>
  call?.id !== undefined && model.toolCalls?.some(({ id }) => id === call.id) === true;

/** How many tool spans with one start time are searched for a turn's own. */
const MAX_TIED_SPAN_COUNT = 256;

/** Clocks are often rounded to milliseconds, so a tool and the model calls around it can start at the same time. */
function belongsToCurrentTurn(
  tool: SpanFact,
  next: SpanFact | undefined,
  current: SpanFact,
  toolsSoFar: number,
): boolean {
  if (!next || tool.start !== next.start) return !next || tool.start < next.start;
  if (hasRequested(current, tool)) return true;
  if (hasRequested(next, tool) || current.finish === 'answer') return false;
  if (current.start < next.start || next.finish === 'answer') return true;
  return !(tool.call?.id && current.toolCalls?.[0]?.id) && toolsSoFar < (current.toolCalls?.length ?? 1);
}

/** The tool span at `index`, after swapping it with one of the same start time that `model` asked for. */
function selectToolSpan(tools: SpanFact[], index: number, model: SpanFact): SpanFact | undefined {
  const tool = tools[index];
  if (!tool || tools[index + 1]?.start !== tool.start || !model.toolCalls) return tool;
  for (let other = index; other < index + MAX_TIED_SPAN_COUNT; other++) {
    const tied = tools[other];
    if (tied?.start !== tool.start) break;
    if (!hasRequested(model, tied)) continue;
    [tools[index], tools[other]] = [tied, tool];
    return tied;
  }
  return tool;
}

function readModelTurn(group: CallGroup, cursor: Cursor): Turn | undefined {
  const models = group.models.items;
  const tools = group.tools.items;
  const modelCalls: ModelCall[] = [];
  const toolSpans: SpanFact[] = [];
  const index = tools.length > 0 ? group.getCallIndex() : undefined;
  let model: SpanFact | undefined;
  for (let call = models[cursor.model]; call; call = models[cursor.model]) {
    // A call that follows a failed one, with no tool in between, is another try.
    if (!model || (model.ending && toolSpans.length === 0)) model = call.fact;
    else if (isSameCall(model, call.fact)) model = mergeModelFacts(model, call.fact);
    else break;
    modelCalls.push(call);
    for (const tool of call.tools) toolSpans.push(tool);
    // Call ids outrank clocks, which may differ between the processes that call the model and run the tools.
    for (const tool of index?.getToolSpans(call.fact) ?? []) toolSpans.push(tool);
    const next = models[++cursor.model]?.fact;
    // The answer that ends the run asked for no tools, whatever their times say.
    const precedesAnswer = model.finish === 'tools' && next?.finish === 'answer' && cursor.model === models.length - 1;
    for (; ; cursor.tool++) {
      const tool = selectToolSpan(tools, cursor.tool, model);
      if (!tool) break;
      if (index?.isMatched(tool)) continue;
      const isOwed = precedesAnswer && toolSpans.length < (model.toolCalls?.length ?? Infinity);
      if (!isOwed && !belongsToCurrentTurn(tool, next, model, toolSpans.length)) break;
      // A tool that ran before the first model call, such as one that was just approved, is of no turn.
      const isBeforeFirstCall = cursor.model === 1 && tool.start < call.fact.start && !hasRequested(model, tool);
      if (!isBeforeFirstCall) toolSpans.push(tool);
    }
  }
  return model && { model, modelCalls, toolSpans: toolSpans.sort(compareByTime), next: models[cursor.model]?.fact };
}

/** With no model spans to go by, tools that run at the same time are taken for one turn. */
function readToolBatch(group: CallGroup, cursor: Cursor): Turn | undefined {
  const tools = group.tools.items;
  const toolSpans: SpanFact[] = [];
  let end = Infinity;
  for (let tool = tools[cursor.tool]; tool && tool.start < end; tool = tools[++cursor.tool]) {
    end = toolSpans.length === 0 ? tool.end : Math.max(end, tool.end);
    toolSpans.push(tool);
  }
  return toolSpans.length > 0 ? { model: undefined, modelCalls: [], toolSpans, next: undefined } : undefined;
}

/** The turn at the cursor, which is moved past it. */
export const readNextTurn = (group: CallGroup, cursor: Cursor): Turn | undefined =>
  group.models.length > 0 ? readModelTurn(group, cursor) : readToolBatch(group, cursor);

export function* iterateTurns(group: CallGroup): Generator<Turn> {
  const cursor = { model: 0, tool: 0 };
  for (let turn = readNextTurn(group, cursor); turn; turn = readNextTurn(group, cursor)) yield turn;
}
