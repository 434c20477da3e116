import type { FinalStopReason, LedgerEntry, Stall, StallReport } from '@loopledger/ledger';
import type {
  BudgetInput,
  ControlName,
  ExceededLimit,
  NextAttempt,
  Spend,
  StoppedReason,
} from '@loopledger/ledger/budget';

export type { ControlName, NextAttempt, Spend, StallReport };

/** A tool call that ran, with its whole result. */
export interface ToolRecord {
  iteration: number;
  tool: string;
  arguments: unknown;
  result: unknown;
  failed: boolean;
}

/** What a run produced. It stays in the process: none of it goes onto a span. */
export interface Work {
  /** What the app handed over as `artifact` in a progress report. */
  artifacts: readonly unknown[];
  /** The latest distinct tool calls of this attempt. Kept only when enforcing. */
  toolResults: readonly ToolRecord[];
  /** The calls that a limit or a missing approval kept from running. */
  refusedCalls: readonly Pick<ToolRecord, 'tool' | 'arguments'>[];
  /** The model's summary from the wrap-up turn. It is not an answer. */
  summary?: string;
}

interface OutcomeBase {
  runId: string;
  attempt: number;
  /** What was spent, over all attempts and with the run's children. */
  spent: Spend;
  ledger: readonly Readonly<LedgerEntry>[];
  /** Every stall in `ledger`, recovered or not. */
  stalls: readonly StallReport[];
}

interface Unfinished extends OutcomeBase {
  /** One sentence for a log or an error, without content. */
  message: string;
  work: Work;
  /** What the app last reported as still to do. */
  remaining?: unknown;
}

export interface CompletedOutcome<Answer = unknown> extends OutcomeBase {
  status: 'completed';
  stopReason: 'success';
  answer: Answer;
}

export interface StoppedOutcome extends Unfinished {
  status: 'stopped';
  stopReason: StoppedReason;
  /** The resource that ran out. */
  budget?: ExceededLimit;
  /** The stall in force when the run stopped. */
  stall?: Stall;
  next: NextAttempt;
}

export interface FailedOutcome extends Unfinished {
  status: 'failed';
  stopReason: Exclude<FinalStopReason, 'success' | StoppedReason>;
  error: unknown;
}

/** How a run ended. Only a completed run has an answer. */
export type Outcome<Answer = unknown> = CompletedOutcome<Answer> | StoppedOutcome | FailedOutcome;

export type UnfinishedOutcome = StoppedOutcome | FailedOutcome;

export type ModelDecision =
  | {
      kind: 'proceed';
      /** Text to add to this one request. */
      instructions?: string;
      /** The wrap-up turn: the model must not be able to call tools. */
      withoutTools?: boolean;
      /** A token or cost limit applies, so the response must report its usage. */
      needsUsage?: boolean;
    }
  /** A failed outcome is an error in the set-up, such as a model without a price: throw its `error`. */
  | { kind: 'stop'; outcome: UnfinishedOutcome };

export type ToolDecision =
  | { kind: 'run' }
  /** Do not execute the tool: give the model this text instead, then report it with `onToolCallEnd`. */
  | { kind: 'answer'; value: string };

export interface ApprovalRequest {
  runId: string;
  effect: string;
  tool: string;
  arguments: unknown;
}

/** What an app can say about one run. Children inherit only `tenant`, `conversationId` and `approve`. */
export interface RunOptions {
  /** A run with an id of yours is checkpointed when enforcing; starting the same id again resumes it. */
  id?: string;
  taskClass?: string;
  /** Recorded as `loop.objective`. */
  objective?: string;
  /** Recorded as `gen_ai.conversation.id`. */
  conversationId?: string;
  /** Whose per-tenant ceiling the run draws on. */
  tenant?: string;
  /** Overrides the config file's budget, key by key. */
  budget?: BudgetInput;
  /** Decides on a call whose effect class needs approval. Without it, such a call stops the run as `needs-human`. */
  approve?: (request: ApprovalRequest) => boolean | Promise<boolean>;
}

/** What the app knows about the current turn. Its measures overrule the judge's heuristics. */
export interface ProgressReport {
  /** Any value that stands for the state of the work. Only its keyed digest is kept. */
  state?: unknown;
  /** Higher is better. */
  progress?: number;
  /** What is still to do. A string is also recorded as `loop.remaining`. */
  remaining?: unknown;
  /** The current work item, recorded as `loop.objective`. */
  objective?: string;
  /** Something finished, which a stopped run hands back. */
  artifact?: unknown;
}
