import { AsyncLocalStorage } from 'node:async_hooks';
import type {
  Options,
  Query,
  SDKAssistantMessage,
  SDKMessage,
  SDKResultMessage,
  SDKTaskStartedMessage,
  SDKUserMessage,
} from '@anthropic-ai/claude-agent-sdk';
import type { BetaMessage, BetaMessageParam } from '@anthropic-ai/sdk/resources/beta/messages';
import { createStopError } from '../../core/attach.ts';
import type { UnfinishedOutcome } from '../../core/control.ts';
import type { Recorder, RunEnd, RunStart, ToolCall } from '../../core/run.ts';
import { extractTextContent } from '../../formats/api.ts';
import { classifyFinishReason } from '../../formats/finish-reason.ts';
import { getContentBlocks, getToolResults } from '../../formats/messages.ts';
import { Agent } from './agent.ts';
import { classifyResult, classifyTask, createCappedResult, type TaskNotification } from './termination.ts';

/** A built-in tool's output must keep its own schema, so no text can replace it. */
export const UNSUPPORTED = ['replace-result'] as const;

/** One CLI process. Each prompt that it answers is a run, and so is each sub-agent. */
export class Session {
  readonly #recorder: Recorder;
  readonly #options: Options;
  readonly #defaults: Partial<RunStart>;
  #inCallersContext = AsyncLocalStorage.snapshot();
  #query: Query | undefined;
  #main: Agent | undefined;
  #model: string | undefined;
  #resumeKey: string | undefined;
  /** By task id, which hooks and messages call `agent_id`. */
  readonly #subAgents = new Map<string, Agent>();
  /** Set while the last result is that of a stopped run. */
  #stopped: UnfinishedOutcome | undefined;

  constructor(recorder: Recorder, options: Options, defaults: Pick<RunStart, 'isObserveOnly'> = {}) {
    this.#recorder = recorder;
    this.#defaults = defaults;
    this.#options = options;
    this.#model = options.model;
    this.#resumeKey = options.resume;
  }

  /** Starts the first run around the SDK's call that sends the prompt. */
  sendPrompt(prompt: unknown, send: () => Query): Query {
    this.#inCallersContext = AsyncLocalStorage.snapshot();
    // A stream of prompts may be idle for long, so its runs start when the CLI reads one.
    this.#query = typeof prompt === 'string' ? this.getMainAgent(prompt).run.within(send) : send();
    return this.#query;
  }

  getMainAgent(prompt?: string): Agent {
    if (this.#main) return this.#main;
    const { agent: name, maxTurns } = this.#options;
    const start = { name, prompt, resumeKey: this.#resumeKey, tentative: true };
    this.#main = this.#inCallersContext(() => this.#startAgent(start, maxTurns, this.#model));
    return this.#main;
  }

  findAgent(id: string | undefined): Agent | undefined {
    return id ? this.#subAgents.get(id) : this.#main;
  }

  findOwner(callId: string): { agent: Agent; call: ToolCall } | undefined {
    for (const agent of [this.#main, ...this.#subAgents.values()]) {
      const call = agent?.findCall(callId);
      if (agent && call) return { agent, call };
    }
    return undefined;
  }

  /** Ends an agent's work at once, whatever it is waiting for. */
  interrupt(agent: Agent): Promise<unknown> | undefined {
    const task = [...this.#subAgents].find(([, each]) => each === agent)?.[0];
    if (!task && agent !== this.#main) return undefined;
    // It fails only when the CLI has already exited.
    return (task ? this.#query?.stopTask(task) : this.#query?.interrupt())?.catch(() => {});
  }

  /** Records a message from the CLI, and returns the one that the app is to get. */
  onMessage(message: SDKMessage): SDKMessage {
    if (message.type === 'result') return this.#onResult(message);
    if (message.type === 'assistant') this.#onAssistantMessage(message);
    else if (message.type === 'user') this.#onUserMessage(message);
    else if (message.type === 'stream_event' && !message.parent_tool_use_id) this.#main?.onStreamEvent(message.event);
    else if (message.type === 'system') {
      if (message.subtype === 'init') this.getMainAgent().model = this.#model = message.model;
      else if (message.subtype === 'task_started') this.#onTaskStart(message);
      else if (message.subtype === 'task_notification') this.#onTaskEnd(message);
    }
    return message;
  }

  /** The CLI has exited. Returns the error that the app is to get, if it is one of ours. */
  onClose(error?: unknown): Error | undefined {
    const aborted = error === undefined || this.#options.abortController?.signal.aborted;
    const end: RunEnd = aborted ? { reason: 'cancelled' } : { reason: 'error', error };
    for (const agent of [...this.#subAgents.values(), this.#main]) {
      if (error !== undefined && agent?.awaitsModel) agent.recordUnobservedTurn({ error });
      agent?.end(end);
    }
    const stopped = this.#main ? this.#main.run.stopped : this.#stopped;
    this.#subAgents.clear();
    this.#main = this.#stopped = undefined;
    return (
      stopped && createStopError(stopped, (message) => new Error(`Claude Code returned an error result: ${message}`))
    );
  }

  #startAgent(start: Partial<RunStart>, limit: number | undefined, model: string | undefined): Agent {
    const cap = limit ? ({ resource: 'turns', limit } as const) : undefined;
    const run = this.#recorder.startRun({
      framework: 'claude-agent-sdk',
      cap,
      unsupported: UNSUPPORTED,
      ...this.#defaults,
      ...start,
    });
    const agent = new Agent(run, limit, model);
    run.signal?.addEventListener('abort', () => this.interrupt(agent));
    return agent;
  }

  #onAssistantMessage({ agent_id, session_id, message, error }: SDKAssistantMessage): void {
    const agent = agent_id ? this.#subAgents.get(agent_id) : this.getMainAgent();
    if (!agent) return;
    agent.sessionId = session_id;
    if (error) {
      // The CLI's own report of a failure, not a reply of the model.
      agent.statedEnd = classifyFinishReason(error === 'max_output_tokens' ? error : message.stop_reason);
      if (agent.statedEnd.reason !== 'success' && agent.statedEnd.reason !== 'unknown') return;
      agent.statedEnd = { reason: 'error' };
      agent.recordUnobservedTurn({ error });
    } else if (message.model !== '<synthetic>') {
      const decision = agent.onAssistantMessage(message as BetaMessage);
      if (decision instanceof Promise) decision.then(({ kind }) => kind === 'stop' && this.interrupt(agent));
    }
  }

  #onUserMessage({
    agent_id,
    message,
    tool_use_result,
  }: Pick<SDKUserMessage, 'agent_id' | 'message' | 'tool_use_result'>): void {
    const agent = this.findAgent(agent_id);
    const blocks = getContentBlocks(message as BetaMessageParam);
    // The CLI asking for the rest of a reply is no sign of a stall. A hook that keeps refusing the answer is.
    if (agent && blocks.some((block) => block.type === 'text' && !block.text.startsWith('Stop hook')))
      agent.hasNewUserMessage = true;
    // The text of a sub-agent's report carries a random id and timings, which would make every repeat look new.
    const report = tool_use_result as { agentId?: string; content?: unknown } | undefined;
    const value = report?.agentId && report.content ? { value: extractTextContent(report.content) } : undefined;
    for (const [id, result] of getToolResults(blocks)) agent?.onToolResult(id, { ...result, ...value });
  }

  #onTaskStart({ task_id, task_type, tool_use_id = '', subagent_type: name, prompt }: SDKTaskStartedMessage): void {
    if (task_type !== 'local_agent') return;
    const owner = this.findOwner(tool_use_id);
    const parent = owner?.agent ?? this.#main;
    const { maxTurns, model = 'inherit' } = this.#options.agents?.[name ?? ''] ?? {};
    const start = () =>
      this.#startAgent({ name, prompt, parent: parent?.run }, maxTurns, model === 'inherit' ? parent?.model : model);
    this.#subAgents.set(task_id, owner ? owner.agent.run.withinToolCall(owner.call, start) : start());
  }

  #onTaskEnd(task: TaskNotification): void {
    const agent = this.#subAgents.get(task.task_id);
    if (!agent) return;
    this.#subAgents.delete(task.task_id);
    const end = classifyTask(task, agent);
    if (agent.awaitsModel && task.report_message_uuids && !task.turn_limit)
      agent.recordUnobservedTurn({ text: task.summary });
    else if (agent.awaitsModel && task.status === 'failed' && !agent.statedEnd)
      agent.recordUnobservedTurn({ error: undefined });
    agent.end(end);
    // The CLI would hand the parent a wrap-up as the sub-agent's report.
    const { stopped } = agent.run;
    if (stopped) this.findOwner(task.tool_use_id ?? '')?.agent.notes.push(`About the sub-agent: ${stopped.message}`);
  }

  #onResult(result: SDKResultMessage): SDKResultMessage {
    const agent = this.getMainAgent();
    this.#main = undefined;
    const end = classifyResult(result, agent, this.#options);
    const isInterrupted =
      result.terminal_reason === 'aborted_streaming' || (end.reason === 'error' && agent.turnCount === 0);
    if (isInterrupted && agent.awaitsModel) agent.recordUnobservedTurn({ error: undefined });
    agent.end(end, result.usage.output_tokens);
    this.#resumeKey = end.resumeKey;
    this.#stopped = agent.run.stopped;
    return this.#stopped ? createCappedResult(result, this.#stopped) : result;
  }
}
