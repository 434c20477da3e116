import { AsyncLocalStorage } from 'node:async_hooks';
import type { Proceed } from './loop.ts';

/** A decision that the transport layer applies to a request which an adapter records. */
export const modelDecisionStorage: AsyncLocalStorage<{ decision: Proceed; signal: AbortSignal | undefined }> =
  new AsyncLocalStorage();

/** For an adapter that cannot edit its model's request. Call it inside `withinModelCall`. */
export function withModelDecision<T>(decision: Proceed, signal: AbortSignal | undefined, call: () => T): T {
  return modelDecisionStorage.run({ decision, signal }, call);
}
