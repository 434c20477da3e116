import { isGeneratorFunction } from 'node:util/types';
import { combineSignals, raceWithSignal } from '../../common/abort.ts';
import type { ToolDecision } from '../../core/control.ts';
import type { ToolCall } from '../../core/run.ts';
import { type Part, toToolCall } from '../../formats/ai-sdk-responses.ts';
import { withOverrides } from './overrides.ts';
import type { Steps } from './steps.ts';

interface Execution {
  toolCallId: string;
  abortSignal?: AbortSignal;
}

interface Tool {
  execute?(input: unknown, execution: Execution): unknown;
  /** Takes `{ output }` from `ai` 6 on, and the output itself before. */
  toModelOutput?(call: unknown): unknown;
  /** The name of `toModelOutput` in `ai` 4. */
  experimental_toToolResultContent?(output: unknown): unknown;
}

export type ToolSet = Record<string | symbol, Tool | undefined>;

const isAsyncIterable = (value: unknown): value is AsyncIterable<unknown> =>
  typeof (value as AsyncIterable<unknown> | undefined)?.[Symbol.asyncIterator] === 'function';

async function* streamOutputs(pending: Promise<unknown>): AsyncGenerator<unknown> {
  const output = await pending;
  if (isAsyncIterable(output)) yield* output;
  else yield output;
}

/** Runs one call's tools inside its run, and reports or replaces what they return. */
export class Tools {
  readonly #steps: Steps;
  /** By call id: the decisions made ahead of `execute`. */
  readonly #decisions = new Map<string, ToolDecision>();
  /** Our texts in place of outputs, which a tool's own `toModelOutput` would not accept. */
  readonly #substitutes = new Set<unknown>();

  constructor(steps: Steps) {
    this.#steps = steps;
  }

  /** A live view, since an app may add tools while the run goes on. */
  wrap(tools: ToolSet): ToolSet {
    const known = new Map<string, { tool: Tool; wrapped: Tool }>();
    return new Proxy(Object.isFrozen(tools) ? { ...tools } : tools, {
      get: (target, name) => {
        const tool = target[name];
        if (typeof name !== 'string' || typeof tool?.execute !== 'function') return tool;
        if (known.get(name)?.tool !== tool) known.set(name, { tool, wrapped: this.#wrapTool(name, tool) });
        return known.get(name)?.wrapped;
      },
    });
  }

  /** `ai` 7 awaits this ahead of `execute`, which must not wait: a streaming tool returns its iterable at once. */
  async decide({ toolCall }: { toolCall: Part }): Promise<void> {
    const call = toToolCall(toolCall);
    this.#decisions.set(call.id, await this.#steps.run.onToolCallStart(call));
  }

  #wrapTool(name: string, tool: Tool): Tool {
    const overrides: Tool = {
      execute: (input, execution) =>
        this.#execute(tool, { id: execution.toolCallId, tool: name, arguments: input }, execution),
    };
    if (this.#steps.run.enforced && tool.toModelOutput) {
      overrides.toModelOutput = (call) => {
        const value = typeof call === 'string' ? call : (call as { output?: unknown } | undefined)?.output;
        return this.#substitutes.has(value) ? { type: 'text', value } : tool.toModelOutput?.(call);
      };
    }
    if (this.#steps.run.enforced && tool.experimental_toToolResultContent) {
      overrides.experimental_toToolResultContent = (text) =>
        this.#substitutes.has(text) ? [{ type: 'text', text }] : tool.experimental_toToolResultContent?.(text);
    }
    return withOverrides(tool, overrides);
  }

  #execute(tool: Tool, call: ToolCall, execution: Execution): unknown {
    const decision = this.#decisions.get(call.id) ?? this.#steps.run.onToolCallStart(call);
    this.#decisions.delete(call.id);
    if (!(decision instanceof Promise)) return this.#applyDecision(decision, tool, call, execution);
    // Before `ai` 7 nothing is awaited ahead of `execute`, whose return type must be chosen before the tool runs.
    const outputs = streamOutputs(decision.then((made) => this.#applyDecision(made, tool, call, execution)));
    return isGeneratorFunction(tool.execute) ? outputs : Array.fromAsync(outputs).then((values) => values.at(-1));
  }

  #applyDecision(decision: ToolDecision, tool: Tool, call: ToolCall, execution: Execution): unknown {
    const { run } = this.#steps;
    if (decision.kind === 'answer') {
      this.#substitutes.add(decision.value);
      return this.#onReturn(call, decision.value);
    }
    const options = run.signal
      ? { ...execution, abortSignal: combineSignals(execution.abortSignal, run.signal) }
      : execution;
    try {
      const output = run.withinToolCall(call, () => tool.execute?.(call.arguments, options));
      if (isAsyncIterable(output)) return this.#watchOutputs(call, output);
      return raceWithSignal(output, run.signal).then(
        (value) => this.#onReturn(call, value),
        (error) => (run.signal?.aborted ? this.#onDeadline(call, error) : this.#onThrow(call, error)),
      );
    } catch (error) {
      return this.#onThrow(call, error);
    }
  }

  /** The last value of a streaming tool is its result. Its body runs in `next`, so that is what enters the call. */
  async *#watchOutputs(call: ToolCall, outputs: AsyncIterable<unknown>): AsyncGenerator<unknown> {
    const { run } = this.#steps;
    const iterator = outputs[Symbol.asyncIterator]();
    let last: unknown;
    let isDone = false;
    try {
      for (;;) {
        const step = run.withinToolCall(call, async () => iterator.next());
        const next = await raceWithSignal(step, run.signal).catch((error) => {
          isDone = true;
          // Past the deadline the tool is still running, so its cleanup is not awaited.
          if (run.signal?.aborted) Promise.resolve(iterator.return?.()).catch(() => {});
          return this.#onThrow(call, error);
        });
        isDone = next.done === true;
        if (isDone) break;
        last = next.value;
        yield last;
      }
    } finally {
      // The SDK stopped reading, as it does on abort: the tool's own `finally` must run.
      if (!isDone) await iterator.return?.();
    }
    const result = this.#onReturn(call, last);
    if (!Object.is(result, last)) yield result;
  }

  #onReturn(call: ToolCall, output: unknown): unknown {
    const { value } = this.#steps.onToolCallEnd(call, { value: output, failed: false });
    if (!Object.is(value, output)) this.#substitutes.add(value);
    return value;
  }

  /** A throw would fail the run in `ai` 4. With a result, the loop reaches its next model call and is stopped there. */
  #onDeadline(call: ToolCall, error: unknown): string {
    this.#steps.onToolCallEnd(call, { value: error, failed: true });
    const text = String(this.#steps.run.signal?.reason);
    this.#substitutes.add(text);
    return text;
  }

  #onThrow(call: ToolCall, error: unknown): never {
    throw this.#steps.onToolCallEnd(call, { value: error, failed: true }).value;
  }
}
