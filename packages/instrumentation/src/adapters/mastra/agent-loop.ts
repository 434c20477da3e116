import { RunStoppedError } from '../../core/attach.ts';
import type { MaybePromise, ModelResponse, Recorder, RunEnd, ToolCall, ToolResult } from '../../core/run.ts';
import { classifyFinishReason } from '../../formats/finish-reason.ts';
import {
  classifyStopBases,
  getStepCap,
  type StopBasis,
  type StopCondition,
  type StopWhen,
  watchConditions,
} from '../../formats/stop-conditions.ts';
import { Loop } from '../shared/loop.ts';
import { createCapEnd } from '../shared/turn-cap.ts';

interface Finish {
  finishReason?: string;
  error?: unknown;
  tripwire?: unknown;
  text?: string;
}

type Continuation = { continue?: boolean } | undefined;

interface Chunk {
  type: string;
  payload: { toolCallId?: string; result?: unknown; error?: unknown };
}

/** What an agent hands to Mastra's loop, once it has merged its defaults with the caller's options. */
export interface LoopOptions {
  /** Absent when Mastra asks the model for something of its own, such as a thread's title. */
  agent?: { name: string };
  runId?: string;
  threadId?: string;
  messageList?: { get: { input: { db(): { content: { parts: { text?: string }[] } }[] } } };
  resumeContext?: unknown;
  maxSteps?: number;
  stopWhen?: StopWhen;
  modelSettings?: { timeout?: { totalMs?: number } };
  tools?: Record<string, object>;
  onIterationComplete?(context: unknown): MaybePromise<Continuation>;
  /** The only callback for a loop that fails without finishing. */
  onTracingTerminalError?(error: unknown): void;
  options?: {
    abortSignal?: AbortSignal;
    onChunk?(chunk: Chunk): unknown;
    onFinish?(finish: Finish, context?: { outputResultTripwire?: unknown }): unknown;
  };
}

const DEFAULT_MAX_STEPS = 5;

/** A `stopWhen` takes the place of the default cap. */
function getCap({ maxSteps, stopWhen }: LoopOptions): number | undefined {
  if (!stopWhen) return maxSteps || DEFAULT_MAX_STEPS;
  const limits = [maxSteps, getStepCap(stopWhen)].filter((limit): limit is number => !!limit);
  return limits.length > 0 ? Math.min(...limits) : undefined;
}

function readChunkResult({ type, payload }: Chunk): ToolResult | undefined {
  if (type === 'tool-result') return { value: payload.result, failed: false };
  if (type === 'tool-error') return { value: payload.error, failed: true };
  return type === 'tool-output-denied' ? { value: 'denied', failed: true } : undefined;
}

const getResumeKey = ({ runId }: LoopOptions): string => `mastra:${runId}`;

/** One call of an agent's `generate` or `stream`, or of a method that resumes one. */
export class MastraLoop extends Loop {
  readonly #options: LoopOptions;
  #limit: number | undefined;
  #stepCount: number;
  /** The loop would have gone on after the latest step, for a tool's result or for a scorer. */
  #hasNextStep = false;
  /** Why the app's own stop conditions returned true. */
  readonly #stopBases = new Set<StopBasis>();

  constructor(recorder: Recorder, options: LoopOptions) {
    const limit = getCap(options);
    super(recorder, {
      framework: 'mastra',
      name: options.agent?.name,
      conversationId: options.threadId,
      prompt: options.messageList?.get.input
        .db()
        .at(-1)
        ?.content.parts.find(({ text }) => text)?.text,
      cap: limit === undefined ? undefined : { resource: 'turns', limit },
      resumeKey: options.resumeContext ? getResumeKey(options) : undefined,
    });
    this.#options = options;
    this.#limit = limit;
    // Mastra counts the step that it resumes.
    this.#stepCount = options.resumeContext ? 1 : 0;
  }

  /** The agent's options, with callbacks that record the run before they call the app's. */
  wrapOptions(): LoopOptions {
    const own = this.#options;
    const { runSafely } = this.recorder;
    return {
      ...own,
      stopWhen: own.stopWhen || own.maxSteps ? this.#wrapConditions() : undefined,
      onIterationComplete:
        own.onIterationComplete || this.run.enforced ? (context) => this.#onIterationComplete(context) : undefined,
      onTracingTerminalError: (error) => {
        runSafely(() => this.onError(error));
        own.onTracingTerminalError?.(error);
      },
      options: {
        ...own.options,
        onChunk: (chunk) => {
          runSafely(() => this.#onChunk(chunk));
          return own.options?.onChunk?.(chunk);
        },
        onFinish: (finish, context) => {
          runSafely(() =>
            this.end({ ...this.#classifyFinish(finish, context?.outputResultTripwire), answer: finish.text }),
          );
          return own.options?.onFinish?.(finish, context);
        },
      },
    };
  }

  findRequestedCall(id: string): ToolCall | undefined {
    return this.pendingCalls.find((call) => call.id === id);
  }

  onError(error: unknown): void {
    this.end(this.#classifyFinish({ finishReason: 'error', error }));
  }

  /** Mastra's cap is silent, so this error never leaves the adapter. */
  protected createCapError(message: string): Error {
    return new RunStoppedError(message);
  }

  protected override onModelCallEnd(response: ModelResponse): void {
    this.#stepCount++;
    this.#hasNextStep = response.calls.length > 0 && (response.finishReason === 'tool-calls' || !response.text);
    super.onModelCallEnd(response);
  }

  /** Mastra evaluates its stop conditions only when there is a next step. */
  #wrapConditions(): StopCondition[] {
    const onEvaluation = () => {
      this.#hasNextStep = true;
      return false;
    };
    const conditions = watchConditions(this.#options.stopWhen, (basis) => {
      if (basis === 'step-count') this.#limit = Math.min(this.#limit ?? Infinity, this.#stepCount);
      this.#stopBases.add(basis);
    });
    return [onEvaluation, ...conditions];
  }

  async #onIterationComplete(context: unknown): Promise<Continuation> {
    // A scorer or the app's own hook would continue a stopped loop.
    if (this.stopError) return { continue: false };
    const answer = await this.#options.onIterationComplete?.(context);
    this.#hasNextStep ||= answer?.continue === true;
    if (answer?.continue === false) this.#stopBases.add('external');
    return answer;
  }

  #onChunk(chunk: Chunk): void {
    const result = readChunkResult(chunk);
    if (result) this.collectResults(({ id }) => (id === chunk.payload.toolCallId ? result : undefined));
  }

  #classifyFinish({ finishReason, error, tripwire }: Finish, lateTripwire?: unknown): RunEnd {
    const own = this.#options;
    if (finishReason === 'aborted' || own.options?.abortSignal?.aborted) return { reason: 'cancelled' };
    if (finishReason === 'suspended') return { reason: 'needs-human', resumeKey: getResumeKey(own) };
    if (finishReason === 'tripwire' || tripwire || lateTripwire) return { reason: 'policy-blocked' };
    if ((error as { timeoutType?: string } | undefined)?.timeoutType === 'total') {
      const budget = { resource: 'deadline', limit: own.modelSettings?.timeout?.totalMs } as const;
      return { reason: 'budget-exhausted', budget, error };
    }
    if (finishReason === 'error' || error) return { reason: 'error', error };
    const isUnnamed = finishReason === 'other' || finishReason === 'unknown';
    const end = classifyFinishReason(isUnnamed ? this.lastResponse?.finishReason : finishReason);
    return end.reason === 'success' && this.#hasNextStep ? this.#classifyUnfinished() : end;
  }

  #classifyUnfinished(): RunEnd {
    const calls = this.lastResponse?.calls ?? [];
    if (calls.some(({ tool }) => this.recorder.endsRun(tool))) return { reason: 'success' };
    const limit = this.#limit ?? Infinity;
    const conditionEnd = classifyStopBases(this.#stopBases, this.#stepCount >= limit);
    if (conditionEnd) return conditionEnd;
    // A call left unanswered is for the app to run; short of the cap, a delegation hook ended the loop.
    if (this.pendingCalls.length > 0 || this.#stepCount < limit) return { reason: 'success', inferred: true };
    return createCapEnd(limit, this.#stepCount);
  }
}
