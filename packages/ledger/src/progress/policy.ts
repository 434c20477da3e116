import type { Config } from '../config/config.ts';

export interface Policy {
  /** Scales the credit that a run starts with and can save up. The run stalls when none is left. */
  creditFactor: number;
  /** The run stalls when this many attempts have failed in one way, whatever was edited in between. */
  maxSameFailures: number;
  /** The run stalls when the same turns have been repeated this many times. */
  maxCycleRepeats: number;
  /** Repeats of actions whose results show nothing, without other progress in between. */
  maxActionRepeats: number;
  /** Turns per tool, without progress in between, that count as `retry`. */
  transient: number;
  waiting: number;
  /** A wait with sleeps may exceed `waiting` turns until it has lasted this long. */
  maxWaitMs: number;
}

const HOUR_MS = 3_600_000;

export const POLICIES = {
  default: {
    creditFactor: 1,
    maxSameFailures: 6,
    maxCycleRepeats: 2,
    maxActionRepeats: 20,
    transient: 6,
    waiting: 30,
    maxWaitMs: HOUR_MS,
  },
  lenient: {
    creditFactor: 3,
    maxSameFailures: 10,
    maxCycleRepeats: 5,
    maxActionRepeats: 60,
    transient: 12,
    waiting: 60,
    maxWaitMs: 6 * HOUR_MS,
  },
  strict: {
    creditFactor: 0,
    maxSameFailures: 2,
    maxCycleRepeats: 1,
    maxActionRepeats: 0,
    transient: 3,
    waiting: 5,
    maxWaitMs: 0,
  },
} satisfies Record<string, Policy>;

export function resolvePolicy(config: Config, taskClass: string): Policy {
  const classConfig = config.task_classes.get(taskClass);
  const policy = POLICIES[classConfig?.policy ?? config.policy ?? 'default'];
  const transient = classConfig?.retry_allowance?.transient ?? config.retry_allowance?.transient ?? policy.transient;
  const waiting = classConfig?.retry_allowance?.waiting ?? config.retry_allowance?.waiting;
  if (waiting !== undefined) return { ...policy, transient, waiting, maxWaitMs: 0 };
  return transient === policy.transient ? policy : { ...policy, transient };
}
