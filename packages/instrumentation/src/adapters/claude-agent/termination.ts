import type { Options, SDKResultMessage, SDKTaskNotificationMessage } from '@anthropic-ai/claude-agent-sdk';
import { attachOutcome } from '../../core/attach.ts';
import type { UnfinishedOutcome } from '../../core/control.ts';
import type { RunEnd } from '../../core/run.ts';
import { createCapEnd } from '../shared/turn-cap.ts';
import type { Agent } from './agent.ts';

/** With two fields that the CLI sends and the SDK's types leave out. */
export interface TaskNotification extends SDKTaskNotificationMessage {
  turn_limit?: { turns: number };
  report_message_uuids?: string[];
}

/** A result's `subtype` is `success` also after a hook's stop or an API error, so it is not read. */
export function classifyResult(result: SDKResultMessage, agent: Agent, options: Options): RunEnd {
  const denied = result.permission_denials.some(({ tool_use_id }) => agent.findCall(tool_use_id));
  switch (result.terminal_reason) {
    case 'max_turns':
      return createCapEnd(agent.limit, agent.turnCount);
    case 'budget_exhausted':
      return {
        reason: 'budget-exhausted',
        budget: { resource: 'cost', limit: options.maxBudgetUsd, spent: result.total_cost_usd },
      };
    case 'prompt_too_long':
    case 'blocking_limit':
      return { reason: 'budget-exhausted', budget: { resource: 'tokens' } };
    case 'tool_deferred':
      return { reason: 'needs-human', resumeKey: result.session_id };
    case 'hook_stopped':
    case 'stop_hook_prevented':
      // A hook is how an app states both a guardrail and a stop condition of its own.
      return { reason: denied ? 'policy-blocked' : 'success', inferred: true };
    case 'aborted_streaming':
    case 'aborted_tools':
      return { reason: result.terminal_reason === 'aborted_tools' && denied ? 'policy-blocked' : 'cancelled' };
    case 'completed':
    case 'conversation_ended':
    case undefined:
      if (!result.is_error) return { reason: 'success', answer: 'result' in result ? result.result : undefined };
  }
  return agent.statedEnd ?? { reason: result.is_error ? 'error' : 'unknown' };
}

/** A sub-agent at its cap is reported as `completed`. */
export function classifyTask({ status, turn_limit, report_message_uuids }: TaskNotification, agent: Agent): RunEnd {
  if (turn_limit) return createCapEnd(turn_limit.turns, agent.turnCount);
  if (status === 'stopped') return { reason: 'cancelled' };
  return (
    agent.statedEnd ??
    (status === 'failed' ? { reason: 'error' } : { reason: 'success', inferred: !report_message_uuids })
  );
}

/** The result of a run that was stopped, in the shape that `maxTurns` gives. */
export function createCappedResult(result: SDKResultMessage, outcome: UnfinishedOutcome): SDKResultMessage {
  const { result: _text, structured_output: _output, ...rest } = result as SDKResultMessage & { subtype: 'success' };
  const failed = outcome.status === 'failed';
  return attachOutcome<SDKResultMessage>(
    {
      ...rest,
      subtype: failed ? 'error_during_execution' : 'error_max_turns',
      terminal_reason: failed ? 'turn_setup_failed' : 'max_turns',
      is_error: true,
      errors: [outcome.message],
    },
    outcome,
  );
}
