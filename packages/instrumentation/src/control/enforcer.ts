import type { CallEvidence, Verdict } from '@loopledger/ledger';
import { isNonRetryable, type TurnPlan } from '@loopledger/ledger/budget';
import { raceWithSignal } from '../common/abort.ts';
import { warnOnce } from '../common/log.ts';
import type { ModelDecision, Outcome, ToolDecision, UnfinishedOutcome } from '../core/control.ts';
import { type Controller, PROCEED } from '../core/controller.ts';
import type { ModelRequest, ModelResponse, RunEnd, ToolCall, ToolResult } from '../core/run.ts';
import { BaseController, type ControllerSetup } from './base-controller.ts';
import { Deadline } from './deadline.ts';
import { awaitPendingWrites } from './store/writes.ts';
import { formatToolResult } from './text.ts';
import { ToolEnforcer } from './tool-enforcer.ts';

// The global timer, which an app's fake timers control too.
const sleep = (durationMs: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, durationMs));

/** Acts on the gate's decisions. An error that prevents a decision, such as a store that is down, fails the run. */
export class Enforcer extends BaseController implements Controller {
  readonly #tools: ToolEnforcer;
  readonly #deadline: Deadline | undefined;
  #opened: Promise<void> | undefined;
  /** Branches of one run may ask for a turn at the same time, and get their decisions one after another. */
  #lastDecision: Promise<unknown> = Promise.resolve();
  /** Why the next call cannot be decided on. */
  #error: Error | undefined;
  /** Whether a stop cause or an error has been acted on. Until then the run can still finish by itself. */
  #halted = false;
  #wrappingUp = false;
  #summary: string | undefined;
  #outcome: Outcome | undefined;

  constructor(setup: ControllerSetup, error?: Error) {
    super(setup);
    this.#error = error;
    this.#tools = new ToolEnforcer(this.run, this.turns, this.calls);
    if (this.turns.deadline === Infinity) return;
    this.#deadline = new Deadline(() => {
      this.turns.refuseAtDeadline(Date.now());
      this.#halted = true;
    });
    this.#deadline.set(this.turns.deadline);
  }

  get signal(): AbortSignal | undefined {
    return this.#deadline?.signal;
  }

  get stopped(): UnfinishedOutcome | undefined {
    if (!this.#halted) return undefined;
    return (this.#outcome ?? this.#buildOutcome(this.resolveRunEnd({ reason: 'error' }))) as UnfinishedOutcome;
  }

  beforeModelCall(request: ModelRequest, verdict: Verdict | undefined): Promise<ModelDecision> {
    const decision = this.#lastDecision.then(() => this.#decideOnTurn(request, verdict));
    this.#lastDecision = decision;
    return decision;
  }

  afterModelCall(response: ModelResponse): void {
    this.#deadline?.addActiveCalls(-1);
    if (this.#wrappingUp) this.#summary = response.text || this.#summary;
    const error = this.debitModelCall(response);
    if (!this.#halted) this.#error ??= error;
  }

  onModelCallError(): void {
    this.#deadline?.addActiveCalls(-1);
  }

  async beforeToolCall(call: ToolCall): Promise<ToolDecision> {
    this.#deadline?.addActiveCalls(+1);
    try {
      await this.#open();
      const decision = await this.#tools.admit(call, (effect) => this.#requestApproval(call, effect));
      if (this.turns.stopCause) this.#halted = true;
      // A crash must not be able to forget an effect that has happened.
      if (decision.kind === 'run' && this.isCheckpointed) await this.saveCheckpoint();
      return decision;
    } catch (error) {
      this.#fail(error);
      return this.#tools.withhold(call);
    }
  }

  getSubstituteEvidence(call: ToolCall): CallEvidence | undefined {
    return this.#tools.getSubstituteEvidence(call);
  }

  afterToolCall(call: ToolCall, result: ToolResult, evidence: CallEvidence): ToolResult {
    this.#deadline?.addActiveCalls(-1);
    return this.#tools.onToolCallEnd(call, result, evidence, this.iterations);
  }

  async callWithRetries<T>(name: string, attempt: () => T | PromiseLike<T>): Promise<T> {
    const policy = this.turns.budget.retry;
    for (let failureCount = 1; ; failureCount++) {
      try {
        return await raceWithSignal(attempt(), this.signal);
      } catch (error) {
        if (!policy || this.#halted || isNonRetryable(policy, formatToolResult(error))) throw error;
        if (this.run.digester.digestResult(name, error, true).retry !== 'transient') throw error;
        const waitMs = this.turns.backOff(name, failureCount, Date.now());
        this.#halted = this.turns.stopCause !== undefined;
        if (this.#halted) throw error;
        await sleep(waitMs);
      }
    }
  }

  resolveRunEnd(end: RunEnd): RunEnd {
    // The signal can also end a framework's loop between two calls.
    if (this.signal?.aborted && (end.reason === 'error' || end.reason === 'cancelled')) this.#halted = true;
    if (!this.#halted) return end;
    const refusal = this.turns.stopCause ?? (this.#error ? undefined : this.turns.refuseAtDeadline(Date.now()));
    if (!refusal) return { reason: 'error', error: this.#error };
    return { reason: refusal.reason, budget: refusal.budget && { ...refusal.budget } };
  }

  end(end: RunEnd): Outcome {
    this.#deadline?.clear();
    this.#tools.capped.release();
    this.close();
    this.#outcome = this.#buildOutcome(end);
    return this.#outcome;
  }

  async #decideOnTurn(request: ModelRequest, verdict: Verdict | undefined): Promise<ModelDecision> {
    try {
      this.turns.onVerdict(verdict);
      await this.#open();
      const plan = await this.#planTurn(request);
      if (this.#outcome) return this.#decideAfterEnd();
      const { stopCause: refusal } = this.turns;
      this.#halted ||= refusal !== undefined;
      this.run.settle(refusal, plan.kind === 'stop');
      if (plan.kind !== 'stop') return await this.#beginTurn(plan);
    } catch (error) {
      this.#fail(error);
      this.run.settle(this.resolveRunEnd({ reason: 'error' }), true);
    }
    return { kind: 'stop', outcome: this.stopped as UnfinishedOutcome };
  }

  /** The run ended while its turn was being planned, so its reservations are released. */
  #decideAfterEnd(): ModelDecision {
    this.close();
    return this.stopped ? { kind: 'stop', outcome: this.stopped } : PROCEED;
  }

  async #planTurn(request: ModelRequest): Promise<TurnPlan> {
    this.resolvePrice(request);
    this.calls.onTurnEnd(request.afterPerson === true);
    let plan = this.turns.planTurn(Date.now());
    if (plan.kind === 'work' && plan.waitMs > 0) await sleep(plan.waitMs);
    while (plan.kind !== 'stop') {
      const refusal = await this.reserveQuota(plan.need);
      if (!refusal) break;
      this.turns.refuse(refusal);
      plan = this.turns.planLastTurn();
    }
    return plan;
  }

  async #beginTurn(plan: TurnPlan): Promise<ModelDecision> {
    const instructions = this.turns.buildInstructions(Date.now());
    this.onTurnStart(plan);
    if (this.isCheckpointed) await this.saveCheckpoint();
    this.#deadline?.addActiveCalls(+1);
    this.#wrappingUp = plan.kind === 'wrap-up';
    return { kind: 'proceed', instructions, withoutTools: this.#wrappingUp, needsUsage: this.needsUsage };
  }

  /** Resumes the run if it has a checkpoint, and throws the error if there is one. */
  async #open(): Promise<void> {
    if (this.#error) throw this.#error;
    this.#opened ??= this.#claim();
    await this.#opened;
  }

  async #claim(): Promise<void> {
    if (this.options.id === undefined) return;
    // The previous attempt's last checkpoint may still be on its way.
    await awaitPendingWrites();
    this.onClaim(await this.store.claim(this.run.id));
    this.#deadline?.set(this.turns.deadline);
  }

  #requestApproval({ tool, arguments: given }: ToolCall, effect: string): Promise<boolean> | undefined {
    const { approve } = this.options;
    if (!approve) return undefined;
    return raceWithSignal(approve({ runId: this.run.id, effect, tool, arguments: given }), this.signal);
  }

  #fail(error: unknown): void {
    this.#halted = true;
    if (this.signal?.aborted) return;
    this.#error ??= error instanceof Error ? error : new Error('its limits could not be checked', { cause: error });
    warnOnce(`a run was stopped: ${this.#error.message}`);
  }

  #buildOutcome(end: RunEnd): Outcome {
    const refusal = this.#halted ? this.turns.stopCause : undefined;
    const { results, refused } = this.#tools;
    return this.createOutcome(end, refusal, { toolResults: results, refusedCalls: refused, summary: this.#summary });
  }
}
