import type { Call, CallHistory, MissEntry, RequestEntry, ResultEntry } from './call-history.ts';
import type { Finding } from './findings.ts';
import { findParaphrasedAnswer, findRewordedMessage, measureRequestSimilarity } from './similar-calls.ts';

/** A shorter result may be a mere acknowledgement, the same for every call. */
const MAX_ACKNOWLEDGEMENT_BYTES = 200;
const MAX_TERSE_BYTES = 24;
const MAX_STATUS_BYTES = 2000;
/** A result with at least this many lines or records shows a state, such as a page. */
const MIN_STATE_PART_COUNT = 8;
const MAX_EMPTY_SWEEP_TURNS = 12;
/** Shorter writes are alike by their nature. */
const MIN_DOCUMENT_WORD_COUNT = 8;

/** Classifies the calls of one turn against the turns before it. It does not change `history`. */
export class CallClassifier {
  readonly #history: CallHistory;
  readonly #iteration: number;
  readonly #followsSleep: boolean;

  /** `followsSleep` is true if the run slept since the previous turn's model call. */
  constructor(history: CallHistory, iteration: number, followsSleep: boolean) {
    this.#history = history;
    this.#iteration = iteration;
    this.#followsSleep = followsSleep;
  }

  classify(call: Call): Finding {
    const { evidence, result, role, failed } = call;
    const history = this.#history;
    const earlier = history.pairs.get(call.pairKey);
    if (role === 'ends-run' && !failed && earlier === undefined) return { name: 'answer' };
    const sameResult = history.results.get(call.resultKey);
    if (result.opaque && sameResult && !(role === 'writes' && earlier === undefined)) return { name: 'unrecorded' };
    const sameRequest = history.requests.get(call.requestKey);
    if (result.retry === 'transient' && !showsState(call) && (failed || role !== 'writes')) {
      // Text that a tool returned normally may be a log line, unless it recurs.
      return { name: evidence.failed || sameResult ? 'transient' : 'possible-outage' };
    }
    if (role === 'polls' && sameResult && (sameRequest || !failed)) return { name: 'waiting' };
    if (call.isBookkeeping && !failed && !showsState(call)) return this.#classifyBookkeeping(call, earlier);
    if (earlier !== undefined) return this.#classifyRepeat(call, earlier, sameRequest);
    const failure = failed ? history.failures.get(call.failureKey) : undefined;
    if (failure) {
      const failures = this.#countFailures(call);
      return { name: 'same-exception', earlier: failure.iteration, recurrences: failure.count - 1, failures };
    }
    if (!failed && role === 'writes' && !isGesture(call)) return this.#classifyWrite(call, sameResult);
    if (sameResult && !sameRequest) return this.#classifyKnownResult(call, sameResult);
    return this.#classifyNewResult(call, sameRequest);
  }

  #classifyBookkeeping({ evidence, requestKey, traits }: Call, earlier: number | undefined): Finding {
    const { completedCount = 0, hasContent, target } = evidence.arguments ?? {};
    const history = this.#history;
    if (earlier === this.#iteration - 1) return { name: 'repeat', earlier };
    const completesOneItem = completedCount > 0 && !hasContent && !history.requests.has(requestKey);
    if (completesOneItem || completedCount > history.completedCount) return { name: 'completed-item' };
    // Notes under one name after another are documents.
    const isNewDocument =
      traits.keepsNotes &&
      hasContent &&
      target !== undefined &&
      history.sketches.every((entry) => entry.target !== target);
    if (isNewDocument) return { name: 'new-write' };
    return { name: history.lastBookkeepingAt === this.#iteration - 1 ? 'bookkeeping' : 'note' };
  }

  /** The same request with the same result. */
  #classifyRepeat(call: Call, earlier: number, sameRequest: RequestEntry | undefined): Finding {
    const { evidence, result, role, failed } = call;
    const history = this.#history;
    const isUnchanged = sameRequest?.result === result.digest;
    const resends = role === 'writes' && evidence.arguments?.hasContent === true;
    if (!resends && this.#isWait(call)) return { name: 'waiting' };
    // Without arguments, two writes that are acknowledged alike cannot be told from one write made twice.
    if (!evidence.arguments && !failed && role !== 'reads') return { name: 'unrecorded' };
    const followsWrite = history.lastWriteAt >= earlier;
    const recurrences = isUnchanged ? sameRequest.count - 1 : 0;
    const followsNewResult = history.lastNewResultAt === this.#iteration - 1 && earlier < this.#iteration - 1;
    if (isGesture(call)) {
      if (earlier === this.#iteration - 1) return { name: 'repeat', earlier, recurrences };
      return { name: followsNewResult ? 'return' : 'repeated-gesture', earlier };
    }
    if (failed) {
      const failures = isUnchanged ? this.#countFailures(call) : undefined;
      if (followsWrite) return { name: 'failing-check', earlier, recurrences, failures };
      if (followsNewResult) return { name: 'refresher', earlier };
      return { name: 'repeated-failure', earlier, recurrences, failures };
    }
    if (!resends && !call.traits.isStaticRead && isUnchanged && result.itemIds !== sameRequest.itemIds) {
      return { name: call.traits.takesItem ? 'new-item' : 'repeated-action' };
    }
    if (!resends && isAcknowledgedAction(call, earlier === this.#iteration - 1)) return { name: 'repeated-action' };
    if (followsWrite && role !== 'writes') return { name: 'reread' };
    if (earlier === this.#iteration - 1) return { name: 'repeat', earlier, recurrences };
    if (followsNewResult) {
      return role === 'writes' ? { name: 'repeated-action' } : { name: 'refresher', earlier };
    }
    const returns = !resends && role === 'writes' && history.lastWriteAt === this.#iteration - 1;
    return returns ? { name: 'return', earlier } : { name: 'revisit', earlier, recurrences };
  }

  #isWait({ evidence, result, role, traits, failed }: Call): boolean {
    const given = evidence.arguments;
    if (result.retry === 'waiting' || given?.sleeps) return true;
    if (result.final || result.bytes > MAX_STATUS_BYTES || role === 'writes') return false;
    if (this.#followsSleep && !failed && !traits.isStaticRead) return true;
    if (failed || traits.isStaticRead) return false;
    return traits.isStatusCheck || given?.namesJob === true || (result.foreign === true && given?.target !== undefined);
  }

  /** A failure that follows new results is part of an investigation, and does not count as a blind attempt. */
  #countFailures({ failureKey }: Call): Finding['failures'] {
    const { failures, lastNewResultAt } = this.#history;
    const previous = failures.get(failureKey);
    if (!previous) return undefined;
    const isAttempt = lastNewResultAt < previous.iteration;
    const since = previous.count > 1 ? previous.since : this.#iteration;
    return { count: previous.count + Number(isAttempt), since };
  }

  #classifyWrite(call: Call, sameResult: ResultEntry | undefined): Finding {
    const { target, sketch } = call.evidence.arguments ?? {};
    const { sketches } = this.#history;
    if (call.result.noEffect && sameResult) {
      const isSameTarget = target !== undefined && target === sameResult.target;
      return isSameTarget ? { name: 'same-result', earlier: sameResult.iteration } : { name: 'same-for-new-target' };
    }
    const reworded = findRewordedMessage(call, sketches);
    const getsReply = !sameResult && call.result.sketch !== undefined && !call.result.acknowledges;
    if (reworded !== undefined && !getsReply) return { name: 'reworded-message', earlier: reworded };
    const followsUp = sketches.some((entry) => entry.tool === call.toolKey && entry.target === target);
    if (call.traits.sendsMessage && followsUp && !getsReply) return { name: 'another-message' };
    const similarity =
      (sketch?.wordCount ?? 0) >= MIN_DOCUMENT_WORD_COUNT ? measureRequestSimilarity(call, sketches) : 0;
    return { name: 'new-write', similarity };
  }

  /** A new request with a result that the tool has given before. */
  #classifyKnownResult(call: Call, sameResult: ResultEntry): Finding {
    const { result, role, failed } = call;
    const earlier = sameResult.iteration;
    const recurrences = sameResult.count - 1;
    const isSameQuestion = sameResult.template === call.evidence.arguments?.template;
    if (isGesture(call)) return this.#classifyKnownState(earlier);
    if (failed) {
      if (isSameQuestion && result.empty) return this.#classifyMiss(call, sameResult);
      return { name: 'same-failure', earlier, recurrences };
    }
    const isShort = result.bytes <= MAX_ACKNOWLEDGEMENT_BYTES;
    if (isShort && role === undefined) return this.#classifyWrite(call, sameResult);
    const isSweep = isSameQuestion && (isShort || result.exact !== sameResult.exact);
    const followsWrite = this.#history.lastWriteAt >= earlier;
    const { lastNearDuplicateAt = 0, lastNewResultAt } = this.#history;
    const isInformative = !result.empty && !result.acknowledges && !result.final && call.toolRole !== 'reads';
    if (lastNearDuplicateAt >= earlier && isInformative) {
      // Variants of one script that print the same are attempts at one check.
      const isBlind = lastNewResultAt <= earlier && lastNewResultAt < this.#iteration - 2 * recurrences;
      const failures = isBlind ? { count: sameResult.count + 1, since: earlier } : undefined;
      return { name: 'same-output', earlier, recurrences, failures };
    }
    if (isSweep && !result.empty) return { name: 'same-for-new-target' };
    if (followsWrite) return { name: 'reread' };
    return result.empty ? this.#classifyMiss(call, sameResult) : { name: 'same-result', earlier, recurrences };
  }

  /** A result that this request has not given before. */
  #classifyNewResult(call: Call, sameRequest: RequestEntry | undefined): Finding {
    const { result, role, failed } = call;
    const history = this.#history;
    const paraphrased = failed ? undefined : findParaphrasedAnswer(call, history.sketches);
    if (paraphrased !== undefined) return { name: 'paraphrased-result', earlier: paraphrased };
    const showsPage = isGesture(call);
    if (sameRequest && !showsPage && (failed || sameRequest.failed || role === 'validates')) {
      return { name: failed ? 'changed-failure' : 'changed-check' };
    }
    if (result.empty && !sameRequest && !showsPage) {
      if (history.lastMiss?.iteration === this.#iteration - 1) return this.#classifyMiss(call, history.lastMiss);
      return { name: failed ? 'new-failure' : 'first-miss' };
    }
    const { newCount, lastShownAt } = history.parts.measureNovelty(result.parts);
    // A sample can miss the one line that has changed.
    const isComplete = !result.truncated && !(result.sampled && (sameRequest || showsPage));
    // A list that shrinks is being worked off.
    const shrinks = !showsPage && result.parts.length < (sameRequest?.partCount ?? 0);
    if (newCount === 0 && result.parts.length >= 2 && isComplete && !shrinks) {
      if (showsPage) return this.#classifyKnownState(lastShownAt);
      if (failed) return { name: 'same-failure', earlier: lastShownAt };
      if (history.lastWriteAt >= lastShownAt) return { name: 'reread' };
      return { name: 'known-parts', earlier: lastShownAt };
    }
    if (failed && !showsPage) return { name: 'new-failure' };
    if (role === 'validates') return { name: 'changed-check' };
    const novelty = result.parts.length === 0 ? 1 : newCount / result.parts.length;
    return {
      name: 'new-result',
      novelty,
      repeatsRequest: sameRequest !== undefined,
      similarity: measureRequestSimilarity(call, history.sketches),
    };
  }

  #classifyKnownState(earlier: number): Finding {
    return { name: this.#history.lastNewResultAt === this.#iteration - 1 ? 'return' : 'known-state', earlier };
  }

  /** Rewording a search that finds nothing is waste. Checking one target after another is work, up to a point. */
  #classifyMiss({ evidence, failed, toolRole }: Call, previous: Pick<MissEntry, 'template'>): Finding {
    const { lastMiss } = this.#history;
    const recurrences = lastMiss?.iteration === this.#iteration - 1 ? lastMiss.turns - 1 : 0;
    if (previous.template !== evidence.arguments?.template) return { name: 'another-miss', recurrences };
    // A shell command that prints nothing may well have done something.
    const isFruitless = toolRole === 'reads' && (lastMiss?.turns ?? 0) >= MAX_EMPTY_SWEEP_TURNS;
    return { name: failed || isFruitless ? 'missing-target' : 'same-for-new-target' };
  }
}

/** Whether the result is a page or a listing. An error beside it, such as a timeout, is then not the whole outcome. */
function showsState({ result }: Call): boolean {
  return result.parts.length >= MIN_STATE_PART_COUNT && result.exception === undefined;
}

/** An action without content, such as a click, that returns the state it led to. It is judged by that state. */
function isGesture(call: Call): boolean {
  const given = call.evidence.arguments;
  const mayAct = call.toolRole === 'writes' || (call.toolRole === undefined && given?.role === undefined);
  return mayAct && !given?.hasContent && given?.role !== 'writes' && showsState(call);
}

/** Whether the call may have a cumulative effect, of which its result shows nothing. */
function isAcknowledgedAction({ evidence, result, role, toolRole, traits }: Call, isConsecutive: boolean): boolean {
  if (result.noEffect || traits.isStatusCheck || traits.overwrites) return false;
  // Between other calls, a result that is more than an acknowledgement shows where the action has led.
  if (toolRole === 'writes') return isConsecutive || result.acknowledges === true || result.bytes <= MAX_TERSE_BYTES;
  if (toolRole || result.bytes > MAX_ACKNOWLEDGEMENT_BYTES) return false;
  const isCommand = evidence.arguments?.role !== undefined;
  return result.empty ? !isCommand && result.bytes === 0 : role === 'writes' || result.acknowledges === true;
}
