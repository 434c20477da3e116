import type { SpanFact } from '../model/fact.ts';
import type { Span } from '../otlp/span.ts';

const MAX_EXAMPLE_COUNT = 3;
const MAX_EXAMPLE_LENGTH = 80;
/** Attribute names are searched in this many unrecognised spans. */
const MAX_INSPECTED_SPAN_COUNT = 10_000;
const GEN_AI_KEY = /^(gen_ai|llm|ai|openinference|traceloop|langfuse|langsmith|mlflow|agent|tool)\./;

const formatQuantity = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** Counts what the input holds, in order to say why it gave no run. */
export class InputCensus {
  logCount = 0;
  #spanCount = 0;
  #modelSpanCount = 0;
  #unreadReplyCount = 0;
  #containerSpanCount = 0;
  readonly #unrecognizedKeys = new Set<string>();

  addSpan({ attributes }: Span, { kind, finish }: SpanFact): void {
    this.#spanCount++;
    if (kind === 'model') {
      this.#modelSpanCount++;
      this.#unreadReplyCount += Number(finish === undefined);
    } else if (kind !== 'link') this.#containerSpanCount++;
    else if (this.#spanCount <= MAX_INSPECTED_SPAN_COUNT && this.#unrecognizedKeys.size < MAX_EXAMPLE_COUNT) {
      const key = Iterator.from(attributes.keys()).find((each) => GEN_AI_KEY.test(each));
      if (key) this.#unrecognizedKeys.add(key.slice(0, MAX_EXAMPLE_LENGTH));
    }
  }

  /** Undefined for empty input. */
  explainMissingRuns(): string | undefined {
    const modelCalls = formatQuantity(this.#modelSpanCount, 'model call');
    if (this.#unreadReplyCount > 0) {
      return `no run found: ${this.#unreadReplyCount} of ${modelCalls} recorded neither a reply nor a finish reason, and no agent or tool span is around them. Turn on content capture in the producer (docs/trace-sources.md).`;
    }
    if (this.#modelSpanCount > 0) {
      return `no run found: the input has ${modelCalls}, but no tool call and no agent span. If a loop made them, start a span with gen_ai.operation.name=invoke_agent around it.`;
    }
    if (this.#unrecognizedKeys.size > 0) {
      return `no run found: spans have GenAI attributes (${[...this.#unrecognizedKeys].join(', ')}), but in no known dialect. Set gen_ai.operation.name to chat, execute_tool or invoke_agent on them.`;
    }
    if (this.#containerSpanCount > 0) {
      return `no run found: the input has ${formatQuantity(this.#containerSpanCount, 'GenAI span')}, but no model call and no agent. Instrument the model client too.`;
    }
    if (this.#spanCount > 0)
      return `no run found: no GenAI attributes on any of ${formatQuantity(this.#spanCount, 'span')}.`;
    return this.logCount > 0
      ? `no run found: the input has ${formatQuantity(this.logCount, 'log record')} and no spans. Give the trace files too.`
      : undefined;
  }
}
