import type { PastTurn, Recorder, RunEnd, RunStart } from '../../core/run.ts';
import { resolveFinishReason, toToolCall } from '../../formats/ai-sdk-responses.ts';
import { classifyFinishReason } from '../../formats/finish-reason.ts';
import { createCapEnd } from '../shared/turn-cap.ts';
import { getApprovalKey, type Prompt, type PromptSummary, readPastSteps, summarizePrompt } from './prompt.ts';
import { type StepPart, Steps } from './steps.ts';
import { getResumeKey, getWaitingRuns, resolveLastEnd } from './waiting-runs.ts';

export interface EndEvent {
  stoppedBy?: 'model' | 'stop-condition' | 'tool-without-execute' | 'approval';
  finishReason: string;
  rawFinishReason?: string;
  text: string;
  steps: readonly { content: readonly StepPart[] }[];
}

export interface InvocationStart extends Pick<RunStart, 'name' | 'cap' | 'detached'> {
  prompt: Prompt;
  tools: Readonly<Record<string, { execute?: unknown } | undefined>> | undefined;
  /** An agent's `prepareCall` may add tools. */
  isAgent?: boolean;
  streaming: boolean;
}

/** A call with tools and then one without is a fixed pipeline, not a loop that was cut short. */
const MIN_FORCED_ANSWER_STEP = 3;

const hasTools = ({ tools = {}, isAgent = false }: InvocationStart): boolean =>
  isAgent || Object.keys(tools).length > 0;

/** One `generateText` or `streamText` call: it starts or continues a run, and ends it or leaves it waiting. */
export class Invocation {
  readonly steps: Steps;
  /** The app may be calling in a loop of its own, and passed the results of the previous call's tools. */
  readonly isContinuation: boolean;
  readonly #recorder: Recorder;
  readonly #prompt: PromptSummary;
  readonly #cap: number | undefined;
  readonly #resumeKey: string | undefined;
  readonly #hasTools: boolean;
  readonly #streaming: boolean;
  /** The app allows no tool call in the latest step. */
  #withholdsTools = false;
  #forcesTool = false;
  #isSettled = false;

  /** Returns undefined for a call without tools that continues no run, since it is no loop. */
  static start(recorder: Recorder, start: InvocationStart): Invocation | undefined {
    const prompt = summarizePrompt(start.prompt);
    const waiting = getWaitingRuns(recorder).take(prompt);
    return waiting || hasTools(start) ? new Invocation(recorder, start, prompt, waiting) : undefined;
  }

  private constructor(recorder: Recorder, start: InvocationStart, prompt: PromptSummary, waiting: Steps | undefined) {
    const { cap } = start;
    this.#recorder = recorder;
    this.#prompt = prompt;
    this.#cap = cap?.limit;
    this.#hasTools = hasTools(start);
    this.#streaming = start.streaming;
    this.#resumeKey = waiting ? getResumeKey(waiting) : prompt.endsWithUser ? undefined : getFirstKey(prompt);
    const followsResults = !waiting && this.#resumeKey !== undefined && !prompt.approvalKey;
    const pastTurns = followsResults ? readPastTurns(start, prompt) : [];
    this.isContinuation = waiting !== undefined || pastTurns.length > 0;
    this.steps = waiting ?? this.#startSteps(start, pastTurns);
    this.steps.afterPerson = prompt.approvalKey !== undefined;
    waiting?.onExternalResults(prompt.results);
  }

  onStepStart(toolChoice: unknown, activeTools: readonly string[] | undefined): void {
    this.#withholdsTools = !this.#hasTools || toolChoice === 'none' || activeTools?.length === 0;
    this.#forcesTool = toolChoice === 'tool' || (toolChoice as { type?: string } | undefined)?.type === 'tool';
  }

  /** `classifyCondition` tells what it means that a stop condition ended the call; undefined for a single step. */
  onEnd(event: EndEvent, classifyCondition: () => RunEnd | undefined): void {
    if (this.#isSettled) return;
    this.#isSettled = true;
    const { steps } = this;
    const end = this.#classifyEnd(event) ?? (event.stoppedBy === 'stop-condition' ? classifyCondition() : undefined);
    const isSingleStepCap = end?.budget?.resource === 'turns' && end.budget.limit === 1;
    if (steps.run.stopped || (end && !isSingleStepCap)) {
      // An app that calls again after a cap or a stop gets no new allowance.
      const isResumable = steps.run.stopped || end?.reason === 'budget-exhausted';
      const resumeKey = isResumable ? (getResumeKey(steps) ?? this.#resumeKey) : undefined;
      steps.end({ reason: 'success', answer: event.text, resumeKey, ...end });
      return;
    }
    const hasClientTools = event.stoppedBy === 'tool-without-execute';
    const lastEnd = end && !this.isContinuation ? end : this.#inferLastEnd(hasClientTools);
    // A serverless process may be frozen before a timer fires, so there a run waits only if a next call is likely.
    if (this.#recorder.isServerless && !this.isContinuation && !(hasClientTools && this.#streaming)) {
      steps.end({ ...resolveLastEnd(steps, lastEnd), resumeKey: getResumeKey(steps) });
      return;
    }
    getWaitingRuns(this.#recorder).add(steps, this.#prompt, lastEnd, hasClientTools);
  }

  onError(end: RunEnd): void {
    if (this.#isSettled) return;
    this.#isSettled = true;
    this.steps.end({ ...end, resumeKey: this.#resumeKey });
  }

  #startSteps({ name, cap, detached, tools = {} }: InvocationStart, pastTurns: readonly PastTurn[]): Steps {
    const { lastText: prompt, approvalKey: resumeKey = this.#resumeKey } = this.#prompt;
    let isFromOtherProcess = false;
    const readPastTurns = () => {
      isFromOtherProcess = pastTurns.length > 0;
      return pastTurns;
    };
    const start = { name, cap, detached, prompt, resumeKey, readPastTurns };
    const steps = new Steps(this.#recorder, start, Object.keys(tools));
    steps.continueFrom(pastTurns.map(({ calls }) => calls));
    if (isFromOtherProcess) steps.observedLoop.onRunFromOtherProcess();
    return steps;
  }

  /** Undefined if the last step has tool calls and the loop could have gone on. */
  #classifyEnd(event: EndEvent): RunEnd | undefined {
    const content = event.steps.at(-1)?.content ?? [];
    // A stream whose next step could not start ends without `stoppedBy`.
    if (event.stoppedBy === undefined) return { reason: 'error' };
    if (event.stoppedBy === 'model') return this.#classifyAnswer(event);
    if (event.stoppedBy === 'approval') {
      return { reason: 'needs-human', resumeKey: getApprovalKey(content, 'tool-approval-request') };
    }
    const failedIds = new Set(content.filter(({ type }) => type === 'tool-error').map((part) => part.toolCallId));
    const calls = content.filter(({ type }) => type === 'tool-call').map(toToolCall);
    const isFinal = calls.some(({ id, tool }) => !failedIds.has(id) && this.#recorder.endsRun(tool));
    return isFinal ? { reason: 'success' } : undefined;
  }

  #classifyAnswer(event: EndEvent): RunEnd {
    const { finishReason: unified, rawFinishReason: raw } = event;
    if (unified === 'interrupted') return { reason: 'cancelled' };
    // Before `ai` 6 the raw reason is not available, so `unknown` stays unknown.
    const end = classifyFinishReason('rawFinishReason' in event ? resolveFinishReason({ unified, raw }) : unified);
    const { stepCount, isStalled } = this.steps;
    if (end.reason !== 'success' || !this.#withholdsTools || stepCount < MIN_FORCED_ANSWER_STEP) return end;
    const isAtCap = event.steps.length === this.#cap && this.#cap > 1;
    const isForced = isAtCap || isStalled || this.isContinuation;
    return isForced ? createCapEnd(isAtCap ? this.#cap : undefined, stepCount, true) : end;
  }

  /** How a run ends if the app sends no further call. The app's reason is not observable. */
  #inferLastEnd(hasClientTools: boolean): RunEnd {
    const { calls, callsNewTool, isLikelyCapped } = this.steps;
    // A chat's client sends the results to any process, unless its user has left.
    if (hasClientTools && this.#streaming && !this.#forcesTool && !isLikelyCapped) return { reason: 'unknown' };
    // A single step, or a tool without `execute` that takes a structured answer.
    return callsNewTool || calls.length === 0 ? { reason: 'success', inferred: true } : this.steps.inferCapEnd();
  }
}

/** The steps in `prompt`, if a call like this one would have left its run waiting after the last of them. */
function readPastTurns({ cap, tools }: InvocationStart, prompt: PromptSummary): PastTurn[] {
  const steps = readPastSteps(prompt);
  const hasClientTools = steps.at(-1)?.some(({ call }) => tools?.[call.tool] && !tools[call.tool]?.execute) === true;
  if (!hasClientTools && (cap?.limit ?? 1) > 1) return [];
  return steps.map((calls, index) => ({ calls, isJudged: !hasClientTools || index < steps.length - 1 }));
}

const getFirstKey = ({ results }: PromptSummary): string | undefined => [...results.keys()].sort()[0];
