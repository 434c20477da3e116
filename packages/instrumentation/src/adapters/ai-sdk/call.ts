import { attachOutcome, createStopError } from '../../core/attach.ts';
import type { ModelDecision } from '../../core/control.ts';
import type { MaybePromise, Recorder, Run, RunEnd } from '../../core/run.ts';
import type { Model } from '../../formats/ai-sdk-model.ts';
import type { Generation } from '../../formats/ai-sdk-responses.ts';
import {
  classifyStopBases,
  getStepCap,
  type StopBasis,
  type StopWhen,
  watchConditions,
} from '../../formats/stop-conditions.ts';
import { createCapEnd } from '../shared/turn-cap.ts';
import { type EndEvent, Invocation } from './invocation.ts';
import { type LegacyEndEvent, toEndEvent, watchResultStream } from './legacy.ts';
import { createControlledModel, createObservedModel, createSteppingModel } from './model.ts';
import type { Callback, Options, StepSettings, StepStart } from './options.ts';
import type { Steps } from './steps.ts';
import { getIntegrations } from './telemetry-integration.ts';
import { Tools } from './tools.ts';

/** One loaded copy of the `ai` package. */
export interface Sdk {
  recorder: Recorder;
  major: number;
  resolveModel(id: string): Model;
}

export interface Agent {
  id: string | undefined;
  /** The agent's own cap, where it was given no stop condition. */
  defaultCap: number | undefined;
}

/** Node's timers may fire this much early by `performance.now()`. */
const TIMER_SLACK_MS = 5;

const getCap = ({ stopWhen, maxSteps }: Options, major: number) => (major < 5 ? maxSteps : getStepCap(stopWhen));

/**
 * One call of the SDK, recorded through its own options. Unlike telemetry integrations, these cannot be replaced
 * by the app's, are not stripped of the evidence, and cost no copy of each event.
 */
export class Call {
  readonly #run: Run;
  readonly #sdk: Sdk;
  readonly #isLegacy: boolean;
  readonly #invocation: Invocation;
  readonly #steps: Steps;
  readonly #tools: Tools;
  readonly #defaultCap: number | undefined;
  readonly #startedAt = performance.now();
  /** Why the app's own stop conditions returned true. */
  readonly #stopBases = new Set<StopBasis>();
  #options: Options;

  /** Returns undefined for a call that belongs to no run. */
  static start(sdk: Sdk, options: Options, streaming: boolean, agent?: Agent): Call | undefined {
    if (!sdk.recorder.enabled) return undefined;
    const limit = agent?.defaultCap ?? getCap(options, sdk.major);
    const invocation = Invocation.start(sdk.recorder, {
      name: (options.telemetry ?? options.experimental_telemetry)?.functionId ?? agent?.id,
      cap: limit === undefined ? undefined : { resource: 'turns', limit },
      streaming,
      prompt: options.messages ?? options.prompt,
      tools: options.tools,
      isAgent: agent !== undefined,
    });
    return invocation && new Call(sdk, invocation, options, agent?.defaultCap);
  }

  private constructor(sdk: Sdk, invocation: Invocation, options: Options, defaultCap: number | undefined) {
    this.#sdk = sdk;
    this.#isLegacy = sdk.major < 7;
    this.#invocation = invocation;
    this.#options = options;
    this.#defaultCap = defaultCap;
    this.#steps = invocation.steps;
    this.#run = this.#steps.run;
    this.#tools = new Tools(this.#steps);
  }

  /** Overrides for the options that an agent takes from its settings. */
  wrapSettings(options: Options, defaultCondition?: StopWhen): Options {
    this.#options = { ...this.#options, ...options };
    const tools = options.tools && this.#tools.wrap(options.tools);
    if (this.#sdk.major < 5) return { tools, ...this.#wrapModels(options) };
    const { stopWhen } = options;
    const isWatched = stopWhen && stopWhen !== defaultCondition;
    const prepareStep = options.prepareStep ?? options.experimental_prepareStep;
    const settings: Options = {
      tools,
      stopWhen: isWatched ? watchConditions(stopWhen, (basis) => this.#stopBases.add(basis)) : stopWhen,
      prepareStep: (step) =>
        prepareStep
          ? Promise.resolve(prepareStep(step)).then((own) => this.#prepareStep(step, own))
          : this.#prepareStep(step, undefined),
    };
    if (this.#isLegacy) return settings;
    const telemetry = options.telemetry ?? options.experimental_telemetry;
    const onError = ({ error }: { error: unknown }) => this.#onError(error);
    return {
      ...settings,
      // No other callback reports a stream that fails before its first step.
      telemetry: { ...telemetry, integrations: [...getIntegrations(telemetry), { onError }] },
      onLanguageModelCallEnd: this.#prependCallback(
        options.onLanguageModelCallEnd ?? options.experimental_onLanguageModelCallEnd,
        (event: Generation) => this.#steps.onModelCallEnd(event),
      ),
      onStepError: this.#prependCallback(options.onStepError, onError),
    };
  }

  wrapOnAbort(own: Callback | undefined): Callback | undefined {
    if (this.#isLegacy) return own;
    return this.#prependCallback(own, ({ reason }: { reason?: unknown }) => this.#onError(reason));
  }

  /** Overrides for the callbacks. `generateText` can still fail after `onEnd`; a stream cannot. */
  wrapCallbacks(options: Options, streaming: boolean): Options {
    const [stepKey, endKey] = this.#isLegacy
      ? (['onStepFinish', 'onFinish'] as const)
      : (['onStepEnd', 'onEnd'] as const);
    const callbacks: Options = {};
    callbacks[stepKey] = this.#prependCallback(options[stepKey] ?? options.onStepFinish, (step: Generation) =>
      this.#steps.onStepEnd(step),
    );
    if (streaming) {
      callbacks[endKey] = this.#prependCallback(options[endKey] ?? options.onFinish, (end: object) => this.#onEnd(end));
    }
    if (this.#run.enforced && !this.#isLegacy) {
      const own = options.onToolExecutionStart ?? options.experimental_onToolCallStart;
      callbacks.onToolExecutionStart = (event) => this.#tools.decide(event).then(() => own?.(event));
    }
    return callbacks;
  }

  async generate(send: () => Promise<object>): Promise<object> {
    let result: object;
    try {
      result = await this.#run.within(send);
    } catch (error) {
      this.#onError(error);
      throw this.#run.stopped ? attachOutcome(error, this.#run.stopped) : error;
    }
    this.#sdk.recorder.runSafely(() => this.#onEnd(result));
    const { stopped } = this.#run;
    if (!stopped) return result;
    if (stopped.status === 'failed') throw createStopError(stopped);
    if (!this.#isLegacy) Object.defineProperty(result, 'stoppedBy', { value: 'stop-condition' });
    return attachOutcome(result, stopped);
  }

  /** `send` returns the stream's result, or from an agent a promise of it. */
  stream(send: () => object): object {
    const watchResult = (result: object) => {
      if (this.#isLegacy)
        this.#sdk.recorder.runSafely(() => watchResultStream(result, (error) => this.#onError(error)));
      return this.#run.enforced ? this.#withOutcome(result) : result;
    };
    const onError = (error: unknown): never => {
      this.#onError(error);
      throw error;
    };
    try {
      const result = this.#run.within(send);
      return result instanceof Promise ? result.then(watchResult, onError) : watchResult(result);
    } catch (error) {
      return onError(error);
    }
  }

  #onEnd(result: object): void {
    const event = this.#isLegacy ? toEndEvent(result as LegacyEndEvent) : (result as EndEvent);
    // A stream of `ai` 5 or 6 also calls `onFinish` after an abort.
    if (this.#isLegacy && this.#options.abortSignal?.aborted && event.stoppedBy !== 'model') this.#onError(undefined);
    else this.#invocation.onEnd(event, () => this.#classifyCondition(event.steps.length));
  }

  #onError(error: unknown): void {
    const { abortSignal, timeout } = this.#options;
    const limit = typeof timeout === 'object' ? timeout?.totalMs : timeout;
    const spent = Math.round(performance.now() - this.#startedAt);
    const timedOut = limit !== undefined && spent >= limit - TIMER_SLACK_MS;
    const reason = abortSignal?.aborted ? 'cancelled' : timedOut ? 'budget-exhausted' : 'error';
    const budget = reason === 'budget-exhausted' ? ({ resource: 'deadline', limit, spent } as const) : undefined;
    this.#invocation.onError({ reason, budget, error });
  }

  #withOutcome(stream: object): object {
    const overrideIfStopped = (key: string, value: string) => {
      if (Object.hasOwn(stream, key)) return;
      const getOwn = () => Reflect.get(Object.getPrototypeOf(stream), key, stream) as PromiseLike<string>;
      Object.defineProperty(stream, key, { get: () => getOwn().then((own) => (this.#run.stopped ? value : own)) });
    };
    if (!this.#isLegacy) overrideIfStopped('stoppedBy', 'stop-condition');
    // `ai` 4 joins the text of all steps, which would read as an answer.
    if (this.#sdk.major < 5) overrideIfStopped('text', '');
    return attachOutcome(stream, () => this.#run.stopped);
  }

  /** For `ai` 4, whose steps are observed through the model. */
  #wrapModels({ model, experimental_prepareStep: prepareStep }: Options): Options {
    const wrapModel = (own: Model, settings?: StepSettings) =>
      createSteppingModel(own, async () => (await this.#prepareStep({ model: own }, settings)).model as Model);
    return {
      model: wrapModel(model as Model),
      experimental_prepareStep:
        prepareStep &&
        (async (step) => {
          const own = await prepareStep({ ...step, model: model as Model });
          return { ...own, model: wrapModel((own?.model ?? model) as Model, own) };
        }),
    };
  }

  #prepareStep(step: StepStart, settings: StepSettings | undefined): MaybePromise<StepSettings> {
    const chosen = settings?.model ?? step.model;
    const model = typeof chosen === 'string' ? this.#sdk.resolveModel(chosen) : chosen;
    const observed = createObservedModel(model, this.#steps, this.#isLegacy);
    const { toolChoice, activeTools } = this.#options;
    this.#invocation.onStepStart(settings?.toolChoice ?? toolChoice, settings?.activeTools ?? activeTools);
    const applyDecision = (decision: ModelDecision): StepSettings => {
      if (!this.#run.enforced) return { ...settings, model: observed };
      const isLastStep = decision.kind === 'stop' || decision.withoutTools;
      // With a forced tool choice, the SDK would reject the empty step.
      return {
        ...settings,
        model: createControlledModel(observed, this.#steps, decision, this.#invocation.isContinuation),
        ...(isLastStep && { toolChoice: 'auto' }),
      };
    };
    this.#steps.afterPerson ||= step.experimental_steeringMessages !== undefined;
    const decision = this.#steps.onModelCallStart(model);
    return decision instanceof Promise ? decision.then(applyDecision) : applyDecision(decision);
  }

  #classifyCondition(stepCount: number): RunEnd | undefined {
    const bases = this.#stopBases;
    const isAtCap =
      [this.#defaultCap, getCap(this.#options, this.#sdk.major)].includes(stepCount) || bases.has('step-count');
    // Without a condition the app asked for a single step.
    return classifyStopBases(bases, isAtCap) ?? (isAtCap ? createCapEnd(stepCount, stepCount) : undefined);
  }

  #prependCallback<Event>(own: Callback | undefined, ours: (event: Event) => void): Callback {
    return (event) => {
      this.#sdk.recorder.runSafely(() => ours(event));
      return own?.(event);
    };
  }
}
