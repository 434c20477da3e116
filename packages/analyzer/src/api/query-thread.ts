import { extname } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { QueryResult } from './query-worker.ts';
import type { ApiRequest, ApiResponse } from './respond.ts';

const WORKER_URL = new URL(`query-worker${extname(import.meta.filename)}`, import.meta.url);

/** Runs API queries in order on a thread of their own, so that a slow one does not delay ingestion. */
export class QueryThread {
  readonly #dataDirectory: string;
  readonly #pendingQueries: ((result: QueryResult) => void)[] = [];
  #worker: Worker | undefined;

  constructor(dataDirectory: string) {
    this.#dataDirectory = dataDirectory;
  }

  async respond(request: ApiRequest): Promise<ApiResponse | undefined> {
    this.#worker ??= this.#startWorker();
    this.#worker.postMessage(request);
    const result = await new Promise<QueryResult>((resolve) => this.#pendingQueries.push(resolve));
    if ('error' in result) throw result.error;
    return result.response;
  }

  #startWorker(): Worker {
    const worker = new Worker(WORKER_URL, { workerData: this.#dataDirectory })
      .on('message', (result: QueryResult) => this.#pendingQueries.shift()?.(result))
      .on('error', (error) => {
        this.#worker = undefined;
        for (const resolve of this.#pendingQueries.splice(0)) resolve({ error });
      });
    worker.unref();
    return worker;
  }
}
