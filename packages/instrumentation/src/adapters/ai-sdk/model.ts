import { raceWithSignal } from '../../common/abort.ts';
import { runSafely } from '../../common/log.ts';
import { createStopError } from '../../core/attach.ts';
import type { ModelDecision } from '../../core/control.ts';
import type { MaybePromise } from '../../core/run.ts';
import { applyModelDecision, type Model } from '../../formats/ai-sdk-model.ts';
import { createCappedGeneration, type Generation, type Part, toGeneration } from '../../formats/ai-sdk-responses.ts';
import type { Usage } from '../../formats/ai-sdk-usage.ts';
import { tapStream } from './legacy.ts';
import { withOverrides } from './overrides.ts';
import type { Steps } from './steps.ts';

/**
 * The model for one step, which reports each attempt. `ai` 7 reports the response through a callback; with
 * `readsResponse` it is read here.
 */
export function createObservedModel(model: Model, steps: Steps, readsResponse: boolean): Model {
  let attemptCount = 0;
  const onEnd = (generation: Generation) => runSafely(() => steps.onModelCallEnd(generation));

  async function send<Result>(call: () => PromiseLike<Result>): Promise<Result> {
    if (attemptCount++ > 0) steps.onModelCallRetry();
    try {
      return await steps.run.withinModelCall(call);
    } catch (error) {
      steps.onModelCallError(error);
      throw error;
    }
  }

  return withOverrides(model, {
    async doGenerate(request) {
      const result = await send(() => model.doGenerate(request));
      if (readsResponse) onEnd(result);
      return result;
    },
    async doStream(request) {
      const result = await send(() => model.doStream(request));
      if (!readsResponse) return result;
      const parts: Part[] = [];
      const stream = tapStream(result.stream, {
        onChunk(part) {
          parts.push(part);
          if (part?.type === 'finish') onEnd(toGeneration(parts));
        },
        onError: (error) => steps.onModelCallError(error),
      });
      return { ...result, stream };
    },
  });
}

/** `streamText` in `ai` 4 has no `prepareStep`, so each call of this model that is not a retry begins a step. */
export function createSteppingModel(model: Model, beginStep: (model: Model) => MaybePromise<Model>): Model {
  let retriedModel: Model | undefined;
  async function send<Result>(call: (stepModel: Model) => PromiseLike<Result>): Promise<Result> {
    retriedModel ??= await beginStep(model);
    const result = await call(retriedModel);
    retriedModel = undefined;
    return result;
  }
  return withOverrides(model, {
    doGenerate: (request) => send((stepModel) => stepModel.doGenerate(request)),
    doStream: (request) => send((stepModel) => stepModel.doStream(request)),
  });
}

/**
 * Applies a decision. A stop, a wrap-up and a deadline each end the loop with an empty step, as a cap would. With
 * `isContinuation` they throw, since the app's own loop would go on after such a step.
 */
export function createControlledModel(
  model: Model,
  steps: Steps,
  decision: ModelDecision,
  isContinuation: boolean,
): Model {
  const { run } = steps;
  const createEmptyStep = (usage?: Usage) => {
    if (isContinuation && run.stopped) throw createStopError(run.stopped);
    return createCappedGeneration(model.specificationVersion, usage);
  };
  const createFinishPart = (usage?: Usage): Part => ({ type: 'finish', ...createEmptyStep(usage) });

  if (decision.kind === 'stop') {
    if (decision.outcome.status === 'failed') throw createStopError(decision.outcome);
    return withOverrides(model, {
      doGenerate: async () => createEmptyStep(),
      doStream: async () => createStreamResult(createFinishPart()),
    });
  }

  /** Undefined once the deadline has passed. */
  async function raceWithDeadline<T>(work: PromiseLike<T>): Promise<T | undefined> {
    try {
      return await raceWithSignal(work, run.signal);
    } catch (error) {
      if (!run.signal?.aborted) throw error;
      steps.onModelCallError(error);
      return undefined;
    }
  }

  function withDeadline(source: ReadableStream<Part>): ReadableStream<Part> {
    const reader = source.getReader();
    return new ReadableStream({
      async pull(controller) {
        const next = await raceWithDeadline(reader.read());
        if (!next?.done) controller.enqueue(next?.value ?? createFinishPart());
        if (!next || next.done) controller.close();
      },
      cancel: (reason) => reader.cancel(reason),
    });
  }

  /** The wrap-up is no answer: its text goes to the outcome alone. */
  function withholdResponse(generation: Generation | undefined): Usage | undefined {
    if (generation) steps.onModelCallEnd(generation);
    return generation?.usage;
  }

  return withOverrides(model, {
    async doGenerate(request) {
      const result = await raceWithDeadline(model.doGenerate(applyModelDecision(request, decision, run.signal)));
      return result && !decision.withoutTools ? result : createEmptyStep(withholdResponse(result));
    },
    async doStream(request) {
      const result = await raceWithDeadline(model.doStream(applyModelDecision(request, decision, run.signal)));
      if (!result) return createStreamResult(createFinishPart());
      if (!decision.withoutTools) return run.signal ? { ...result, stream: withDeadline(result.stream) } : result;
      const parts = await raceWithDeadline(Array.fromAsync(result.stream));
      return { ...result, ...createStreamResult(createFinishPart(withholdResponse(parts && toGeneration(parts)))) };
    },
  });
}

function createStreamResult(part: Part): { stream: ReadableStream<Part> } {
  const stream = new ReadableStream<Part>({
    start(controller) {
      controller.enqueue(part);
      controller.close();
    },
  });
  return { stream };
}
