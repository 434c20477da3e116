import type {
  HookCallbackMatcher,
  HookEvent,
  HookInput,
  Options,
  PostToolBatchHookInput,
  SDKMessage,
  SyncHookJSONOutput,
} from '@anthropic-ai/claude-agent-sdk';
import { extractTextContent } from '../../formats/api.ts';
import type { Agent } from './agent.ts';
import type { Session } from './session.ts';

const EVENTS = ['UserPromptSubmit', 'SubagentStart', 'PreToolUse', 'PostToolBatch'] as const;
type Input = Extract<HookInput, { hook_event_name: (typeof EVENTS)[number] }>;

/** A decision may wait for a person's approval, and a hook that times out is skipped. */
const HOOK_TIMEOUT_SECONDS = 24 * 60 * 60;

/** Fills in what no message has shown. The hook does not say which calls failed. */
function recordBatch(agent: Agent, { tool_calls }: PostToolBatchHookInput): void {
  for (const { tool_use_id: id, tool_name: tool, tool_input, tool_response } of tool_calls) {
    agent.onToolCall({ id, tool, arguments: tool_input });
    agent.onToolResult(id, { value: extractTextContent(tool_response), failed: false });
  }
}

async function decideTurn(
  agent: Agent,
  hookEventName: Exclude<Input['hook_event_name'], 'PreToolUse'>,
): Promise<SyncHookJSONOutput> {
  const decision = await agent.startNextTurn();
  if (decision.kind === 'stop') return { continue: false, stopReason: decision.outcome.message };
  const additionalContext = [...agent.notes.splice(0), decision.instructions].filter(Boolean).join('\n');
  return additionalContext ? { hookSpecificOutput: { hookEventName, additionalContext } } : {};
}

async function handleEnforcedHook(session: Session, input: Input): Promise<SyncHookJSONOutput> {
  if (input.hook_event_name === 'UserPromptSubmit') {
    const agent = session.getMainAgent(input.prompt);
    agent.sessionId = input.session_id;
    // A prompt that joins a run under way takes no turn of its own.
    return agent.turnCount === 0 ? decideTurn(agent, input.hook_event_name) : {};
  }
  const agent = session.findAgent(input.agent_id);
  if (!agent) return {};
  switch (input.hook_event_name) {
    case 'SubagentStart': {
      const output = await decideTurn(agent, input.hook_event_name);
      // This hook cannot stop anything.
      if (output.continue === false) await session.interrupt(agent);
      return output;
    }
    case 'PreToolUse': {
      const call = { id: input.tool_use_id, tool: input.tool_name, arguments: input.tool_input };
      agent.onToolCall(call);
      const decision = await agent.run.onToolCallStart(call);
      if (decision.kind === 'run') return {};
      agent.onToolResult(call.id, { value: decision.value, failed: false });
      const denial = { permissionDecision: 'deny', permissionDecisionReason: decision.value } as const;
      return { hookSpecificOutput: { hookEventName: 'PreToolUse', ...denial } };
    }
    case 'PostToolBatch':
      recordBatch(agent, input);
      // At its own cap the CLI stops by itself.
      return agent.turnCount === agent.limit ? {} : decideTurn(agent, input.hook_event_name);
  }
}

async function handleObservedHook(session: Session, options: Options, input: Input): Promise<SyncHookJSONOutput> {
  const agent = session.findAgent(input.agent_id);
  if (!agent || input.hook_event_name !== 'PostToolBatch') return {};
  const ids = input.tool_calls.map((call) => call.tool_use_id);
  if (ids.some((id) => agent.findCall(id))) {
    agent.onBatchEnd(new Set(ids).size);
  } else if (input.agent_id && !options.forwardSubagentText) {
    // A sub-agent's own sub-agents send no messages, so their turns are taken from here.
    agent.startNextTurn();
    recordBatch(agent, input);
  }
  return {};
}

function withHook(
  options: Options,
  events: readonly HookEvent[],
  hook: (input: Input) => Promise<SyncHookJSONOutput>,
): Options {
  const ours: HookCallbackMatcher = { timeout: HOOK_TIMEOUT_SECONDS, hooks: [(input) => hook(input as Input)] };
  const hooks = { ...options.hooks };
  for (const event of events) hooks[event] = [...(hooks[event] ?? []), ours];
  return { ...options, hooks };
}

/** Adds the hooks through which decisions reach the CLI, and the stream events that carry a reply's true usage. */
export function withEnforceHooks(options: Options, session: Session): Options {
  return { ...withHook(options, EVENTS, (input) => handleEnforcedHook(session, input)), includePartialMessages: true };
}

/** Adds the hook that shows where a turn ends, unless the app would be told of it. */
export function withObserveHooks(options: Options, session: Session): Options {
  if (options.includeHookEvents) return options;
  return withHook(options, ['PostToolBatch'], (input) => handleObservedHook(session, options, input));
}

/** Whether a message comes only with `includePartialMessages`. */
export function isPartial(message: SDKMessage): boolean {
  return message.type === 'stream_event' || ('status' in message && message.status === 'requesting');
}
