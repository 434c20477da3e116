import type { Retention, RunStore } from './store.ts';

/** In a full store, facts are kept for this share of the time that runs are, since they take more space. */
const FACT_SHARE_OF_HISTORY = 0.1;

function pruneFacts({ ingest }: RunStore, cutoff: number): boolean {
  const hasPrunedLinks = ingest.links.prune(cutoff);
  return ingest.archive.prune(cutoff) || hasPrunedLinks;
}

/** Deletes one batch of what is past `retention` at the epoch time `now`. True if there may be more. */
export function pruneOnce(store: RunStore, retention: Retention, now: number): boolean {
  if (pruneFacts(store, now - retention.maxAgeMs)) return true;
  if (store.bytes <= retention.maxBytes) return store.prune(retention, now);
  const oldestRunAt = store.getOldestArrivalTime() ?? now;
  const hasPruned =
    pruneFacts(store, now - (now - oldestRunAt) * FACT_SHARE_OF_HISTORY) ||
    store.prune(retention, now) ||
    pruneFacts(store, Number.MAX_SAFE_INTEGER);
  if (hasPruned) store.vacuum();
  return hasPruned;
}
