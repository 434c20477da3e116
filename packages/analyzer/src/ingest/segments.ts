// A worker can put any number of runs in one trace. Its ended runs are moved to segments, each of which is then
// judged, evicted and archived like a small trace, so that the cost of a run does not depend on the runs before it.
import type { Run, Trace } from '../judge/trace.ts';
import type { SpanFact } from '../model/fact.ts';
import { getRunKey } from './run-state.ts';

/** A trace is considered for splitting from this many spans. */
export const MIN_SPLIT_SPANS = 1024;
/** A trace with fewer ended runs stays whole. */
export const MIN_SPLIT_RUNS = 16;
/** The latest spans stay, since the spans that link them to a parent run are probably still to arrive. */
const RETAINED_SPAN_COUNT = 128;
const MAX_SEGMENT_SPANS = 1024;
/** Past this many spans, runs with missing spans move too. Those spans may never arrive. */
const MAX_WAITING_SPANS = 8 * MIN_SPLIT_SPANS;
/** Parent ids can form a cycle. */
const MAX_DEPTH = 256;

export interface Segment {
  key: string;
  facts: Map<string, SpanFact>;
  runKeys: Set<string>;
  /** A later span with one of these as its id, parent id or run id belongs to this segment. */
  routingIds: Set<string>;
}

export const getTraceId = (key: string): string => (key.includes('/') ? key.slice(0, key.indexOf('/')) : key);

function listAncestors(trace: Trace, fact: SpanFact): SpanFact[] {
  const ancestors: SpanFact[] = [];
  for (let id = fact.parent; id !== undefined && ancestors.length < MAX_DEPTH;) {
    const ancestor = trace.findSpan(id);
    if (ancestor) ancestors.push(ancestor);
    id = ancestor?.parent;
  }
  return ancestors;
}

/** The own span of each ended run that can move. */
function findMovableRuns(trace: Trace, facts: readonly SpanFact[]): Map<Run, SpanFact> {
  const spansByRun = new Map<Run, SpanFact>();
  for (const fact of facts) {
    const position = trace.getSpanPosition(fact.id);
    if (!position?.isRunSpan || !position.run.ended) continue;
    if (trace.size > MAX_WAITING_SPANS || !position.run.hasMissingSpans) spansByRun.set(position.run, fact);
  }
  return spansByRun;
}

/** Adds the facts of the run at `root` and of its sub-agents. */
function addSubtree(segment: Segment, trace: Trace, root: SpanFact, facts: readonly SpanFact[]): void {
  const ancestors = listAncestors(trace, root);
  const outerIds = new Set([root.parent, ...ancestors.map(({ parent }) => parent)]);
  for (const fact of facts) {
    const run = trace.getSpanPosition(fact.id)?.run;
    segment.facts.set(fact.id, fact);
    if (run) {
      segment.runKeys.add(getRunKey(run));
      segment.routingIds.add(run.id);
    }
    if (fact.parent !== undefined && !outerIds.has(fact.parent)) segment.routingIds.add(fact.parent);
  }
  segment.routingIds.add(root.id);
  // A parent run stays behind, so its id is written down. Other ancestors are copied.
  const parentRun = root.parent === undefined ? undefined : trace.getSpanPosition(root.parent)?.run;
  if (parentRun)
    segment.facts.set(root.id, { ...root, loop: { ...root.loop, parentRun: root.loop?.parentRun ?? parentRun.id } });
  else for (const ancestor of ancestors) segment.facts.set(ancestor.id, ancestor);
}

/** Of `facts`, the older plain spans that neither belong to a run nor enclose any other span that stays. */
function findUnusedSpans(trace: Trace, facts: readonly SpanFact[], retained: ReadonlySet<SpanFact>): Set<SpanFact> {
  const unused = new Set(
    facts.filter((fact) => fact.kind === 'link' && !retained.has(fact) && !trace.getSpanPosition(fact.id)),
  );
  for (const fact of facts.filter((candidate) => !unused.has(candidate))) {
    for (const ancestor of listAncestors(trace, fact)) unused.delete(ancestor);
  }
  return unused;
}

/** Moves the ended runs of `trace` to segments. Undefined if it has too few. */
export function splitTrace(trace: Trace): { segments: Segment[]; remainingFacts: SpanFact[] } | undefined {
  if (trace.getRuns().length < MIN_SPLIT_RUNS) return undefined;
  const facts = [...trace.listFacts()];
  const spansByRun = findMovableRuns(trace, facts.slice(0, -RETAINED_SPAN_COUNT));
  if (spansByRun.size < MIN_SPLIT_RUNS) return undefined;
  const runSpans = new Set(spansByRun.values());
  const factsByRoot = Map.groupBy(facts, (fact) => {
    const run = trace.getSpanPosition(fact.id)?.run;
    const start = (run && spansByRun.get(run)) ?? fact;
    return [start, ...listAncestors(trace, start)].findLast((span) => runSpans.has(span));
  });

  const segments: Segment[] = [];
  for (const [root, subtree] of factsByRoot) {
    if (!root) continue;
    if ((segments.at(-1)?.facts.size ?? Infinity) >= MAX_SEGMENT_SPANS) {
      segments.push({
        key: `${trace.traceId}/${root.id}`,
        facts: new Map(),
        runKeys: new Set(),
        routingIds: new Set(),
      });
    }
    addSubtree(segments.at(-1) as Segment, trace, root, subtree);
  }
  const others = factsByRoot.get(undefined) ?? [];
  const unused = findUnusedSpans(trace, others, new Set(facts.slice(-RETAINED_SPAN_COUNT)));
  return { segments, remainingFacts: others.filter((fact) => !unused.has(fact)) };
}
