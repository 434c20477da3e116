import type { Action, BudgetStop, FinalStopReason, LedgerEntry } from '@loopledger/ledger';
import type { Usage } from '@loopledger/ledger/budget';
import type {
  ControlName,
  ModelDecision,
  Outcome,
  ProgressReport,
  RunOptions,
  ToolDecision,
  UnfinishedOutcome,
} from './control.ts';

/** A plain value unless the control layer has to wait, so that observing adds no await to the agent. */
export type MaybePromise<T> = T | Promise<T>;

export interface RunStart {
  /** The adapter's name. */
  framework: string;
  /** The agent's or workflow's name. */
  name?: string;
  /** Overrules `withRunOptions`, key by key. */
  options?: RunOptions;
  /** What the agent was asked. It leaves the process only when content capture is on. */
  prompt?: string;
  /** The framework's thread or session id. The run option `conversationId` overrules it. */
  conversationId?: string;
  /** Defaults to the run whose tool is executing, if any. */
  parent?: Run;
  /** The framework's own cap, where it can be known. */
  cap?: BudgetStop;
  /** Continues the run that ended with this key, if this process still knows it. */
  resumeKey?: string;
  /** Reads the turns that the run took in another process. Not called if a checkpoint or `resumeKey` can supply them. */
  readPastTurns?(): readonly PastTurn[];
  /** It may be no agent at all, as with a graph: it is a run only once it calls a model, a tool or another run. */
  tentative?: boolean;
  /** The adapter cannot call `within`, so another instrumentation's span for the run starts beside it. */
  detached?: boolean;
  /** No decision can reach this run, so it is observed in either mode. */
  isObserveOnly?: boolean;
  /** Controls that this way of running cannot apply. */
  unsupported?: readonly ControlName[];
}

export interface ToolCall {
  id: string;
  tool: string;
  /** A value or its JSON text. */
  arguments: unknown;
  /** Defaults to `tool`. */
  action?: Action;
}

/** A turn as the transcript shows it. */
export interface PastTurn {
  calls: readonly { call: ToolCall; result: ToolResult | undefined }[];
  /** The process that took the turn saw its results, and has reported its verdict. */
  isJudged: boolean;
}

export interface ModelRequest {
  model?: string;
  provider?: string;
  /** The graph node or agent that takes this turn. */
  node?: string;
  /** As in `RunStart`, for a framework that states it only after the run has started. */
  conversationId?: string;
  /** A person's new message came since the previous turn. */
  afterPerson?: boolean;
  /** In epoch milliseconds, for a call that is reported after the fact. */
  startedAt?: number;
}

export interface ModelResponse {
  calls: readonly ToolCall[];
  text?: string;
  finishReason?: string;
  /** In epoch milliseconds, for a call that is reported after the fact. */
  endedAt?: number;
  /** Stands for the state after this turn, where a turn without tools can still be a step forward. */
  state?: unknown;
  usage?: Usage;
}

export interface ToolResult {
  /** What the tool returned or threw, without the framework's envelope. */
  value: unknown;
  failed: boolean;
}

export interface RunEnd {
  reason: FinalStopReason;
  /** With the reason `unknown`: the app left the run unfinished. Otherwise its finish reason was not recognized. */
  abandoned?: boolean;
  budget?: BudgetStop;
  /** The reason was deduced from the run's shape. */
  inferred?: boolean;
  error?: unknown;
  answer?: unknown;
  /** In epoch milliseconds, for a run whose end is reported late. */
  endedAt?: number;
  /** The run is paused, and one that starts with this key continues it. */
  resumeKey?: string;
  /** The graph nodes of the run's last cycle. */
  cycle?: readonly string[];
}

/**
 * The neutral shape that every adapter and the manual API translate to. No method throws.
 * In observe mode every decision is a synchronous "go on, unchanged".
 */
export interface Run {
  readonly id: string;
  readonly taskClass: string;
  /** Whether decisions can be anything but "go on, unchanged". Hooks that alter behaviour are installed only then. */
  readonly enforced: boolean;
  /** Aborts at an enforced deadline. */
  readonly signal: AbortSignal | undefined;
  /** Set once the control layer has stopped or wrapped up the run; the caller must then get this, not an answer. */
  readonly stopped: UnfinishedOutcome | undefined;
  /** The configured `max_turns` of this run, in either mode. */
  readonly maxTurns: number | undefined;
  /** The latest judged iterations. */
  readonly ledger: readonly Readonly<LedgerEntry>[];

  /**
   * Judges the previous iteration and, unless the decision is to stop, begins the next.
   * After `onModelCallError` it is a retry, and stays in the same iteration.
   */
  onModelCallStart(request: ModelRequest): MaybePromise<ModelDecision>;
  onModelCallEnd(response: ModelResponse): void;
  /** After a `final` failure, or the tenth of one iteration, the next call begins a new iteration. */
  onModelCallError(error: unknown, options?: { final?: boolean }): void;
  /** Optional where the framework does not show when a tool starts. */
  onToolCallStart(call: ToolCall): MaybePromise<ToolDecision>;
  /** Returns the result to give the model, which differs from the tool's only when enforcing. */
  onToolCallEnd(call: ToolCall, result: ToolResult): ToolResult;
  /** Makes a call that is safe to repeat, under the retry policy and the deadline. */
  callWithRetries<T>(name: string, attempt: () => T | PromiseLike<T>): Promise<T>;
  /** Applies to the current iteration. */
  report(report: ProgressReport): void;
  /** When enforcing, warns of each configured setting that needs one of `controls`. The run goes on. */
  reportUnenforced(controls: readonly ControlName[], cause: string): void;
  /** Later calls do nothing but return the same outcome. A stop by the control layer overrules `end.reason`. */
  end(end: RunEnd): Outcome;

  /** Runs the framework's loop with this run as the current one. */
  within<T>(loop: () => T): T;
  /** Runs a model call that this run records, so that a patched client beneath it records nothing. */
  withinModelCall<T>(call: () => T): T;
  /** Runs a tool, so that an agent it starts becomes this run's child. */
  withinToolCall<T>(call: ToolCall, execute: () => T): T;
}

/** The run that encloses the calling code, by async context. */
export interface Scope {
  run: Run;
  inside: 'run' | 'model' | 'tool';
}

/**
 * `app`: this package's `flush()`. `provider`: `forceFlush()` of the app's tracer provider. `invocation-end`: a Lambda
 * handler has returned or thrown, so it has left its loops.
 */
export type FlushTrigger = 'app' | 'provider' | 'invocation-end';

export interface Recorder {
  /** False after `disable()`: patches stay, and pass everything through. */
  readonly enabled: boolean;
  readonly enforced: boolean;
  /** Once the app has answered, the process may be frozen or this thread terminated, so no run may wait for a timer. */
  readonly isServerless: boolean;
  startRun(start: RunStart): Run;
  getScope(): Scope | undefined;
  /** The options of the enclosing `withRunOptions`. */
  getRunOptions(): RunOptions | undefined;
  /** Whether calling this tool is how the agent gives its answer. */
  endsRun(tool: string): boolean;
  /** Runs an adapter's own code; an error in it is logged and gives undefined. */
  runSafely<T>(work: () => T): T | undefined;
  /** `close` is called when the process or the app's SDK is about to end, before open runs are abandoned. */
  onShutdown(close: () => void): void;
  /** `listener` is called before spans are flushed on request. */
  onFlush(listener: (trigger: FlushTrigger) => void): void;
  /** Prints each distinct message once. */
  warnOnce(message: string): void;
}
