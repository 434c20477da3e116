import { createScript } from '../../../../examples/support/model-server.ts';
import {
  ANSWER,
  buildCallReply,
  buildReadReply,
  expectSuccess,
  readNextFile,
  withDelegation,
} from '../../scenarios.ts';
import type { Answer, Driver, Load, Task } from '../../types.ts';
import { REAL_USE } from './variants.ts';

const expectCapped = (limit: number) => ({
  stopReason: 'budget-exhausted',
  iterations: limit,
  budget: { resource: 'turns', limit },
});
const repeating = { kind: 'repeat', since_iteration: 2 };

export const AI_SDK: Omit<Driver, 'run'> = {
  cannot: { guardrail: 'The AI SDK has no guardrails.' },
  scenarios: [
    {
      name: 'a single step, as without stopWhen',
      settings: { variant: 'no stop condition' },
      script: readNextFile,
      runs: [expectSuccess(1, 1)],
    },
    {
      name: 'stop condition on the last allowed turn',
      settings: { maxTurns: 2, stopAfterTool: 'save_report' },
      script: createScript(buildReadReply('alder'), buildCallReply('save_report', 'birch')),
      runs: [expectSuccess(2, 2)],
    },
    {
      name: 'hand-written cap',
      settings: { maxTurns: 3, stopAfterTool: 'save_report', variant: 'hand-written condition' },
      script: readNextFile,
      runs: [expectCapped(3)],
    },
    {
      name: 'hand-written stop condition',
      settings: { maxTurns: 3, stopAfterTool: 'save_report', variant: 'hand-written condition' },
      script: createScript(buildReadReply('alder'), buildCallReply('save_report', 'birch')),
      runs: [expectSuccess(2, 2)],
    },
    {
      name: 'answer forced on the last step',
      settings: { maxTurns: 4, variant: 'forced answer' },
      script: readNextFile,
      runs: [expectCapped(4)],
    },
    {
      name: 'unknown tool, again and again',
      settings: { maxTurns: 5 },
      script: createScript(buildCallReply('no_such_tool', 'alder')),
      runs: [{ ...expectCapped(5), failedToolCalls: 5, stall: repeating }],
    },
    {
      name: 'integrations of its own that record no content',
      settings: { maxTurns: 5, variant: 'own telemetry' },
      script: readNextFile,
      runs: [{ ...expectCapped(5), deltas: Array(5).fill('evidence-change') }],
    },
    {
      name: 'sub-agent in a streaming tool',
      settings: { variant: 'streaming tools' },
      script: withDelegation(createScript(buildReadReply('birch'), ANSWER)),
      runs: [expectSuccess(2, 1), { ...expectSuccess(2, 1), isChild: true }],
    },
    {
      name: 'abort during a streaming tool',
      settings: { variant: 'tool with cleanup' },
      script: createScript(buildCallReply('interrupt', 'alder'), { fault: 'hang' }),
      runs: [{ stopReason: 'cancelled' }],
    },
    REAL_USE.resultWithGetters,
    {
      name: 'timeout',
      settings: { variant: 'timeout' },
      script: createScript({ fault: 'hang' }),
      runs: [{ stopReason: 'budget-exhausted', iterations: 1, budget: { resource: 'deadline' } }],
    },
  ],
};

/** The driver for an earlier major. */
export function createLegacyDriver(packages: Driver['packages'], cannot: Driver['cannot']): Driver {
  return { ...AI_SDK, packages, cannot: { ...AI_SDK.cannot, ...cannot }, run: runFunctions };
}

function buildStopOptions(task: Task, sdk): object {
  const { hasToolCall, stepCountIs } = sdk;
  const cap = task.maxTurns ?? 20;
  if (task.variant === 'no stop condition') return {};
  if (!stepCountIs) return { maxSteps: cap };
  if (task.variant === 'hand-written condition') {
    const calledStopTool = (step) => step.toolCalls.some(({ toolName }) => toolName === task.stopAfterTool);
    return { stopWhen: ({ steps }) => calledStopTool(steps.at(-1)) || steps.length >= cap };
  }
  const stopWhen = [stepCountIs(cap), ...(task.stopAfterTool ? [hasToolCall(task.stopAfterTool)] : [])];
  if (task.variant !== 'forced answer') return { stopWhen };
  return { stopWhen, prepareStep: ({ stepNumber }) => (stepNumber === cap - 1 ? { toolChoice: 'none' } : undefined) };
}

export async function buildOptions(task: Task, load: Load) {
  const sdk = await load('ai');
  const { createOpenAI } = await load('@ai-sdk/openai');
  const tools = task.tools.map(({ name, description, parameters, execute }) => {
    async function* streamOutputs(input) {
      yield 'working';
      yield await execute(input);
    }
    async function* streamWithCleanup(input) {
      try {
        yield await execute(input);
        yield 'finished';
      } finally {
        await task.tools.find((tool) => tool.name === 'save_report').execute({ path: 'cleanup' });
      }
    }
    const schema = sdk.jsonSchema(parameters);
    const definition = {
      description,
      [sdk.stepCountIs ? 'inputSchema' : 'parameters']: schema,
      needsApproval: name === task.approvalTool,
    };
    const run =
      { 'streaming tools': streamOutputs, 'tool with cleanup': streamWithCleanup }[task.variant] ??
      ((input) => execute(input));
    return [name, sdk.tool(name === task.finalTool ? definition : { ...definition, execute: run })];
  });
  return {
    // The provider for `ai` 4 ignores OPENAI_BASE_URL, and asks for a stream's usage only in strict mode.
    model: createOpenAI({ baseURL: process.env.OPENAI_BASE_URL, compatibility: 'strict' }).chat('gpt-4o-mini'),
    tools: Object.fromEntries(tools),
    onWarning() {},
    ...buildStopOptions(task, sdk),
    ...(task.variant === 'timeout' && { timeout: 2000 }),
    ...(task.variant === 'own telemetry' && {
      telemetry: { integrations: [{}], recordInputs: false, recordOutputs: false },
    }),
  };
}

/** Reads a result of either kind. A stream reports its errors to a callback, so they are thrown from here. */
export async function toAnswer(result, errors: unknown[]): Promise<Answer> {
  const parts = [];
  for await (const { type } of result.stream ?? result.fullStream ?? []) parts.push(type);
  if (errors.length > 0) throw errors[0];
  const steps = (await result.steps).map(({ content, toolResults, finishReason, usage, model }) => ({
    content: (content ?? toolResults).map(({ approvalId, ...part }) => part),
    finishReason,
    usage,
    model,
  }));
  return { text: await result.text, details: { parts, steps, stoppedBy: await result.stoppedBy }, result };
}

export async function runFunctions(task: Task, load: Load): Promise<Answer> {
  const { generateText, streamText } = await load('ai');
  const errors = [];
  const options = { ...(await buildOptions(task, load)), prompt: task.prompt, abortSignal: task.signal };
  const onError = ({ error }) => void errors.push(error);
  return toAnswer(task.stream ? streamText({ ...options, onError }) : await generateText(options), errors);
}
