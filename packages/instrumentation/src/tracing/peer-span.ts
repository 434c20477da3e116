import type { Attributes, TimeInput } from '@opentelemetry/api';
import { getSpanRole, type Role } from './roles.ts';
import { addMissingAttributes, type SdkSpan } from './sdk-internals.ts';

/** Another instrumentation's span, whose end we can defer in order to add to it. */
export class PeerSpan {
  readonly span: SdkSpan;
  readonly parent: PeerSpan | undefined;
  /** It replaces one of ours. */
  claimed = false;
  readonly #end: (time: TimeInput) => void;
  readonly #added: Attributes = {};
  #endedAt: TimeInput | undefined;
  #held = false;
  #finished = false;

  constructor(span: SdkSpan, parent: PeerSpan | undefined, beforeEnd: () => void) {
    this.span = span;
    this.parent = parent;
    this.#end = span.end.bind(span);
    span.end = (time) => {
      beforeEnd();
      this.#endedAt ??= time ?? performance.now();
      if (!this.#held) this.finish();
    };
  }

  get role(): Role | undefined {
    return getSpanRole(this.span);
  }

  /** This span and the peer spans around it, from the inside out, while `predicate` holds. */
  listEnclosing(predicate: (peer: PeerSpan) => boolean): PeerSpan[] {
    return predicate(this) ? [this, ...(this.parent?.listEnclosing(predicate) ?? [])] : [];
  }

  /** Whether its own instrumentation has ended it. */
  get ended(): boolean {
    return this.#endedAt !== undefined;
  }

  add(attributes: Attributes): void {
    for (const key in attributes) if (attributes[key] !== undefined) this.#added[key] = attributes[key];
  }

  hold(): void {
    this.#held = true;
  }

  release(): void {
    this.#held = false;
    if (this.ended) this.finish();
  }

  /** Ours go in last and past the attribute limit, so they neither are dropped nor push out the peer's own. */
  finish(): void {
    if (this.#finished) return;
    this.#finished = true;
    addMissingAttributes(this.span, this.#added);
    this.#end(this.#endedAt ?? performance.now());
  }
}
