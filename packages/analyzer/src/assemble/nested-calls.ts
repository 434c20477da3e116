import type { SpanFact } from '../model/fact.ts';
import type { CallGroup, ModelCall } from './group.ts';

/** Whether two spans share over half of the shorter one's time. `a` starts first. */
export const overlapsMostly = (a: SpanFact, b: SpanFact): boolean =>
  (Math.min(a.end, b.end) - b.start) * 2 > Math.min(a.end - a.start, b.end - b.start);

/** Two instrumentations that do not see each other record one call side by side. `a` starts first. */
export function isSameCall(a: SpanFact, b: SpanFact): boolean {
  if (a.scope === b.scope || (a.tokens && b.tokens && a.tokens !== b.tokens)) return false;
  return overlapsMostly(a, b);
}

/** One model call from two spans that show it. */
export function mergeModelFacts(outer: SpanFact, inner: SpanFact): SpanFact {
  const finish = inner.finish === 'tools' ? 'tools' : (outer.finish ?? inner.finish);
  const toolCalls = outer.toolCalls?.length ? outer.toolCalls : (inner.toolCalls ?? outer.toolCalls);
  return {
    ...outer,
    ending: outer.ending ?? (outer.finish ? undefined : inner.ending),
    name: outer.name ?? inner.name,
    node: outer.node ?? inner.node,
    tokens: outer.tokens ?? inner.tokens,
    model: outer.model ?? inner.model,
    costUsd: outer.costUsd ?? inner.costUsd,
    tenant: outer.tenant ?? inner.tenant,
    conversationId: outer.conversationId ?? inner.conversationId,
    responseId: outer.responseId ?? inner.responseId,
    transcript: outer.transcript ?? inner.transcript,
    finish,
    toolCalls: finish === 'tools' && toolCalls?.length === 0 ? undefined : toolCalls,
    toolResults:
      (inner.toolResults?.length ?? 0) > (outer.toolResults?.length ?? 0) ? inner.toolResults : outer.toolResults,
    prompt: outer.prompt ?? inner.prompt,
    wrapsUp: outer.wrapsUp ?? inner.wrapsUp,
  };
}

/** One tool call from its span and the spans of the same call inside it. */
export function mergeToolFacts(outer: SpanFact, inside: readonly SpanFact[]): SpanFact {
  const { call } = outer;
  const inner = inside.findLast(
    (fact) => fact.call?.tool === call?.tool || (call?.id && fact.call?.id === call.id),
  )?.call;
  if (!call || !inner) return outer;
  const result = call.result ?? inner.result;
  const failed = call.failed || (inner.failed && !call.result);
  return { ...outer, call: { ...call, failed, arguments: call.arguments ?? inner.arguments, result } };
}

/** Whether a group holds more than the tries of a single call. */
export function hasSeveralCalls({ models }: CallGroup): boolean {
  return models.items.some(({ fact }, index) => !fact.ending && index < models.length - 1);
}

/** Ties the group's tool spans to its one model call, which is surer than going by their times. */
export function attachToolSpans(group: CallGroup, call: ModelCall): void {
  if (group.tools.items.some((tool) => tool.start < call.fact.start)) return;
  for (const tool of group.takeTools()) call.tools.push(tool);
}

/** Makes a model span and the tries and nested spans beneath it one call. */
export function collapseNestedCalls(group: CallGroup, fact: SpanFact): void {
  const inner = group.takeModels().at(-1);
  const call = inner ? { fact: mergeModelFacts(fact, inner.fact), tools: inner.tools } : { fact, tools: [] };
  group.addModel(call);
  attachToolSpans(group, call);
}
