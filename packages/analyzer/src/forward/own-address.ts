import { lookup } from 'node:dns/promises';
import { networkInterfaces } from 'node:os';
import { isLoopback } from '../common/loopback.ts';

const WILDCARDS = ['0.0.0.0', '::'];

const getPort = (url: URL): number => Number(url.port) || (url.protocol === 'https:' ? 443 : 80);

/** A name that does not resolve yet, as when containers start together, is not ours. */
async function resolveAddresses(hostname: string): Promise<string[]> {
  const found = await lookup(hostname.replace(/^\[|\]$/g, ''), { all: true }).catch(() => []);
  return found.map(({ address }) => address);
}

/** Whether a request to `target` would reach the server that listens on `host` and `port`. */
export async function targetsListener(target: URL, host: string, port: number): Promise<boolean> {
  if (getPort(target) !== port) return false;
  const [targets, bound] = await Promise.all([resolveAddresses(target.hostname), resolveAddresses(host)]);
  const interfaces = Object.values(networkInterfaces()).flatMap(
    (entries) => entries?.map(({ address }) => address) ?? [],
  );
  const isBoundToAll = bound.some((address) => WILDCARDS.includes(address));
  return targets.some(
    (address) =>
      bound.includes(address) ||
      WILDCARDS.includes(address) ||
      (isBoundToAll && (isLoopback(address) || interfaces.includes(address))),
  );
}
