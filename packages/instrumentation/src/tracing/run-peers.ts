import type { Attributes, SpanContext } from '@opentelemetry/api';
import type { ToolCall } from '../core/run.ts';
import type { PeerSpan } from './peer-span.ts';
import { matchesCall, matchesFramework } from './roles.ts';
import { moveToTrace } from './sdk-internals.ts';
import type { Owner, PeerWatcher } from './watcher.ts';

/** The run's spans, which a peer's may replace. */
export interface SpanHandles {
  getRunSpanContext(): SpanContext;
  getMemberAttributes(): Attributes;
  adoptRun(peer: PeerSpan): void;
  adoptModel(peer: PeerSpan): void;
  /** False if no call is waiting for it. */
  adoptTool(peer: PeerSpan): boolean;
}

/** How long a peer has to end a span that carries a verdict, after the run. Some never do when the run throws. */
const PEER_END_TIMEOUT_MS = 1000;

const overdueSpans = new Set<PeerSpan>();

function scheduleFinish(peer: PeerSpan): void {
  if (peer.ended) return;
  if (overdueSpans.size === 0) setTimeout(finishOverdueSpans, PEER_END_TIMEOUT_MS).unref();
  overdueSpans.add(peer);
}

export function finishOverdueSpans(): void {
  for (const peer of overdueSpans) peer.finish();
  overdueSpans.clear();
}

/** Two instrumentations may each open a span for one model call. */
export const getModelSpans = (peer: PeerSpan | undefined): PeerSpan[] =>
  peer?.listEnclosing(({ role, claimed }) => role === 'model' && !claimed) ?? [];

/** The other instrumentations' spans within one run. They may start just before ours would, or just after. */
export class RunPeers implements Owner {
  readonly depth: number;
  open = true;
  readonly #watcher: PeerWatcher;
  readonly #framework: string;
  readonly #handles: SpanHandles;
  /** Tool spans that came ahead of their call. */
  #unmatchedTools: PeerSpan[] = [];
  #latestStep: PeerSpan | undefined;
  #step: PeerSpan | undefined;
  #carriers: PeerSpan[] = [];

  constructor(watcher: PeerWatcher, framework: string, depth: number, handles: SpanHandles) {
    this.#watcher = watcher;
    this.#framework = framework;
    this.depth = depth;
    this.#handles = handles;
  }

  offer(peer: PeerSpan, inTool: boolean): void {
    if (peer.claimed) return;
    const { role } = peer;
    const isSameFramework = !inTool && matchesFramework(peer.span, this.#framework);
    peer.add(this.#handles.getMemberAttributes());
    if (role === 'run' && isSameFramework) this.#handles.adoptRun(peer);
    else if (role === 'step' && isSameFramework) this.#onStepStart(peer);
    else if (role === 'model' && !inTool) this.#handles.adoptModel(peer);
    else if (role === 'tool' && !this.#handles.adoptTool(peer)) this.#unmatchedTools.push(peer);
  }

  /** The span that an instrumentation around ours has opened for this model call. */
  takeModel(enclosing: PeerSpan | undefined): PeerSpan | undefined {
    const spans = getModelSpans(enclosing);
    const outermost = spans.at(-1)?.span;
    if (!outermost) return undefined;
    const run = this.#handles.getRunSpanContext();
    if (outermost.spanContext().traceId !== run.traceId) {
      if (outermost.parentSpanContext) return undefined;
      // Left alone, each call of a hand-written loop would be a trace of its own. No request has carried the id yet.
      for (const { span } of spans) moveToTrace(span, run);
    }
    for (const peer of spans) {
      peer.claimed = true;
      peer.add(this.#handles.getMemberAttributes());
      this.#watcher.assign(peer, this);
    }
    return enclosing;
  }

  takeTool(call: ToolCall): PeerSpan | undefined {
    return this.#unmatchedTools.find((peer) => !peer.claimed && matchesCall(peer.span, call));
  }

  /** A step span opens before its model call in one framework and after it in another; by the call's end it is there. */
  onModelCallEnd(): void {
    this.#step ??= this.#latestStep;
    if (this.#step === this.#latestStep) this.#latestStep = undefined;
  }

  /** The step span of the iteration that has just been judged, if it has one. */
  takeStep(isLast: boolean): PeerSpan | undefined {
    if (isLast) this.onModelCallEnd();
    const step = this.#step;
    this.#step = undefined;
    this.#unmatchedTools = [];
    if (step) this.#carriers = [...this.#carriers.filter((carrier) => !carrier.ended), step];
    return step;
  }

  close(runSpan: PeerSpan | undefined): void {
    this.open = false;
    this.#latestStep?.release();
    for (const carrier of this.#carriers) scheduleFinish(carrier);
    if (runSpan) scheduleFinish(runSpan);
  }

  #onStepStart(step: PeerSpan): void {
    this.#latestStep?.release();
    this.#latestStep = step;
    step.claimed = true;
    step.hold();
  }
}
