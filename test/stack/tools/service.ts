import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

export const LOOPBACK = '127.0.0.1';

export interface Service {
  readonly pid: number;
  /** All that it has printed. */
  output(): string;
  stop(signal?: NodeJS.Signals): Promise<void>;
}

const allocatedPorts = new Set<number>();

/** A free loopback port, for programs that cannot take port 0 and report what they got. */
export async function findFreePort(): Promise<number> {
  const server = createServer().listen(0, LOOPBACK);
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  if (allocatedPorts.has(port)) return findFreePort();
  allocatedPorts.add(port);
  return port;
}

function isListening(port: number): Promise<boolean> {
  const socket = connect(port, LOOPBACK);
  return once(socket, 'connect')
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}

export interface ServiceOptions {
  /** Loopback ports to wait for. */
  readonly ports: readonly number[];
  /** For a program that listens before it is ready: a URL that then answers 200. */
  readonly readyUrl?: string;
  readonly env?: NodeJS.ProcessEnv;
  readonly cwd?: string;
}

/** Starts a program and waits until it is ready. */
export async function startService(
  program: string,
  args: readonly string[],
  { ports, readyUrl, env, cwd }: ServiceOptions,
): Promise<Service> {
  const child = spawn(program, args, { cwd, env: { ...process.env, ...env }, stdio: ['ignore', 'pipe', 'pipe'] });
  await once(child, 'spawn');
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  const killOnExit = () => child.kill('SIGKILL');
  process.once('exit', killOnExit);
  const closed = once(child, 'close').then(() => process.off('exit', killOnExit));
  const stop = async (signal: NodeJS.Signals = 'SIGKILL') => {
    child.kill(signal);
    await closed;
  };

  const isReady = async () =>
    (await Promise.all(ports.map(isListening))).every(Boolean) && (!readyUrl || (await fetch(readyUrl)).ok);
  const deadline = Date.now() + 180_000;
  while (!(await isReady())) {
    if (child.exitCode !== null || child.signalCode !== null || Date.now() > deadline) {
      await stop();
      throw new Error(`${basename(program)} did not get ready on port ${ports.join(', ')}:\n${output}`);
    }
    await sleep(100);
  }
  return { pid: child.pid as number, output: () => output, stop };
}
