import type { Budget, BudgetInput, Ceiling } from '../config/budget-schema.ts';
import { type Config, ConfigError, validateConfig } from '../config/config.ts';
import type { ControlName } from './types.ts';

/** The budget of one run: the top level's, then its task class's, then its own, key by key. */
export function resolveBudget(config: Config, taskClass?: string, own?: BudgetInput): Budget {
  const layers = [
    config.budget,
    taskClass === undefined ? undefined : config.task_classes.get(taskClass)?.budget,
    own && validateConfig({ budget: own }, 'run options').budget,
  ];
  const budget = layers.reduce<Budget>(overlayBudget, {});
  for (const effect in budget.effects) {
    if (![...config.tools.values()].some((tool) => tool.effect === effect)) {
      throw new ConfigError(`budget.effects.${effect}: no tool is declared with "effect: ${effect}"`);
    }
  }
  return budget;
}

function overlayBudget(base: Budget, layer: Budget | undefined): Budget {
  if (!layer) return base;
  const budget: Budget = {
    ...base,
    ...Object.fromEntries(Object.entries(layer).filter(([, set]) => set !== undefined)),
  };
  if (layer.max_calls_per_tool) budget.max_calls_per_tool = { ...base.max_calls_per_tool, ...layer.max_calls_per_tool };
  if (layer.effects) budget.effects = { ...base.effects, ...layer.effects };
  return budget;
}

const REQUIRED_CONTROLS: Partial<Record<keyof Budget, ControlName>> = {
  max_turns: 'stop',
  max_depth: 'stop',
  retry: 'stop',
  ask_human_on_repeated_failure: 'stop',
  max_tool_calls: 'answer-tool',
  max_calls_per_tool: 'answer-tool',
  effects: 'answer-tool',
  max_tokens: 'usage',
  max_cost_usd: 'usage',
  deadline_seconds: 'abort',
  soft_ceiling: 'instructions',
  show_allowance: 'instructions',
  wrap_up: 'wrap-up',
  max_result_chars: 'replace-result',
};

export interface RequestedControl {
  /** The setting's path in the config file. */
  key: string;
  value?: number;
  control: ControlName | undefined;
}

/** Each setting that the config names, with the control that it needs. Defaults give way instead. */
export function listRequestedControls(config: Config, budget: Budget): RequestedControl[] {
  const listSettings = (path: string, settings: Budget | Ceiling = {}): RequestedControl[] =>
    Object.entries(settings)
      .filter(([, value]) => value !== false && value !== undefined)
      .map(([key, value]) => ({
        key: `${path}.${key}`,
        value: typeof value === 'number' ? value : undefined,
        control: REQUIRED_CONTROLS[key as keyof Budget],
      }));
  const { per_day, per_tenant, tenants = {} } = config.ceilings ?? {};
  const requested = [
    ...listSettings('budget', budget),
    ...listSettings('ceilings.per_day', per_day),
    ...listSettings('ceilings.per_tenant', per_tenant),
    ...Object.entries(tenants).flatMap(([tenant, ceiling]) => listSettings(`ceilings.tenants.${tenant}`, ceiling)),
  ];
  if (budget.retry?.non_retryable.length) requested.push({ key: 'budget.retry.non_retryable', control: 'answer-tool' });
  for (const [tool, { idempotent }] of config.tools) {
    if (idempotent) requested.push({ key: `tools.${tool}.idempotent`, control: 'answer-tool' });
  }
  return requested;
}

const ABILITIES: Record<ControlName, string> = {
  stop: 'stop a run',
  instructions: 'add instructions to a request',
  'wrap-up': 'make a turn without tools',
  'answer-tool': 'hold back a tool call',
  'replace-result': 'replace a tool result',
  abort: 'abort a call',
  usage: 'count tokens',
};

/** Throws a ConfigError for the first setting that needs a control which the framework lacks. */
export function assertControls(
  config: Config,
  budget: Budget,
  framework: string,
  unsupported: readonly ControlName[],
): void {
  const enforcing: RequestedControl = { key: 'mode: enforce', control: 'stop' };
  for (const { key, control } of [enforcing, ...listRequestedControls(config, budget)]) {
    if (control && unsupported.includes(control)) {
      throw new ConfigError(`${key} cannot be applied: loopledger has no way to ${ABILITIES[control]} in ${framework}`);
    }
  }
}
