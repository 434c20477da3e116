import { wrapOnce } from '../../common/wrap.ts';
import type { Recorder } from '../../core/run.ts';
import { applyModelDecision, type Model, type Request } from '../../formats/ai-sdk-model.ts';
import { createCappedGeneration, type Part, toGeneration, toModelResponse } from '../../formats/ai-sdk-responses.ts';
import type { Usage } from '../../formats/ai-sdk-usage.ts';
import { MastraLoop } from './agent-loop.ts';

/** Mastra's wrappers of a model give a stream from `doGenerate` too. */
interface Sent {
  stream?: ReadableStream<Part>;
}

type Send = (this: Model, request: Request) => Promise<Sent>;

/** A stop ends the step with no content and `finishReason: 'tool-calls'`, as Mastra's own cap does. */
async function recordModelCall(loop: MastraLoop, model: Model, request: Request, original: Send): Promise<Sent> {
  const isStop = (error: unknown) => error === loop.stopError && loop.run.stopped?.status === 'stopped';
  const opened = Promise.withResolvers<Sent>();
  let usage: Usage | undefined;
  const parts = loop.streamModel<Part>({
    request: () => ({ model: model.modelId, provider: model.provider.split('.', 1)[0] }),
    async send(decision) {
      const sent = await original.call(
        model,
        loop.run.enforced ? applyModelDecision(request, decision, loop.run.signal) : request,
      );
      const stream = sent.stream as ReadableStream<Part>;
      opened.resolve(sent);
      return stream;
    },
    read(received) {
      const failure = received.find(({ type }) => type === 'error');
      const generation = toGeneration(received);
      usage = generation.usage;
      return failure ? { error: failure.error } : toModelResponse(generation);
    },
  });

  let next: Promise<IteratorResult<Part>> | undefined = parts.next();
  // A request that fails must reject here, where Mastra retries it, and a stream that fails must not.
  const sent = await Promise.race([
    opened.promise,
    next.then(
      () => opened.promise,
      (error): Sent | Promise<never> => (isStop(error) ? {} : Promise.reject(error)),
    ),
  ]);
  sent.stream = new ReadableStream({
    async pull(controller) {
      try {
        const { done, value } = await (next ?? parts.next());
        next = undefined;
        if (done) controller.close();
        else controller.enqueue(value);
      } catch (error) {
        if (!isStop(error)) throw error;
        controller.enqueue({ type: 'finish', ...createCappedGeneration(model.specificationVersion, usage) });
        controller.close();
      }
    },
    cancel: async () => void (await parts.return(undefined)),
  });
  return sent;
}

export function watchModel(model: Model, recorder: Recorder): void {
  for (const method of ['doGenerate', 'doStream']) {
    wrapOnce<Send>(
      model,
      method,
      (original) =>
        function (request) {
          const loop = MastraLoop.getCurrent(recorder);
          return loop ? recordModelCall(loop, this, request, original) : original.call(this, request);
        },
    );
  }
}
