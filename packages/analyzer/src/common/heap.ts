import { getHeapSpaceStatistics, setFlagsFromString } from 'node:v8';

const MEBIBYTE = 2 ** 20;
const SMALL_OLD_SPACE_BYTES = 64 * MEBIBYTE;
const LARGE_NEW_SPACE_BYTES = 24 * MEBIBYTE;
const SOFT_RESIDENT_BYTES = 360 * MEBIBYTE;
const MIN_CACHE_SHARE = 0.2;
const CHECK_INTERVAL_MS = 100;

let currentFlags = '';

/**
 * On a machine with much memory, V8 lets garbage grow to several times the live heap. That is allowed only while the
 * heap is small, so that large input costs collections rather than memory. Call it whenever the heap may have grown.
 */
export function limitHeapGrowth(): void {
  const spaces = getHeapSpaceStatistics();
  const findSpace = (name: string) => spaces.find(({ space_name }) => space_name === name);
  const canOldSpaceGrow = (findSpace('old_space')?.space_used_size ?? 0) < SMALL_OLD_SPACE_BYTES;
  const canNewSpaceGrow = (findSpace('new_space')?.space_size ?? 0) < LARGE_NEW_SPACE_BYTES;
  const flags = [
    // Otherwise a few long-lived traces make V8 allocate the facts of all traces in the old generation.
    '--no-allocation-site-pretenuring',
    // Helper threads shorten a scavenge a little, and spend more CPU time on synchronisation than they save.
    '--no-parallel-scavenge',
    `--heap-growing-percent=${canOldSpaceGrow ? 150 : 25}`,
    `--semi-space-growth-factor=${canNewSpaceGrow ? 2 : 1}`,
  ].join(' ');
  if (flags !== currentFlags) setFlagsFromString(flags);
  currentFlags = flags;
}

/**
 * A cache's `maxBytes`, less what the process has grown past SOFT_RESIDENT_BYTES. Request bodies, garbage and
 * fragmentation take an amount that no estimate of the cache's own size can include.
 */
export function scaleToResidentSize(maxBytes: number): number {
  const excessBytes = Math.max(0, process.memoryUsage.rss() - SOFT_RESIDENT_BYTES);
  return Math.max(maxBytes * MIN_CACHE_SHARE, maxBytes - excessBytes);
}

export function startHeapLimiter(): void {
  limitHeapGrowth();
  setInterval(limitHeapGrowth, CHECK_INTERVAL_MS).unref();
}
