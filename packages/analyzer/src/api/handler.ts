import type { IncomingMessage, ServerResponse } from 'node:http';
import type { RunStore } from '../store/store.ts';
import { buildPageDocument, type PageDocument } from './document.ts';
import { QueryThread } from './query-thread.ts';
import { createResponder } from './respond.ts';

export interface ReadOptions {
  /** The store's directory. */
  data: string;
  traceUrl?: string;
}

/** A smaller store answers any query within milliseconds, which is not worth a thread's memory. */
export const MIN_THREADED_STORE_BYTES = 8 * 2 ** 20;

function sendResponse(response: ServerResponse, status: number, type: string, body: string): void {
  response.writeHead(status, {
    'content-type': `${type}; charset=utf-8`,
    'cache-control': 'no-store',
    'x-content-type-options': 'nosniff',
  });
  response.end(body);
}

/** Serves the JSON API and the page. Resolves to false, having sent nothing, for a path that is not one of theirs. */
export function createReadHandler(
  store: RunStore,
  { data, traceUrl }: ReadOptions,
): (request: IncomingMessage, response: ServerResponse) => Promise<boolean> {
  const respond = createResponder();
  const thread = new QueryThread(data);
  let page: PageDocument | undefined;

  return async (request, response) => {
    const [path = '', ...query] = (request.url ?? '').split('?');
    if (path === '/') {
      page ??= buildPageDocument();
      response.setHeader('content-security-policy', `${page.policy}; frame-ancestors 'none'`);
      sendResponse(response, 200, 'text/html', page.html);
      return true;
    }
    if (!path.startsWith('/api/')) return false;
    const apiRequest = { name: path.slice('/api/'.length), query: query.join('?'), traceUrl };
    const result =
      store.bytes < MIN_THREADED_STORE_BYTES ? respond(store, apiRequest) : await thread.respond(apiRequest);
    if (result) sendResponse(response, result.status, 'application/json', result.body);
    return result !== undefined;
  };
}
