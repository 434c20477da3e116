import { setTimeout as sleep } from 'node:timers/promises';
import { JSON_TYPE, openGrpc, PROTOBUF, postTraces } from '../../server/client.ts';
import type { Transport } from './loads.ts';
import type { Target } from './targets.ts';

const HEADERS = { protobuf: PROTOBUF, gzip: { ...PROTOBUF, 'content-encoding': 'gzip' }, json: JSON_TYPE };
const MAX_ATTEMPTS = 300;

/** Sends every body, waiting and trying again where the target asks for that. Returns how often it did. */
export async function sendAll(
  target: Pick<Target, 'url' | 'grpcUrl'>,
  bodies: Buffer[],
  transport: Transport,
  senderCount: number,
): Promise<number> {
  const grpc = transport === 'grpc' ? openGrpc(target.grpcUrl) : undefined;
  const queue = bodies.values();
  let refusalCount = 0;

  async function sendWithRetries(body: Buffer): Promise<void> {
    if (grpc) {
      const response = await grpc.call(body);
      if (response instanceof Error) throw response;
      return;
    }
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      const { status, headers, text } = await postTraces(target, body, HEADERS[transport]);
      if (status === 200) return;
      if (!headers['retry-after']) throw new Error(`refused with ${status}: ${text}`);
      refusalCount++;
      await sleep(Number(headers['retry-after']) * 1000);
    }
    throw new Error(`still refused after ${MAX_ATTEMPTS} attempts`);
  }

  await Promise.all(
    Array.from({ length: senderCount }, async () => {
      for (const body of queue) await sendWithRetries(body);
    }),
  );
  grpc?.close();
  return refusalCount;
}
