import { randomUUID } from 'node:crypto';
import { getCapTimeoutMs } from '../adapters/shared/turn-cap.ts';
import type { ControlName, RunOptions } from '../core/control.ts';
import type { Recorder, Run } from '../core/run.ts';
import { computeDigest } from '../formats/api.ts';
import {
  extendsTranscript,
  findBestMatch,
  getReplyKeys,
  getRequestKeys,
  getRetryKey,
  type TrackedState,
} from './matching.ts';
import type { RequestBody } from './request-body.ts';
import type { Route } from './routes.ts';
import { TrackedConversation } from './tracked-conversation.ts';

/** How long a loop may spend on one model call, or on one turn's tools. */
export const IDLE_TIMEOUT_MS = 15 * 60_000;
/** How long a run waits for a retry, or for the app to reject the answer of a final-answer tool. */
export const RETRY_TIMEOUT_MS = 60_000;
/** How long an answered run waits for a nudge, which an app sends at once. */
export const NUDGE_TIMEOUT_MS = 2000;
const MAX_OPEN_CONVERSATIONS = 10_000;
/** Only the most recently active runs are compared with a request that may hold a compacted transcript. */
const MAX_COMPACTION_CANDIDATES = 64;
/** So many runs in a row that each start within `NUDGE_TIMEOUT_MS` of the last one's answer are not a person's. */
const MIN_CHAIN_LENGTH = 4;
const CHAIN_WARNING =
  'a loop adds a new user message right after each answer, so each message starts a run of its own. ' +
  'If the loop is one task, wrap it in withRunOptions({ id }, ...).';

/** The app runs the tools and keeps the transcript. */
const TOOL_CONTROLS: readonly ControlName[] = ['answer-tool', 'replace-result'];
const UNHOOKED_CAUSE = 'the run is seen only through its model requests, which do not reach its tools';
const FIXED_BODY_CAUSE =
  'the model requests are signed, or sent over HTTP/2 or directly through undici, so they cannot be modified';

export interface TrackedRequest {
  route: Route;
  body: RequestBody;
  signal: AbortSignal | undefined;
  /** The request was intercepted inside its client, so `signal` is the app's own. */
  isClientHooked?: boolean;
  /** The body must be sent as it is. */
  isBodyFixed: boolean;
}

class Entry implements TrackedState {
  conversation!: TrackedConversation;
  turnPosition: number | undefined;
  endPosition: number | undefined;
  bodyDigest: string | undefined;
  signal: AbortSignal | undefined;
  options: RunOptions | undefined;
  parent: Run | undefined;
  /** The keys under which the next request finds this entry. */
  keys: string[] = [];
  timer: NodeJS.Timeout | undefined;
  timeoutMs: number | undefined;
  /** Set if the run was ended while it could still continue. */
  resumeKey: string | undefined;
  /** This run and those before it whose transcript it took over right after their answer. */
  chainLength = 1;
}

const getToolsKey = (toolNames: readonly string[]): string => `tools:${toolNames.join()}`;

/** A connection error has no `status`. */
function isRetryable(error: unknown): boolean {
  const status = (error as { status?: number } | undefined)?.status ?? 500;
  return status === 408 || status === 409 || status === 429 || status >= 500;
}

/** Groups the model requests that no adapter records into runs. */
export class Tracker {
  readonly #recorder: Recorder;
  readonly #capacity: number;
  /** Least recently active first. */
  readonly #entries = new Map<TrackedConversation, Entry>();
  readonly #entriesByKey = new Map<string, Set<Entry>>();
  /** An observed run has gone past `max_turns`, so that is not the app's cap. */
  #isCapExceeded = false;

  constructor(recorder: Recorder, capacity: number = MAX_OPEN_CONVERSATIONS) {
    this.#capacity = capacity;
    this.#recorder = recorder;
    recorder.onShutdown(() => this.closeAll(false));
    recorder.onFlush((trigger) => {
      for (const entry of this.#entries.values()) {
        const { pendingEnd, reply, isLikelyCapped } = entry.conversation;
        const hasLeftLoop = trigger === 'invocation-end' || (trigger === 'app' && isLikelyCapped);
        if (pendingEnd || (reply && hasLeftLoop)) this.#suspend(entry);
      }
    });
  }

  /** The conversation that `tracked` continues or begins. Undefined for a model call without tools outside any. */
  assign(tracked: TrackedRequest): TrackedConversation | undefined {
    const { body, signal } = tracked;
    const { toolNames, toolChoice } = body.request;
    const options = this.#recorder.getRunOptions();
    const parent = this.#recorder.getScope()?.run;
    const previous = this.#findContinued(tracked, options) ?? this.#findCompacted(tracked, options, parent);
    if (!previous && toolNames.length === 0 && toolChoice !== 'stored') return undefined;

    let conversation = previous?.conversation;
    if (previous) this.#unindex(previous);
    else if (options?.id) this.#closeAttempts(options.id);
    if (!conversation || previous?.resumeKey) conversation = this.#startConversation(tracked, previous);
    const entry = previous ?? new Entry();
    if (!previous && !options?.id) this.#detectChain(entry, body);
    entry.conversation = conversation;
    entry.signal = signal;
    entry.options = options;
    entry.parent = parent;
    entry.turnPosition = body.turnPosition;
    entry.endPosition = body.endPosition;
    entry.keys = [];
    entry.resumeKey = entry.bodyDigest = undefined;
    this.#add(entry, IDLE_TIMEOUT_MS);
    if (this.#entries.size > this.#capacity) this.#close(this.#entries.values().next().value as Entry, false);
    return conversation;
  }

  /** Call when the request with `body` has its reply, has failed or was refused. Waits for the next request. */
  onSettled(conversation: TrackedConversation, { body, isClientHooked }: TrackedRequest): void {
    const entry = this.#entries.get(conversation);
    if (!entry) return;
    this.#unindex(entry);
    // Clients abort their own signal to release a finished stream, which cancels nothing.
    if (!isClientHooked) entry.signal = undefined;
    const { reply, pendingEnd, run, toolNames } = conversation;
    if (reply && !run.stopped) entry.keys = getReplyKeys(reply, body);
    else {
      // A stopped run is kept too, or an app that retries every error would get a new budget each time.
      entry.bodyDigest = computeDigest(body.text);
      entry.keys = [getRetryKey(body), ...getRequestKeys(body)];
    }
    if (conversation.mayBeCompacted && !run.stopped) entry.keys.push(getToolsKey(toolNames));
    this.#add(entry, this.#getTimeoutMs(conversation));
    const isAtCap = this.#isAtDeclaredCap(conversation);
    if (run.stopped) conversation.end({ reason: 'budget-exhausted' });
    // A serverless process may be frozen once the app has its answer, and a child holds part of its parent's budget.
    else if (pendingEnd && (this.#recorder.isServerless || entry.parent) && !isRetryDue(conversation))
      this.#suspend(entry);
    else if (isAtCap && this.#recorder.isServerless) {
      this.#suspend(entry);
      this.#add(entry, IDLE_TIMEOUT_MS);
    }
  }

  /** `hasLeftLoops`: the app has nothing left to do and reports no failure, so no tool call was interrupted or threw. */
  closeAll(hasLeftLoops: boolean): void {
    for (const entry of this.#entries.values()) this.#close(entry, hasLeftLoops);
  }

  #startConversation(
    { route, body, isBodyFixed, isClientHooked }: TrackedRequest,
    previous?: Entry,
  ): TrackedConversation {
    // Without a hooked client this may be a bundled framework, whose runs must not fail for want of a hook.
    const unsupported: ControlName[] = isClientHooked ? [...TOOL_CONTROLS] : [];
    if (isBodyFixed) unsupported.push('wrap-up');
    const start = { framework: route.framework, unsupported, resumeKey: previous?.resumeKey };
    const conversation = new TrackedConversation(this.#recorder, start);
    if (!isClientHooked) conversation.run.reportUnenforced(TOOL_CONTROLS, UNHOOKED_CAUSE);
    if (isBodyFixed) conversation.run.reportUnenforced(['instructions'], FIXED_BODY_CAUSE);
    if (previous) conversation.continueFrom(previous.conversation);
    else conversation.startFrom(body);
    return conversation;
  }

  /** Whether the model has called tools on the turn that `max_turns` declares to be the app's last. */
  #isAtDeclaredCap({ reply, pendingEnd, replyCount, run }: TrackedConversation): boolean {
    if (!reply || run.enforced) return false;
    this.#isCapExceeded ||= replyCount > (run.maxTurns ?? Infinity);
    return !pendingEnd && !this.#isCapExceeded && replyCount === run.maxTurns;
  }

  /** Such a loop may be a batch of tasks or one task's retries. Its requests do not say which. */
  #detectChain(entry: Entry, body: RequestBody): void {
    if (!body.request.previousText && body.request.references.length === 0) return;
    for (const key of getRequestKeys(body)) {
      for (const other of this.#entriesByKey.get(key) ?? []) {
        if (other.conversation.isAnswered && extendsTranscript(other, body)) entry.chainLength = other.chainLength + 1;
      }
    }
    if (entry.chainLength >= MIN_CHAIN_LENGTH) this.#recorder.warnOnce(CHAIN_WARNING);
  }

  #getTimeoutMs(conversation: TrackedConversation): number {
    const { pendingEnd, reply, run, maxGapMs } = conversation;
    if (run.stopped || isRetryDue(conversation)) return RETRY_TIMEOUT_MS;
    if (pendingEnd && !reply?.calls.length) return NUDGE_TIMEOUT_MS;
    if (pendingEnd) return pendingEnd.inferred && pendingEnd.reason === 'success' ? IDLE_TIMEOUT_MS : RETRY_TIMEOUT_MS;
    return conversation.isLikelyCapped ? getCapTimeoutMs(maxGapMs, IDLE_TIMEOUT_MS) : IDLE_TIMEOUT_MS;
  }

  #findContinued(tracked: TrackedRequest, options: RunOptions | undefined): Entry | undefined {
    const { body } = tracked;
    for (const key of [...getRequestKeys(body), getRetryKey(body)]) {
      const entries = this.#entriesByKey.get(key);
      if (!entries) continue;
      // With other options, the app is starting again from a stopped run's transcript.
      const candidates = [...entries].filter((entry) => !entry.conversation.run.stopped || entry.options === options);
      const match = findBestMatch(candidates, body, tracked.route.format, options?.id);
      if (match) return match;
    }
    return undefined;
  }

  #findCompacted(tracked: TrackedRequest, options: RunOptions | undefined, parent: Run | undefined): Entry | undefined {
    const { request, text } = tracked.body;
    const entries = request.toolNames.length > 0 ? this.#entriesByKey.get(getToolsKey(request.toolNames)) : undefined;
    if (!entries) return undefined;
    const candidates = [...entries]
      .filter((entry) => entry.options === options && entry.parent === parent)
      .slice(-MAX_COMPACTION_CANDIDATES);
    if (candidates.length === 0) return undefined;
    const texts = tracked.route.format.readTexts(JSON.parse(text));
    const scores = candidates.map(({ conversation }) => conversation.scoreCompaction(texts, tracked.body));
    const maxScore = Math.max(...scores);
    return maxScore > 0 ? candidates[scores.lastIndexOf(maxScore)] : undefined;
  }

  /** A new attempt resumes from the checkpoint that the previous one writes as it ends. */
  #closeAttempts(runId: string): void {
    for (const entry of this.#entries.values()) {
      if (entry.conversation.run.id === runId && entry.conversation.pendingEnd) this.#close(entry, true);
    }
  }

  #onTimeout(entry: Entry): void {
    if (entry.timeoutMs === IDLE_TIMEOUT_MS || entry.conversation.pendingEnd || entry.conversation.run.stopped) {
      this.#close(entry, true);
      return;
    }
    // The run was only likely to be over, and a late request continues it as a further attempt.
    this.#suspend(entry);
    this.#unindex(entry);
    this.#add(entry, IDLE_TIMEOUT_MS);
  }

  #suspend(entry: Entry): void {
    if (entry.conversation.hasEnded) return;
    // The snapshot for a further attempt is worth its cost only if a budget depends on it.
    if (entry.conversation.isAnswered && !entry.conversation.run.enforced) {
      this.#close(entry, true);
      return;
    }
    entry.resumeKey = randomUUID();
    entry.conversation.end({ ...entry.conversation.inferRunEnd(true), resumeKey: entry.resumeKey });
  }

  #close(entry: Entry, hasLeftLoop: boolean): void {
    const { conversation, signal } = entry;
    this.#unindex(entry);
    clearTimeout(entry.timer);
    const isCancelled = !conversation.pendingEnd && signal?.aborted;
    conversation.end(isCancelled ? { reason: 'cancelled' } : conversation.inferRunEnd(hasLeftLoop));
  }

  #add(entry: Entry, timeoutMs: number): void {
    if (entry.timeoutMs === timeoutMs) entry.timer?.refresh();
    else {
      clearTimeout(entry.timer);
      entry.timeoutMs = timeoutMs;
      entry.timer = setTimeout(() => this.#recorder.runSafely(() => this.#onTimeout(entry)), timeoutMs).unref();
    }
    this.#entries.set(entry.conversation, entry);
    for (const key of entry.keys) this.#entriesByKey.set(key, (this.#entriesByKey.get(key) ?? new Set()).add(entry));
  }

  #unindex(entry: Entry): void {
    this.#entries.delete(entry.conversation);
    for (const key of entry.keys) {
      const entries = this.#entriesByKey.get(key);
      if (entries?.delete(entry) && entries.size === 0) this.#entriesByKey.delete(key);
    }
  }
}

/** A client's timeout looks like an abort, but the client retries it within `NUDGE_TIMEOUT_MS`. */
const isRetryDue = ({ pendingEnd, reply }: TrackedConversation): boolean =>
  !reply && pendingEnd?.reason === 'error' && isRetryable(pendingEnd.error);

const trackers = new WeakMap<Recorder, Tracker>();

export function getTracker(recorder: Recorder): Tracker {
  let tracker = trackers.get(recorder);
  if (!tracker) {
    const created = new Tracker(recorder);
    // Ahead of the recorder's own listener, which cannot tell an empty event loop from a shutdown.
    process.prependListener('beforeExit', () => recorder.runSafely(() => created.closeAll(!process.exitCode)));
    trackers.set(recorder, created);
    tracker = created;
  }
  return tracker;
}
