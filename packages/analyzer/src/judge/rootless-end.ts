// A run with no span around it has nothing that marks its end but its last call.
import type { Config } from '@loopledger/ledger';
import type { CallGroup } from '../assemble/group.ts';
import { isFinalCall } from './stop-reason.ts';

const MIN_IDLE_TIMEOUT_MS = 60_000;
/** The idle timeout is at least this many times the run's slowest turn. */
const SLOWEST_TURN_FACTOR = 10;

export function hasRootlessRunEnded(config: Config, { models }: CallGroup, cap: number | undefined): boolean {
  const last = models.items.at(-1)?.fact;
  // A failed call may yet be retried.
  if (!last?.finish || last.ending) return false;
  if (last.finish !== 'tools') return last.finish !== 'paused';
  const isAtCap = models.length >= (cap ?? Infinity) && models.items.filter(({ fact }) => !fact.ending).length === cap;
  return isAtCap || last.toolCalls?.some((call) => isFinalCall(config, call)) === true;
}

export function getRootlessIdleTimeoutMs({ models }: CallGroup): number {
  const slowestTurnMicroseconds = models.items.reduce(
    (slowest, { fact }, index) => Math.max(slowest, (models.items[index + 1]?.fact.start ?? fact.end) - fact.start),
    0,
  );
  return Math.max(MIN_IDLE_TIMEOUT_MS, (SLOWEST_TURN_FACTOR * slowestTurnMicroseconds) / 1000);
}
