import { GenerationalMap } from '@loopledger/ledger';
import { floorTo, MINUTE } from '../common/time.ts';
import type { DiagnoseRise } from '../report/overview.ts';
import type { RunStore } from '../store/store.ts';
import { type Diagnosis, diagnoseBudgetStopRise, listAlerts } from './alerts.ts';
import { type ApiResponses, createEndpoints, defineEndpoint } from './endpoints.ts';
import { RequestError, readLimit, readScope } from './query.ts';

export interface ApiRequest {
  /** The path after /api/. */
  name: string;
  query: string;
  traceUrl: string | undefined;
}

export interface ApiResponse {
  status: number;
  /** JSON. */
  body: string;
}

/** Returns undefined if `request.name` is no endpoint. */
export type Responder = (store: RunStore, request: ApiRequest) => ApiResponse | undefined;

const ALERT_PARAMETERS = ['service', 'environment', 'task_class', 'from', 'to', 'limit'];
const MIN_CACHED_DIAGNOSES = 100;

export function createResponder(): Responder {
  // Keeps each diagnosis for up to a minute, since every open page asks for it at each refresh.
  const diagnoses = new GenerationalMap<string, Diagnosis>(MIN_CACHED_DIAGNOSES);

  return (store, { name, query, traceUrl }) => {
    const diagnoseRise: DiagnoseRise = (scope) => {
      const key = JSON.stringify([floorTo(MINUTE, Date.now()), scope]);
      const diagnosis = diagnoses.get(key) ?? diagnoseBudgetStopRise(store.reader, scope);
      if (diagnosis) diagnoses.set(key, diagnosis);
      return diagnosis;
    };
    const endpoints = {
      ...createEndpoints(store.reader, { traceUrl, diagnoseRise }),
      alerts: defineEndpoint(ALERT_PARAMETERS, (given) => listAlerts(store.alerts, readScope(given), readLimit(given))),
    };
    if (!Object.hasOwn(endpoints, name)) return undefined;
    try {
      return { status: 200, body: JSON.stringify(endpoints[name as keyof ApiResponses](new URLSearchParams(query))) };
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      return { status: 400, body: JSON.stringify({ error: error.message }) };
    }
  };
}
