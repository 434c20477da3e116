import { RecentIdPairs } from '../common/fingerprint.ts';

const MIN_CACHED_CALL_COUNT = 20_000;

/**
 * The calls whose tool span has lately given their result. The next request repeats that result, and a run takes it
 * from the span, so the copy need not be digested. Forgetting a call costs only that time.
 */
export class DigestedResultCache {
  readonly #calls = new RecentIdPairs(MIN_CACHED_CALL_COUNT);

  add(traceId: string, callId: string): void {
    this.#calls.add(traceId, callId);
  }

  /** Evicts the call, since some models give each turn's calls the same ids. */
  take(traceId: string, callId: string): boolean {
    return this.#calls.delete(traceId, callId);
  }
}
