import type { CounterChange } from '@loopledger/ledger/budget';
import type { MaybePromise } from '../../core/run.ts';

export const STORE_TIMEOUT_MS = 5000;
/** A day's counters outlive the day, so that no clock that runs late finds them gone. */
export const RETENTION_DAYS = { checkpoint: 30, counter: 2 };

export interface Claim {
  attempt: number;
  checkpoint: string | undefined;
}

/** The change that would have passed its limit, and where its counter stands. */
export interface LimitViolation {
  index: number;
  spent: number;
}

/** What runs and processes share. Each method is atomic, and throws a StoreError when the store is down. */
export interface BudgetStore {
  /** Begins a run's next attempt. From then on its earlier attempts cannot save. */
  claim(runId: string): MaybePromise<Claim>;
  /** False if a later attempt has claimed the run. */
  save(runId: string, attempt: number, checkpoint: string): MaybePromise<boolean>;
  /** Makes all of the changes, or none. */
  add(changes: readonly CounterChange[]): MaybePromise<LimitViolation | undefined>;
}

export class StoreError extends Error {
  override name = 'StoreError';

  constructor(store: string, cause: unknown) {
    const { message, code } = cause as NodeJS.ErrnoException;
    super(`the budget store ${store} cannot be used: ${message || code}`, { cause });
  }
}
