import { type Config, ConfigError, collectStalls, type TurnUsage, type Verdict } from '@loopledger/ledger';
import {
  type Budget,
  CallGate,
  type Charge,
  SharedCeilings,
  type StopCause,
  TurnGate,
  type TurnPlan,
} from '@loopledger/ledger/budget';
import type { ControlName, Outcome, ProgressReport, RunOptions, Work } from '../core/control.ts';
import type { ControlledRun, ControllerStart, Handover } from '../core/controller.ts';
import type { ModelRequest, ModelResponse, RunEnd } from '../core/run.ts';
import { type Checkpoint, Checkpoints } from './checkpoints.ts';
import { reportUnappliedLimits } from './limit-reports.ts';
import { buildOutcome } from './outcome.ts';
import { type CostFunction, resolveCostFunction } from './prices.ts';
import type { BudgetStore, Claim } from './store/store.ts';
import { trackPendingWrite } from './store/writes.ts';

/** As many as the ledger has entries. */
const MAX_TURN_USAGES = 1000;

export interface ControllerSetup extends ControllerStart {
  config: Config;
  budget: Budget;
  store: BudgetStore;
}

/** The bookkeeping that observing and enforcing share: counters, prices, shared ceilings and checkpoints. */
export abstract class BaseController {
  readonly handover: Handover = { attempt: 1 };
  protected readonly config: Config;
  protected readonly run: ControlledRun;
  protected readonly store: BudgetStore;
  protected readonly options: RunOptions;
  protected readonly parent: BaseController | undefined;
  protected readonly turns: TurnGate;
  protected readonly calls: CallGate;
  protected readonly ceilings: SharedCeilings | undefined;
  protected iterations = 0;
  readonly #framework: string;
  #turnUsages: TurnUsage[] = [];
  #artifacts: unknown[] = [];
  #remaining: unknown;
  #computeCost: CostFunction | undefined;
  #checkpoints: Checkpoints | undefined;
  #snapshot = '';

  constructor({ config, budget, store, run, options, parent, previous, unsupported, framework }: ControllerSetup) {
    this.#framework = framework;
    this.config = config;
    this.run = run;
    this.store = store;
    this.parent = parent as BaseController | undefined;
    this.options = parent ? { ...this.parent?.inheritedOptions, ...options } : (options ?? {});
    this.turns = new TurnGate(budget, Date.now(), this.parent?.turns, unsupported);
    this.calls = new CallGate(config, this.turns);
    this.ceilings = config.ceilings && new SharedCeilings(config, this.options.tenant);
    if (previous) this.#continueFrom(previous.handover.checkpoint as Checkpoint, previous.handover.attempt + 1);
  }

  get bindingLimits(): Budget {
    const inherited = this.parent?.bindingLimits ?? {};
    const { max_tool_calls, max_calls_per_tool, effects } = { ...inherited, ...this.turns.budget };
    return { max_tool_calls, max_calls_per_tool, effects };
  }

  report({ artifact, remaining }: ProgressReport): void {
    if (artifact !== undefined) this.#artifacts.push(artifact);
    if (remaining !== undefined) this.#remaining = remaining;
  }

  onPastTurn(verdict: Verdict | undefined): void {
    this.handover.attempt = this.run.attempt;
    this.iterations++;
    this.turns.onPastTurn(verdict);
  }

  reportUnenforced(controls: readonly ControlName[], cause: string): void {
    if (this.config.mode !== 'enforce') return;
    const budget = { ...this.bindingLimits, ...this.turns.budget };
    reportUnappliedLimits({ config: this.config, budget, framework: this.#framework }, controls, cause);
  }

  private get inheritedOptions(): RunOptions {
    return { tenant: this.options.tenant, approve: this.options.approve };
  }

  /** Restores the run's checkpoint, if it has one, and keeps one from now on. */
  protected onClaim(claim: Claim): void {
    this.#checkpoints = new Checkpoints(this.store, this.run.id, claim);
    const { saved, attempt } = this.#checkpoints;
    if (saved) {
      this.run.restore(JSON.parse(saved.run), { attempt, iterations: saved.iterations });
      this.#continueFrom(saved, attempt);
    }
    this.#takeSnapshot();
  }

  /** Throws a ConfigError if a cost limit applies and the model has no price. */
  protected resolvePrice(request: ModelRequest): void {
    this.#computeCost = undefined;
    if (this.#hasLimit('cost')) this.#computeCost = resolveCostFunction(this.config, request);
  }

  /** Call once the previous iteration is settled. */
  protected onTurnStart(plan: TurnPlan): void {
    this.#takeSnapshot();
    this.iterations++;
    if (this.#turnUsages.push({ iteration: this.iterations, tools: [], tokens: 0 }) > MAX_TURN_USAGES) {
      this.#turnUsages.shift();
    }
    this.turns.onTurnStart(plan, Date.now());
    this.ceilings?.recordUsage({ turns: 1 });
  }

  /** Debits a model call. Returns an error if a limit needed its token counts and it had none. */
  protected debitModelCall({ usage = {}, calls }: ModelResponse): Error | undefined {
    const { inputTokens = 0, outputTokens = 0 } = usage;
    const tokens = inputTokens + outputTokens;
    const turnUsage = this.#turnUsages.at(-1);
    if (turnUsage) turnUsage.tools = calls.map((call) => call.tool);
    if (!(tokens > 0)) {
      this.turns.onModelCallEnd({}, 0, Date.now());
      return this.needsUsage
        ? new ConfigError('a token or cost limit is set, but the model reported no token usage')
        : undefined;
    }
    const charge: Charge = this.#computeCost ? { tokens, cost: this.#computeCost(usage) } : { tokens };
    if (turnUsage) Object.assign(turnUsage, { tokens, costUsd: charge.cost });
    this.turns.onModelCallEnd(charge, outputTokens, Date.now());
    this.ceilings?.recordUsage(charge);
    return undefined;
  }

  /** Reports usage to the per-day and per-tenant ceilings, and reserves `need` if they have capacity. */
  protected async reserveQuota(need: Charge): Promise<StopCause | undefined> {
    const reservation = this.ceilings?.reserveQuota(need, Date.now());
    if (!reservation?.changes.some(({ amount }) => amount !== 0)) return undefined;
    try {
      const violation = await this.store.add(reservation.changes);
      return violation && reservation.onDeclined(violation.index, violation.spent);
    } catch (error) {
      reservation.onLost();
      throw error;
    }
  }

  /** Ancestors save too: this run's spend is also theirs. */
  protected async saveCheckpoint(): Promise<void> {
    await Promise.all([this.#checkpoints?.save(this.#buildCheckpoint()), this.parent?.saveCheckpoint()]);
  }

  protected get needsUsage(): boolean {
    return this.#hasLimit('tokens') || this.#hasLimit('cost');
  }

  protected get isCheckpointed(): boolean {
    return this.#checkpoints !== undefined || this.parent?.isCheckpointed === true;
  }

  protected createOutcome(end: RunEnd, stopCause?: StopCause, work?: Omit<Work, 'artifacts'>): Outcome {
    const { ledger } = this.run;
    return buildOutcome(end, stopCause, {
      runId: this.run.id,
      attempt: this.handover.attempt,
      spent: this.turns.account.toSpend(this.turns.getElapsedSeconds(Date.now())),
      ledger,
      stalls: collectStalls(ledger, this.#turnUsages),
      work: { artifacts: this.#artifacts, toolResults: [], refusedCalls: [], ...work },
      remaining: this.#remaining,
    });
  }

  /** Releases all reservations, and saves the final state. */
  protected close(): void {
    this.turns.account.hold({});
    this.#takeSnapshot();
    this.handover.checkpoint = this.#buildCheckpoint();
    if (this.ceilings) trackPendingWrite(this.reserveQuota({}));
    if (this.isCheckpointed) trackPendingWrite(this.saveCheckpoint());
  }

  #hasLimit(meter: 'tokens' | 'cost'): boolean {
    return this.turns.account.hasLimit(meter) || this.ceilings?.hasLimit(meter) === true;
  }

  #takeSnapshot(): void {
    if (this.#checkpoints) this.#snapshot = JSON.stringify(this.run.snapshot());
  }

  #buildCheckpoint(): Checkpoint {
    return {
      run: this.#snapshot,
      iterations: this.iterations,
      spent: this.turns.account.spent,
      seconds: this.turns.getElapsedSeconds(Date.now()),
      turnUsages: this.#turnUsages,
      artifacts: this.#artifacts,
      remaining: this.#remaining,
    };
  }

  #continueFrom(saved: Checkpoint, attempt: number): void {
    this.handover.attempt = attempt;
    this.iterations = saved.iterations;
    this.#artifacts = [...saved.artifacts];
    this.#turnUsages = [...(saved.turnUsages ?? [])];
    this.#remaining ??= saved.remaining;
    this.turns.resume(saved.spent, saved.seconds);
  }
}
