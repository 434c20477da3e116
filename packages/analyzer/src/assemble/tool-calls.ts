import type { CallFact } from '../model/fact.ts';
import type { Turn } from './turns.ts';

/** Items by a key, each of which can be taken once. */
class Pool<Item> {
  readonly #items: Map<string | undefined, Item[]>;

  constructor(items: readonly Item[], getKey: (item: Item) => string | undefined) {
    this.#items = Map.groupBy(items.toReversed(), getKey);
  }

  take(key: string | undefined, isFree: (item: Item) => boolean): Item | undefined {
    const items = this.#items.get(key);
    let item = items?.pop();
    while (item && !isFree(item)) item = items?.pop();
    return item;
  }
}

/** Pairs each call that was asked for with its span: by id, else by the tool's name, else in order. */
function pairWithSpans(requested: readonly CallFact[], executed: readonly CallFact[]): (CallFact | undefined)[] {
  if (requested.length === 0 || executed.length === 0) return [];
  if (
    requested.length === executed.length &&
    requested.every(({ id }, index) => id === executed[index]?.id && (id || requested.length === 1))
  )
    return [...executed];
  const pairs: (CallFact | undefined)[] = requested.map(() => undefined);
  const free = new Set(executed);
  for (const getKey of [(call: CallFact) => call.id, (call: CallFact) => call.tool, () => '']) {
    const pool = new Pool(executed, getKey);
    requested.forEach((request, index) => {
      const key = getKey(request);
      if (key !== undefined) pairs[index] ??= pool.take(key, (call) => free.delete(call));
    });
  }
  return pairs;
}

/** A turn's tool calls, from their spans where there are any and from the messages around them where not. */
export function getToolCalls({ model, toolSpans, next }: Turn): CallFact[] {
  const executed = toolSpans.map(({ call }) => call).filter((call) => call !== undefined);
  const requested = model?.toolCalls ?? next?.previousCalls ?? [];
  const pairs = pairWithSpans(requested, executed);
  const calls = requested.map((request, index) => {
    const call = pairs[index];
    if (!call) return request;
    // The model's own arguments compare best, since some tool spans reshape them; but only where the pair is certain.
    const isCertain = requested.length === 1 || (request.id !== undefined && request.id === call.id);
    return {
      ...call,
      id: call.id ?? request.id,
      arguments: (isCertain && request.arguments) || call.arguments || request.arguments,
    };
  });
  if (executed.some((call, index) => call !== pairs[index])) {
    const paired = new Set(pairs);
    for (const call of executed) if (!paired.has(call)) calls.push(call);
  }

  const results = next?.toolResults;
  if (!results || calls.every((call) => call.result)) return calls;
  const byId = new Map(results.map((toolResult) => [toolResult.id, toolResult]));
  return calls.map((call, index) => {
    const inOrder = results.length === calls.length && !(call.id && results[index]?.id) ? results[index] : undefined;
    const toolResult = (call.id && byId.get(call.id)) || inOrder;
    return call.result || !toolResult
      ? call
      : { ...call, failed: call.failed || toolResult.failed, result: toolResult.result };
  });
}
