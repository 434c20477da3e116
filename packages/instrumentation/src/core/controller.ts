import type { BudgetStop, CallEvidence, Digester, FinalStopReason, LedgerEntry, Verdict } from '@loopledger/ledger';
import type { Budget } from '@loopledger/ledger/budget';
import type {
  ControlName,
  ModelDecision,
  Outcome,
  ProgressReport,
  RunOptions,
  ToolDecision,
  UnfinishedOutcome,
} from './control.ts';
import type { MaybePromise, ModelRequest, ModelResponse, RunEnd, ToolCall, ToolResult } from './run.ts';

export const PROCEED: ModelDecision = { kind: 'proceed' };
export const RUN_TOOL: ToolDecision = { kind: 'run' };

/** Why a limit or the gate refuses another working turn. */
export interface StopCause {
  reason: FinalStopReason;
  budget?: BudgetStop;
}

/** The recorded run, as its controller sees it. */
export interface ControlledRun {
  readonly id: string;
  readonly attempt: number;
  readonly enforced: boolean;
  /** Read on each use: `restore` replaces these two. */
  readonly digester: Digester;
  readonly ledger: readonly Readonly<LedgerEntry>[];

  /**
   * Closes the judged iteration, if there is one. Called once in each `beforeModelCall`, ahead of the checkpoint.
   * A refusal makes `allowed_next` false; `final` says that no model call follows.
   */
  settle(refusal: StopCause | undefined, final: boolean): void;
  /** The digest key, judge, ledger and totals, in a form that survives JSON. */
  snapshot(): unknown;
  /** Called before the first iteration of a resumed run. `iterations` includes one that a crash cut short. */
  restore(snapshot: unknown, resumed: { attempt: number; iterations: number }): void;
}

/** What an attempt leaves for one that continues it in the same process. It holds no tool result. */
export interface Handover {
  attempt: number;
  /** Set when the attempt ends. */
  checkpoint?: unknown;
}

export interface ControllerStart {
  run: ControlledRun;
  framework: string;
  taskClass: string;
  options?: RunOptions;
  parent?: Controller;
  /** The ended attempt that this one continues in the same process. */
  previous?: Pick<Controller, 'handover'>;
  unsupported?: readonly ControlName[];
}

/** Makes every decision for one run. When observing, each is a synchronous "go on, unchanged". */
export interface Controller {
  readonly handover: Handover;
  /** Aborts at an enforced deadline. */
  readonly signal: AbortSignal | undefined;
  /** The limits on tool calls that also bind this run's children. */
  readonly bindingLimits: Budget;
  /** Set once the run has been stopped or its wrap-up has begun. */
  readonly stopped: UnfinishedOutcome | undefined;

  /** Counts a turn that the run took in another process. `verdict` is the judge's on the turn before it. */
  onPastTurn(verdict: Verdict | undefined): void;
  /** Once for each iteration, not for transport retries. `verdict` is the judge's on the previous one. */
  beforeModelCall(request: ModelRequest, verdict: Verdict | undefined): MaybePromise<ModelDecision>;
  afterModelCall(response: ModelResponse): void;
  onModelCallError(): void;
  beforeToolCall(call: ToolCall): MaybePromise<ToolDecision>;
  /** For a call that was answered and not run: the evidence to judge in place of the answer's text. */
  getSubstituteEvidence(call: ToolCall): CallEvidence | undefined;
  /** Returns the result to give the model. */
  afterToolCall(call: ToolCall, result: ToolResult, evidence: CallEvidence): ToolResult;
  /** Makes a call that is safe to repeat, under the retry policy and the deadline. */
  callWithRetries<T>(name: string, attempt: () => T | PromiseLike<T>): Promise<T>;
  report(report: ProgressReport): void;
  /** When enforcing, warns of each configured setting that needs one of `controls`. The run goes on. */
  reportUnenforced(controls: readonly ControlName[], cause: string): void;
  /** How the run really ended: a stop by this controller overrules `end`. */
  resolveRunEnd(end: RunEnd): RunEnd;
  /** Called once, with what `resolveRunEnd` gave, after the last iteration is in the ledger. */
  end(end: RunEnd): Outcome;
}
