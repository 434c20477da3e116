import { type Attributes, type Span, SpanStatusCode } from '@opentelemetry/api';
import { getErrorType } from '../common/log.ts';
import type { PeerSpan } from './peer-span.ts';
import { type SdkSpan, setAttributesPastLimit, transferChildren } from './sdk-internals.ts';
import { ERROR_TYPE } from './semconv.ts';
import type { SpanCopy } from './span-copy.ts';

/** The one span for a run, a model call or a tool call: ours, unless another instrumentation makes one. */
export class SpanHandle {
  /** When the work ended, which may be long before the span can. */
  endedAt: number | undefined;
  /** Set if the run goes through the private exporter. */
  copy: SpanCopy | undefined;
  #own: Span | undefined;
  #peer: PeerSpan | undefined;

  constructor(span: { own: Span } | { peer: PeerSpan }) {
    if ('own' in span) this.#own = span.own;
    else this.replaceWith(span.peer);
  }

  get span(): Span {
    return this.#peer?.span ?? (this.#own as Span);
  }

  get peer(): PeerSpan | undefined {
    return this.#peer;
  }

  /** Our span is never ended, and so never exported. Its children become children of `peer`. */
  replaceWith(peer: PeerSpan): void {
    const own = this.#own as SdkSpan | undefined;
    peer.hold();
    this.#peer = peer;
    this.#own = undefined;
    this.copy?.replaceOriginal(peer.span);
    if (own?.isRecording()) {
      const wrappers = peer.listEnclosing(({ claimed }) => !claimed).map(({ span }) => span);
      transferChildren(own, peer.span, wrappers);
    }
    peer.claimed = true;
  }

  setAttributes(attributes: Attributes): void {
    this.#peer?.add(attributes);
    this.setOwnAttributes(attributes);
  }

  /** For attributes that a peer's span states in its own way. */
  setOwnAttributes(attributes: Attributes): void {
    if (this.#own) setAttributesPastLimit(this.#own, attributes);
    this.copy?.addAttributes(attributes);
  }

  /** A peer marks its own span. */
  markFailed(error: unknown): void {
    this.setOwnAttributes({ [ERROR_TYPE]: getErrorType(error) });
    this.#own?.setStatus({ code: SpanStatusCode.ERROR });
    if (this.copy) this.copy.failed = true;
  }

  end(now: number): void {
    // First, since a span processor of the app's may throw.
    this.copy?.end(this.endedAt ?? now);
    this.#own?.end(this.endedAt ?? now);
    this.#peer?.release();
  }
}
