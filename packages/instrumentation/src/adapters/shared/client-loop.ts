import type { ModelDecision } from '../../core/control.ts';
import type { MaybePromise } from '../../core/run.ts';
import type { Reply, Request } from '../../formats/api.ts';
import type { Loop } from './loop.ts';

/** A run that takes a model client's calls as its turns. */
export interface ClientLoop extends Loop {
  onRequest(request: Request, provider: string): MaybePromise<ModelDecision>;
  onResponse(reply: Reply): void;
  onRequestError(error: unknown, aborted: boolean): void;
}
