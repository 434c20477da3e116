import { GenerationalMap } from '@loopledger/ledger';
import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { ApiResponses } from '../api/endpoints.ts';
import { requestApi } from './api-client.ts';
import { useErrorMessage } from './error-banner.tsx';
import { type Params, toQuery } from './route.ts';
import { snapshot } from './snapshot.ts';
import { restoreViewPosition } from './view-position.ts';

const REFRESH_INTERVAL_MS = 10_000;
const SLOW_RESPONSE_MS = 5000;
const TIMEOUT_MS = 60_000;
const SLOW_RESPONSE_MESSAGE = `The analyzer has not responded for over ${SLOW_RESPONSE_MS / 1000} seconds.`;

/** The latest responses, so that Back shows a view as it was left. */
const responseCache = new GenerationalMap<string, unknown>(16);

interface QueryState<Response> {
  /** While a changed query loads, the response to the previous one. */
  response: Response | undefined;
  isLoading: boolean;
}

/** Requests `path`, and repeats that while the tab is visible and `isPaused` is false. Errors go to the banner. */
export function useApiQuery<Path extends keyof ApiResponses>(
  path: Path,
  params: Params = {},
  isPaused = false,
): QueryState<ApiResponses[Path]> {
  type Response = ApiResponses[Path];
  const query = toQuery(params).toString();
  const key = `${path}?${query}`;
  const [state, setState] = useState<{ key?: string; response?: Response; error?: string }>({});
  const isPausedRef = useRef(isPaused);
  isPausedRef.current = isPaused;

  useEffect(() => {
    let isActive = true;
    let pending: AbortController | undefined;
    const setError = (error: string) =>
      isActive && setState((last) => ({ key, error, response: last.key === key ? last.response : undefined }));
    async function load(): Promise<void> {
      if (pending) return;
      pending = new AbortController();
      const timers = [
        setTimeout(() => setError(SLOW_RESPONSE_MESSAGE), SLOW_RESPONSE_MS),
        setTimeout(() => pending?.abort(), TIMEOUT_MS),
      ];
      try {
        const received = await requestApi(path, query, pending.signal);
        const response = ((isPausedRef.current && responseCache.get(key)) || received) as Response;
        responseCache.set(key, response);
        if (isActive) setState({ key, response });
      } catch (error) {
        setError((error as Error).message);
      } finally {
        for (const timer of timers) clearTimeout(timer);
        pending = undefined;
      }
    }
    const refresh = () => document.hidden || snapshot || load();
    load();
    const interval = setInterval(refresh, REFRESH_INTERVAL_MS);
    document.addEventListener('visibilitychange', refresh);
    return () => {
      isActive = false;
      pending?.abort();
      clearInterval(interval);
      document.removeEventListener('visibilitychange', refresh);
    };
  }, [key]);

  const isCurrent = state.key === key;
  const cached = isCurrent ? undefined : (responseCache.get(key) as Response | undefined);
  const response = cached ?? state.response;
  const error = isCurrent ? state.error : undefined;
  useErrorMessage(error);
  useErrorMessage(error && response && 'The data below may be out of date.');
  return { response, isLoading: !isCurrent && !cached };
}

interface Props<Path extends keyof ApiResponses> {
  path: Path;
  params?: Params;
  isPaused?: boolean;
  children: (response: ApiResponses[Path]) => ComponentChildren;
}

/** Renders `children` from the latest response, which stays when a refresh fails. */
export function ApiQuery<Path extends keyof ApiResponses>({ path, params, isPaused, children }: Props<Path>): VNode {
  const { response, isLoading } = useApiQuery(path, params, isPaused);
  useLayoutEffect(() => queueMicrotask(restoreViewPosition));
  return (
    <div class="query" aria-busy={isLoading}>
      {response && children(response)}
    </div>
  );
}
