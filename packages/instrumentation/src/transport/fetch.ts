import { modelDecisionStorage } from '../adapters/shared/model-decision.ts';
import { combineSignals, raceWithSignal } from '../common/abort.ts';
import { runSafely } from '../common/log.ts';
import type { Recorder } from '../core/run.ts';
import { createStopResponse, observeResponse } from './fetch-response.ts';
import { applyDecision, inspectedStorage, type ModelCall, type OutgoingRequest, startModelCall } from './model-call.ts';
import { findRoute, isSignedAuthorization, type Route } from './routes.ts';

type Input = string | URL | Request;
type Send = (init: RequestInit | undefined) => Promise<Response>;

/** The arguments of one `fetch` call to a model's URL. */
interface FetchCall {
  route: Route;
  /** `input`, if it is a `Request`. */
  base: Request | undefined;
  init: RequestInit | undefined;
  send: Send;
  isClientHooked: boolean;
}

const wrappers = new WeakSet<object>();

const getHeaders = ({ base, init }: FetchCall): Headers => new Headers(init?.headers ?? base?.headers);
const getSignal = ({ base, init }: FetchCall): AbortSignal | undefined => init?.signal ?? base?.signal;
const isSigned = (call: FetchCall): boolean =>
  call.route.provider === 'aws.bedrock' && isSignedAuthorization(getHeaders(call).get('authorization'));

/** Sends the request with `body` and `deadline`. If both leave it as it is, `init` keeps its identity. */
function sendModified(call: FetchCall, text: string, body: string, deadline: AbortSignal | undefined) {
  let { init } = call;
  if (deadline) init = { ...init, signal: combineSignals(getSignal(call), deadline) };
  if (body !== text) {
    const headers = getHeaders(call);
    headers.delete('content-length');
    init = { ...init, body, headers };
  }
  return call.send(init);
}

async function sendModelCall(fetchCall: FetchCall, text: string, call: ModelCall): Promise<Response> {
  const { run } = call.loop;
  const decision = call.decision instanceof Promise ? await call.decision : call.decision;
  if (decision.kind === 'proceed') {
    try {
      const send = () => sendModified(fetchCall, text, call.buildBody(text, decision), call.connectionSignal);
      const response = await raceWithSignal(run.withinModelCall(send), call.deadline);
      runSafely(() => (response.ok ? observeResponse(response, call) : call.onErrorStatus(response.status)));
      if (!decision.withoutTools) return response;
      // The wrap-up's text goes into the outcome. The app must not get it as an answer.
      await response.arrayBuffer();
    } catch (error) {
      call.onError(error);
      if (!run.stopped) throw error;
    }
  }
  return createStopResponse(call.takeStopError() as Error);
}

function sendWithBody(recorder: Recorder, call: FetchCall, text: string): Promise<Response> {
  const { route, init, send, isClientHooked } = call;
  const external = modelDecisionStorage.getStore();
  if (external && recorder.getScope()?.inside === 'model') {
    const body = runSafely(() => (isSigned(call) ? text : applyDecision(text, route.format, external.decision)));
    return modelDecisionStorage.exit(() => sendModified(call, text, body ?? text, external.signal));
  }
  const modelCall = runSafely(() => {
    const request: OutgoingRequest = {
      route,
      text,
      signal: getSignal(call),
      isClientHooked,
      isBodyFixed: isSigned(call),
    };
    return startModelCall(recorder, request);
  });
  return modelCall ? sendModelCall(call, text, modelCall) : inspectedStorage.run(true, send, init);
}

function findFetchCall(input: Input, init: RequestInit | undefined, send: Send): FetchCall | undefined {
  try {
    const base = typeof input === 'object' && 'url' in input ? input : undefined;
    if ((init?.method ?? base?.method)?.toUpperCase() !== 'POST') return undefined;
    const route = findRoute(base?.url ?? String(input));
    return route && { route, base, init, send, isClientHooked: false };
  } catch {
    // `fetch` itself rejects invalid arguments.
    return undefined;
  }
}

/** Calls `send`, and records and limits the request if it is a model call. */
export function interceptFetch(
  recorder: Recorder,
  input: Input,
  init: RequestInit | undefined,
  send: Send,
  isClientHooked = false,
): Promise<Response> {
  const isRecordedByCaller = recorder.getScope()?.inside === 'model' && !modelDecisionStorage.getStore();
  const isSkipped = !recorder.enabled || isRecordedByCaller || inspectedStorage.getStore();
  const call = !isSkipped ? findFetchCall(input, init, send) : undefined;
  if (!call) return send(init);
  call.isClientHooked = isClientHooked;
  const body = init?.body;
  if (typeof body === 'string') return sendWithBody(recorder, call, body);
  if (body instanceof Uint8Array) return sendWithBody(recorder, call, new TextDecoder().decode(body));
  // The body of a `Request` can only be read from a clone. One that is not JSON may be a large upload.
  if (body || !call.base?.headers.get('content-type')?.includes('json') || call.base.bodyUsed) return send(init);
  return Promise.try(() => call.base?.clone().text()).then(
    (text = '') => sendWithBody(recorder, call, text),
    () => send(init),
  );
}

/** A proxy, so that the properties by which others recognize their own wrapper stay visible. */
export function wrapFetch(original: typeof fetch, recorder: Recorder): typeof fetch {
  if (typeof original !== 'function' || wrappers.has(original)) return original;
  const wrapper = new Proxy(original, {
    apply: (target, thisArgument, args) =>
      interceptFetch(recorder, args[0], args[1], (init) =>
        Reflect.apply(target, thisArgument, init === args[1] ? args : [args[0], init, ...args.slice(2)]),
      ),
  });
  wrappers.add(wrapper);
  return wrapper;
}

/** Wraps `globalThis.fetch`, and every function that is later assigned to it. The outermost wrapper records a call. */
export function patchGlobalFetch(recorder: Recorder): void {
  let current = wrapFetch(globalThis.fetch, recorder);
  const descriptor = Object.getOwnPropertyDescriptor(globalThis, 'fetch');
  // `mock.method` of node:test rejects an accessor, and another library's accessor must stay in place.
  if (process.env.NODE_TEST_CONTEXT || !descriptor?.configurable || descriptor.set) {
    Reflect.set(globalThis, 'fetch', current);
    return;
  }
  Object.defineProperty(globalThis, 'fetch', {
    get: () => current,
    set(replacement: typeof fetch) {
      current = wrapFetch(replacement, recorder);
    },
  });
}
