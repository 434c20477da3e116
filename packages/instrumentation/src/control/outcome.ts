import {
  describeStopCause,
  recommendNextAttempt,
  STOPPED_REASONS,
  type StopCause,
  type StoppedReason,
} from '@loopledger/ledger/budget';
import { getErrorType } from '../common/log.ts';
import type { FailedOutcome, Outcome } from '../core/control.ts';
import type { RunEnd } from '../core/run.ts';

type OutcomeFields = Pick<FailedOutcome, 'runId' | 'attempt' | 'spent' | 'ledger' | 'stalls' | 'work' | 'remaining'>;

const isStoppedReason = (reason: string): reason is StoppedReason => STOPPED_REASONS.includes(reason as StoppedReason);

/** `gateCause` is absent where the framework or the app ended the run by itself. */
export function buildOutcome(end: RunEnd, gateCause: StopCause | undefined, fields: OutcomeFields): Outcome {
  const { reason, error } = end;
  const { runId, attempt, spent, ledger, stalls } = fields;
  if (reason === 'success') {
    return { status: 'completed', stopReason: reason, answer: end.answer, runId, attempt, spent, ledger, stalls };
  }
  if (!isStoppedReason(reason)) {
    const message = `The run did not finish: ${reason === 'error' ? getErrorType(error) : reason}.`;
    return { status: 'failed', stopReason: reason, message, error, ...fields };
  }
  const stopCause = gateCause ?? {
    reason,
    budget: end.budget && { scope: 'run', ...end.budget },
    stall: ledger.at(-1)?.stall,
  };
  return {
    status: 'stopped',
    stopReason: reason,
    message: `The run was stopped before it finished: ${describeStopCause(stopCause)}.`,
    budget: stopCause.budget && { ...stopCause.budget },
    stall: stopCause.stall && { ...stopCause.stall },
    next: recommendNextAttempt(stopCause, ledger.filter((entry) => entry.stopReason === 'budget-exhausted').length),
    ...fields,
  };
}
