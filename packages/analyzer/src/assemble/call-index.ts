import { IdMap } from '../common/id-map.ts';
import type { SpanFact } from '../model/fact.ts';

const NO_SPANS: readonly SpanFact[] = [];

/** Matches tool spans to model calls by call id. An id that several model calls use matches nothing. */
export class CallIndex {
  /** Null where several turns use the id. */
  readonly #modelById = new IdMap<SpanFact | null>();
  readonly #toolSpansById = new IdMap<SpanFact[]>();

  addModel(model: SpanFact): void {
    for (const { id } of model.toolCalls ?? []) {
      if (id) this.#modelById.set(id, this.#modelById.has(id) ? null : model);
    }
  }

  addTool(tool: SpanFact): void {
    const id = tool.call?.id;
    if (id && !this.#toolSpansById.get(id)?.push(tool)) this.#toolSpansById.set(id, [tool]);
  }

  isMatched({ call }: SpanFact): boolean {
    return (
      call?.id !== undefined && Boolean(this.#modelById.get(call.id)) && this.#toolSpansById.get(call.id)?.length === 1
    );
  }

  getToolSpans({ toolCalls }: SpanFact): readonly SpanFact[] {
    if (!toolCalls) return NO_SPANS;
    return toolCalls.flatMap(
      ({ id }) => this.#toolSpansById.get(id ?? '')?.filter((tool) => this.isMatched(tool)) ?? [],
    );
  }
}
