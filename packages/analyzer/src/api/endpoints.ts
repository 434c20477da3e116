import { getPresentRangeEnd } from '../common/parse-time.ts';
import type { ListedRun } from '../model/listed-run.ts';
import type { RunSource } from '../model/run-source.ts';
import { buildExplanation, type Explained } from '../report/explain.ts';
import { type FilterValues, listFilterValues } from '../report/filter-values.ts';
import { buildOverview, type DiagnoseRise, type Overview } from '../report/overview.ts';
import { buildRecommendation, type Recommendation } from '../report/recommend.ts';
import type { AlertsResponse } from './alerts.ts';
import {
  assertKnownParameters,
  FILTER_PARAMETERS,
  formatCursor,
  RequestError,
  readCursor,
  readFilter,
  readLimit,
  readPositiveInteger,
  readScope,
  SCOPE_PARAMETERS,
} from './query.ts';

export interface About {
  /** The clock that ages refer to, in epoch milliseconds. */
  now: number;
  latest_run_at: number | null;
  /** The same without the runs that are stamped in the future, which `future_runs` counts. */
  latest_past_run_at: number | null;
  future_runs: number;
  /** The time resolution of statistics. */
  bucket_width_ms: number;
  trace_url: string | null;
}

/** The response of each path under /api/. */
export interface ApiResponses {
  runs: { runs: ListedRun[]; next_cursor: string | null };
  count: { runs: number };
  run: Explained;
  overview: Overview;
  recommend: Recommendation;
  filters: FilterValues;
  about: About;
  alerts: AlertsResponse;
}

export type Endpoint<Response> = (query: URLSearchParams) => Response;
/** Those that need only runs. */
export type Endpoints = { [Path in Exclude<keyof ApiResponses, 'alerts'>]: Endpoint<ApiResponses[Path]> };

export interface EndpointOptions {
  /** The URL of a trace in the user's trace backend, with `{trace_id}` in place of its id. */
  traceUrl?: string;
  getNow?: () => number;
  diagnoseRise?: DiagnoseRise;
}

/** The endpoint throws a RequestError for a parameter that is not in `parameters`. */
export const defineEndpoint =
  <Response>(parameters: readonly string[], respond: Endpoint<Response>): Endpoint<Response> =>
  (query) => {
    assertKnownParameters(query, parameters);
    return respond(query);
  };

/** Also runs in a saved page, on the data that it holds. */
export function createEndpoints(source: RunSource, options: EndpointOptions): Endpoints {
  const { traceUrl, getNow = Date.now, diagnoseRise } = options;
  return {
    runs: defineEndpoint([...FILTER_PARAMETERS, 'limit', 'cursor'], (query) => {
      const { runs, next } = source.readPage(readFilter(query), readLimit(query), readCursor(query));
      return { runs, next_cursor: next ? formatCursor(next) : null };
    }),
    count: defineEndpoint(FILTER_PARAMETERS, (query) => ({ runs: source.countRuns(readFilter(query)) })),
    run: defineEndpoint(['id', 'trace', 'attempt'], (query) => {
      const id = query.get('id')?.trim();
      if (!id) throw new RequestError('id is missing: expected a run id or a trace id');
      const attempt = readPositiveInteger(query, 'attempt');
      return buildExplanation(source, { id, traceId: query.get('trace') ?? undefined, attempt });
    }),
    overview: defineEndpoint([...SCOPE_PARAMETERS, 'class_search', 'class_limit'], (query) =>
      buildOverview(source, readScope(query), {
        now: getNow(),
        diagnoseRise,
        classSearch: query.get('class_search') ?? undefined,
        classLimit: readPositiveInteger(query, 'class_limit'),
      }),
    ),
    recommend: defineEndpoint(SCOPE_PARAMETERS, (query) => buildRecommendation(source, readScope(query))),
    filters: defineEndpoint(SCOPE_PARAMETERS, (query) => listFilterValues(source, readScope(query))),
    about: defineEndpoint([], () => {
      const now = getNow();
      const presentEnd = getPresentRangeEnd(now);
      return {
        now,
        latest_run_at: source.getTimeExtent()?.last ?? null,
        latest_past_run_at: source.getTimeExtent(presentEnd)?.last ?? null,
        future_runs: source.countRuns({ from: presentEnd }),
        bucket_width_ms: source.minBucketWidthMs,
        trace_url: traceUrl || null,
      };
    }),
  };
}
