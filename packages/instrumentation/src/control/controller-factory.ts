import type { Config } from '@loopledger/ledger';
import { assertControls, type Budget, resolveBudget } from '@loopledger/ledger/budget';
import { getEnvironmentVariable } from '../common/environment.ts';
import type { ControlName } from '../core/control.ts';
import type { Controller, ControllerStart } from '../core/controller.ts';
import { Enforcer } from './enforcer.ts';
import { reportLimits } from './limit-reports.ts';
import { Observer } from './observer.ts';
import { getBudgetStore } from './store/open.ts';
import type { BudgetStore } from './store/store.ts';
import { awaitPendingWrites } from './store/writes.ts';

/** The control layer of one process. */
export class ControllerFactory {
  readonly enforced: boolean;
  readonly #config: Config;
  readonly #warn: (message: string) => void;
  readonly #store: BudgetStore;
  readonly #storeIsNamed: boolean;
  readonly #budget: Budget;
  readonly #budgetsByClass: Map<string, Budget>;

  /** Throws a ConfigError if the config's parts do not fit together. */
  constructor(config: Config, warn: (message: string) => void) {
    this.enforced = config.mode === 'enforce';
    this.#config = config;
    this.#warn = warn;
    const location = getEnvironmentVariable('LOOPLEDGER_STORE') ?? config.store;
    this.#store = getBudgetStore(location);
    this.#storeIsNamed = location !== undefined;
    this.#budget = resolveBudget(config);
    this.#budgetsByClass = new Map([...config.task_classes.keys()].map((name) => [name, resolveBudget(config, name)]));
  }

  /**
   * Throws a ConfigError if the config asks for a control that `framework` cannot apply.
   * A task class may be meant for another framework, so its budget is checked when one of its runs starts.
   */
  assertSupported(framework: string, unsupported: readonly ControlName[]): void {
    if (this.enforced) assertControls(this.#config, this.#budget, framework, unsupported);
  }

  start(start: ControllerStart): Controller {
    const { run, taskClass, options, parent, framework, unsupported } = start;
    const config = this.#config;
    let budget = this.#budgetsByClass.get(taskClass) ?? this.#budget;
    let configError: Error | undefined;
    try {
      if (options?.budget) budget = resolveBudget(config, taskClass, options.budget);
      if (run.enforced && unsupported) {
        assertControls(config, { ...parent?.bindingLimits, ...budget }, framework, unsupported);
      }
    } catch (error) {
      configError = error as Error;
    }
    reportLimits(config, budget, framework);
    const setup = { ...start, config, budget, store: this.#store };
    if (run.enforced) return new Enforcer(setup, configError);
    if (configError) this.#warn(configError.message);
    // Observing writes no file that nobody asked for.
    return new Observer(setup, this.#storeIsNamed);
  }

  /** Resolves once the last checkpoints and debits are in the store. */
  flush(): Promise<void> {
    return awaitPendingWrites();
  }
}
