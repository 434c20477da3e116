import type { BudgetResource } from '../common/vocabulary.ts';
import { type Charge, getChargeEntries, splitMeter } from './account.ts';
import type { ExceededLimit, NextAttempt, StopCause } from './types.ts';

const UNITS: Record<BudgetResource, string> = {
  turns: 'turns',
  graph_steps: 'graph steps',
  tool_calls: 'tool calls',
  effects: 'effects',
  tokens: 'tokens',
  cost: 'USD',
  deadline: 'seconds',
  depth: 'levels of delegation',
};
const OWNERS = { run: 'its', parent: "a parent run's", day: "the day's", tenant: "the tenant's daily" };

function formatQuantity(amount: number, { resource, name }: Pick<ExceededLimit, 'resource' | 'name'>): string {
  return `${Number(amount.toFixed(6))} ${name === undefined ? '' : `${name} `}${UNITS[resource]}`;
}

/** A clause such as "it reached its limit of 20 turns". */
export function describeStopCause({ reason, budget, stall, cause }: StopCause): string {
  if (cause) return cause;
  if (budget) {
    const size =
      budget.limit === undefined ? `on ${UNITS[budget.resource]}` : `of ${formatQuantity(budget.limit, budget)}`;
    return `it reached ${OWNERS[budget.scope]} limit ${size}`;
  }
  return stall ? `it has made no progress since iteration ${stall.sinceIteration} (${stall.kind})` : reason;
}

// After this many exhausted allowances, a task is too large for one run.
const MAX_ALLOWANCES_BEFORE_SPLIT = 3;

/** `exhausted` is how many allowances the run has used up, which a mere restart does not add to. */
export function recommendNextAttempt(stopCause: StopCause, exhausted: number): NextAttempt {
  const { reason, budget, stall, notBefore } = stopCause;
  if (reason === 'retry-scheduled') return { kind: 'resume', reason: 'The failure may pass with time.', notBefore };
  if (reason === 'needs-human' || reason === 'policy-blocked') {
    return { kind: 'escalate', reason: `A person has to decide: ${describeStopCause(stopCause)}.` };
  }
  if (stall || reason === 'no-progress') {
    return { kind: 'escalate', reason: 'The run was stuck, so a larger allowance would not help.' };
  }
  if (notBefore) return { kind: 'resume', reason: 'The ceiling starts afresh each UTC day.', notBefore };
  if (budget?.resource === 'effects') {
    return { kind: 'escalate', reason: 'The run asked for more irreversible effects than it is allowed.' };
  }
  if (budget?.resource === 'depth' || exhausted >= MAX_ALLOWANCES_BEFORE_SPLIT) {
    return { kind: 'split', reason: 'The task is too large for one run.' };
  }
  return { kind: 'resume', reason: 'The run was still making progress: give it a larger allowance.' };
}

/** What the model is told. */
export const NOTES = {
  wrapUp: (stopCause: StopCause): string =>
    `This run is being stopped because ${describeStopCause(stopCause)}. This is your last turn and you cannot use tools. ` +
    'Write down what is finished, what is not, and what the next attempt needs. Do not present the task as complete.',
  consolidate: 'Most of the budget for this run is spent. Start nothing new: finish and consolidate what you have.',
  stalled: (explanation = 'your recent turns changed nothing'): string =>
    `This run is not making progress (${explanation}). Try a different approach or give your answer, or it will be stopped.`,
  allowance(remaining: Charge, secondsLeft: number): string | undefined {
    const parts = getChargeEntries(remaining).map(([meter, amount]) => formatQuantity(amount, splitMeter(meter)));
    if (Number.isFinite(secondsLeft)) parts.push(formatQuantity(Math.floor(secondsLeft), { resource: 'deadline' }));
    return parts.length > 0 ? `Left for this run, counting this turn: ${parts.join(', ')}.` : undefined;
  },
  notRun: 'This call was not run, because the run is being stopped.',
  repeated: (tool: string, result: string): string =>
    `This call was not run again: you keep repeating ${tool} with the same arguments, and nothing has changed in ` +
    `between. Use the earlier result or try something else. It was:\n${result}`,
  nonRetryable: (tool: string, error: string): string =>
    `This call was not run again: ${tool} failed on these arguments in a way that retrying cannot fix. The error was:\n${error}`,
};
