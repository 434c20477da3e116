// An application that writes `loop.*` itself may leave to the tree what the instrumentation puts on every span.
import { IdMap } from '../common/id-map.ts';
import type { SpanFact } from '../model/fact.ts';
import { isAgent } from './group.ts';
import { getAncestorIds, type Spans } from './span-tree.ts';

/** Whether a span may be a run's own, and yet not say all of that itself. */
export function isRunSpanCandidate(fact: SpanFact, hasRunIds: boolean): boolean {
  const { run, attempt, totals, totalsIfRun } = fact.loop ?? {};
  if (totalsIfRun) return true;
  return run ? attempt !== undefined && isAgent(fact) && totals?.judged === undefined : hasRunIds && isAgent(fact);
}

function toRunSpan(fact: SpanFact): SpanFact {
  const { totalsIfRun: totals, verdict, iteration, ...loop } = fact.loop ?? {};
  return totals ? { ...fact, kind: 'agent', loop: { ...loop, totals } } : fact;
}

/** The nearest span above that may be a run's own, with no tool span in between. */
function findRunSpan(spans: Spans, fact: SpanFact): SpanFact | undefined {
  for (const id of getAncestorIds(spans, fact).slice(1)) {
    const above = spans.get(id);
    if (above?.kind === 'tool') return undefined;
    if (isAgent(above) || above?.loop?.totalsIfRun) return above;
  }
  return undefined;
}

/** The spans as they would be if each run's span said that it is one, and shared id and attempt with its iterations. */
export function completeRunSpans(spans: Spans): Spans {
  const facts = spans.listValues();
  const completed = new IdMap<SpanFact>();
  const runsWithSpan = new Set<string | undefined>();
  for (const fact of facts) {
    completed.set(fact.id, fact.parent === undefined ? toRunSpan(fact) : fact);
    if (isAgent(fact) && !fact.loop?.iteration) runsWithSpan.add(fact.loop?.run);
  }
  const iterationSpans = facts.filter(({ loop }) => loop?.iteration).sort((a, b) => (a.id < b.id ? -1 : 1));
  for (const fact of iterationSpans) {
    let owner = completed.get(findRunSpan(spans, fact)?.id ?? '');
    const { run, attempt, verdict } = fact.loop ?? {};
    if (!owner || (run && owner.loop?.run && run !== owner.loop.run)) continue;
    if (verdict) owner = toRunSpan(owner);
    if (run && !owner.loop?.run && isAgent(owner) && !runsWithSpan.has(run)) {
      owner = { ...owner, loop: { ...owner.loop, run, attempt: owner.loop?.attempt ?? attempt } };
    }
    completed.set(owner.id, owner);
    if (run && run === owner.loop?.run && !attempt && owner.loop.attempt) {
      const iterationSpan = completed.get(fact.id) ?? fact;
      completed.set(fact.id, { ...iterationSpan, loop: { ...iterationSpan.loop, attempt: owner.loop.attempt } });
    }
  }
  return completed;
}
