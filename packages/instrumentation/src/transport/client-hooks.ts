import { wrapMethod } from '../common/wrap.ts';
import type { ModuleHook, Patch } from '../core/module-hook.ts';
import type { MaybePromise, Recorder } from '../core/run.ts';
import { CLIENT_VERSIONS } from '../formats/client-versions.ts';
import { interceptFetch } from './fetch.ts';
import { getStopError } from './fetch-response.ts';

type FetchWithTimeout = (
  this: unknown,
  url: string,
  init: RequestInit | undefined,
  ...rest: unknown[]
) => Promise<Response>;
type MakeRequest = (
  this: unknown,
  options: MaybePromise<RequestOptions>,
  ...rest: unknown[]
) => Promise<{ response: Response }>;

interface RequestOptions {
  method: string;
  path: string;
  body?: unknown;
  signal?: AbortSignal;
}

/** The client rejects such a request before it calls `fetch`, which would leave the run's cancellation unseen. */
async function recordAbortedRequest(recorder: Recorder, { method, path, body, signal }: RequestOptions): Promise<void> {
  const init = { method, signal, body: JSON.stringify(body) };
  await interceptFetch(recorder, path, init, () => Promise.reject(signal?.reason));
}

function throwIfStopped(props: { response: Response }): { response: Response } {
  const error = getStopError(props.response);
  if (error) throw error;
  return props;
}

/**
 * Intercepts a client's requests inside the client. That covers a client with its own `fetch` option, shows the app's
 * own abort signal, and lets a stop reject `create()` also for a stream.
 */
const patchClient: Patch = (exports, recorder) => {
  // `core` has the base class until `openai` 4 and Anthropic 0.41, and `client` from then on.
  const clientClass = (exports.APIClient ?? exports.BaseAnthropic ?? exports.OpenAI) as ObjectConstructor | undefined;
  if (!clientClass) return;
  wrapMethod<FetchWithTimeout>(
    clientClass.prototype,
    'fetchWithTimeout',
    (original) =>
      function (url, init, ...rest) {
        return interceptFetch(recorder, url, init, (sent) => original.call(this, url, sent, ...rest), true);
      },
  );
  wrapMethod<MakeRequest>(
    clientClass.prototype,
    'makeRequest',
    (original) =>
      function makeRequest(options, ...rest): ReturnType<MakeRequest> {
        const send = () => original.call(this, options, ...rest);
        // The client itself reports `options` that reject.
        if (options instanceof Promise)
          return options.then((resolved) => makeRequest.call(this, resolved, ...rest), send);
        const result = options.signal?.aborted ? recordAbortedRequest(recorder, options).then(send, send) : send();
        return recorder.enforced ? result.then(throwIfStopped) : result;
      },
  );
};

export const CLIENT_HOOKS: readonly ModuleHook[] = Object.entries(CLIENT_VERSIONS).flatMap(([name, versions]) =>
  ['core', 'client'].map((file) => ({ name, versions, file, patch: patchClient })),
);
