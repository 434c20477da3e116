import type { BudgetStop } from '@loopledger/ledger';
import { outcomeOf } from '../../core/attach.ts';
import type { RunEnd } from '../../core/run.ts';

/** A node's writes in one graph step. */
export interface Task {
  name: string;
  writes: [channel: string, value: unknown][];
}

export const findWrite = ({ writes }: Task, channelName: string): unknown =>
  writes.findLast(([channel]) => channel === channelName)?.[1];

const LIMIT_NODE = /^(Model|Tool)CallLimitMiddleware/;

/** The call-limit middleware does not expose its limits, but states them in its errors and its last message. */
function parseLimit(message: string): BudgetStop {
  const [, modelCalls] = /reached with (\d+) model calls/.exec(message) ?? [];
  if (modelCalls) return { resource: 'turns', limit: Number(modelCalls), spent: Number(modelCalls) };
  const [, limit] = /\(\d+\/(\d+) calls\)/.exec(message) ?? [];
  return { resource: 'tool_calls', limit: limit ? Number(limit) : undefined };
}

/** Middleware can end a run with an ordinary message, which looks like an answer. */
export function classifyMiddlewareEnd(task: Task): RunEnd | undefined {
  const { name } = task;
  if (findWrite(task, 'jumpTo') !== 'end') return undefined;
  if (LIMIT_NODE.test(name)) {
    const message = (findWrite(task, 'messages') as { text?: string }[] | undefined)?.at(-1);
    return { reason: 'budget-exhausted', budget: parseLimit(message?.text ?? '') };
  }
  // Rejecting a request before the model sees it is how LangChain's guardrails work.
  return name.endsWith('.before_agent') ? { reason: 'policy-blocked', inferred: true } : undefined;
}

export function classifyError(thrown: unknown, recursionLimit: number | undefined): RunEnd {
  const { name, message = '' } = (thrown ?? {}) as Partial<Error>;
  // A stop of a subgraph goes up through its parents, as the recursion limit does.
  const stop = outcomeOf(thrown);
  if (stop?.status === 'stopped') return { reason: stop.stopReason, budget: stop.budget, error: thrown };
  switch (name) {
    case 'GraphInterrupt':
    case 'NodeInterrupt':
      return { reason: 'needs-human' };
    case 'ParentCommand':
      return { reason: 'success' };
    case 'GraphDrained':
      return { reason: 'cancelled' };
    case 'GraphRecursionError': {
      const budget: BudgetStop = { resource: 'graph_steps', limit: recursionLimit, spent: recursionLimit };
      return { reason: 'budget-exhausted', budget, error: thrown };
    }
    case 'ModelCallLimitMiddlewareError':
    case 'ToolCallLimitExceededError':
      return { reason: 'budget-exhausted', budget: parseLimit(message), error: thrown };
    case 'PIIDetectionError':
    case 'OpenAIModerationError':
    case 'ModelRefusalError':
      return { reason: 'policy-blocked', error: thrown };
    default:
      return { reason: 'error', error: thrown };
  }
}
