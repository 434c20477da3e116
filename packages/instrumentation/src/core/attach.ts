import type { Outcome, UnfinishedOutcome } from './control.ts';

// A registered symbol, so that an app reads the outcome even through a second copy of this package.
const OUTCOME = Symbol.for('loopledger.outcome');

/**
 * Puts an outcome on a framework's own result or error, and returns that. For a stream's result, which exists
 * before the run ends, pass a function. The `loopledger` property serves apps that import nothing of ours.
 */
export function attachOutcome<Target>(target: Target, outcome: Outcome | (() => Outcome | undefined)): Target {
  if (typeof target !== 'object' || target === null) return target;
  const get = typeof outcome === 'function' ? outcome : () => outcome;
  // Loggers copy an error's enumerable properties, and the work holds content.
  const enumerable = typeof outcome !== 'function' && !(target instanceof Error);
  Reflect.defineProperty(target, OUTCOME, { get, configurable: true });
  Reflect.defineProperty(target, 'loopledger', { get, configurable: true, enumerable });
  return target;
}

/** The outcome on a framework's result or error, or on an error's cause. Undefined unless the run was stopped. */
export function outcomeOf(resultOrError: unknown): Outcome | undefined {
  const seen = new Set<unknown>();
  let carrier = resultOrError as { [OUTCOME]?: Outcome; cause?: unknown } | undefined;
  while (carrier && !carrier[OUTCOME] && !seen.has(carrier)) {
    seen.add(carrier);
    carrier = carrier.cause as typeof carrier;
  }
  return carrier?.[OUTCOME];
}

/** Thrown into a loop that has no cap of its own to imitate. */
export class RunStoppedError extends Error {
  override name = 'RunStoppedError';
}

/** What to throw for a run that did not finish: the error that failed it, else the framework's own cap error. */
export function createStopError(
  outcome: UnfinishedOutcome,
  createCapError: (message: string) => Error = (message) => new RunStoppedError(message),
): Error {
  const cause = outcome.status === 'failed' && outcome.error instanceof Error ? outcome.error : undefined;
  return attachOutcome(cause ?? createCapError(outcome.message), outcome);
}
