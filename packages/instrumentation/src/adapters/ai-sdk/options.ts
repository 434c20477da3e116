import type { MaybePromise } from '../../core/run.ts';
import type { Model } from '../../formats/ai-sdk-model.ts';
import type { StopWhen } from '../../formats/stop-conditions.ts';
import type { Prompt } from './prompt.ts';
import type { TelemetryOptions } from './telemetry-integration.ts';
import type { ToolSet } from './tools.ts';

export type Callback = (event: never) => unknown;

export interface StepSettings {
  model?: Model | string;
  toolChoice?: unknown;
  activeTools?: readonly string[];
}

export interface StepStart {
  model: Model;
  experimental_steeringMessages?: unknown;
}

type PrepareStep = (step: StepStart) => MaybePromise<StepSettings | undefined>;

/** The options of `generateText` and `streamText` that are read or replaced. */
export interface Options extends StepSettings {
  prompt?: Prompt;
  messages?: Prompt;
  tools?: ToolSet;
  stopWhen?: StopWhen;
  /** The cap in `ai` 4. */
  maxSteps?: number;
  abortSignal?: AbortSignal;
  timeout?: number | { totalMs?: number };
  telemetry?: TelemetryOptions;
  experimental_telemetry?: TelemetryOptions;
  prepareStep?: PrepareStep;
  experimental_prepareStep?: PrepareStep;
  onLanguageModelCallEnd?: Callback;
  experimental_onLanguageModelCallEnd?: Callback;
  onToolExecutionStart?: Callback;
  experimental_onToolCallStart?: Callback;
  onStepEnd?: Callback;
  onStepFinish?: Callback;
  onStepError?: Callback;
  onAbort?: Callback;
  onEnd?: Callback;
  onFinish?: Callback;
}
