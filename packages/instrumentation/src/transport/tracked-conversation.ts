import { Conversation, isPaused } from '../adapters/shared/conversation.ts';
import { getObservedLoop, type ObservedLoop } from '../adapters/shared/observed-loops.ts';
import { createCapEnd } from '../adapters/shared/turn-cap.ts';
import type { ModelDecision } from '../core/control.ts';
import type { MaybePromise, RunEnd } from '../core/run.ts';
import type { Reply, Request } from '../formats/api.ts';
import {
  containsText,
  createFingerprint,
  isAnswerDemand,
  isNudge,
  isSummary,
  MIN_SUMMARY_LENGTH,
  mentionsTool,
  type TextFingerprint,
  withoutStepCounters,
} from './continuation.ts';
import type { RequestBody } from './request-body.ts';

/** One round of tools and then an answer without tools is the usual two-call pattern, not a cap. */
const MIN_CAPPED_TURNS = 2;
const MAX_TASK_PART_COUNT = 8;

/** A run whose loop is in code that no adapter sees, so its ending is inferred from its requests. */
export class TrackedConversation extends Conversation {
  toolNames: readonly string[] = [];
  /** The longest time that the app has taken between a response and its next request. */
  maxGapMs = 0;
  #settledAt: number | undefined;
  /** The user messages of the first request. */
  #task: TextFingerprint[] = [];
  #startsWithSummary = false;
  #toolChoice: Request['toolChoice'] = 'auto';
  #isAnswerForced = false;
  #observedLoop: ObservedLoop | undefined;
  /** The turns since the last answer or person's message, at which an app may restart its count. */
  #consecutiveTurnCount = 0;

  /** Notes the task, from the run's first request. */
  startFrom({ request: { userMessages, toolNames }, text }: RequestBody): void {
    this.#observedLoop = getObservedLoop(this.recorder, this.run, toolNames);
    this.#task = withoutStepCounters(userMessages).slice(-MAX_TASK_PART_COUNT).map(createFingerprint);
    this.#startsWithSummary = isSummary(text) || userMessages.some(isSummary);
  }

  /** Takes over the state of an ended attempt of the same run. */
  continueFrom(previous: TrackedConversation): void {
    this.replyCount = previous.replyCount;
    this.reply = previous.reply;
    this.toolNames = previous.toolNames;
    this.userMessages = previous.userMessages;
    this.maxGapMs = previous.maxGapMs;
    this.#settledAt = previous.#settledAt;
    this.#task = previous.#task;
    this.#observedLoop = previous.#observedLoop;
    this.#consecutiveTurnCount = previous.#consecutiveTurnCount;
    this.#startsWithSummary = previous.#startsWithSummary;
    this.nonFinalTools = previous.nonFinalTools;
  }

  override onRequest(request: Request, provider: string): MaybePromise<ModelDecision> {
    const { toolNames, toolChoice } = request;
    if (this.#settledAt) this.maxGapMs = Math.max(this.maxGapMs, Date.now() - this.#settledAt);
    this.#settledAt = undefined;
    // Without `reply` this is a retry, which keeps the classification of its first attempt.
    if (this.reply) {
      const wasWorking = this.replyCount >= MIN_CAPPED_TURNS && this.reply.calls.length > 0 && !this.pendingEnd;
      this.#isAnswerForced = wasWorking && this.#demandsAnswer(request);
      const isSameLoop = request.results.size > 0 && !this.#isAnswerForced && !this.hasNewUserMessage(request);
      this.#consecutiveTurnCount = isSameLoop ? this.#consecutiveTurnCount + 1 : 0;
      this.#observedLoop?.onContinuation(this.#consecutiveTurnCount);
    }
    if (toolNames.length > 0) this.toolNames = toolNames;
    this.#toolChoice = toolChoice;
    return super.onRequest(request, provider);
  }

  override onResponse(reply: Reply): void {
    super.onResponse(reply);
    this.#settledAt = Date.now();
  }

  override onRequestError(error: unknown, isAborted: boolean): void {
    super.onRequestError(error, isAborted);
    this.#settledAt = Date.now();
  }

  override hasNewUserMessage(request: Request): boolean {
    const { results, userMessages, toolNames } = request;
    if (results.size > 0) {
      return userMessages.some((text) => !this.userMessages.isAutomatic(text) && !isAnswerDemand(text));
    }
    // A retry and a compacted transcript hold only what the app wrote.
    const isCompacted = this.#isAnswerForced && !request.previousText && request.references.length === 0;
    if (!this.isAnswered || isCompacted) return this.replyCount === 0;
    // After an answer, "Item 2" that follows "Item 1" is the next task, so only an exact repeat counts.
    return withoutStepCounters(userMessages).some(
      (text) => !this.userMessages.isRepeated(text) && !isNudge(text, toolNames),
    );
  }

  /** Whether the last reply is complete and calls no tool. */
  get isAnswered(): boolean {
    return this.reply !== undefined && this.reply.calls.length === 0 && !isPaused(this.reply);
  }

  /** Whether the next request may replace the transcript. An answer that was forced may be the summary for it. */
  get mayBeCompacted(): boolean {
    return this.replyCount > 0 && (!this.isAnswered || this.#isAnswerForced);
  }

  containsTask(texts: readonly string[]): boolean {
    const task = this.#task;
    return task.length > 0 && task.every((part) => texts.some((text) => containsText(text, part)));
  }

  /** How strongly a transcript that consists of `texts` indicates that it replaces this run's. 0 is no evidence. */
  scoreCompaction(texts: readonly string[], body: RequestBody): number {
    const { text = '', references = [] } = this.reply ?? {};
    const isSummaryReply = this.#isAnswerForced && text.length >= MIN_SUMMARY_LENGTH;
    const quotesReply = texts.some((other) => references.includes(other) || (isSummaryReply && other.includes(text)));
    if (quotesReply) return 3;
    if (this.isAnswered) return 0;
    const task = this.#task;
    const additions = withoutStepCounters(texts).filter(
      (other) => !task.some((part) => part.length === other.length && containsText(other, part)),
    );
    // A prompt template that always holds such a phrase is no evidence.
    const hasSummary = !this.#startsWithSummary && additions.some(isSummary);
    if (!this.containsTask(texts)) return hasSummary ? 1 : 0;
    // The summary may be in the system prompt.
    if (!this.#startsWithSummary && isSummary(body.text)) return 2;
    if (hasSummary || additions.some((other) => mentionsTool(other, this.toolNames))) return 2;
    // Another user's chat may begin with the same prompt, but it has a turn of the model.
    return additions.length > 0 && !body.request.previousText ? 2 : 0;
  }

  /** How the run ended, given that no request follows. `hasLeftLoop`: the app was not interrupted in a tool call. */
  inferRunEnd(hasLeftLoop: boolean): RunEnd {
    const { pendingEnd, reply, replyCount } = this;
    const endedAt = this.#settledAt;
    if (pendingEnd) return { ...pendingEnd, endedAt };
    const limit = this.run.maxTurns;
    const endsOnWork = reply?.calls.length && !this.callsNewTool;
    // When only observing, `max_turns` declares the app's own cap, which a shorter run has not reached.
    const isBelowCap = !this.run.enforced && replyCount < (limit ?? 0);
    const isAtCap = reply !== undefined && replyCount === limit;
    const mayBeCapped = this.isLikelyCapped || (hasLeftLoop && !this.#observedLoop?.isBelowCap(replyCount));
    const isCapped = isAtCap || (endsOnWork && !isBelowCap && mayBeCapped);
    return { ...(isCapped ? this.#createCapEnd(replyCount) : { reason: 'unknown', abandoned: true }), endedAt };
  }

  protected override classifyReply(reply: Reply): RunEnd | undefined {
    const end = super.classifyReply(reply);
    return end?.reason === 'success' && this.#isAnswerForced ? this.#createCapEnd(this.replyCount) : end;
  }

  #demandsAnswer({ toolNames, toolChoice, userMessages }: Request): boolean {
    if (toolChoice === 'none' || userMessages.some(isAnswerDemand)) return true;
    if (toolChoice === 'named') return this.#toolChoice !== 'named';
    return toolChoice === 'auto' && toolNames.length === 0;
  }

  /** The limit is reported only where the configured one is the one that the run reached. */
  #createCapEnd(spent: number): RunEnd {
    const { maxTurns } = this.run;
    const limit = maxTurns === spent || (this.#isAnswerForced && maxTurns === spent - 1) ? maxTurns : undefined;
    return createCapEnd(limit, spent, true);
  }
}
