import type { Model, ModelRequest, ModelResponse, StreamEvent } from '@openai/agents';
import { watchInstances, wrapInstanceMethod, wrapMethod } from '../../common/wrap.ts';
import type { Recorder, ModelRequest as TurnRequest } from '../../core/run.ts';
import type { ModelCall, Proceed } from '../shared/loop.ts';
import { findInTail } from '../shared/transcript.ts';
import { AgentsLoop } from './agents-loop.ts';
import { findToolResult, getFinishReason, readResponse } from './items.ts';

type Send<Result> = (model: Model, request: ModelRequest, handlers?: object) => Result;

/** The `Model` interface has no name, which a cost limit needs, and the SDK's classes keep theirs private. */
const openAiModelNames = new WeakMap<Model, string>();

function describeRequest(model: Model, { agent }: AgentsLoop): TurnRequest {
  const name = openAiModelNames.get(model);
  if (name) return { model: name, provider: 'openai', node: agent.name };
  return { model: typeof agent.model === 'string' ? agent.model || undefined : undefined, node: agent.name };
}

function recordModelNames(exports: object, className: string): void {
  watchInstances<Model>(exports, className, (model, [, name]) => openAiModelNames.set(model, name as string));
}

export function patchChatCompletionsModel(exports: Record<string, unknown>): void {
  recordModelNames(exports, 'OpenAIChatCompletionsModel');
}

export function patchResponsesModel(exports: Record<string, unknown>, recorder: Recorder): void {
  recordModelNames(exports, 'OpenAIResponsesModel');
  type Check = (response: { incomplete_details?: { reason?: string } } | undefined, event?: string) => unknown;
  const { prototype } = exports.OpenAIResponsesModel as new () => Model;
  // Releases without this method return an incomplete response instead of throwing.
  if (!('_getUnsuccessfulResponseTerminalType' in prototype)) return;
  // The error that the SDK throws for an incomplete response does not tell a token limit from a content filter.
  wrapMethod<Check>(
    prototype,
    '_getUnsuccessfulResponseTerminalType',
    (original) =>
      function (this: Model, response, event) {
        const loop = AgentsLoop.getCurrent(recorder, 'model');
        if (loop) loop.incompleteReason = response?.incomplete_details?.reason;
        return original.call(this, response, event);
      },
  );
}

function applyDecision(loop: AgentsLoop, request: ModelRequest, { instructions, withoutTools }: Proceed): ModelRequest {
  if (!loop.run.enforced) return request;
  const amended = { ...request, signal: loop.addDeadline(request.signal) };
  // Instructions, unlike input, do not stay in a conversation that the server keeps.
  if (instructions)
    amended.systemInstructions = [request.systemInstructions, instructions].filter(Boolean).join('\n\n');
  if (withoutTools && request.tools.length + request.handoffs.length > 0) {
    amended.modelSettings = { ...request.modelSettings, toolChoice: 'none' };
  }
  return amended;
}

function createModelCall<Result>(
  loop: AgentsLoop,
  original: Send<Result>,
  ...[model, request, handlers]: Parameters<Send<Result>>
): Omit<ModelCall<Result>, 'read'> {
  const input = typeof request.input === 'string' ? [] : request.input;
  return {
    request: () => describeRequest(model, loop),
    findResult: (call) => findInTail(input, (item) => findToolResult(item, call)),
    send: (decision) => original(model, applyDecision(loop, request, decision), handlers),
  };
}

function watchResponse(original: Send<Promise<ModelResponse>>, recorder: Recorder): typeof original {
  return (model, request, handlers) => {
    const loop = AgentsLoop.getCurrent(recorder);
    if (!loop) return original(model, request, handlers);
    // A streamed run sends a plain request only to reconcile the server's conversation after an abort.
    if (loop.streamed) return loop.run.withinModelCall(() => original(model, request, handlers));
    return loop.callModel({
      ...createModelCall(loop, original, model, request, handlers),
      read: (response) => readResponse(response, request, response.providerData),
    });
  };
}

function watchStream(original: Send<AsyncIterable<StreamEvent>>, recorder: Recorder): typeof original {
  return (model, request, handlers) => {
    const loop = AgentsLoop.getCurrent(recorder);
    if (!loop) return original(model, request, handlers);
    return loop.streamModel({
      ...createModelCall(loop, original, model, request, handlers),
      read(events) {
        const done = events.findLast((event) => event.type === 'response_done');
        // An event of the Responses API holds the response; a Chat Completions chunk is read as it is.
        const raw = events
          .map((event) => event.type === 'model' && (event.event?.response ?? event.event))
          .findLast(getFinishReason);
        if (done) return readResponse(done.response, request, raw || done.response.providerData);
        loop.incompleteReason = getFinishReason(raw);
        return { error: new Error('The stream ended without a response_done event.') };
      },
    });
  };
}

/** The versions of the SDK in which `patchModelCalls` succeeded. */
export const hookedVersions = new Set<string>();

/** From 0.7 on, these two functions sit above every `Model` and above the SDK's retries. */
export function patchModelCalls(exports: Record<string, unknown>, recorder: Recorder, version: string): void {
  wrapMethod<Send<Promise<ModelResponse>>>(exports, 'getResponseWithRetry', (send) => watchResponse(send, recorder));
  wrapMethod<Send<AsyncIterable<StreamEvent>>>(exports, 'getStreamedResponseWithRetry', (send) =>
    watchStream(send, recorder),
  );
  hookedVersions.add(version);
}

/** Before 0.7 the runner calls a model's own methods, so each model is wrapped in place. */
export function watchModel(model: unknown, recorder: Recorder): void {
  if (typeof model !== 'object' || model === null) return;
  wrapInstanceMethod<Model['getResponse']>(model, 'getResponse', (original) => {
    const send = watchResponse((receiver, request) => original.call(receiver, request), recorder);
    return function (this: Model, request) {
      return send(this, request);
    };
  });
  wrapInstanceMethod<Model['getStreamedResponse']>(model, 'getStreamedResponse', (original) => {
    const send = watchStream((receiver, request) => original.call(receiver, request), recorder);
    return function (this: Model, request) {
      return send(this, request);
    };
  });
}
