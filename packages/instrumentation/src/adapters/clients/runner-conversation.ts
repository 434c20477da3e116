import type { ModelDecision } from '../../core/control.ts';
import type { MaybePromise, Recorder, RunEnd, ToolCall } from '../../core/run.ts';
import type { Request } from '../../formats/api.ts';
import { Conversation } from '../shared/conversation.ts';
import { createCapEnd } from '../shared/turn-cap.ts';

/** A conversation that an SDK's own loop drives, so its requests are known by their async context. */
export class RunnerConversation extends Conversation {
  #onDecision: ((decision: MaybePromise<ModelDecision>) => void) | undefined;

  constructor(recorder: Recorder, framework: string, limit: number | undefined) {
    super(recorder, { framework, cap: limit ? { resource: 'turns', limit } : undefined, tentative: true });
  }

  get unansweredCalls(): readonly ToolCall[] {
    return this.pendingCalls;
  }

  override takesClientCalls(): boolean {
    return true;
  }

  override onRequest(request: Request, provider: string): MaybePromise<ModelDecision> {
    const decision = super.onRequest(request, provider);
    this.#onDecision?.(decision);
    return decision;
  }

  /** Resolves when the next request has been decided. */
  waitForDecision(): Promise<ModelDecision> {
    return new Promise((resolve) => {
      this.#onDecision = resolve;
    });
  }

  /** Why the loop returned without an error. Neither SDK reports that it reached `limit`. */
  inferRunEnd(limit: number | undefined): RunEnd {
    const { pendingEnd, replyCount } = this;
    if (limit && replyCount >= limit && !pendingEnd) return createCapEnd(limit, replyCount);
    return pendingEnd ?? { reason: 'success', inferred: true };
  }
}
