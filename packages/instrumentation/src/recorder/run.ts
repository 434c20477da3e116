import {
  type BudgetStop,
  type Config,
  type DiagnosticEvent,
  type Digester,
  endsRun,
  type LedgerEntry,
  type StopReason,
  type Verdict,
} from '@loopledger/ledger';
import { reportDiagnostic } from '../common/diagnostics.ts';
import { runSafely } from '../common/log.ts';
import type {
  ControlName,
  ModelDecision,
  Outcome,
  ProgressReport,
  ToolDecision,
  UnfinishedOutcome,
} from '../core/control.ts';
import { type ControlledRun, type Controller, PROCEED, RUN_TOOL, type StopCause } from '../core/controller.ts';
import type {
  MaybePromise,
  ModelRequest,
  ModelResponse,
  PastTurn,
  Run,
  RunEnd,
  Scope,
  ToolCall,
  ToolResult,
} from '../core/run.ts';
import { buildRunAttributes, buildVerdictAttributes, type RunIdentity, toIdentifier } from '../tracing/attributes.ts';
import type { RunSpans } from '../tracing/run-spans.ts';
import { withSpan } from '../tracing/tracing.ts';
import { type LedgerSnapshot, RunLedger } from './run-ledger.ts';
import { runContextStorage } from './scope.ts';
import type { Turn } from './turn.ts';

export interface RecordedRunOptions {
  config: Config;
  identity: RunIdentity;
  objective: string | undefined;
  cap: BudgetStop | undefined;
  spans: RunSpans;
  getMaxTurns(): number | undefined;
  createController(run: ControlledRun): Controller;
  onEnd(end: RunEnd): void;
  /** After the controller has ended too. */
  onClose(): void;
}

/** A loop that catches each failure and calls again must still use up its turns. */
const MAX_MODEL_CALL_ATTEMPTS = 10;

/** Turns an adapter's events into verdicts and spans, and asks the controller for each decision. */
export class RecordedRun implements Run, ControlledRun {
  readonly id: string;
  readonly enforced: boolean;
  readonly controller: Controller;
  readonly #options: RecordedRunOptions;
  readonly spans: RunSpans;
  #ledger: RunLedger;
  #turn: Turn | undefined;
  /** The judge's verdict on `#turn`, until the controller has decided. */
  #verdict: Verdict | undefined;
  /** A retry is sent with the decision of the first attempt. */
  #decision = PROCEED;
  #outcome: Outcome | undefined;
  #maxTurns: { value: number | undefined } | undefined;
  #hasEnded = false;
  /** Resumed after a stop rather than a crash, so the next turn is not compared with the previous one. */
  #isResumed = false;

  constructor(options: RecordedRunOptions) {
    this.id = options.identity.id;
    this.enforced = options.identity.enforced;
    this.#options = options;
    this.spans = options.spans;
    this.#ledger = new RunLedger(options.config, options.identity.taskClass);
    this.controller = options.createController(this);
  }

  get identity(): Readonly<RunIdentity> {
    return this.#options.identity;
  }

  get taskClass(): string {
    return this.identity.taskClass;
  }

  get attempt(): number {
    return this.identity.attempt;
  }

  get maxTurns(): number | undefined {
    this.#maxTurns ??= { value: runSafely(this.#options.getMaxTurns) };
    return this.#maxTurns.value;
  }

  get signal(): AbortSignal | undefined {
    return this.controller.signal;
  }

  get stopped(): UnfinishedOutcome | undefined {
    return this.controller.stopped;
  }

  get digester(): Digester {
    return this.#ledger.digester;
  }

  get ledger(): readonly Readonly<LedgerEntry>[] {
    return this.#ledger.entries;
  }

  onModelCallStart(request: ModelRequest): MaybePromise<ModelDecision> {
    if (this.#hasEnded) return this.stopped ? { kind: 'stop', outcome: this.stopped } : PROCEED;
    return (
      runSafely(() => (this.#turn?.failed ? this.#retryTurn(this.#turn, request) : this.#decideTurn(request))) ??
      PROCEED
    );
  }

  onModelCallEnd(response: ModelResponse): void {
    runSafely(() => this.#turn && this.spans.onModelCallEnd(response));
    runSafely(() => {
      if (!this.#turn) return;
      this.#turn.onModelResponse(response.calls);
      if (response.state !== undefined) this.#turn.report({ state: response.state });
      this.controller.afterModelCall(response);
    });
  }

  onModelCallError(error: unknown, { final = false } = {}): void {
    if (!this.#turn) return;
    this.#turn.failed = !final && this.#turn.attemptCount < MAX_MODEL_CALL_ATTEMPTS;
    runSafely(() => this.controller.onModelCallError());
    runSafely(() => this.spans.onModelCallError(error));
  }

  onToolCallStart(call: ToolCall): MaybePromise<ToolDecision> {
    if (this.#hasEnded) return this.stopped ? { kind: 'answer', value: this.stopped.message } : RUN_TOOL;
    runSafely(() => this.spans.onToolCallStart(call));
    return runSafely(() => this.controller.beforeToolCall(call)) ?? RUN_TOOL;
  }

  onToolCallEnd(call: ToolCall, result: ToolResult): ToolResult {
    if (this.#hasEnded) return result;
    // A call approved in an earlier run is executed before this run's first iteration, and belongs to none.
    const evidence = runSafely(() =>
      this.#turn?.onToolResult(call, result, this.controller.getSubstituteEvidence(call)),
    );
    runSafely(() => this.spans.onToolCallEnd(call, result, evidence?.result?.bytes));
    return (evidence && runSafely(() => this.controller.afterToolCall(call, result, evidence))) ?? result;
  }

  report(report: ProgressReport): void {
    runSafely(() => {
      this.#turn?.report(report);
      this.controller.report(report);
    });
  }

  reportUnenforced(controls: readonly ControlName[], cause: string): void {
    runSafely(() => this.controller.reportUnenforced(controls, cause));
  }

  end(reportedEnd: RunEnd): Outcome {
    if (this.#hasEnded) return this.#outcome as Outcome;
    this.#hasEnded = true;
    const { identity, objective, cap, onEnd } = this.#options;
    const end = runSafely(() => this.controller.resolveRunEnd(reportedEnd)) ?? reportedEnd;
    const reason = runSafely(() => this.#hasGivenUp(end)) ? 'unknown' : end.reason;
    runSafely(() => {
      if (reportedEnd.endedAt !== undefined) this.spans.stopClock(reportedEnd.endedAt);
      const exhausted = end.reason === 'budget-exhausted';
      if (exhausted || end.reason === 'policy-blocked') this.spans.tentative = false;
      if (this.spans.tentative) return this.spans.endAsNoRun();
      const budget = end.budget ?? cap;
      const refusal =
        exhausted || end.reason === 'no-progress' ? { reason: end.reason, budget: end.budget } : undefined;
      this.#closeTurn(refusal, reason === 'unknown' ? 'continue' : reason);
      this.spans.end(buildRunAttributes(identity, this.#ledger.totals, { ...end, reason, budget }, objective), end);
    });
    runSafely(() => onEnd(this.spans.tentative ? { reason: end.reason } : end));
    this.#outcome = runSafely(() => this.controller.end(end));
    reportDiagnostic?.(this.#buildEndEvent({ ...end, reason }));
    runSafely(this.#options.onClose);
    return this.#outcome as Outcome;
  }

  callWithRetries<T>(name: string, attempt: () => T | PromiseLike<T>): Promise<T> {
    return this.controller.callWithRetries(name, attempt);
  }

  within<T>(loop: () => T): T {
    return this.#runInScope('run', undefined, loop);
  }

  withinModelCall<T>(call: () => T): T {
    return this.#runInScope('model', undefined, call);
  }

  withinToolCall<T>(call: ToolCall, execute: () => T): T {
    if (!this.#hasEnded) runSafely(() => this.spans.onToolCallStart(call));
    return this.#runInScope('tool', call, execute);
  }

  settle(refusal: StopCause | undefined, final: boolean): void {
    this.#closeTurn(refusal, final && refusal ? refusal.reason : 'continue');
  }

  snapshot(): LedgerSnapshot {
    return this.#ledger.snapshot();
  }

  restore(snapshot: unknown, { attempt, iterations }: { attempt: number; iterations: number }): void {
    const { config, identity } = this.#options;
    identity.attempt = attempt;
    this.#ledger = new RunLedger(config, identity.taskClass, snapshot as LedgerSnapshot | undefined);
    this.#ledger.skipTo(iterations);
    this.#isResumed = (this.#ledger.totals.last?.stopReason ?? 'continue') !== 'continue';
    this.spans.iteration = iterations;
  }

  /** Continues a run from its transcript. The last turn stays open, so that its verdict decides the next. */
  replay(pastTurns: readonly PastTurn[]): void {
    for (const { calls, isJudged } of pastTurns) {
      this.#options.identity.attempt = 2;
      this.controller.onPastTurn(this.#judgeTurn());
      this.#closeTurn(undefined, 'continue');
      const turn = this.#ledger.begin({});
      turn.isReported = isJudged;
      turn.onModelResponse(calls.map(({ call }) => call));
      for (const { call, result } of calls) if (result) turn.onToolResult(call, result, undefined);
      this.#turn = turn;
      this.spans.iteration = turn.iteration;
    }
  }

  /** An app that ends a stalled run on a tool call may have a cap or a loop detector of its own: that is no success. */
  #hasGivenUp({ reason }: RunEnd): boolean {
    const calls = this.#turn?.evidence.calls ?? [];
    const endsOnWork =
      calls.length > 0 && calls.every(({ tool, result }) => result && !endsRun(this.#options.config, tool));
    return reason === 'success' && endsOnWork && this.#judgeTurn()?.stall !== undefined;
  }

  #buildEndEvent({ reason: stopReason, abandoned = false }: RunEnd): DiagnosticEvent {
    const { id } = this;
    if (this.spans.tentative) return { type: 'run-discard', id };
    const { traceId } = this.spans;
    return {
      type: 'run-end',
      id,
      traceId,
      stopReason,
      iterations: this.#ledger.totals.iterations,
      isAbandoned: abandoned,
    };
  }

  #decideTurn(request: ModelRequest): MaybePromise<ModelDecision> {
    const decision = this.controller.beforeModelCall(request, this.#judgeTurn());
    if (!(decision instanceof Promise)) return this.#beginTurn(request, decision);
    return decision.then((resolved) => runSafely(() => this.#beginTurn(request, resolved)) ?? resolved);
  }

  #beginTurn(request: ModelRequest, decision: ModelDecision): ModelDecision {
    this.spans.tentative = false;
    if (decision.kind === 'stop' || this.#hasEnded) return decision;
    // Calls that overlap in one run can each be decided before the other begins.
    this.#closeTurn(undefined, 'continue');
    this.#decision = decision;
    this.#options.identity.conversationId ??= toIdentifier(request.conversationId);
    const turn = this.#ledger.begin(request);
    this.#turn = turn;
    if (this.#isResumed) turn.evidence.afterPerson = true;
    this.#isResumed = false;
    turn.objective = this.#options.objective;
    runSafely(() => this.spans.onModelCallStart(turn.iteration, request));
    return decision;
  }

  #retryTurn(turn: Turn, request: ModelRequest): ModelDecision {
    turn.failed = false;
    turn.attemptCount++;
    runSafely(() => this.spans.onModelCallStart(turn.iteration, request));
    return this.#decision;
  }

  #judgeTurn(): Verdict | undefined {
    this.#verdict ??= this.#turn && this.#ledger.judge(this.#turn);
    return this.#verdict;
  }

  #closeTurn(refusal: StopCause | undefined, stopReason: StopReason): void {
    const turn = this.#turn;
    const verdict = this.#judgeTurn();
    if (!turn || !verdict) return;
    this.#turn = this.#verdict = undefined;
    const entry = this.#ledger.append(turn, verdict, refusal !== undefined, stopReason);
    if (turn.isReported) return;
    const attributes = buildVerdictAttributes(this.#options.identity, entry, turn.evidence.node, refusal?.budget);
    runSafely(() => this.spans.onIterationJudged(attributes, this.#hasEnded));
  }

  #runInScope<T>(inside: Scope['inside'], call: ToolCall | undefined, work: () => T): T {
    return runContextStorage.run(
      { scope: { run: this, inside }, call },
      withSpan,
      this.spans.getHandle(inside, call).span,
      work,
    ) as T;
  }
}
