import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { createServer as createHttp2Server } from 'node:http2';
import type { AddressInfo, Server, Socket } from 'node:net';

export interface Loopback {
  /** `http://127.0.0.1:PORT` */
  url: string;
  close(): Promise<void>;
}

type RequestHandler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

/** An error in `handle` gets status 400, which no client retries. */
async function listen(server: Server, handle: RequestHandler): Promise<Loopback> {
  const sockets = new Set<Socket>();
  server.on('connection', (socket) => sockets.add(socket.once('close', () => sockets.delete(socket))));
  server.on('request', (request: IncomingMessage, response: ServerResponse) => {
    handle(request, response).catch((error) => {
      if (!response.headersSent) response.writeHead(400, { 'content-type': 'application/json' });
      response.end(JSON.stringify({ error: { message: String(error) } }));
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close() {
      server.close();
      for (const socket of sockets) socket.destroy();
      await once(server, 'close');
    },
  };
}

/** Serves HTTP/1.1 on a free loopback port. */
export function serveOnLoopback(handle: RequestHandler): Promise<Loopback> {
  // The default of five seconds would let the server close a connection just as a slow client reuses it.
  return listen(createServer({ keepAliveTimeout: 0 }), handle);
}

/** Serves HTTP/2 without TLS on a free loopback port. */
export function serveHttp2OnLoopback(handle: RequestHandler): Promise<Loopback> {
  return listen(createHttp2Server(), handle);
}
