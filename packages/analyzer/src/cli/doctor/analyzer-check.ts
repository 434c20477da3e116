import { setTimeout as sleep } from 'node:timers/promises';
import { isLoopback } from '../../common/loopback.ts';
import { TOKEN_VARIABLES } from '../../receive/access.ts';
import type { EndedRun, EventSummary } from './event-summary.ts';

export interface AnalyzerCheck {
  url: string;
  /** False if the URL is only where the spans went, which may be a Collector or a vendor. */
  is_configured: boolean;
  checked_runs: number;
  found_runs: number;
  /** Why the runs could not be looked up. */
  error: string | null;
}

/** Allows for a Collector's batching between the app and the analyzer. */
const ARRIVAL_TIMEOUT_MS = 15_000;
const POLL_INTERVAL_MS = 250;
const REQUEST_TIMEOUT_MS = 5000;

async function hasRun(baseUrl: string, run: EndedRun, token: string | undefined): Promise<boolean> {
  const query = new URLSearchParams({ id: run.id, trace: run.traceId });
  const response = await fetch(`${baseUrl}/api/run?${query}`, {
    headers: token ? { authorization: `Bearer ${token}` } : {},
    redirect: 'manual',
    signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS),
  });
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  const body = await response.json().catch(() => undefined);
  if (!body?.run && !body?.matches) throw new Error('its response is not that of an analyzer');
  return body.run !== undefined || body.matches.length > 0;
}

function describeFetchError(error: unknown): string {
  const { cause, message } = error as Error & { cause?: NodeJS.ErrnoException };
  return cause?.code ?? message;
}

/** Looks up the app's latest runs in the analyzer. Undefined if there is no run, or no analyzer to ask. */
export async function checkAnalyzer(summary: EventSummary, optionUrl?: string): Promise<AnalyzerCheck | undefined> {
  const destinations = [...summary.destinations.values()];
  const configuredUrl = optionUrl ?? summary.analyzerUrl;
  const target = configuredUrl ?? destinations.find(({ url }) => url.endsWith('/v1/traces'))?.url;
  const runs = summary.latestRuns;
  if (!target || runs.length === 0) return undefined;
  const url = target.replace(/(\/v1\/traces)?\/*$/, '');
  // An OTLP endpoint elsewhere may be a vendor's, which must not get the token.
  const isTrusted = configuredUrl !== undefined || isLoopback(URL.parse(url)?.hostname ?? '');
  const token = isTrusted ? process.env[TOKEN_VARIABLES.read] : undefined;
  const deadline = performance.now() + (destinations.some((each) => each.delivered_spans > 0) ? ARRIVAL_TIMEOUT_MS : 0);
  let missingRuns = runs;
  let error: string | null = null;
  try {
    for (; ; await sleep(POLL_INTERVAL_MS)) {
      const isFound = await Promise.all(missingRuns.map((run) => hasRun(url, run, token)));
      missingRuns = missingRuns.filter((_, index) => !isFound[index]);
      if (missingRuns.length === 0 || performance.now() >= deadline) break;
    }
  } catch (cause) {
    error = describeFetchError(cause);
  }
  const isConfigured = configuredUrl !== undefined;
  return {
    url,
    is_configured: isConfigured,
    checked_runs: runs.length,
    found_runs: runs.length - missingRuns.length,
    error,
  };
}
