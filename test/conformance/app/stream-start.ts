import { subscribe } from 'node:diagnostics_channel';
import { setImmediate } from 'node:timers/promises';

/** The model requests of this process that have not received a byte of their response body. */
const pendingRequests = new Map<object, PromiseWithResolvers<void>>();

subscribe('undici:request:create', ({ request }) => {
  if (request.method === 'POST') pendingRequests.set(request, Promise.withResolvers());
});
for (const event of ['bodyChunkReceived', 'trailers', 'error']) {
  subscribe(`undici:request:${event}`, ({ request }) => {
    pendingRequests.get(request)?.resolve();
    pendingRequests.delete(request);
  });
}

/**
 * Resolves once every model request has received its first chunk and the client has processed it. Clients report an
 * abort differently before and after that point.
 */
export async function waitForStreamStart(): Promise<void> {
  await Promise.all(Array.from(pendingRequests.values(), ({ promise }) => promise));
  await setImmediate();
}
