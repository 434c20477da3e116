import type { Agent, MaxTurnsExceededError, RunErrorHandlers, RunState } from '@openai/agents';
import { getErrorType } from '../../common/log.ts';
import { attachOutcome, outcomeOf } from '../../core/attach.ts';
import type { Recorder, RunEnd } from '../../core/run.ts';
import { classifyFinishReason } from '../../formats/finish-reason.ts';
import { isResumable, Loop } from '../shared/loop.ts';
import { findInTail } from '../shared/transcript.ts';
import { findToolResult } from './items.ts';

export type State = RunState<unknown, Agent>;
type ErrorHandlers = RunErrorHandlers<unknown, Agent>;

export interface RunOptions {
  maxTurns?: number | null;
  stream?: boolean;
  conversationId?: string;
  signal?: AbortSignal;
  errorHandlers?: ErrorHandlers;
}

const DEFAULT_MAX_TURNS = 10;

/** Survives `RunState.toString()`, as the state itself does not. */
function getResumeKey(state: State): string {
  const response = state._modelResponses.at(-1);
  const calls = response?.output.map((item) => ('callId' in item ? item.callId : ''));
  return `openai-agents:${response?.responseId}:${calls}`;
}

function isPolicyError(error: unknown): boolean {
  // Early releases leave `error.name` as `Error`.
  const name = getErrorType(error);
  // A tool's guardrail trips inside a ToolCallError.
  if (name === 'ToolCallError') return isPolicyError((error as { error?: unknown }).error);
  return name.endsWith('GuardrailTripwireTriggered') || name === 'ModelRefusalError';
}

/** Whether the agent, or one that it can hand off to, has a tool that the SDK runs where no decision reaches. */
function hasBuiltInTools(first: Agent): boolean {
  const agents = new Set([first]);
  for (const { tools, handoffs } of agents) {
    if (tools.some(({ type }) => type !== 'function' && type !== 'hosted_tool')) return true;
    for (const handoff of handoffs) agents.add(('agent' in handoff ? handoff.agent : handoff) as Agent);
  }
  return false;
}

/** One call of `Runner.run`. */
export class AgentsLoop extends Loop {
  /** Changes at a handoff. */
  agent: Agent;
  readonly streamed: boolean;
  /** An agent used as a tool has just paused for approval, so what the tool returns is no result. */
  childPaused = false;
  /** Why the latest response was incomplete, if it was. */
  incompleteReason: string | undefined;
  readonly #caller: AgentsLoop | undefined;
  readonly #options: RunOptions;
  readonly #resumed: boolean;
  readonly #maxTurns: number | undefined;
  readonly #CapError: typeof MaxTurnsExceededError;
  /** An error that one of the app's `errorHandlers` may have turned into an ordinary result. */
  #handledError: unknown;

  constructor(
    recorder: Recorder,
    CapError: typeof MaxTurnsExceededError,
    agent: Agent,
    input: State | string | unknown[],
    options: RunOptions,
    groupId: string | undefined,
  ) {
    const resumed = typeof input === 'string' || Array.isArray(input) ? undefined : input;
    const { maxTurns = resumed ? resumed._maxTurns : DEFAULT_MAX_TURNS } = options;
    super(recorder, {
      framework: 'openai-agents',
      name: agent.name,
      conversationId: options.conversationId ?? groupId,
      prompt: typeof input === 'string' ? input : undefined,
      cap: maxTurns === null ? undefined : { resource: 'turns', limit: maxTurns },
      unsupported: recorder.enforced && hasBuiltInTools(agent) ? ['answer-tool'] : undefined,
      resumeKey: resumed && getResumeKey(resumed),
    });
    this.agent = resumed?._currentAgent ?? agent;
    this.streamed = options.stream === true;
    this.#caller = AgentsLoop.getCurrent(recorder, 'tool');
    this.#options = options;
    this.#resumed = resumed !== undefined;
    this.#maxTurns = maxTurns ?? undefined;
    this.#CapError = CapError;
  }

  /** The app's options, with error handlers that also record the error they receive. */
  wrapOptions(): RunOptions {
    const own = this.#options.errorHandlers;
    if (!own && !this.run.enforced) return this.#options;
    const wrapHandler =
      (handler: ErrorHandlers['default']): ErrorHandlers['default'] =>
      (input) => {
        this.#handledError = input.error;
        // The only place where the SDK shows the state to put on a stop of ours, from which the app can resume.
        if (outcomeOf(input.error)) input.error.state ??= input.runData.state;
        else if (this.run.stopped) this.onError(input.error, input.runData.state);
        return handler?.(input);
      };
    const handlers = Object.entries({ ...own, maxTurns: own?.maxTurns ?? own?.default });
    const watched = handlers
      .filter(([kind, handler]) => handler || kind === 'maxTurns')
      .map(([kind, handler]) => [kind, wrapHandler(handler as ErrorHandlers['default'])]);
    return { ...this.#options, errorHandlers: Object.fromEntries(watched) };
  }

  /** Throws if what is about to be the final output is a substitute tool result of ours, as `toolUseBehavior` can make it. */
  onFinalOutput(): void {
    const stop = this.run.stopped && !this.#handledError && this.end({ reason: 'success' });
    if (stop) throw stop;
  }

  onReturn(state: State, cancelled: boolean): void {
    const step = state._currentStep;
    if (!this.#resumed && !this.lastResponse && state._modelResponses.length > 0) {
      this.recorder.warnOnce(
        'could not hook the model calls of @openai/agents, so its runs are recorded without turns.',
      );
    }
    if (this.#handledError) this.onError(this.#handledError, state);
    else if (step?.type === 'next_step_final_output' && !state._currentTurnInProgress) {
      this.#finish({ ...classifyFinishReason(this.lastResponse?.finishReason), answer: step.output }, state);
    } else if (!cancelled && step?.type === 'next_step_interruption') {
      if (this.#caller) this.#caller.childPaused = true;
      this.#finish({ reason: 'needs-human' }, state);
    } else this.#finish({ reason: 'cancelled' }, state);
  }

  onError(error: unknown, state = (error as { state?: State } | undefined)?.state): void {
    this.#finish({ ...this.#classifyError(error), error }, state);
    if (this.run.stopped) attachOutcome(error, this.run.stopped);
  }

  protected createCapError(message: string): Error {
    return new this.#CapError(message);
  }

  #classifyError(error: unknown): RunEnd {
    if (this.#options.signal?.aborted) return { reason: 'cancelled' };
    if (isPolicyError(error)) return { reason: 'policy-blocked' };
    const { message = '' } = (error ?? {}) as Partial<Error>;
    if (getErrorType(error) === 'MaxTurnsExceededError') {
      return {
        reason: 'budget-exhausted',
        budget: { resource: 'turns', limit: this.#maxTurns, spent: this.#maxTurns },
      };
    }
    const isTruncated = message.includes("finish_reason='length'");
    const end = classifyFinishReason(
      isTruncated ? 'length' : (this.incompleteReason ?? this.lastResponse?.finishReason),
    );
    return end.reason === 'success' || end.reason === 'unknown' ? { reason: 'error' } : end;
  }

  #finish(end: RunEnd, state: State | undefined): void {
    this.collectResults((call) =>
      findInTail(state?._generatedItems ?? [], ({ rawItem }) => findToolResult(rawItem as never, call)),
    );
    this.end({ ...end, resumeKey: isResumable(end) && state ? getResumeKey(state) : undefined });
  }
}
