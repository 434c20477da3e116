import type { Recorder, RunEnd } from '../../core/run.ts';
import { getCapTimeoutMs } from '../shared/turn-cap.ts';
import { getCallKey, type PromptSummary } from './prompt.ts';
import type { Steps } from './steps.ts';

/** How long a run waits for the next call when its tools have run, and when the app or a person must run them. */
export const NEXT_STEP_TIMEOUT_MS = 60_000;
export const CLIENT_TOOL_TIMEOUT_MS = 15 * 60_000;
const MAX_WAITING_RUNS = 10_000;

interface WaitingRun {
  steps: Steps;
  /** The `getCallKey` of a call whose result the next prompt will hold. */
  key: string;
  firstText: string | undefined;
  lastTemplate: string | undefined;
  firstMessage: WeakRef<object> | undefined;
  /** How the run ended if no call follows. */
  end: RunEnd;
  endedAt: number;
  hasClientTools: boolean;
  timer: NodeJS.Timeout;
}

/** Bounds the memory that a waiting run holds. A slice alone would keep the whole text alive. */
const truncateText = (text: string | undefined) => text && Buffer.from(text.slice(-200)).toString();
const toTemplate = (text: string | undefined) => truncateText(text?.slice(-400).replaceAll(/\d+/g, '0'));

export function getResumeKey({ calls }: Steps): string | undefined {
  return calls.map(({ id, tool }) => getCallKey(id, tool)).sort()[0];
}

/** `end` assumes that no call followed, which a process cannot know once others have served the same loop. */
export const resolveLastEnd = ({ observedLoop }: Steps, end: RunEnd): RunEnd =>
  observedLoop.isDistributed ? { reason: 'unknown' } : end;

/** A run that has probably met the app's cap is reported soon after its usual gap. */
function getTimeoutMs({ isLikelyCapped, maxGapMs }: Steps, hasClientTools: boolean): number {
  const timeoutMs = hasClientTools ? CLIENT_TOOL_TIMEOUT_MS : NEXT_STEP_TIMEOUT_MS;
  return isLikelyCapped ? getCapTimeoutMs(maxGapMs, timeoutMs) : timeoutMs;
}

/** A user message after tool results starts a new run, unless the app's own loop adds it to every step. */
function isContinuedBy(waiting: WaitingRun, prompt: PromptSummary): boolean {
  if (!prompt.endsWithUser) return true;
  return waiting.firstMessage?.deref() === prompt.messages[0] && waiting.lastTemplate === toTemplate(prompt.lastText);
}

/**
 * Runs whose last call ended on tool calls, and which a call with their results continues: `useChat` with client-side
 * tools, or an app's own loop around single steps.
 */
export class WaitingRuns {
  /** Oldest first. */
  readonly #runs = new Set<WaitingRun>();
  readonly #runsByKey = new Map<string, WaitingRun[]>();

  constructor(recorder: Recorder) {
    recorder.onShutdown(() => {
      for (const waiting of this.#runs) this.#expire(waiting);
    });
    // An app flushes before it is frozen, so the runs that look complete are ended. They can still resume.
    recorder.onFlush((trigger) => {
      for (const waiting of this.#runs) {
        const hasLeftLoop = trigger === 'invocation-end' && !waiting.hasClientTools;
        if (hasLeftLoop || waiting.end.reason === 'success') this.#expire(waiting);
      }
    });
  }

  add(steps: Steps, prompt: PromptSummary, end: RunEnd, hasClientTools: boolean): void {
    const timeoutMs = getTimeoutMs(steps, hasClientTools);
    const key = getResumeKey(steps) ?? '';
    const [firstMessage] = prompt.messages;
    const waiting: WaitingRun = {
      steps,
      key,
      firstText: truncateText(prompt.firstText),
      lastTemplate: toTemplate(prompt.lastText),
      firstMessage: firstMessage && new WeakRef(firstMessage),
      end,
      endedAt: Date.now(),
      hasClientTools,
      timer: setTimeout(() => this.#expire(waiting), timeoutMs).unref(),
    };
    this.#runs.add(waiting);
    this.#runsByKey.set(key, [...(this.#runsByKey.get(key) ?? []), waiting]);
    if (this.#runs.size > MAX_WAITING_RUNS) this.#expire(this.#runs.values().next().value as WaitingRun);
  }

  /** Removes and returns the run that `prompt` continues. */
  take(prompt: PromptSummary): Steps | undefined {
    const candidates = [...prompt.results.keys()]
      .flatMap((key) => this.#runsByKey.get(key) ?? [])
      .filter((waiting) => isContinuedBy(waiting, prompt));
    // Some servers give every conversation the same call ids.
    const firstText = truncateText(prompt.firstText);
    const waiting =
      candidates.findLast(({ firstMessage }) => firstMessage?.deref() === prompt.messages[0]) ??
      candidates.findLast((candidate) => candidate.firstText === firstText) ??
      candidates.at(-1);
    if (!waiting) return undefined;
    this.#remove(waiting);
    const { steps, endedAt } = waiting;
    steps.maxGapMs = Math.max(steps.maxGapMs, Date.now() - endedAt);
    return steps;
  }

  #expire(waiting: WaitingRun): void {
    this.#remove(waiting);
    const { steps, end, key: resumeKey, endedAt } = waiting;
    steps.end({ ...resolveLastEnd(steps, end), resumeKey, endedAt });
  }

  #remove(waiting: WaitingRun): void {
    clearTimeout(waiting.timer);
    this.#runs.delete(waiting);
    const others = this.#runsByKey.get(waiting.key)?.filter((other) => other !== waiting) ?? [];
    if (others.length > 0) this.#runsByKey.set(waiting.key, others);
    else this.#runsByKey.delete(waiting.key);
  }
}

const instances = new WeakMap<Recorder, WaitingRuns>();

export const getWaitingRuns = (recorder: Recorder): WaitingRuns =>
  instances.getOrInsertComputed(recorder, () => new WaitingRuns(recorder));
