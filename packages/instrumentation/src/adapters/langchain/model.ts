import type { BaseChatModel } from '@langchain/core/language_models/chat_models';
import type { AIMessage, AIMessageChunk, BaseMessage, BaseMessageLike } from '@langchain/core/messages';
import type { ChatGeneration, LLMResult } from '@langchain/core/outputs';
import { wrapMethod } from '../../common/wrap.ts';
import type { Recorder } from '../../core/run.ts';
import type { ModelCall } from '../shared/loop.ts';
import { GraphLoop } from './graph-loop.ts';
import { findResult, isHuman, mergeResponses, readChunks, readMessage } from './messages.ts';

interface CallOptions {
  signal?: AbortSignal;
  metadata?: { langgraph_node?: string; lc_source?: string };
  tools?: unknown[];
  tool_choice?: unknown;
}

type Generate = (
  this: BaseChatModel,
  prompts: BaseMessageLike[][],
  options?: CallOptions,
  callbacks?: unknown,
) => Promise<LLMResult>;
type Stream = (this: BaseChatModel, input: unknown, options?: CallOptions) => AsyncGenerator<AIMessageChunk>;

/** Messages to add to the request, and the options to send it with. */
type Send<Result> = (added: BaseMessageLike[], options: CallOptions | undefined) => Result;

function createModelCall<Result>(
  loop: GraphLoop,
  model: BaseChatModel,
  messages: readonly BaseMessageLike[] | undefined,
  options: CallOptions | undefined,
  send: Send<Result>,
): Omit<ModelCall<Result>, 'read'> {
  return {
    request() {
      loop.prompted = isHuman(messages?.at(-1) as BaseMessage | undefined);
      const { model: name, modelName } = model as { model?: string; modelName?: string };
      return { model: name ?? modelName, provider: model._llmType(), node: loop.node };
    },
    findResult: (call) => findResult(messages, call),
    send({ instructions, withoutTools }) {
      if (!loop.run.enforced) return send([], options);
      const amended = { ...options };
      if (loop.run.signal) amended.signal = loop.addDeadline(options?.signal);
      if (withoutTools && options?.tools?.length) amended.tool_choice = 'none';
      // Several providers take a system message only at index 0.
      return send(instructions ? [{ role: 'user', content: instructions }] : [], amended);
    },
  };
}

/** `invoke`, `batch` and `stream` of every chat model end in one of these two methods. */
export function patchChatModels(exports: Record<string, unknown>, recorder: Recorder): void {
  const Base = exports.BaseChatModel as typeof BaseChatModel;
  const findLoop = (options: CallOptions | undefined) => {
    const loop = GraphLoop.getCurrent(recorder);
    return loop?.isTurn(options?.metadata) ? loop : undefined;
  };

  wrapMethod<Generate>(
    Base.prototype,
    'generate',
    (original) =>
      function generate(prompts, options, callbacks) {
        const loop = findLoop(options);
        if (!loop) return original.call(this, prompts, options, callbacks);
        const send: Send<Promise<LLMResult>> = (added, amended) =>
          original.call(this, added.length ? prompts.map((each) => [...each, ...added]) : prompts, amended, callbacks);
        return loop.callModel({
          ...createModelCall(loop, this, prompts[0], options, send),
          read: ({ generations }) =>
            mergeResponses(
              (generations as [ChatGeneration][]).map(([first]) =>
                readMessage(first.message as AIMessage, first.generationInfo),
              ),
            ),
        });
      },
  );

  wrapMethod<Stream>(
    Base.prototype,
    '_streamIterator',
    (original) =>
      function _streamIterator(input, options) {
        const loop = findLoop(options);
        if (!loop) return original.call(this, input, options);
        const toMessages = Base as unknown as {
          _convertInputToPromptValue(input: unknown): { toChatMessages(): BaseMessage[] };
        };
        const messages = toMessages._convertInputToPromptValue(input).toChatMessages();
        const send: Send<AsyncGenerator<AIMessageChunk>> = (added, amended) =>
          original.call(this, added.length ? [...messages, ...added] : input, amended);
        return loop.streamModel({ ...createModelCall(loop, this, messages, options, send), read: readChunks });
      },
  );
}
