import type { ModelDecision } from '../../core/control.ts';
import type {
  MaybePromise,
  ModelRequest,
  PastTurn,
  Recorder,
  Run,
  RunEnd,
  RunStart,
  ToolCall,
  ToolResult,
} from '../../core/run.ts';
import { type Generation, type Part, toModelResponse, toToolCall } from '../../formats/ai-sdk-responses.ts';
import { getObservedLoop, type ObservedLoop } from '../shared/observed-loops.ts';
import { createCapEnd } from '../shared/turn-cap.ts';
import { getCallKey } from './prompt.ts';

export interface StepPart extends Part {
  approvalId?: string;
  approved?: boolean;
  isAutomatic?: boolean;
  toolCall?: Part;
}

/** Translates the steps of one run, which may span several `generateText` or `streamText` calls. */
export class Steps {
  readonly run: Run;
  readonly observedLoop: ObservedLoop;
  stepCount = 0;
  /** The longest time between two calls of the SDK. */
  maxGapMs = 0;
  /** The tool calls of the latest model response. */
  calls: readonly ToolCall[] = [];
  /** The latest step follows an approval, or a message that steered the run. */
  afterPerson = false;
  #request: ModelRequest = {};
  #isCallOpen = false;
  readonly #reportedIds = new Set<string>();
  readonly #earlierTools = new Set<string>();

  constructor(recorder: Recorder, start: Omit<RunStart, 'framework'>, toolNames: readonly string[]) {
    this.run = recorder.startRun({ framework: 'ai', ...start });
    this.observedLoop = getObservedLoop(recorder, this.run, toolNames);
  }

  /** Takes over the steps of the run's earlier attempts. */
  continueFrom(pastSteps: readonly PastTurn['calls'][]): void {
    this.stepCount = pastSteps.length;
    for (const { call } of pastSteps.flat()) this.#earlierTools.add(call.tool);
  }

  /** Whether the latest step calls a tool that no earlier step did, as a step that completes the task does. */
  get callsNewTool(): boolean {
    return this.calls.some(({ tool }) => !this.#earlierTools.has(tool));
  }

  /** Whether the run was stalled before its latest step. */
  get isStalled(): boolean {
    return Boolean(this.run.ledger.at(-1)?.stall);
  }

  /** Whether the run is stalled or at `max_turns`, where the app may well leave it. */
  get isLikelyCapped(): boolean {
    return this.stepCount > 1 && (this.isStalled || this.stepCount === this.run.maxTurns);
  }

  /** How a run ends that the app left after another step with the same tools. Its reason is not observable. */
  inferCapEnd(): RunEnd {
    const { stepCount, run } = this;
    if (stepCount === run.maxTurns) return createCapEnd(stepCount, stepCount, true);
    const isBelowCap = this.observedLoop.isBelowCap(stepCount) || (!run.enforced && stepCount < (run.maxTurns ?? 0));
    return isBelowCap && !this.isStalled ? { reason: 'unknown' } : createCapEnd(undefined, stepCount, true);
  }

  /** If a model call is still open, the SDK is retrying the step. */
  onModelCallStart(model: { modelId: string; provider: string }): MaybePromise<ModelDecision> {
    this.onModelCallError(undefined);
    if (this.calls.length > 0) this.observedLoop.onContinuation(this.stepCount);
    this.#request = { model: model.modelId, provider: model.provider.split('.', 1)[0], afterPerson: this.afterPerson };
    this.afterPerson = false;
    this.#isCallOpen = true;
    this.#reportedIds.clear();
    for (const { tool } of this.calls) this.#earlierTools.add(tool);
    this.calls = [];
    return this.run.onModelCallStart(this.#request);
  }

  onModelCallRetry(): void {
    // A stream that ended in an error has reported its end, and is retried all the same.
    this.run.onModelCallError(undefined);
    this.#isCallOpen = true;
    this.run.onModelCallStart(this.#request);
  }

  onModelCallEnd(generation: Generation): void {
    if (!this.#isCallOpen) return;
    const response = toModelResponse(generation);
    this.#isCallOpen = false;
    this.stepCount++;
    this.calls = response.calls;
    if (response.finishReason === 'error') this.run.onModelCallError(undefined);
    else this.run.onModelCallEnd(response);
  }

  onModelCallError(error: unknown): void {
    if (this.#isCallOpen) this.run.onModelCallError(error);
    this.#isCallOpen = false;
  }

  onToolCallEnd(call: ToolCall, result: ToolResult): ToolResult {
    this.#reportedIds.add(call.id);
    return this.run.onToolCallEnd(call, result);
  }

  /** Reports the results that came from no `execute`: invalid arguments, unknown tools, denials, provider tools. */
  onStepEnd({ content = [] }: { content?: readonly StepPart[] }): void {
    for (const part of content) {
      const isDenied = part.type === 'tool-approval-response' && part.approved === false;
      if (!isDenied && part.type !== 'tool-result' && part.type !== 'tool-error') continue;
      const call = toToolCall(part.toolCall ?? part);
      if (this.#reportedIds.has(call.id)) continue;
      const value = isDenied ? 'denied' : (part.error ?? part.output);
      this.onToolCallEnd(call, { value, failed: part.type !== 'tool-result' });
    }
  }

  /** Reports the results of tools that the app or its client ran, taken from the next call's prompt. */
  onExternalResults(results: ReadonlyMap<string, ToolResult>): void {
    for (const call of this.calls) {
      const result = results.get(getCallKey(call.id, call.tool));
      if (!result || this.#reportedIds.has(call.id)) continue;
      this.run.reportUnenforced(
        ['answer-tool', 'replace-result'],
        'the app runs the AI SDK tools that have no execute',
      );
      this.onToolCallEnd(call, result);
    }
  }

  end(end: RunEnd): void {
    this.onModelCallError(end.error);
    this.run.end(end);
  }
}
