import { raceWithSignal } from '../../common/abort.ts';
import { reportDiagnostic } from '../../common/diagnostics.ts';
import type { ModelDecision } from '../../core/control.ts';
import type { Recorder, RunEnd } from '../../core/run.ts';
import type { Message, Model } from '../../formats/ai-sdk-model.ts';
import { type Generation, type Part, toToolCall } from '../../formats/ai-sdk-responses.ts';
import { withModelDecision } from '../shared/model-decision.ts';
import { type EndEvent, Invocation, type InvocationStart } from './invocation.ts';
import { createControlledModel, createObservedModel } from './model.ts';

export interface TelemetryOptions {
  functionId?: string;
  integrations?: object | readonly object[];
}

interface Event {
  callId: string;
}

interface StartEvent extends Event {
  operationId: string;
  aiVersion?: string;
  functionId?: string;
  tools?: InvocationStart['tools'];
  messages?: readonly Message[];
  recordInputs?: boolean;
  recordOutputs?: boolean;
}

interface StepStartEvent extends Event {
  modelId: string;
  provider: string;
  toolChoice?: string | { type: string };
  activeTools?: readonly string[];
}

interface Execution extends Event {
  execute(): PromiseLike<never>;
}

interface OpenCall {
  invocation: Invocation;
  streaming: boolean;
  /** The current step's model, whose methods call `execute`. */
  model?: Model;
  execute?: Execution['execute'];
}

/** A stream that nobody reads never reports its end. */
const MAX_OPEN_CALLS = 10_000;
const OURS = Symbol.for('loopledger.integration');
const registry = globalThis as { AI_SDK_TELEMETRY_INTEGRATIONS?: object[] };

const UNHOOKED_PROBLEM = {
  cause: 'ai is bundled, or was loaded before the instrumentation',
  fix: 'Keep ai out of the bundle (serverExternalPackages in Next.js), and preload the instrumentation with --import.',
};

/** The app's own integrations for a call. */
export function getIntegrations(telemetry: TelemetryOptions | undefined): object[] {
  return [telemetry?.integrations ?? registry.AI_SDK_TELEMETRY_INTEGRATIONS ?? []]
    .flat()
    .filter((integration) => !(OURS in integration));
}

/** `stopWhen` is not observable here. A step that calls a new tool is taken for `hasToolCall`, any other for a cap. */
function inferConditionEnd({ steps }: Invocation, stepCount: number): RunEnd | undefined {
  if (stepCount === 1) return undefined;
  return steps.callsNewTool ? { reason: 'success', inferred: true } : steps.inferCapEnd();
}

function createStepModel(call: OpenCall, { modelId, provider }: StepStartEvent, decision: ModelDecision): Model {
  const { steps, isContinuation } = call.invocation;
  const { run } = steps;
  const execute = () => (call.execute as Execution['execute'])();
  // The request is not accessible here, so the transport layer applies the decision to it.
  const send =
    run.enforced && decision.kind === 'proceed' ? () => withModelDecision(decision, run.signal, execute) : execute;
  const model = { specificationVersion: 'v4', modelId, provider, doGenerate: send, doStream: send };
  const observed = createObservedModel(model, steps, false);
  return run.enforced ? createControlledModel(observed, steps, decision, isContinuation) : observed;
}

/**
 * Records and limits the calls of `ai` 7 that module hooks cannot reach, through the SDK's global telemetry
 * integrations: those of a bundled app, and of one whose imports were linked before it started the instrumentation.
 */
export function observeUnhookedCalls(recorder: Recorder): void {
  const openCalls = new Map<string, OpenCall>();
  const getSteps = ({ callId }: Event) => openCalls.get(callId)?.invocation.steps;

  function takeInvocation(callId: string): Invocation | undefined {
    const call = openCalls.get(callId);
    openCalls.delete(callId);
    return call?.invocation;
  }

  function onError({ callId, error }: Event & { error: unknown }): void {
    const isAbort = error instanceof Error && error.name === 'AbortError';
    takeInvocation(callId)?.onError({ reason: isAbort ? 'cancelled' : 'error', error });
  }

  registry.AI_SDK_TELEMETRY_INTEGRATIONS ??= [];
  registry.AI_SDK_TELEMETRY_INTEGRATIONS.push({
    [OURS]: true,
    onStart(event: StartEvent) {
      const { callId, operationId, functionId: name, tools, messages: prompt } = event;
      const streaming = operationId === 'ai.streamText';
      if (!recorder.enabled || !(streaming || operationId === 'ai.generateText')) return;
      // These options remove the evidence from the events. The transport layer reads it from the requests.
      if (event.recordInputs === false || event.recordOutputs === false) return;
      const invocation = Invocation.start(recorder, { name, prompt, tools, streaming, detached: true });
      if (!invocation) return;
      reportDiagnostic?.({ type: 'hook', name: 'ai', version: event.aiVersion, problem: UNHOOKED_PROBLEM });
      invocation.steps.run.reportUnenforced(['replace-result'], UNHOOKED_PROBLEM.cause);
      if (openCalls.size >= MAX_OPEN_CALLS) {
        takeInvocation(openCalls.keys().next().value as string)?.onError({ reason: 'unknown', abandoned: true });
      }
      openCalls.set(callId, { invocation, streaming });
    },
    async onStepStart(event: StepStartEvent) {
      const call = openCalls.get(event.callId);
      if (!call) return;
      const toolChoice = typeof event.toolChoice === 'object' ? event.toolChoice.type : event.toolChoice;
      call.invocation.onStepStart(toolChoice, event.activeTools);
      call.model = createStepModel(call, event, await call.invocation.steps.onModelCallStart(event));
    },
    executeLanguageModelCall({ callId, execute }: Execution) {
      const call = openCalls.get(callId);
      if (!call?.model) return execute();
      call.execute = execute;
      return call.model[call.streaming ? 'doStream' : 'doGenerate']({ prompt: [] });
    },
    onLanguageModelCallEnd: (event: Event & Generation) => getSteps(event)?.onModelCallEnd(event),
    async executeTool(event: Execution & { toolCall: Part }) {
      const steps = getSteps(event);
      if (!steps) return event.execute();
      const call = toToolCall(event.toolCall);
      const decision = await steps.run.onToolCallStart(call);
      if (decision.kind === 'run')
        return raceWithSignal(steps.run.withinToolCall(call, event.execute), steps.run.signal);
      steps.onToolCallEnd(call, { value: decision.value, failed: false });
      // The SDK ignores a return value here, and sends an error's message to the model.
      throw new Error(decision.value);
    },
    onToolExecutionEnd: (event: Event & { toolOutput: Part }) =>
      getSteps(event)?.onStepEnd({ content: [event.toolOutput] }),
    onStepEnd: (event: Event & Generation) => getSteps(event)?.onStepEnd(event),
    onEnd(event: Event & EndEvent) {
      const invocation = takeInvocation(event.callId);
      invocation?.onEnd(event, () => inferConditionEnd(invocation, event.steps.length));
    },
    onAbort: ({ callId }: Event) => takeInvocation(callId)?.onError({ reason: 'cancelled' }),
    onStepError: onError,
    onError,
  });
}
