// A model client that is traced apart from its framework shows each call of a run again, as a trace of its own.
// The two views of a call share a key: a hash of the service and of a tool call id or a response id.
import { hashRange } from '@loopledger/ledger';
import type { SpanFact } from '../model/fact.ts';
import { isUniqueCallId } from '../model/fact-keys.ts';
import { type CallGroup, isAgent } from './group.ts';
import { hasSeveralCalls } from './nested-calls.ts';

/** A 52-bit integer. */
function hashCallKey({ first }: CallGroup, id: string): number {
  const service = first?.resource?.service ?? '';
  const seed = hashRange(1, service, 0, service.length);
  return (hashRange(seed, id, 0, id.length) >>> 0) * 2 ** 20 + (hashRange(~seed, id, 0, id.length) >>> 12);
}

/** The keys of the reply of `model`, the only model call of `group`. */
export function listLoneCallKeys(group: CallGroup, model: SpanFact | undefined): number[] {
  if (model?.finish !== 'tools') return [];
  return [model.toolCalls?.[0]?.id, model.responseId].filter(isUniqueCallId).map((id) => hashCallKey(group, id));
}

/** Adds the keys of a run that has a span around it. One call id suffices, since such ids also chain the lone calls. */
export function addEnclosedCallKeys(keys: number[], run: CallGroup): void {
  if (run.isRootless || !(run.isStated || isAgent(run.span) || hasSeveralCalls(run))) return;
  const [firstCall] = run.models.items;
  const firstTool = firstCall?.tools[0] ?? run.tools.items[0] ?? run.iterationSpans.find(({ call }) => call);
  const id = firstCall?.fact.toolCalls?.[0]?.id ?? firstTool?.call?.id;
  if (id) keys.push(hashCallKey(run, id));
  for (const { fact } of run.models.items) if (fact.responseId) keys.push(hashCallKey(run, fact.responseId));
}

/** A fact that says that the lone call with `key` is part of a run in another trace. */
export function createDuplicateMarker(key: number, time: number): SpanFact {
  return { id: `duplicate-${key}`, kind: 'link', start: time, end: time, duplicateCallKey: key };
}
