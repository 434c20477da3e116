import { IdMap } from '../common/id-map.ts';
import type { SpanFact } from '../model/fact.ts';
import { removeDuplicateRuns } from './duplicate-runs.ts';
import { CallGroup, isAgent, isRun, listToolSpans } from './group.ts';
import { hasFinalHandoff } from './handoffs.ts';
import { hasSeveralCalls } from './nested-calls.ts';
import type { RootlessRuns } from './rootless-runs.ts';
import { RunFinder } from './run-finder.ts';
import { type Spans, sortPostOrder } from './span-tree.ts';
import { splitLoops } from './split-loops.ts';
import { StatedRuns } from './stated-runs.ts';

/** Whether a run would still be closed by the same span, and in the same way, had it had these calls from the start. */
function canAddLateCalls(run: CallGroup, late: CallGroup, { kind }: SpanFact): boolean {
  if (!run.hasCalls || late.runs.length > 0 || late.statedRun) return false;
  if (kind === 'agent') return true;
  return kind !== 'tool' && kind !== 'model' && hasSeveralCalls(run) && (run.isLoop || !late.isLoop);
}

const needsTree = ({ kind, loop }: SpanFact): boolean => kind !== 'link' && !loop?.run;

/**
 * Walks a span tree from the leaves up, which is the order in which spans end and are sent. Each span takes the group
 * of calls that waits for it, and passes what is left of it on to its parent.
 */
export class Assembly {
  readonly #spans: Spans;
  readonly #stated = new StatedRuns();
  /** Absent while every GenAI span names its run, which spares the walk. */
  readonly #finder: RunFinder | undefined;
  readonly #assembledIds = new IdMap<true>();
  /** By the id of the parent that they wait for. */
  readonly #waiting = new IdMap<CallGroup>();
  #splits: WeakMap<CallGroup, { spanCount: number; loops: CallGroup[] }> | undefined;
  /** For the loops that share a span, so that a sub-agent finds its parent. */
  #loopByToolSpanId: IdMap<CallGroup> | undefined;

  constructor(spans: Spans) {
    this.#spans = spans;
    const facts = spans.listValues();
    this.#finder = facts.some(needsTree) ? new RunFinder(spans) : undefined;
    this.#assembleSpans(facts, true);
  }

  /** Returns false where a span changes what was made of its ancestors, so that all must be assembled anew. */
  extend(facts: SpanFact[]): boolean {
    return (this.#finder !== undefined || !facts.some(needsTree)) && this.#assembleSpans(facts, false);
  }

  /** Every run, and every fragment that may be part of one. Stated runs come first. */
  listGroups(): CallGroup[] {
    const groups = this.#stated.listGroups();
    if (!this.#finder) return groups;
    const duplicates = new Set<CallGroup>();
    for (const group of this.#waiting.listValues()) {
      if (isRun(group)) groups.push(group);
      if (group.statedRun === 'beside') for (const run of group.runs) duplicates.add(run);
    }
    for (const run of this.#finder.runs.listValues()) {
      if (!duplicates.has(run)) for (const loop of this.#splitRun(run)) groups.push(loop);
    }
    for (const run of this.#finder.rootless?.listRuns() ?? []) groups.push(run);
    return removeDuplicateRuns(groups);
  }

  get rootless(): RootlessRuns | undefined {
    return this.#finder?.rootless;
  }

  getRunId(group: CallGroup): string {
    return group.id ?? this.#finder?.getRunId(group) ?? '';
  }

  /** The run or fragment that a span names, closes or is awaited by. */
  findGroup(spanId: string): CallGroup | undefined {
    const fact = this.#spans.get(spanId);
    return (
      (fact && this.#stated.getGroup(fact)) ??
      this.#finder?.runs.get(spanId) ??
      this.#waiting.get(spanId) ??
      this.rootless?.findRun(spanId) ??
      this.#loopByToolSpanId?.get(spanId)
    );
  }

  #splitRun(run: CallGroup): CallGroup[] {
    if (isAgent(run.span)) return [run];
    this.#splits ??= new WeakMap();
    const cached = this.#splits.get(run);
    if (cached?.spanCount === run.spanCount) return cached.loops;
    const loops = splitLoops(run);
    if (loops[0] !== run) for (const loop of loops) this.#indexToolSpans(loop);
    this.#splits.set(run, { spanCount: run.spanCount, loops });
    return loops;
  }

  #indexToolSpans(loop: CallGroup): void {
    this.#loopByToolSpanId ??= new IdMap();
    for (const { id } of listToolSpans(loop)) this.#loopByToolSpanId.set(id, loop);
  }

  #assembleSpans(facts: SpanFact[], isFirstPass: boolean): boolean {
    const finder = this.#finder;
    if (finder) return sortPostOrder(facts).every((fact) => this.#assembleSpan(finder, fact, isFirstPass));
    for (const fact of facts) this.#stated.add(fact);
    return true;
  }

  #assembleSpan(finder: RunFinder, fact: SpanFact, isFirstPass: boolean): boolean {
    const beneath = this.#waiting.get(fact.id);
    if (beneath) this.#waiting.delete(fact.id);
    const stated = this.#stated.add(fact);
    const passed = stated ? takeStatedSpan(finder, stated, fact, beneath) : finder.take(fact, beneath);
    this.#assembledIds.set(fact.id, true);
    if (!passed) return true;

    const { parent } = fact;
    const assembledParent = parent && this.#assembledIds.has(parent) ? this.#spans.get(parent) : undefined;
    // Who took over from whom depends on siblings, which may come in any order.
    if (!isFirstPass && finder.hasSeenHandoff && (assembledParent || passed.runs.length > 0)) return false;
    if (!isFirstPass && assembledParent) return addLateCalls(finder, passed, assembledParent);
    // On a first pass, only a cycle makes a parent come before its child.
    if (!parent || assembledParent) finder.closeAtRoot(passed, fact);
    else this.#waiting.set(parent, finder.joinSiblings(this.#waiting.get(parent), passed));
    return true;
  }
}

/** Unmarked spans beneath a stated run are a sub-agent's, or else another instrumentation's view of the same run. */
function takeStatedSpan(finder: RunFinder, run: CallGroup, fact: SpanFact, beneath: CallGroup | undefined): CallGroup {
  if (beneath && fact.kind === 'tool') finder.closeBeneathTool(beneath, fact);
  else if (beneath) {
    for (const duplicate of beneath.runs.splice(0)) finder.takeOver(run, duplicate);
    run.absorb(beneath);
  }
  const passed = new CallGroup();
  passed.statedRun = fact.loop?.totals ? 'beneath' : 'beside';
  return passed;
}

function addLateCalls(finder: RunFinder, late: CallGroup, parent: SpanFact): boolean {
  if (parent.loop?.run) return !late.hasCalls && late.runs.length === 0;
  const run = finder.runs.get(parent.id);
  if (!run || !canAddLateCalls(run, late, parent)) return false;
  run.absorb(late);
  return !hasFinalHandoff(run);
}
