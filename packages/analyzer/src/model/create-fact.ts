import type { SpanFact, SpanRole } from './fact.ts';

/** Declares every common field, so that nearly all facts have one shape and need no second allocation for properties. */
export function createFact(
  id: string,
  parent: string | undefined,
  kind: SpanRole,
  start: number,
  end: number,
): SpanFact {
  return {
    id,
    parent,
    kind,
    start,
    end,
    ending: undefined,
    resource: undefined,
    loop: undefined,
    tokens: undefined,
    call: undefined,
    dialect: undefined,
    scope: undefined,
    name: undefined,
    node: undefined,
    finish: undefined,
    stepNumber: undefined,
    prompt: undefined,
    toolCalls: undefined,
    toolResults: undefined,
    model: undefined,
    costUsd: undefined,
    tenant: undefined,
    conversationId: undefined,
    responseId: undefined,
  };
}
