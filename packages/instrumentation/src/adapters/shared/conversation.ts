import { parseFinishReason } from '@loopledger/ledger';
import { RunStoppedError } from '../../core/attach.ts';
import type { ModelDecision } from '../../core/control.ts';
import type { MaybePromise, RunEnd } from '../../core/run.ts';
import type { Reply, Request } from '../../formats/api.ts';
import { classifyFinishReason } from '../../formats/finish-reason.ts';
import type { ClientLoop } from './client-loop.ts';
import { Loop } from './loop.ts';
import { UserMessageHistory } from './user-messages.ts';

const MAX_TOOL_COUNT = 256;

/** Whether the provider expects `reply` to be sent back, so that the turn can continue. */
export const isPaused = ({ finishReason }: Reply): boolean => parseFinishReason(finishReason ?? '') === 'paused';

/** One run as its model requests show it: each brings the results of the previous reply's tool calls. */
export class Conversation extends Loop implements ClientLoop {
  /** How the run ends if no request follows. Undefined while tool results are due. */
  pendingEnd: RunEnd | undefined;
  /** Undefined while a request is in flight, and after it has failed. */
  reply: Reply | undefined;
  replyCount = 0;
  userMessages: UserMessageHistory = new UserMessageHistory();
  /** The tools after whose results the loop has continued. */
  protected nonFinalTools = new Set<string>();
  #forcesTool = false;

  /** Whether the last reply calls a tool that no earlier one did, as a reply that completes the task does. */
  get callsNewTool(): boolean {
    return this.reply?.calls.some(({ tool }) => !this.nonFinalTools.has(tool)) === true;
  }

  /** Whether the run has used the configured `max_turns`, or is stalled: the app may well have left it at its cap. */
  get isLikelyCapped(): boolean {
    return this.replyCount === this.run.maxTurns || this.run.ledger.at(-1)?.stall !== undefined;
  }

  onRequest(request: Request, provider: string): MaybePromise<ModelDecision> {
    const { model, results, userMessages, toolChoice, conversationId } = request;
    const afterPerson = this.hasNewUserMessage(request);
    this.collectResults(({ id }) => results.get(id));
    this.userMessages.add(userMessages);
    for (const { tool } of this.reply?.calls ?? []) {
      if (this.nonFinalTools.size < MAX_TOOL_COUNT) this.nonFinalTools.add(tool);
    }
    this.pendingEnd = this.reply = undefined;
    this.#forcesTool = toolChoice === 'named';
    return this.onModelCallStart({ model, provider, conversationId, afterPerson });
  }

  onResponse(reply: Reply): void {
    this.onModelCallEnd(reply);
    this.replyCount++;
    this.reply = reply;
    this.pendingEnd = reply.end ?? this.classifyReply(reply);
  }

  onRequestError(error: unknown, isAborted: boolean): void {
    this.onModelCallError(error);
    this.pendingEnd = isAborted ? { reason: 'cancelled' } : { reason: 'error', error };
  }

  hasNewUserMessage({ userMessages }: Request): boolean {
    return userMessages.some((text) => !this.userMessages.isAutomatic(text));
  }

  protected createCapError(message: string): Error {
    return new RunStoppedError(message);
  }

  protected classifyReply(reply: Reply): RunEnd | undefined {
    if (isPaused(reply)) return undefined;
    const { calls, finishReason, text } = reply;
    const end = classifyFinishReason(finishReason);
    // The app runs the calls whatever an unrecognized `finishReason` means.
    if ((end.reason !== 'success' && end.reason !== 'unknown') || calls.length === 0) return { ...end, answer: text };
    if (calls.some(({ tool }) => this.recorder.endsRun(tool))) return end;
    // Apps force one tool to get structured output.
    return this.#forcesTool ? { ...end, inferred: true } : undefined;
  }
}
