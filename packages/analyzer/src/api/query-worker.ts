// The entry point of the thread that QueryThread starts.
import { parentPort, workerData } from 'node:worker_threads';
import { RunStore } from '../store/store.ts';
import { type ApiRequest, type ApiResponse, createResponder } from './respond.ts';

export type QueryResult = { response: ApiResponse | undefined } | { error: unknown };

const respond = createResponder();

/** The store is open only during a query: an open connection would keep the server from deleting its write-ahead log. */
function runQuery(request: ApiRequest): QueryResult {
  let store: RunStore | undefined;
  try {
    store = RunStore.openReadOnly(workerData);
    store.openSnapshot();
    return { response: respond(store, request) };
  } catch (error) {
    return { error };
  } finally {
    store?.close();
  }
}

parentPort?.on('message', (request: ApiRequest) => parentPort?.postMessage(runQuery(request)));
