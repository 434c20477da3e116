import { once } from 'node:events';
import * as http from 'node:http';
import * as http2 from 'node:http2';
import * as https from 'node:https';
import type { AddressInfo, Server, Socket } from 'node:net';
import { receiveGrpc } from './grpc.ts';
import type { Receiver } from './receiver.ts';

export interface Tls {
  cert: Buffer;
  key: Buffer;
}

export interface Listener {
  url: string;
  /** Accepts no more requests, and waits up to DRAIN_TIMEOUT_MS for those in progress. */
  close(): Promise<void>;
}

const MAX_CONNECTIONS = 10_000;
const MAX_STREAMS_PER_CONNECTION = 64;
/** A body that is still arriving counts against the limit on bytes in flight. */
const REQUEST_TIMEOUT_MS = 60_000;
/** Longer than exporters and load balancers keep an idle connection, so that it is they who close it. */
const KEEP_ALIVE_MS = 120_000;
/** Container runtimes follow SIGTERM with SIGKILL after 10 s. */
const DRAIN_TIMEOUT_MS = 5000;
/** HTTP/2's default of 64 KiB would take many round trips for each batch. */
const WINDOW_BYTES = 2 ** 20;

async function listen(
  server: Server,
  host: string,
  port: number,
  tls: Tls | undefined,
  closeIdleConnections: () => void,
): Promise<Listener> {
  const sockets = new Set<Socket>();
  server.on('connection', (socket) => {
    sockets.add(socket.once('close', () => sockets.delete(socket)));
  });
  server.maxConnections = MAX_CONNECTIONS;
  await once(server.listen(port, host), 'listening');
  const boundPort = (server.address() as AddressInfo).port;
  return {
    url: `${tls ? 'https' : 'http'}://${host.includes(':') ? `[${host}]` : host}:${boundPort}`,
    async close() {
      const deadline = setTimeout(() => {
        for (const socket of sockets) socket.destroy();
      }, DRAIN_TIMEOUT_MS);
      const closed = new Promise((resolve) => server.close(resolve));
      closeIdleConnections();
      await closed;
      clearTimeout(deadline);
    },
  };
}

export function listenHttp(routes: http.RequestListener, host: string, port: number, tls?: Tls): Promise<Listener> {
  const options = { requestTimeout: REQUEST_TIMEOUT_MS, keepAliveTimeout: KEEP_ALIVE_MS };
  const server = tls ? https.createServer({ ...options, ...tls }, routes) : http.createServer(options, routes);
  return listen(server, host, port, tls, () => {
    const timer = setInterval(() => server.closeIdleConnections(), 10);
    server.once('close', () => clearInterval(timer));
  });
}

export function listenGrpc(receiver: Receiver, host: string, port: number, tls?: Tls): Promise<Listener> {
  const settings = { maxConcurrentStreams: MAX_STREAMS_PER_CONNECTION, initialWindowSize: WINDOW_BYTES };
  const server = tls ? http2.createSecureServer({ settings, ...tls }) : http2.createServer({ settings });
  const sessions = new Set<http2.ServerHttp2Session>();
  server.on('session', (session: http2.ServerHttp2Session) => {
    sessions.add(session.once('close', () => sessions.delete(session)));
    session.setLocalWindowSize(WINDOW_BYTES);
    session.on('stream', (stream, headers) => {
      stream.setTimeout(REQUEST_TIMEOUT_MS, () => stream.close(http2.constants.NGHTTP2_CANCEL));
      receiveGrpc(receiver, stream, headers).catch((error) => receiver.selfMetrics.reportError(error));
    });
  });
  return listen(server, host, port, tls, () => {
    for (const session of sessions) session.close();
  });
}
