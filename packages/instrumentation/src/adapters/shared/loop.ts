import { setImmediate } from 'node:timers/promises';
import { combineSignals, raceWithSignal } from '../../common/abort.ts';
import { createStopError } from '../../core/attach.ts';
import type { ModelDecision } from '../../core/control.ts';
import type {
  MaybePromise,
  ModelRequest,
  ModelResponse,
  Recorder,
  Run,
  RunEnd,
  RunStart,
  Scope,
  ToolCall,
  ToolResult,
} from '../../core/run.ts';

export type Proceed = Extract<ModelDecision, { kind: 'proceed' }>;

/** Finds a call's result in the framework's transcript. */
export type ResultFinder = (call: ToolCall) => ToolResult | undefined;

export interface ModelCall<Sent, Received = Sent> {
  request(): ModelRequest;
  /** Looks in this request for the results of calls that the framework answered without running a tool. */
  findResult?: ResultFinder;
  send(decision: Proceed): Sent;
  /** A stream may report its failure as a chunk. */
  read(received: Received): ModelResponse | { error: unknown };
}

export interface ToolInvocation<Output> {
  execute(): MaybePromise<Output>;
  /** Undefined when the call is only paused. */
  read(output: Output): ToolResult | undefined;
  /** Whether a throw is the framework's way to pause or redirect the run. */
  isControlFlow?(error: unknown): boolean;
  /** Puts our text in the framework's envelope, in place of the tool's output if it ran. */
  answer(text: unknown, output?: Output): MaybePromise<Output>;
}

/** Whether the framework lets the app go on from where such a run ended. */
export const isResumable = ({ reason }: RunEnd): boolean => reason === 'needs-human' || reason === 'budget-exhausted';

const loops = new WeakMap<Run, Loop>();

/** One run of a framework that shows its model calls and tool calls as functions to wrap. */
export abstract class Loop {
  readonly run: Run;
  /** What the caller is to get, once the control layer has stopped the run. */
  stopError: Error | undefined;
  protected readonly recorder: Recorder;
  /** What the model last asked for that has no result yet. */
  protected pendingCalls: ToolCall[] = [];
  protected lastResponse: ModelResponse | undefined;
  protected ended = false;
  #earlyResultIds: string[] = [];

  constructor(recorder: Recorder, start: RunStart) {
    this.recorder = recorder;
    const enclosingRun = recorder.getScope()?.run;
    // An agent that a guardrail or a graph node starts is a child too, but not one that starts after the run's end.
    const parent = enclosingRun && !loops.get(enclosingRun)?.ended ? enclosingRun : undefined;
    this.run = recorder.startRun({ parent, ...start });
    loops.set(this.run, this);
  }

  /** The loop of this class whose scope the caller is directly in. */
  static getCurrent<Kind extends Loop>(
    this: abstract new (
      ...args: never[]
    ) => Kind,
    recorder: Recorder,
    inside: Scope['inside'] = 'run',
  ): Kind | undefined {
    const scope = recorder.getScope();
    const loop = scope?.inside === inside ? loops.get(scope.run) : undefined;
    // biome-ignore lint/complexity/noThisInStatic: `this` is the subclass that was asked.
    return loop instanceof this ? loop : undefined;
  }

  get hasEnded(): boolean {
    return this.ended;
  }

  /** True where this is a `ClientLoop`, and a model client's call made here is its next turn. */
  takesClientCalls(): boolean {
    return false;
  }

  /** The error that the framework throws at its own cap. */
  protected abstract createCapError(message: string): Error;

  /** Ends the run. Gives what to throw instead of the framework's result, if the control layer stopped it. */
  end(end: RunEnd): Error | undefined {
    this.ended = true;
    this.run.end(end);
    const { stopped } = this.run;
    this.stopError ??= stopped && createStopError(stopped, (message) => this.createCapError(message));
    return this.stopError;
  }

  /** Adds the run's deadline to a signal of the framework's. */
  addDeadline(frameworkSignal: AbortSignal | undefined): AbortSignal | undefined {
    return combineSignals(frameworkSignal, this.run.signal);
  }

  /** Throws the framework's cap error in place of a refused call, and after a wrap-up turn. */
  async callModel<Result>(call: ModelCall<Promise<Result>, Result>): Promise<Result> {
    const decision = await this.#admit(call);
    const result = await this.#withinModelCall(() => call.send(decision));
    this.#onResponse(decision, () => call.read(result));
    return result;
  }

  async *streamModel<Chunk>(call: ModelCall<MaybePromise<AsyncIterable<Chunk>>, Chunk[]>): AsyncGenerator<Chunk> {
    const decision = await this.#admit(call);
    const source = (await this.#withinModelCall(() => call.send(decision)))[Symbol.asyncIterator]();
    const chunks: Chunk[] = [];
    let isYielding = false;
    try {
      for (;;) {
        const next = await this.#withinModelCall(() => source.next());
        if (next.done) break;
        chunks.push(next.value);
        // A wrap-up is no answer, so the app gets it only in the outcome.
        if (decision.withoutTools) continue;
        isYielding = true;
        yield next.value;
        isYielding = false;
      }
    } finally {
      // The reader left early: what it saw is the response.
      if (isYielding) {
        this.#onResponse(decision, () => call.read(chunks));
        await source.return?.();
      }
    }
    this.#onResponse(decision, () => call.read(chunks));
  }

  async callTool<Output>(call: ToolCall, tool: ToolInvocation<Output>): Promise<Output> {
    const { run } = this;
    const decision = await run.onToolCallStart(call);
    if (decision.kind === 'answer') {
      return tool.answer(this.onToolCallEnd(call, { value: decision.value, failed: false }).value);
    }
    let output: Output;
    try {
      output = await raceWithSignal(run.withinToolCall(call, tool.execute), run.signal);
    } catch (error) {
      if (tool.isControlFlow?.(error)) throw error;
      this.onToolCallEnd(call, { value: error, failed: true });
      // Past the deadline, the loop goes on to its next model call, and is stopped there as its own cap stops it.
      if (run.signal?.aborted) return tool.answer(String(run.signal.reason));
      throw error;
    }
    const result = this.recorder.runSafely(() => tool.read(output));
    if (!result) return output;
    const { value } = this.onToolCallEnd(call, result);
    return Object.is(value, result.value) ? output : tool.answer(value, output);
  }

  /** Reports the results that the framework generated itself: for unknown tools, bad arguments, refusals, handoffs. */
  collectResults(findResult: ResultFinder): void {
    this.recorder.runSafely(() => {
      for (const call of [...this.pendingCalls]) {
        const result = findResult(call);
        if (result) this.onToolCallEnd(call, result);
      }
    });
  }

  protected onToolCallEnd(call: ToolCall, result: ToolResult): ToolResult {
    const index = this.pendingCalls.findIndex(({ id }) => id === call.id);
    if (index === -1) this.#earlyResultIds.push(call.id);
    else this.pendingCalls.splice(index, 1);
    return this.run.onToolCallEnd(call, result);
  }

  protected onModelCallStart(request: ModelRequest): MaybePromise<ModelDecision> {
    const outcome = this.stopError && this.run.stopped;
    // An app that retries a stop gets it again, late enough that a tight loop cannot starve the process.
    if (outcome) return setImmediate({ kind: 'stop', outcome } as const);
    this.pendingCalls = [];
    this.#earlyResultIds = [];
    return this.run.onModelCallStart(request);
  }

  protected onModelCallEnd(response: ModelResponse): void {
    this.pendingCalls = response.calls.filter(({ id }) => !this.#earlyResultIds.includes(id));
    this.lastResponse = response;
    this.run.onModelCallEnd(response);
  }

  protected onModelCallError(error: unknown): void {
    this.run.onModelCallError(error);
  }

  async #admit(call: Pick<ModelCall<unknown>, 'request' | 'findResult'>): Promise<Proceed> {
    // A retry policy or a fallback model gets the same answer again.
    if (this.stopError) throw this.stopError;
    if (call.findResult) this.collectResults(call.findResult);
    const decision = await this.onModelCallStart(this.recorder.runSafely(call.request) ?? {});
    if (decision.kind === 'stop') throw this.#endAsStopped();
    return decision;
  }

  async #withinModelCall<T>(step: () => MaybePromise<T>): Promise<T> {
    const { run } = this;
    try {
      return await raceWithSignal(run.withinModelCall(step), run.signal);
    } catch (error) {
      this.onModelCallError(error);
      throw run.signal?.aborted ? this.#endAsStopped() : error;
    }
  }

  #onResponse(decision: Proceed, read: () => ModelResponse | { error: unknown }): void {
    const response = this.recorder.runSafely(read) ?? { calls: [] };
    if ('error' in response) this.onModelCallError(response.error);
    else this.onModelCallEnd(response);
    if (decision.withoutTools) throw this.#endAsStopped();
  }

  #endAsStopped(): Error | undefined {
    // The control layer's own reason overrules this one.
    return this.end({ reason: 'budget-exhausted' });
  }
}
