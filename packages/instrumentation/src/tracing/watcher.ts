import { type Context, type SpanContext, type TracerProvider, trace } from '@opentelemetry/api';
import { runSafely } from '../common/log.ts';
import { PeerSpan } from './peer-span.ts';
import { ANTHROPIC_SCOPE, isGenAiSpan } from './roles.ts';
import { prependSpanProcessor, type SdkSpan } from './sdk-internals.ts';
import { createStarvationListener } from './starvation.ts';
import { type FlushableProvider, SCOPE } from './tracing.ts';

/** A run, as the watcher sees it. */
export interface Owner {
  /** 0 for a run with no parent. */
  readonly depth: number;
  readonly open: boolean;
  offer(peer: PeerSpan, inTool: boolean): void;
}

export interface RunLocation {
  owner: Owner;
  inTool: boolean;
}

export interface ProviderListeners {
  onFlush(): void;
  onShutdown(): void;
}

interface TrackedSpan {
  peer: PeerSpan;
  owner: Owner | undefined;
  inTool: boolean;
}

/** Anthropic's `messages.stream` starts its span, without making it active, just before the call that others wrap. */
const startsBeforeCall = ({ span, role, claimed, ended }: PeerSpan): boolean =>
  role === 'model' && !claimed && !ended && ANTHROPIC_SCOPE.test(span.instrumentationScope.name);

/** Whether `span` is another instrumentation's span for the call that `recent` was started for. */
const wrapsCall = (span: SdkSpan, recent: PeerSpan): boolean =>
  startsBeforeCall(recent) && recent.parent?.role !== 'model' && !ANTHROPIC_SCOPE.test(span.instrumentationScope.name);

/** A span processor inside the app's provider, which offers each GenAI span of other instrumentations to its run. */
export class PeerWatcher {
  /** Whether any such span has been seen. Until then runs skip the search for them. */
  active = false;
  readonly #locateRun: () => RunLocation | undefined;
  readonly #listeners: ProviderListeners;
  readonly #providers = new WeakSet<TracerProvider>();
  readonly #tracked = new WeakMap<SpanContext, TrackedSpan>();
  #isFlushing = false;
  /** Started, but its attributes may not be there yet. */
  #pending: TrackedSpan | undefined;
  /** What began in this very tick, for a span and a run that start side by side rather than one inside the other. */
  #recent: { peer?: PeerSpan; owner?: Owner } | undefined;

  constructor(locateRun: () => RunLocation | undefined, listeners: ProviderListeners) {
    this.#locateRun = locateRun;
    this.#listeners = listeners;
  }

  watch(provider: FlushableProvider | undefined): void {
    if (!provider || this.#providers.has(provider)) return;
    this.#providers.add(provider);
    prependSpanProcessor(provider, {
      onStart: (span: SdkSpan) => runSafely(() => this.#onSpanStart(span)),
      onEnd: createStarvationListener(() => void this.flushProvider(provider)),
      forceFlush: async () => {
        if (!this.#isFlushing) this.#listeners.onFlush();
      },
      // First in the list, so the exporting processors still take the spans that this ends.
      shutdown: async () => this.#listeners.onShutdown(),
    });
  }

  /** Flushes `provider` without calling `onFlush`, which is for flushes that the app requests. Never rejects. */
  async flushProvider(provider: FlushableProvider | undefined): Promise<void> {
    this.#isFlushing = true;
    const flushed = runSafely(() => provider?.forceFlush?.());
    this.#isFlushing = false;
    await Promise.allSettled([flushed]);
  }

  /** Hands the latest span to its run. Called ahead of anything that depends on it. */
  dispatchPending(): void {
    const pending = this.#pending;
    this.#pending = undefined;
    pending?.owner?.offer(pending.peer, pending.inTool);
  }

  /** The unclaimed span of an instrumentation that wraps ours: the active one, else one that has only just started. */
  findEnclosingPeer(context: Context): PeerSpan | undefined {
    // OpenInference wraps the SDK's span in one of its own.
    const active = trace.getSpan(context) as (SdkSpan & { span?: SdkSpan }) | undefined;
    const span = active?.span ?? active;
    this.dispatchPending();
    const peers = [span && this.#tracked.get(span.spanContext())?.peer, this.#recent?.peer];
    return peers.find((peer) => peer && !peer.claimed && !peer.ended);
  }

  /** From now on, what starts beneath the span belongs to this run. */
  assign(peer: PeerSpan, owner: Owner): void {
    this.#tracked.set(peer.span.spanContext(), { peer, owner, inTool: false });
  }

  /** For a run that cannot make itself current. */
  expectRunSpan(owner: Owner): void {
    this.#getCurrentTick().owner = owner;
  }

  #onSpanStart(span: SdkSpan): void {
    this.dispatchPending();
    if (span.instrumentationScope.name === SCOPE.name || !isGenAiSpan(span)) return;
    this.active = true;
    const parent = span.parentSpanContext && this.#tracked.get(span.parentSpanContext);
    const recent = this.#getCurrentTick();
    const wrapped = recent.peer && wrapsCall(span, recent.peer) ? recent.peer : undefined;
    const outer = wrapped ?? parent?.peer;
    const peer = new PeerSpan(span, outer, () => runSafely(() => this.dispatchPending()));
    const sibling = recent.owner && peer.role === 'run' ? { owner: recent.owner, inTool: false } : undefined;
    // Streams lose or swap the async context, and a sub-agent's span may be a child of its parent's: take the innermost.
    const [location] = [sibling, this.#locateRun(), parent]
      .filter((each): each is RunLocation => each?.owner?.open === true)
      .sort((a, b) => b.owner.depth - a.owner.depth);
    recent.peer = peer;
    recent.owner = undefined;
    this.#pending = { peer, owner: location?.owner, inTool: location?.inTool ?? false };
    this.#tracked.set(span.spanContext(), this.#pending);
    // The SDK makes its own span active again for the request, where it must lead to the span that wraps the call.
    if (wrapped) this.#tracked.set(wrapped.span.spanContext(), this.#pending);
  }

  #getCurrentTick(): { peer?: PeerSpan; owner?: Owner } {
    if (!this.#recent) {
      this.#recent = {};
      queueMicrotask(() => {
        this.#recent = undefined;
      });
    }
    return this.#recent;
  }
}
