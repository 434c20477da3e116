import { AsyncLocalStorage } from 'node:async_hooks';
import type { ClientLoop } from '../adapters/shared/client-loop.ts';
import { Loop, type Proceed } from '../adapters/shared/loop.ts';
import { reportDiagnostic } from '../common/diagnostics.ts';
import { runSafely } from '../common/log.ts';
import type { ModelDecision } from '../core/control.ts';
import type { MaybePromise, Recorder } from '../core/run.ts';
import type { WireFormat } from '../formats/api.ts';
import { ModelResponseError, ReplyReader } from './reply-reader.ts';
import { parseRequestBody } from './request-body.ts';
import type { Route } from './routes.ts';
import { getTracker, type TrackedRequest } from './tracker.ts';

export interface OutgoingRequest extends Omit<TrackedRequest, 'body'> {
  text: string;
}

/** Set while a request is sent that has been inspected and belongs to no run. */
export const inspectedStorage: AsyncLocalStorage<true> = new AsyncLocalStorage();

/** Whether an adapter or an outer layer of the transport has seen the request that is being sent. */
export const isHandledByOuterLayer = (recorder: Recorder): boolean =>
  inspectedStorage.getStore() === true || recorder.getScope()?.inside === 'model';

/** Returns `text` with the instructions and the tool choice of `decision`. */
export function applyDecision(text: string, format: WireFormat, { instructions, withoutTools }: Proceed): string {
  if (!instructions && !withoutTools) return text;
  let params: unknown = JSON.parse(text);
  if (instructions) params = format.withInstructions(params, instructions);
  return JSON.stringify(withoutTools ? format.withoutTools(params) : params);
}

/** One attempt at a model request, as an iteration of `loop`. No method throws. */
export class ModelCall {
  readonly loop: ClientLoop;
  readonly decision: MaybePromise<ModelDecision>;
  /** Aborts at an enforced deadline. */
  readonly deadline: AbortSignal | undefined;
  readonly #connection: AbortController | undefined;
  readonly #format: WireFormat;
  /** Dropped once the call has settled. A response's stream outlives minor collections, and must not retain the body. */
  #pending: { request: TrackedRequest; onSettled(): void } | undefined;
  #hidesUsage = false;

  constructor(loop: ClientLoop, request: TrackedRequest, onSettled: () => void = () => {}) {
    this.loop = loop;
    this.deadline = loop.run.signal;
    this.#connection = this.deadline && new AbortController();
    this.#format = request.route.format;
    this.#pending = { request, onSettled };
    this.decision = loop.onRequest(request.body.request, request.route.provider);
  }

  /** Aborts once the app has been given the stop. A client that sees the abort first ends its stream without an error. */
  get connectionSignal(): AbortSignal | undefined {
    return this.#connection?.signal;
  }

  /** The body to send under `decision` in place of `original`. */
  buildBody(original: string, decision: Proceed): string {
    if (this.#pending?.request.isBodyFixed) return original;
    const build = () => {
      const text = applyDecision(original, this.#format, decision);
      const mayNeedUsage = decision.needsUsage && /"stream":\s*true/.test(text);
      const withUsage = mayNeedUsage ? this.#format.streamedUsage?.request(JSON.parse(text)) : undefined;
      this.#hidesUsage = withUsage !== undefined;
      return withUsage ? JSON.stringify(withUsage) : text;
    };
    return runSafely(build) ?? original;
  }

  createReader(contentType: string): ReplyReader {
    return new ReplyReader(this.#format, contentType, this.#hidesUsage, {
      onReply: (reply) => this.#settle(() => this.loop.onResponse(reply)),
      onError: (error) => this.onError(error),
    });
  }

  onErrorStatus(status: number): void {
    this.onError(Object.assign(new ModelResponseError(`the response has status ${status}`), { status }));
  }

  onError(error: unknown, isAborted: boolean = this.#pending?.request.signal?.aborted === true): void {
    this.#settle(() => this.loop.onRequestError(error, isAborted));
  }

  /** If the control layer has stopped the run, ends the run and returns the error for the app. */
  takeStopError(): Error | undefined {
    if (!this.loop.run.stopped) return undefined;
    this.#settle(() => {});
    if (this.deadline?.aborted) setImmediate(() => this.#connection?.abort(this.deadline?.reason));
    // The control layer's own reason overrules this one.
    const error = this.loop.end({ reason: 'budget-exhausted' });
    // Retry policies, such as LangChain's, do not repeat a call whose error has a response with a 4xx status.
    if (error && !('response' in error))
      Reflect.defineProperty(error, 'response', { value: { status: 400 }, writable: true });
    return error;
  }

  #settle(report: () => void): void {
    const pending = this.#pending;
    if (!pending) return;
    this.#pending = undefined;
    runSafely(report);
    runSafely(pending.onSettled);
  }
}

function reportCallOutsideRun({ provider }: Route, model: string | undefined, reason: string): undefined {
  reportDiagnostic?.({ type: 'call-outside-run', provider, model, reason });
  return undefined;
}

/** Undefined for a request that an adapter records, that belongs to no run, or that is not a model request. */
export function startModelCall(recorder: Recorder, outgoing: OutgoingRequest): ModelCall | undefined {
  const { route, text, signal, isClientHooked, isBodyFixed } = outgoing;
  const inside = recorder.getScope()?.inside;
  const body = inside === 'model' ? undefined : parseRequestBody(text, route);
  if (!body) return undefined;
  const request = { route, body, signal, isClientHooked, isBodyFixed };
  const loop = Loop.getCurrent(recorder);
  if (inside === 'run' && !loop?.hasEnded) {
    if (loop?.takesClientCalls()) return new ModelCall(loop as ClientLoop, request);
    return reportCallOutsideRun(route, body.request.model, "it is made inside a run, but not by the run's loop");
  }
  const tracker = getTracker(recorder);
  const conversation = tracker.assign(request);
  if (!conversation) return reportCallOutsideRun(route, body.request.model, 'it declares no tools');
  return new ModelCall(conversation, request, () => tracker.onSettled(conversation, request));
}
