import { IdMap } from '../common/id-map.ts';
import type { SpanFact } from '../model/fact.ts';

/** Deeper ancestry is taken to end there, which also ends a walk round a cycle of parents. */
const MAX_DEPTH = 256;

export type Spans = Pick<IdMap<SpanFact>, 'get' | 'listValues'>;

/** A span's id and then its ancestors'. The last may be of a span that has not arrived. */
export function getAncestorIds(spans: Spans, fact: SpanFact): string[] {
  const ids = [fact.id];
  for (let id = fact.parent; id !== undefined && ids.length < MAX_DEPTH; id = spans.get(id)?.parent) ids.push(id);
  return ids;
}

export function findCommonAncestor(spans: Spans, a: SpanFact, b: SpanFact): string | undefined {
  if (a.parent === b.parent) return a.parent;
  const above = getAncestorIds(spans, a);
  return getAncestorIds(spans, b).find((id) => above.includes(id));
}

/** Orders spans so that each follows its children, and otherwise by their ends. A cycle is cut where it ends first. */
export function sortPostOrder(facts: SpanFact[]): SpanFact[] {
  if (facts.length < 2) return facts;
  facts.sort((a, b) => a.end - b.end || (a.id < b.id ? -1 : 1));
  const pendingChildCounts = new IdMap<number>();
  for (const { parent } of facts) if (parent) pendingChildCounts.set(parent, (pendingChildCounts.get(parent) ?? 0) + 1);

  const ordered: SpanFact[] = [];
  const waiting = new IdMap<SpanFact>();
  const emitWithAncestors = (ready: SpanFact): void => {
    for (let fact: SpanFact | undefined = ready; fact;) {
      ordered.push(fact);
      waiting.delete(fact.id);
      if (!fact.parent) return;
      const pendingCount: number = (pendingChildCounts.get(fact.parent) ?? 0) - 1;
      pendingChildCounts.set(fact.parent, pendingCount);
      fact = pendingCount === 0 ? waiting.get(fact.parent) : undefined;
    }
  };
  for (const fact of facts) {
    if (pendingChildCounts.get(fact.id)) waiting.set(fact.id, fact);
    else emitWithAncestors(fact);
  }
  for (const fact of waiting.listValues()) if (waiting.has(fact.id)) emitWithAncestors(fact);
  return ordered;
}
