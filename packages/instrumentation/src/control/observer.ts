import type { CallEvidence, Verdict } from '@loopledger/ledger';
import { getCallCharge, type TurnPlan } from '@loopledger/ledger/budget';
import { warnOnce } from '../common/log.ts';
import type { ModelDecision, Outcome, ToolDecision } from '../core/control.ts';
import { type Controller, PROCEED, RUN_TOOL } from '../core/controller.ts';
import type { ModelRequest, ModelResponse, RunEnd, ToolCall, ToolResult } from '../core/run.ts';
import { BaseController, type ControllerSetup } from './base-controller.ts';
import { SqliteStore } from './store/sqlite.ts';
import { trackPendingWrite } from './store/writes.ts';

const UNPLANNED: TurnPlan = { kind: 'stop' };

/** Counts, and records which turns the limits would have refused. It never waits and changes nothing. */
export class Observer extends BaseController implements Controller {
  readonly signal = undefined;
  readonly stopped = undefined;
  readonly #hasLimits: boolean;
  #needsClaim: boolean;

  constructor(setup: ControllerSetup, keepsCheckpoints: boolean) {
    // The judge's verdict already records a stall, and unlike a refusal it is lifted when the run recovers.
    super({ ...setup, budget: { ...setup.budget, stall_grace_turns: Infinity } });
    const { parent } = this;
    const inherits = parent instanceof Observer ? parent.#hasLimits : parent !== undefined;
    this.#hasLimits = inherits || this.ceilings !== undefined || Object.keys(setup.budget).length > 0;
    this.#needsClaim = this.options.id !== undefined && keepsCheckpoints;
  }

  beforeModelCall(request: ModelRequest, verdict: Verdict | undefined): ModelDecision {
    if (this.#needsClaim) this.#warnOnError(() => this.#claim());
    const plan = this.#hasLimits ? this.#planTurn(request, verdict) : UNPLANNED;
    const { stopCause: refusal } = this.turns;
    this.run.settle(refusal, false);
    // A spent allowance stays spent, whereas a pause would have ended.
    if (!refusal?.budget) this.turns.stopCause = undefined;
    if (this.ceilings) trackPendingWrite(this.#reserveSharedQuota(plan));
    this.onTurnStart(plan);
    if (this.isCheckpointed) trackPendingWrite(this.saveCheckpoint());
    return PROCEED;
  }

  afterModelCall(response: ModelResponse): void {
    const error = this.debitModelCall(response);
    if (error) warnOnce(error.message);
  }

  onModelCallError(): void {}

  beforeToolCall(): ToolDecision {
    return RUN_TOOL;
  }

  getSubstituteEvidence(): undefined {
    return undefined;
  }

  afterToolCall({ tool }: ToolCall, result: ToolResult, evidence: CallEvidence): ToolResult {
    if (!this.#hasLimits) {
      this.turns.account.debit(getCallCharge(this.config, this.turns.account, tool));
      return result;
    }
    const call = { tool, arguments: evidence.arguments, key: `${tool} ${evidence.arguments?.digest}` };
    const decision = this.calls.decide(call, Date.now());
    if (decision.kind === 'ask' && !this.options.approve) this.calls.onApprovalMissing(tool, decision.effect, false);
    this.calls.onCallStart(call);
    this.calls.onCallEnd(call, '', evidence);
    this.turns.forecast.onToolResult(evidence.result?.bytes ?? 0);
    return result;
  }

  async callWithRetries<T>(_name: string, attempt: () => T | PromiseLike<T>): Promise<T> {
    return attempt();
  }

  resolveRunEnd(end: RunEnd): RunEnd {
    return end;
  }

  end(end: RunEnd): Outcome {
    this.close();
    return this.createOutcome(end);
  }

  #planTurn(request: ModelRequest, verdict: Verdict | undefined): TurnPlan {
    this.#warnOnError(() => this.resolvePrice(request));
    this.calls.onTurnEnd(request.afterPerson === true);
    this.turns.onVerdict(verdict);
    return this.turns.planTurn(Date.now());
  }

  /** Only SQLite answers in time: an observer cannot wait for Redis before it numbers the first turn. */
  #claim(): void {
    this.#needsClaim = false;
    if (this.store instanceof SqliteStore) this.onClaim(this.store.claim(this.run.id));
  }

  /** The answer comes after the turn has begun, so a refusal shows one turn late. */
  async #reserveSharedQuota(plan: TurnPlan): Promise<void> {
    const refusal = await this.reserveQuota(plan.kind === 'stop' ? {} : plan.need);
    if (refusal) this.turns.refuse(refusal);
  }

  #warnOnError(work: () => void): void {
    try {
      work();
    } catch (error) {
      warnOnce((error as Error).message);
    }
  }
}
