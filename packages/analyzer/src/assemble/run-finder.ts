import { IdMap } from '../common/id-map.ts';
import type { SpanFact } from '../model/fact.ts';
import { CallGroup, isAgent, isRun, mergeGroups } from './group.ts';
import { hasFinalHandoff } from './handoffs.ts';
import { attachToolSpans, collapseNestedCalls, hasSeveralCalls, mergeToolFacts } from './nested-calls.ts';
import { createLoneCall, isLoneCall, RootlessRuns } from './rootless-runs.ts';
import { findCommonAncestor, type Spans } from './span-tree.ts';

/** Whether a span that does not say what it is turns out to be the one around a loop. */
function enclosesLoop({ kind }: SpanFact, group: CallGroup): boolean {
  if (kind === 'chain' && group.isLoop) return group.hasCalls;
  // LiteLLM writes each call's attributes on the application's span, which then looks like a model call.
  if (kind !== 'chain' && kind !== 'link' && kind !== 'model') return false;
  return (group.usesTools && hasSeveralCalls(group)) || group.iterationSpans.length > 1;
}

function hasOwnWork(agent: SpanFact, group: CallGroup, runsBeneath: number): boolean {
  // Around another run, tool spans alone are no sign of a second loop.
  if (runsBeneath > 0 || group.statedRun) return group.models.length + group.iterationSpans.length > 0;
  return group.hasCalls || agent.kind === 'agent';
}

/** Decides what each span makes of the calls beneath it, where no span states a run id: a run, or part of one. */
export class RunFinder {
  /** By the id of their own span. */
  readonly runs = new IdMap<CallGroup>();
  hasSeenHandoff = false;
  /** Undefined in a trace without lone calls or their markers. */
  rootless: RootlessRuns | undefined;
  readonly #spans: Spans;

  constructor(spans: Spans) {
    this.#spans = spans;
  }

  /** The id of the lowest span around the run's first two model calls: known long before that span arrives. */
  getRunId(group: CallGroup): string {
    if (group.id) return group.id;
    const [first, second] = group.models.items;
    const holder = first && second && findCommonAncestor(this.#spans, first.fact, second.fact);
    const outermost = group.top ?? first?.fact ?? group.first;
    return holder ?? group.span?.id ?? outermost?.parent ?? outermost?.id ?? '';
  }

  /** Gives what the span passes on to its parent. */
  take(fact: SpanFact, beneath: CallGroup | undefined): CallGroup | undefined {
    const { kind, duplicateCallKey } = fact;
    if (duplicateCallKey !== undefined) this.#getRootless().markDuplicate(duplicateCallKey);
    if (kind === 'tool') return this.#takeTool(fact, beneath);
    const hasVerdict = fact.loop?.verdict !== undefined;
    const countsAlone = hasVerdict || kind === 'model' || kind === 'agent' || (kind !== 'link' && fact.ending);
    if (!beneath && !countsAlone) return undefined;

    const group = beneath ?? new CallGroup();
    group.addFact(fact);
    if (hasVerdict) group.iterationSpans.push(fact);
    else if (fact.tokens && kind !== 'model') group.usageSpans = [fact];
    if (fact.runsTools && group.models.length === 0 && group.tools.length > 0) return this.#close(group, fact);
    if (kind === 'model' && !hasSeveralCalls(group)) collapseNestedCalls(group, fact);
    else if (!hasVerdict) return isAgent(fact) ? this.#takeAgent(fact, group) : this.#takeContainer(fact, group);
    group.top = undefined;
    return group;
  }

  /** Calls beneath a tool are never its caller's. */
  closeBeneathTool(group: CallGroup, tool: SpanFact): void {
    if (group.models.length > 0 && isRun(group)) this.#close(group, group.top ?? tool);
  }

  /** A root that is itself the call leaves a fragment, with no span to say how it ended. */
  closeAtRoot(group: CallGroup, root: SpanFact): void {
    if (isLoneCall(group, root)) this.#getRootless().add(createLoneCall(group, root));
    else if (isRun(group)) this.runs.set(root.id, group);
    if (group.top === root && isRun(group)) group.span = root;
  }

  /** Makes a run that was found further down a part of another. */
  takeOver(run: CallGroup, part: CallGroup): void {
    this.runs.delete(part.span?.id ?? '');
    if (part.span?.ending) run.endings.push(part.span);
    run.absorb(part);
  }

  /** An agent that follows a handoff continues the run of the one before it. */
  joinSiblings(earlier: CallGroup | undefined, later: CallGroup): CallGroup {
    const previous = earlier?.runs.at(-1);
    const next = later.runs.at(-1);
    if (previous?.span && next?.span && hasFinalHandoff(previous) && next.span.start >= previous.span.start) {
      previous.id = this.getRunId(previous);
      previous.name ??= previous.span.name;
      this.runs.delete(previous.span.id);
      previous.absorb(next);
      previous.span = next.span;
      this.runs.set(next.span.id, previous);
      later.runs.pop();
    }
    return mergeGroups(earlier, later);
  }

  #getRootless(): RootlessRuns {
    this.rootless ??= new RootlessRuns();
    return this.rootless;
  }

  #takeTool(fact: SpanFact, beneath: CallGroup | undefined): CallGroup {
    const group = new CallGroup();
    group.addFact(fact);
    if (fact.loop?.verdict) group.iterationSpans.push(fact);
    group.addTool(beneath ? mergeToolFacts(fact, beneath.tools.items) : fact);
    if (beneath) this.closeBeneathTool(beneath, fact);
    return group;
  }

  #takeAgent(fact: SpanFact, group: CallGroup): CallGroup {
    const runs = group.runs.splice(0);
    const [agents, loops] = [runs.filter(({ span }) => isAgent(span)), runs.filter(({ span }) => !isAgent(span))];
    for (const agent of agents) if (!agent.span?.scope) agent.outerScope ??= fact.scope;
    if (fact.kind === 'agent' || runs.length === 1) for (const loop of loops) this.takeOver(group, loop);
    if (agents.length > 0 && hasFinalHandoff(group)) {
      this.hasSeenHandoff = true;
      const handedOverAt = group.models.items.at(-1)?.fact.start ?? 0;
      for (const agent of agents) if ((agent.first?.start ?? 0) >= handedOverAt) this.takeOver(group, agent);
    }
    if (hasOwnWork(fact, group, runs.length) && group.statedRun !== 'beside') return this.#close(group, fact);
    group.runs = runs;
    // The total is that of the runs beneath it.
    group.usageSpans = undefined;
    return group;
  }

  #takeContainer(fact: SpanFact, group: CallGroup): CallGroup {
    if (enclosesLoop(fact, group) && group.statedRun !== 'beside') return this.#close(group, fact);
    if (fact.ending) group.endings.push(fact);
    group.top = fact;
    if (fact.kind !== 'step') return group;
    group.isLoop = true;
    const [call] = group.models.items;
    if (call && group.models.length === 1) {
      call.step = fact;
      attachToolSpans(group, call);
    }
    return group;
  }

  /** Makes a run of a group. The group that it returns holds only `runs`. */
  #close(run: CallGroup, span: SpanFact): CallGroup {
    run.span = span;
    this.runs.set(span.id, run);
    if (hasFinalHandoff(run)) this.hasSeenHandoff = true;
    const passed = new CallGroup();
    [passed.runs, run.runs] = [run.runs, []];
    passed.runs.push(run);
    return passed;
  }
}
