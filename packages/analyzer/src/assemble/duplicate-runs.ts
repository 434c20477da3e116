// Spans from two instrumentations, or from both ends of a remote call, can show one run twice.
import { type CallGroup, compareByTime, isAgent } from './group.ts';
import { isSameCall } from './nested-calls.ts';

/** Agent spans with no call beneath them, unless they alone say how another agent ended. */
function findEmptyViews(groups: readonly CallGroup[]): CallGroup[] {
  const full = groups.filter((group) => group.hasCalls || group.id);
  if (full.length === 0) return [];
  const names = new Set(full.map(({ span }) => span?.name));
  return groups.filter(({ hasCalls, id, span }) => !hasCalls && !id && (!span?.ending || names.has(span.name)));
}

const isBare = (group: CallGroup): boolean =>
  group.toolSpanCount === 0 && !group.isLoop && !isAgent(group.span) && !group.id;

/** A model client's spans that lie beside the framework's run, and so look like a hand-written loop. */
function findClientViews(groups: readonly CallGroup[]): CallGroup[] {
  const openings = groups
    .flatMap((group) => group.models.items.slice(0, 1).map(({ fact }) => ({ group, fact })))
    .sort((a, b) => compareByTime(a.fact, b.fact));
  return openings.flatMap((later, index) => {
    const earlier = openings[index - 1];
    if (!earlier || !isSameCall(earlier.fact, later.fact)) return [];
    const bare = [earlier.group, later.group].filter(isBare);
    return bare.length === 1 ? bare : [];
  });
}

export function removeDuplicateRuns(groups: CallGroup[]): CallGroup[] {
  if (groups.length < 2) return groups;
  const views = new Set([...findEmptyViews(groups), ...findClientViews(groups)]);
  return groups.filter((group) => !views.has(group));
}
