import { readFileSync } from 'node:fs';
import type { RequestListener } from 'node:http';
import { createSecureContext } from 'node:tls';
import { type Listener, listenGrpc, listenHttp, type Tls } from '../receive/listeners.ts';
import type { Receiver } from '../receive/receiver.ts';
import type { ServerOptions } from './options.ts';

const DEFAULT_GRPC_PORT = 4317;

export function loadTls({ tlsCert, tlsKey }: ServerOptions): Tls | undefined {
  if (!tlsCert && !tlsKey) return undefined;
  if (!tlsCert || !tlsKey) throw new Error('TLS needs both --tls-cert and --tls-key');
  try {
    const tls = { cert: readFileSync(tlsCert), key: readFileSync(tlsKey) };
    createSecureContext(tls);
    return tls;
  } catch (cause) {
    throw new Error(`cannot use --tls-cert and --tls-key: ${(cause as Error).message}`, { cause });
  }
}

const createListenError = (flag: string, cause: Error): Error =>
  new Error(`${cause.message}: choose another ${flag} or --host`, { cause });

export async function openPorts(
  { host, port, grpcPort }: ServerOptions,
  routes: RequestListener,
  receiver: Receiver,
  tls: Tls | undefined,
): Promise<{ http: Listener; grpc?: Listener }> {
  const http = await listenHttp(routes, host, port, tls).catch((cause) => {
    throw createListenError('--port', cause);
  });
  try {
    return { http, grpc: await listenGrpc(receiver, host, grpcPort ?? DEFAULT_GRPC_PORT, tls) };
  } catch (cause) {
    const error = createListenError('--grpc-port', cause as Error);
    // A Collector on the same machine often has the default port, and then most likely sends over HTTP.
    if (grpcPort === undefined) {
      receiver.selfMetrics.reportError(`gRPC is off: ${error.message}`);
      return { http };
    }
    await http.close();
    throw error;
  }
}
