// `ai` 4 to 6 have no `stoppedBy`, and no callback for a stream that fails.
import type { Part } from '../../formats/ai-sdk-responses.ts';
import type { EndEvent } from './invocation.ts';
import type { StepPart } from './steps.ts';

interface LegacyStep {
  content?: readonly StepPart[];
  /** `ai` 4 has these in place of `content`. */
  toolCalls: readonly Part[];
  toolResults: readonly Part[];
  rawFinishReason?: string;
}

export interface LegacyEndEvent {
  finishReason: string;
  text: string;
  steps: readonly LegacyStep[];
}

function inferStoppedBy(content: readonly StepPart[], finishReason: string): EndEvent['stoppedBy'] {
  const countParts = (...types: string[]) =>
    content.filter(({ type, providerExecuted }) => types.includes(type) && !providerExecuted).length;
  if (countParts('tool-approval-request') > 0) return 'approval';
  const callCount = countParts('tool-call');
  if (callCount === 0 || finishReason === 'error') return 'model';
  if (countParts('tool-result', 'tool-error') === callCount) return 'stop-condition';
  return finishReason === 'length' || finishReason === 'content-filter' ? 'model' : 'tool-without-execute';
}

export function toEndEvent({ finishReason, text, steps }: LegacyEndEvent): EndEvent {
  const contents = steps.map((step) => ({ content: step.content ?? [...step.toolCalls, ...step.toolResults] }));
  const lastStep = steps.at(-1);
  return {
    finishReason,
    text,
    steps: contents,
    stoppedBy: inferStoppedBy(contents.at(-1)?.content ?? [], finishReason),
    ...(lastStep && 'rawFinishReason' in lastStep && { rawFinishReason: lastStep.rawFinishReason }),
  };
}

export interface StreamListener<Chunk> {
  onChunk(chunk: Chunk): void;
  onError(error: unknown): void;
}

/** Returns a stream with the chunks of `source`, which reads no further ahead than its own reader. */
export function tapStream<Chunk>(
  source: ReadableStream<Chunk>,
  listener: StreamListener<Chunk>,
): ReadableStream<Chunk> {
  const reader = source.getReader();
  return new ReadableStream<Chunk>(
    {
      async pull(controller) {
        const { done, value } = await reader.read().catch((error) => {
          listener.onError(error);
          throw error;
        });
        if (done) return controller.close();
        listener.onChunk(value);
        controller.enqueue(value);
      },
      cancel: (reason) => reader.cancel(reason),
    },
    { highWaterMark: 0 },
  );
}

/** Calls `onError` when the stream of a `streamText` result fails, or carries an error or an abort. */
export function watchResultStream(result: object, onError: (error: unknown) => void): void {
  const streams = result as { baseStream: ReadableStream<{ part?: Part & { reason?: unknown } }> };
  streams.baseStream = tapStream(streams.baseStream, {
    onError,
    onChunk({ part }) {
      if (part?.type === 'error' || part?.type === 'abort') onError(part.error ?? part.reason);
    },
  });
}
