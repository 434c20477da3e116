import type { RetryPolicy } from '../config/budget-schema.ts';

/** Milliseconds to wait after the given number of failed attempts. */
export function computeBackoffMs(policy: RetryPolicy, failures: number): number {
  const interval = policy.initial_interval_seconds * policy.backoff ** (failures - 1);
  return 1000 * Math.min(interval, policy.max_interval_seconds);
}

export function isNonRetryable(policy: RetryPolicy, errorText: string): boolean {
  const text = errorText.toLowerCase();
  return policy.non_retryable.some((pattern) => text.includes(pattern.toLowerCase()));
}
