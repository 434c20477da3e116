import { isDeepStrictEqual } from 'node:util';
import type { GraphRecursionError } from '@langchain/langgraph';
import type { ModelDecision } from '../../core/control.ts';
import type { MaybePromise, ModelRequest, ModelResponse, Recorder, RunEnd, ToolCall } from '../../core/run.ts';
import type { Reply, Request } from '../../formats/api.ts';
import { classifyFinishReason } from '../../formats/finish-reason.ts';
import type { ClientLoop } from '../shared/client-loop.ts';
import { isResumable, Loop } from '../shared/loop.ts';
import { findReply, findResult, getPrompt, isMalformed, mergeResponses, readMessage } from './messages.ts';
import { classifyError, classifyMiddlewareEnd, findWrite, type Task } from './termination.ts';

export interface GraphConfig {
  recursionLimit?: number;
  signal?: AbortSignal;
  metadata?: { timeoutMs?: number };
  configurable?: { thread_id?: string | number; checkpoint_ns?: string; __pregel_resuming?: boolean };
}

/** The fields of LangGraph's own loop that are read. */
export interface PregelLoop {
  input: unknown;
  status: string;
  tasks: Record<string, Task>;
  nodes: Record<string, unknown>;
  outputKeys: string | string[];
  channels: Record<string, { get(): unknown; isAvailable(): boolean }>;
}

/** The node in which `createAgent` calls its model. */
const AGENT_NODE = 'model_request';
const UNNAMED = 'LangGraph';
const MAX_CYCLE_LENGTH = 32;

function getResumeKey({ configurable }: GraphConfig): string | undefined {
  const thread = configurable?.thread_id;
  return thread === undefined ? undefined : `langgraph:${thread}:${configurable?.checkpoint_ns ?? ''}`;
}

function isResuming({ input }: PregelLoop, { configurable }: GraphConfig): boolean {
  return input == null || (input as { lg_name?: string }).lg_name === 'Command' || !!configurable?.__pregel_resuming;
}

/** One invocation of a graph. A subgraph has its own, as it has its own recursion limit. */
export class GraphLoop extends Loop implements ClientLoop {
  /** The latest request ends with a person's message, or with a prompt that a node wrote in a person's place. */
  prompted = false;
  readonly #pregel: PregelLoop;
  readonly #config: GraphConfig;
  readonly #CapError: typeof GraphRecursionError;
  /** The nodes of the latest steps. */
  readonly #path: string[] = [];
  #previousModelNode: string | undefined;
  /** Whether turns have been seen as model calls, or only as the replies that nodes wrote. */
  #turnsSeen: 'calls' | 'replies' | undefined;
  #statedEnd: RunEnd | undefined;
  #modelFailure: RunEnd | undefined;
  /** Model calls that overlap, in the parallel nodes of one step, make one iteration. */
  #batch: { open: number; decision: MaybePromise<ModelDecision>; responses: ModelResponse[] } | undefined;

  constructor(
    recorder: Recorder,
    CapError: typeof GraphRecursionError,
    name: string | undefined,
    pregel: PregelLoop,
    config: GraphConfig,
  ) {
    super(recorder, {
      framework: 'langchain',
      tentative: !(AGENT_NODE in pregel.nodes),
      name: name === UNNAMED ? undefined : name,
      prompt: getPrompt(pregel.input),
      conversationId: config.configurable?.thread_id?.toString(),
      cap: { resource: 'graph_steps', limit: config.recursionLimit },
      resumeKey: isResuming(pregel, config) ? getResumeKey(config) : undefined,
    });
    this.#pregel = pregel;
    this.#config = config;
    this.#CapError = CapError;
  }

  get node(): string | undefined {
    return this.#path.at(-1);
  }

  override takesClientCalls(): boolean {
    return this.isTurn(undefined);
  }

  /** Middleware's own model calls, such as a summary or a choice of tools, are no turns of `createAgent`. */
  isTurn(metadata: { langgraph_node?: string; lc_source?: string } | undefined): boolean {
    return !(AGENT_NODE in this.#pregel.nodes) || (metadata?.langgraph_node === AGENT_NODE && !metadata.lc_source);
  }

  /** The call that a node means when it passes a tool only the arguments. */
  findRequestedCall(tool: string, args: unknown): ToolCall | undefined {
    return this.pendingCalls.find((call) => call.tool === tool && isDeepStrictEqual(call.arguments, args));
  }

  /** A node calls a provider's client itself. */
  onRequest({ model, results, userMessages }: Request, provider: string): MaybePromise<ModelDecision> {
    this.collectResults(({ id }) => results.get(id));
    this.prompted = userMessages.length > 0;
    return this.onModelCallStart({ model, provider, node: this.node });
  }

  onResponse(reply: Reply): void {
    this.onModelCallEnd(reply);
  }

  onRequestError(error: unknown): void {
    this.onModelCallError(error);
  }

  /** Records a node's reply as a turn where its model call was not observable. The decision then comes after the call. */
  recordUnobservedTurn(): Promise<unknown> | undefined {
    if (this.#turnsSeen === 'calls' || !this.isTurn(undefined)) return undefined;
    const transcript = this.#readChannel('messages');
    const reply = Object.values(this.#pregel.tasks)
      .map((task) => findReply(findWrite(task, 'messages')))
      .find((message) => message && (this.#turnsSeen || message.tool_calls?.length));
    // A reviewer's edit of the last reply keeps its id.
    if (!reply || (reply.id && Array.isArray(transcript) && transcript.at(-1)?.id === reply.id)) return undefined;
    return this.callModel({
      request: () => ({ node: this.node }),
      findResult: (call) => findResult(transcript, call),
      send: async () => {
        this.#turnsSeen = 'replies';
        return reply;
      },
      read: readMessage,
    });
  }

  onStepStart(): void {
    // A call that its node did not wait for must not draw every later one into its iteration.
    while (this.#batch) this.#leaveBatch();
    const names = new Set(Object.values(this.#pregel.tasks).map(({ name }) => name));
    if (this.#path.push([...names].sort().join(', ')) > MAX_CYCLE_LENGTH) this.#path.shift();
  }

  onStepEnd(): void {
    for (const task of Object.values(this.#pregel.tasks)) this.#statedEnd ??= classifyMiddlewareEnd(task);
  }

  /** LangGraph keeps an interrupt from the caller, so it shows only here. */
  onStepError(thrown: unknown): void {
    if ((thrown as Error | undefined)?.name?.endsWith('Interrupt')) this.#statedEnd = { reason: 'needs-human' };
  }

  onReturn(): Error | undefined {
    if (this.#pregel.status.startsWith('interrupt')) return this.end({ reason: 'needs-human' });
    return this.end(this.#statedEnd ?? this.#modelFailure ?? this.#classifyLastTurn());
  }

  onError(thrown: unknown): Error | undefined {
    const { signal, recursionLimit, metadata } = this.#config;
    if (!signal?.aborted) return this.end(classifyError(thrown, recursionLimit));
    const limit = signal.reason?.name === 'TimeoutError' ? metadata?.timeoutMs : undefined;
    if (limit === undefined) return this.end({ reason: 'cancelled', error: thrown });
    return this.end({ reason: 'budget-exhausted', budget: { resource: 'deadline', limit }, error: thrown });
  }

  override end(end: RunEnd): Error | undefined {
    this.collectResults((call) => findResult(this.#readChannel('messages'), call));
    const resumeKey = isResumable(end) ? getResumeKey(this.#config) : undefined;
    return super.end({ ...end, resumeKey, cycle: this.#findCycle() });
  }

  protected createCapError(message: string): Error {
    const keys = this.#pregel.outputKeys;
    const state =
      typeof keys === 'string'
        ? this.#readChannel(keys)
        : Object.fromEntries(keys.map((key) => [key, this.#readChannel(key)]));
    return Object.assign(new this.#CapError(message), { lc_error_code: 'GRAPH_RECURSION_LIMIT', state });
  }

  protected override onModelCallStart(request: ModelRequest): MaybePromise<ModelDecision> {
    this.#turnsSeen = 'calls';
    this.#batch ??= { open: 0, decision: super.onModelCallStart(request), responses: [] };
    this.#batch.open++;
    return this.#batch.decision;
  }

  protected override onModelCallEnd(response: ModelResponse): void {
    this.#batch?.responses.push(response);
    this.#leaveBatch();
  }

  protected override onModelCallError(error: unknown): void {
    this.#leaveBatch(error);
  }

  #leaveBatch(error?: unknown): void {
    const batch = this.#batch;
    if (!batch || --batch.open > 0) return;
    this.#batch = undefined;
    if (batch.responses.length === 0) {
      // `createAgent`'s retry middleware gives up with a message that looks like an answer.
      if (this.node === AGENT_NODE) this.#modelFailure = { reason: 'error', error };
      super.onModelCallError(error);
      return;
    }
    this.#modelFailure = undefined;
    const response = mergeResponses(batch.responses);
    // In a hand-built graph a node's text is its work, unless the node is only talking on to itself.
    const writesState = this.node !== AGENT_NODE && (this.prompted || this.node !== this.#previousModelNode);
    this.#previousModelNode = this.node;
    super.onModelCallEnd(
      writesState && response.calls.length === 0 ? { ...response, state: [this.node, response.text] } : response,
    );
  }

  #classifyLastTurn(): RunEnd {
    const { calls = [], finishReason } = this.lastResponse ?? {};
    const end = classifyFinishReason(finishReason);
    if (end.reason !== 'success' || calls.length === 0) return end;
    // LangChain does not run a call whose arguments are not JSON, and ends there as if it were an answer.
    if (this.pendingCalls.length === calls.length && calls.every(isMalformed)) return { reason: 'error' };
    return { ...end, inferred: !calls.some(({ tool }) => this.recorder.endsRun(tool)) };
  }

  #findCycle(): string[] | undefined {
    const start = this.#path.slice(0, -1).lastIndexOf(this.node ?? '');
    return start === -1 ? undefined : this.#path.slice(start);
  }

  #readChannel(key: string): unknown {
    const channel = this.#pregel.channels[key];
    return channel?.isAvailable() ? channel.get() : undefined;
  }
}
