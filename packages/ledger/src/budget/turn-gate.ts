import type { Budget } from '../config/budget-schema.ts';
import type { Stall, Verdict } from '../progress/types.ts';
import { Account, type Charge, getLimits } from './account.ts';
import { NOTES } from './explain.ts';
import { Forecast } from './forecast.ts';
import { computeBackoffMs } from './retry.ts';
import type { ControlName, ExceededLimit, StopCause } from './types.ts';

const DEFAULT_SOFT_CEILING = 0.8;
const DEFAULT_STALL_GRACE_TURNS = 2;
const ONE_TURN: Charge = { turns: 1 };

export type TurnPlan =
  /** `need` covers the turn and, for a working turn, the wrap-up that is held back. */
  { kind: 'work' | 'wrap-up'; need: Charge; waitMs: number } | { kind: 'stop' };

/** Decides whether a run gets another turn, and of which kind. Times are epoch milliseconds. */
export class TurnGate {
  readonly budget: Budget;
  readonly account: Account;
  readonly parent: TurnGate | undefined;
  readonly forecast: Forecast = new Forecast();
  /** The first reason to stop. It is never lifted. */
  stopCause: StopCause | undefined;

  readonly #unsupported: readonly ControlName[];
  readonly #attemptStartedAt: number;
  #earlierSeconds = 0;
  #verdict: Verdict | undefined;
  #stalledTurnCount = 0;
  #failingTool: string | undefined;
  #failedTurnCount = 0;
  #callStartedAt = 0;
  #callDurationMs = 0;
  #wrappedUp = false;

  constructor(budget: Budget, now: number, parent?: TurnGate, unsupported: readonly ControlName[] = []) {
    this.budget = budget;
    this.account = new Account(getLimits(budget), parent?.account);
    this.parent = parent;
    this.#unsupported = unsupported;
    this.#attemptStartedAt = now;
  }

  /** The stall in force. */
  get stall(): Stall | undefined {
    return this.#verdict?.stall;
  }

  /** The earliest of this run's deadline and its ancestors'; Infinity without one. */
  get deadline(): number {
    return Math.min(this.#ownDeadline, this.parent?.deadline ?? Infinity);
  }

  /** As if the attempts had followed one another without a pause. */
  get #startedAt(): number {
    return this.#attemptStartedAt - 1000 * this.#earlierSeconds;
  }

  get #ownDeadline(): number {
    return this.#startedAt + 1000 * (this.budget.deadline_seconds ?? Infinity);
  }

  get #wrapsUp(): boolean {
    return this.budget.wrap_up !== false && this.supportsControl('wrap-up');
  }

  supportsControl(control: ControlName): boolean {
    return !this.#unsupported.includes(control);
  }

  getElapsedSeconds(now: number): number {
    return (now - this.#startedAt) / 1000;
  }

  resume(spent: Charge, seconds: number): void {
    // Ancestors have their own record of what earlier attempts took.
    Object.assign(this.account.spent, spent);
    this.#earlierSeconds = seconds;
  }

  /** Counts a turn that another process took after `verdict`, as `planTurn` and `onTurnStart` did there. */
  onPastTurn(verdict: Verdict | undefined): void {
    this.account.spent.turns = (this.account.spent.turns ?? 0) + 1;
    this.#stalledTurnCount = verdict?.stall ? this.#stalledTurnCount + 1 : 0;
  }

  refuse(cause: StopCause): StopCause {
    this.stopCause ??= { ...cause, stall: this.stall };
    return this.stopCause;
  }

  refuseAtLimit(budget: ExceededLimit): StopCause {
    return this.refuse({ reason: 'budget-exhausted', budget });
  }

  refuseAtDeadline(now: number): StopCause {
    let owner: TurnGate = this;
    while (owner.parent && owner.#ownDeadline > this.deadline) owner = owner.parent;
    const scope = owner === this ? 'run' : 'parent';
    const limit = owner.budget.deadline_seconds;
    return this.refuseAtLimit({ resource: 'deadline', scope, limit, spent: owner.getElapsedSeconds(now) });
  }

  onTransientFailure(tool: string): void {
    this.#failingTool = tool;
  }

  /** The milliseconds that the retry policy asks to wait. Pauses the run once attempts or time have run out. */
  backOff(name: string, failures: number, now: number): number {
    const policy = this.budget.retry;
    if (!policy) return 0;
    const waitMs = computeBackoffMs(policy, failures);
    if (failures >= policy.max_attempts || now + waitMs >= this.deadline) {
      const cause = `${name} failed with a transient error on attempt ${failures}`;
      this.refuse({ reason: 'retry-scheduled', cause, notBefore: now + waitMs });
    }
    return waitMs;
  }

  onVerdict(verdict: Verdict | undefined): void {
    this.#verdict = verdict;
  }

  /** Decides on the next turn and reserves its charge. Call once for each turn, after `onVerdict`. */
  planTurn(now: number): TurnPlan {
    const depthLimit = this.#findExceededDepth();
    if (depthLimit) this.refuseAtLimit(depthLimit);
    if (now >= this.deadline) this.refuseAtDeadline(now);
    if (depthLimit || now >= this.deadline) return this.#planStop();

    const waitMs = this.#computeRetryDelayMs(now);
    const need = this.forecast.estimateCharge(this.#wrapsUp ? 2 : 1);
    const exceededLimit = this.account.findExceededLimit(need);
    // A retry policy has its own count of attempts, which replaces `stall_grace_turns`.
    this.#stalledTurnCount = this.stall && waitMs === 0 ? this.#stalledTurnCount + 1 : 0;
    if (this.#stalledTurnCount > (this.budget.stall_grace_turns ?? DEFAULT_STALL_GRACE_TURNS)) {
      this.refuse({ reason: 'no-progress' });
    }
    if (exceededLimit) this.refuseAtLimit(exceededLimit);
    if (this.#wrapsUp && now + 2 * this.#callDurationMs >= this.deadline) this.refuseAtDeadline(now);
    if (this.stopCause) return this.planLastTurn();
    this.account.hold(need);
    return { kind: 'work', need, waitMs };
  }

  /** After `stopCause` is set: the wrap-up, if the limits have capacity for it. A pause needs none. */
  planLastTurn(): TurnPlan {
    const need = this.forecast.estimateCharge(1);
    const due = this.stopCause?.reason === 'budget-exhausted' || this.stopCause?.reason === 'no-progress';
    if (!due || !this.#wrapsUp || this.#wrappedUp || this.account.findExceededLimit(need)) return this.#planStop();
    this.#wrappedUp = true;
    this.account.hold(need);
    return { kind: 'wrap-up', need, waitMs: 0 };
  }

  /** What to tell the model on the turn that was just planned. */
  buildInstructions(now: number): string | undefined {
    if (!this.supportsControl('instructions')) return undefined;
    if (this.stopCause) return NOTES.wrapUp(this.stopCause);
    const timeUsed = (now - this.#startedAt) / (this.deadline - this.#startedAt);
    const used = Math.max(timeUsed, this.account.getUsedShare(ONE_TURN));
    const softCeiling = this.budget.soft_ceiling ?? DEFAULT_SOFT_CEILING;
    const notes = [
      this.stall && NOTES.stalled(this.#verdict?.explanation),
      softCeiling < 1 && used >= softCeiling && NOTES.consolidate,
      this.budget.show_allowance && NOTES.allowance(this.#getWorkingAllowance(), (this.deadline - now) / 1000),
    ];
    return notes.filter(Boolean).join('\n') || undefined;
  }

  onTurnStart(plan: TurnPlan, now: number): void {
    this.account.debit(ONE_TURN);
    if (plan.kind !== 'stop') this.account.hold({ ...plan.need, turns: (plan.need.turns ?? 1) - 1 });
    this.#callStartedAt = now;
  }

  onModelCallEnd(charge: Charge, outputTokens: number, now: number): void {
    this.account.debit(charge);
    this.forecast.onModelCallEnd(charge.tokens ?? 0, outputTokens, charge.cost ?? 0);
    this.account.hold(this.#wrapsUp && !this.#wrappedUp ? this.forecast.estimateCharge(1) : {});
    this.#callDurationMs = now - this.#callStartedAt;
  }

  #planStop(): TurnPlan {
    this.account.hold({});
    return { kind: 'stop' };
  }

  #getWorkingAllowance(): Charge {
    const remaining = this.account.getRemaining();
    if (remaining.turns && this.#wrapsUp) remaining.turns -= 1;
    return remaining;
  }

  #findExceededDepth(): ExceededLimit | undefined {
    for (let ancestor = this.parent, depth = 1; ancestor; ancestor = ancestor.parent, depth++) {
      const limit = ancestor.budget.max_depth ?? Infinity;
      if (depth > limit) return { resource: 'depth', scope: 'parent', limit, spent: depth - 1 };
    }
    return undefined;
  }

  #computeRetryDelayMs(now: number): number {
    const tool = this.#failingTool;
    this.#failingTool = undefined;
    this.#failedTurnCount = tool === undefined ? 0 : this.#failedTurnCount + 1;
    return tool === undefined ? 0 : this.backOff(tool, this.#failedTurnCount, now);
  }
}
