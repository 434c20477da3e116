export { outcomeOf, RunStoppedError } from '../core/attach.ts';
export type {
  ApprovalRequest,
  CompletedOutcome,
  FailedOutcome,
  NextAttempt,
  Outcome,
  ProgressReport,
  RunOptions,
  Spend,
  StallReport,
  StoppedOutcome,
  ToolRecord,
  Work,
} from '../core/control.ts';
export { readResult } from './capped-results.ts';
