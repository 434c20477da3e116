import { LOOP } from '@loopledger/ledger';
import {
  type Attributes,
  type Context,
  isSpanContextValid,
  type Span,
  type SpanContext,
  SpanKind,
  type Tracer,
  trace,
} from '@opentelemetry/api';
import type { ModelRequest, ModelResponse, RunEnd, Scope, ToolCall, ToolResult } from '../core/run.ts';
import { buildMemberAttributes, buildResponseAttributes, type RunIdentity } from './attributes.ts';
import type { PeerSpan } from './peer-span.ts';
import { matchesCall, matchesFramework } from './roles.ts';
import { getModelSpans, RunPeers, type SpanHandles } from './run-peers.ts';
import { GEN_AI, OPERATION, toRegistryProviderName } from './semconv.ts';
import { SpanCopy, type SpanSink } from './span-copy.ts';
import { SpanHandle } from './span-handle.ts';
import { getActiveContext } from './tracing.ts';
import type { PeerWatcher } from './watcher.ts';

export interface SpanSetup {
  tracer: Tracer;
  parentContext: Context;
  /** For a sub-agent: the span of the tool call that started it. */
  parentHandle: SpanHandle | undefined;
  run: RunIdentity;
  framework: string;
  depth: number;
  watcher: PeerWatcher;
  /** Where copies of the run's spans go, if anywhere, given its span in the app's provider. */
  selectSink(runSpan: Span): SpanSink | undefined;
}

const ITERATION_SPAN_NAME = 'loop.iteration';

const formatSpanName = (operation: string, subject: string | undefined): string =>
  subject ? `${operation} ${subject}` : operation;

/** The spans of one run. */
export class RunSpans implements SpanHandles {
  iteration = 0;
  /** It may yet turn out to be no run, so no span names it. */
  tentative = false;
  readonly peers: RunPeers;
  readonly #tracer: Tracer;
  readonly #run: RunIdentity;
  readonly #watcher: PeerWatcher;
  readonly #root: SpanHandle;
  readonly #context: Context;
  readonly #sink: SpanSink | undefined;
  /** One offset for the run keeps its spans in order, and follows the wall clock as the SDK's spans do. */
  readonly #clockOffsetMs = Date.now() - performance.now();
  #lastActivityAt = this.#clockOffsetMs + performance.now();
  #stoppedAt: number | undefined;
  #hasCalledModel = false;
  #chat: SpanHandle | undefined;
  #tools: { call: ToolCall; handle: SpanHandle }[] = [];

  constructor({ tracer, parentContext, parentHandle, run, framework, depth, watcher, selectSink }: SpanSetup) {
    this.#tracer = tracer;
    this.#run = run;
    this.#watcher = watcher;
    this.peers = new RunPeers(watcher, framework, depth, this);
    const name = formatSpanName(OPERATION.invokeAgent, run.name);
    const startTime = this.#lastActivityAt;
    const outer = watcher.findEnclosingPeer(parentContext);
    const runPeer = outer?.role === 'run' && matchesFramework(outer.span, framework) ? outer : undefined;
    // A model span around the run's first call belongs beneath the run, not above it.
    const enclosed = runPeer ?? getModelSpans(outer).at(-1);
    const context = enclosed ? getParentContext(enclosed, parentContext) : parentContext;
    this.#root = new SpanHandle(runPeer ? { peer: runPeer } : { own: tracer.startSpan(name, { startTime }, context) });
    if (runPeer) watcher.assign(runPeer, this.peers);
    const original = this.#root.span;
    this.#context = trace.setSpan(parentContext, original);
    this.#sink = selectSink(original);
    if (!this.#sink) return;
    const parent = (original.isRecording() ? undefined : parentHandle?.copy) ?? getValidSpanContext(context);
    this.#root.copy = new SpanCopy({ sink: this.#sink, original, parent, name, kind: SpanKind.INTERNAL, startTime });
  }

  get traceId(): string {
    return (this.#root.copy ?? this.getRunSpanContext()).traceId;
  }

  /** Makes every span that is still open end at `endedAt`, or with the last call if that ended later. */
  stopClock(endedAt: number): void {
    this.#stoppedAt = Math.min(this.#getTime(), Math.max(endedAt, this.#lastActivityAt));
  }

  /** The span of the model call, or of the given tool call, or of the latest open tool call, or else the run's. */
  getHandle(inside: Scope['inside'], call?: ToolCall): SpanHandle {
    return (inside === 'model' ? this.#chat : inside === 'tool' ? this.#findOpenTool(call) : undefined) ?? this.#root;
  }

  onModelCallStart(iteration: number, { model, provider, startedAt }: ModelRequest): void {
    const watcher = this.#watcher;
    watcher.dispatchPending();
    this.#chat?.end(this.#getTime());
    this.#hasCalledModel = true;
    this.iteration = iteration;
    const peer = watcher.active ? this.peers.takeModel(watcher.findEnclosingPeer(getActiveContext())) : undefined;
    this.#chat = this.#startSpan(formatSpanName(OPERATION.chat, model), SpanKind.CLIENT, peer, startedAt);
    this.#chat.setOwnAttributes({
      [GEN_AI.operation]: OPERATION.chat,
      [GEN_AI.model]: model,
      [GEN_AI.provider]: provider && toRegistryProviderName(provider),
    });
  }

  onModelCallEnd(response: ModelResponse): void {
    this.#finishModelCall(response.endedAt)?.setAttributes(buildResponseAttributes(response));
    this.#chat?.peer?.release();
  }

  onModelCallError(error: unknown): void {
    if (this.#chat?.endedAt !== undefined) return;
    this.#finishModelCall(undefined)?.markFailed(error);
    this.#chat?.peer?.release();
  }

  onToolCallStart(call: ToolCall, startedAt?: number): SpanHandle {
    this.tentative = false;
    this.#watcher.dispatchPending();
    const open = this.#findOpenTool(call);
    if (open) return open;
    const name = formatSpanName(OPERATION.executeTool, call.tool);
    const handle = this.#startSpan(name, SpanKind.INTERNAL, this.peers.takeTool(call), startedAt);
    handle.setOwnAttributes({
      [GEN_AI.operation]: OPERATION.executeTool,
      [GEN_AI.toolName]: call.tool,
      [GEN_AI.toolCallId]: call.id,
    });
    this.#tools.push({ call, handle });
    return handle;
  }

  onToolCallEnd(call: ToolCall, result: ToolResult, resultBytes: number | undefined): void {
    // A call whose start was not seen began some time after the model asked for it.
    const handle = this.onToolCallStart(call, this.#chat?.endedAt);
    handle.endedAt = this.#lastActivityAt = this.#getTime();
    handle.setAttributes({ [LOOP.resultBytes]: resultBytes });
    if (result.failed) handle.markFailed(result.value);
    // A peer that works in the background may yet start its span for this call.
    if (this.#watcher.active && !handle.peer) return;
    this.#tools = this.#tools.filter((tool) => tool.handle !== handle);
    handle.end(handle.endedAt);
  }

  /** The verdict goes on the framework's step span, else on our chat span, else on a short span of its own. */
  onIterationJudged(verdict: Attributes, isLast: boolean): void {
    this.#watcher.dispatchPending();
    const now = this.#getTime();
    const chat = this.#chat;
    const step = this.peers.takeStep(isLast);
    if (!step && chat && !chat.peer) chat.setAttributes(verdict);
    else {
      const carrier = this.#startSpan(ITERATION_SPAN_NAME, SpanKind.INTERNAL, step, now);
      carrier.setAttributes(verdict);
      carrier.end(now);
    }
    this.#chat = undefined;
    chat?.end(now);
    this.#endTools(isLast);
  }

  end(attributes: Attributes, end: RunEnd): void {
    const root = this.#root;
    root.setOwnAttributes({ [GEN_AI.operation]: OPERATION.invokeAgent, [GEN_AI.agentName]: this.#run.name });
    root.setAttributes(buildMemberAttributes(this.#run, 0));
    root.setAttributes(attributes);
    if (end.reason === 'error') root.markFailed(end.error);
    this.#close();
  }

  /** The span in the app's provider still ends, since it may be the parent of the app's own spans. */
  endAsNoRun(): void {
    if (!this.#root.peer) this.#root.span.updateName(this.#run.name ?? 'workflow');
    this.#root.copy = undefined;
    this.#close();
  }

  getRunSpanContext(): SpanContext {
    return this.#root.span.spanContext();
  }

  getMemberAttributes(): Attributes {
    return this.tentative ? {} : buildMemberAttributes(this.#run, this.iteration);
  }

  adoptRun(peer: PeerSpan): void {
    if (!this.#hasCalledModel) adoptPeer(this.#root, peer);
  }

  adoptModel(peer: PeerSpan): void {
    // Once the response is in, such a span is for the next call, which is about to be reported.
    if (!this.#chat || this.#chat.endedAt !== undefined) return;
    // A second instrumentation's span for the same call is claimed too.
    if (!adoptPeer(this.#chat, peer)) peer.claimed = true;
  }

  adoptTool(peer: PeerSpan): boolean {
    const tool = this.#tools.find(({ call, handle }) => !handle.peer && matchesCall(peer.span, call));
    return adoptPeer(tool?.handle, peer);
  }

  #getTime(): number {
    return this.#stoppedAt ?? this.#clockOffsetMs + performance.now();
  }

  #findOpenTool(call: ToolCall | undefined): SpanHandle | undefined {
    return this.#tools.findLast((tool) => tool.handle.endedAt === undefined && (!call || tool.call.id === call.id))
      ?.handle;
  }

  #finishModelCall(endedAt: number | undefined): SpanHandle | undefined {
    this.#watcher.dispatchPending();
    this.peers.onModelCallEnd();
    if (this.#chat) this.#chat.endedAt = this.#lastActivityAt = endedAt ?? this.#getTime();
    return this.#chat;
  }

  /** A tool may outlive its iteration, but not its run. */
  #endTools(includeRunning: boolean): void {
    if (this.#tools.length === 0) return;
    const ending = this.#tools.filter(({ handle }) => includeRunning || handle.endedAt !== undefined);
    this.#tools = this.#tools.filter((tool) => !ending.includes(tool));
    for (const { handle } of ending) handle.end(this.#getTime());
  }

  #close(): void {
    this.#watcher.dispatchPending();
    this.#endTools(true);
    this.#root.end(this.#getTime());
    this.peers.close(this.#root.peer);
  }

  /** Starts a child of the run's span, or uses `peer` as that. */
  #startSpan(name: string, kind: SpanKind, peer: PeerSpan | undefined, startTime = this.#getTime()): SpanHandle {
    const handle = new SpanHandle(
      peer ? { peer } : { own: this.#tracer.startSpan(name, { kind, startTime }, this.#context) },
    );
    this.#lastActivityAt = Math.max(this.#lastActivityAt, startTime);
    const sink = this.#sink;
    if (sink)
      handle.copy = new SpanCopy({ sink, original: handle.span, parent: this.#root.copy, name, kind, startTime });
    handle.setAttributes(this.getMemberAttributes());
    return handle;
  }
}

function adoptPeer(handle: SpanHandle | undefined, peer: PeerSpan): boolean {
  if (!handle || handle.peer) return false;
  handle.replaceWith(peer);
  return true;
}

function getParentContext({ span }: PeerSpan, context: Context): Context {
  return span.parentSpanContext ? trace.setSpanContext(context, span.parentSpanContext) : trace.deleteSpan(context);
}

function getValidSpanContext(context: Context): SpanContext | undefined {
  const spanContext = trace.getSpanContext(context);
  return spanContext && isSpanContextValid(spanContext) ? spanContext : undefined;
}
