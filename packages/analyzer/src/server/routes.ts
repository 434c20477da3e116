import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { serveDocumentation } from '../api/alerts-runbooks.ts';
import { createReadHandler, type ReadOptions } from '../api/handler.ts';
import { EXPOSITION_TYPE } from '../metrics/family.ts';
import { OtlpRequestError } from '../otlp/request-error.ts';
import { findSignal, receiveHttp, sendRequestError } from '../receive/http.ts';
import { type Receiver, toRequestError } from '../receive/receiver.ts';
import type { Analyzer } from './analyzer.ts';

/** The page's own responses loosen the policy as far as they need. */
const SECURITY_HEADERS = new Map([
  ['content-security-policy', "default-src 'none'; frame-ancestors 'none'"],
  ['cross-origin-resource-policy', 'same-origin'],
  ['referrer-policy', 'no-referrer'],
  ['x-content-type-options', 'nosniff'],
]);

/** Everything on the HTTP port. */
export function createRoutes(analyzer: Analyzer, receiver: Receiver, options: ReadOptions): RequestListener {
  const handleRead = createReadHandler(analyzer.store, options);

  async function routeRequest(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const [path = ''] = (request.url ?? '').split('?', 1);
    const signal = findSignal(path);
    if (signal) return receiveHttp(receiver, signal, request, response);
    if (request.method !== 'GET' && request.method !== 'HEAD') {
      throw new OtlpRequestError('not_found', 'the path of an export must end in /v1/traces, /v1/logs or /v1/metrics');
    }
    if (path === '/readyz') analyzer.assertWritable();
    if (path === '/healthz' || path === '/readyz') return response.setHeader('content-type', 'text/plain').end('ok\n');
    // The manual holds no user data, and whoever gets an alert must be able to open its runbook.
    if (await serveDocumentation(path, response)) return;

    receiver.access.assertPermission('read', request.headers);
    if (path === '/metrics') {
      return response.setHeader('content-type', EXPOSITION_TYPE).end(await analyzer.renderMetrics(request));
    }
    if (path.startsWith('/api/')) analyzer.publishOpenRuns();
    if (!(await handleRead(request, response)))
      throw new OtlpRequestError('not_found', 'there is nothing at this path');
  }

  return (request, response) => {
    routeRequest(request, response.setHeaders(SECURITY_HEADERS)).catch((error) => {
      if (response.headersSent) response.destroy();
      else sendRequestError(request, response, toRequestError(error, receiver.selfMetrics));
    });
  };
}
