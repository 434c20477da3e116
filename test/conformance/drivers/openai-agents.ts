import { createScript } from '../../../examples/support/model-server.ts';
import { ANSWER, buildCallReply, buildReadReply, expectCapped, expectSuccess, readNextFile } from '../scenarios.ts';
import type { Driver, Task } from '../types.ts';
import { createVariant, REAL_USE, withToolCall } from './support/variants.ts';

const MODEL = 'gpt-4o-mini';
const HAND_OFF = { calls: [{ tool: 'transfer_to_specialist', args: {} }] };
const tripwire = { name: 'tripwire', execute: async () => ({ tripwireTriggered: true, outputInfo: null }) };
const askSpecialist = withToolCall('specialist', 'input');

function buildTools(task: Task, sdk, z) {
  const forbid = { name: 'forbid', run: async () => ({ behavior: { type: 'throwException' } }) };
  return task.tools.map((each) =>
    sdk.tool({
      ...each,
      ...(task.variant === 'zod tools' && { parameters: z.object({ path: z.string() }) }),
      needsApproval: each.name === task.approvalTool,
      inputGuardrails: each.name === task.forbiddenTool ? [sdk.defineToolInputGuardrail(forbid)] : [],
    }),
  );
}

function buildAgent(task: Task, sdk, z, OpenAI) {
  const tools = buildTools(task, sdk, z);
  const specialist = new sdk.Agent({ name: 'specialist', model: MODEL, tools });
  const stopAt = task.stopAfterTool ?? task.finalTool;
  const variants = {
    handoff: () => ({ handoffs: [specialist] }),
    'as tool': () => ({ tools: [specialist.asTool({ toolName: 'specialist', runOptions: { maxTurns: 3 } })] }),
    'shell tool': () => ({ tools: [sdk.shellTool({ shell: { run: async () => ({ output: [] }) } })] }),
    'input guardrail': () => ({ inputGuardrails: [{ ...tripwire, runInParallel: false }] }),
    'output guardrail': () => ({ outputGuardrails: [tripwire] }),
    'chat completions': () => ({ model: new sdk.OpenAIChatCompletionsModel(new OpenAI(), MODEL) }),
    'structured output': () => ({ outputType: z.object({ verdict: z.string() }) }),
    retry: () => ({
      model: new sdk.OpenAIResponsesModel(new OpenAI({ maxRetries: 0 }), MODEL),
      modelSettings: { retry: { maxRetries: 1, policy: () => true, backoff: { initialDelayMs: 1 } } },
    }),
  };
  return new sdk.Agent({
    name: 'clerk',
    model: MODEL,
    tools,
    ...(stopAt && { toolUseBehavior: { stopAtToolNames: [stopAt] } }),
    ...variants[task.variant]?.(),
  });
}

async function runOnce(sdk, agent, input, task: Task, events: string[]) {
  const result = await sdk.run(agent, input, {
    stream: task.stream,
    signal: task.signal,
    maxTurns: task.maxTurns ?? 20,
    toolNotFoundBehavior: 'return_error_to_model',
    ...(task.variant === 'error handler' && {
      errorHandlers: {
        maxTurns: ({ error }) => ({ finalOutput: `Gave up after ${error.state.history.length} items.` }),
      },
    }),
  });
  if (!task.stream) return result;
  for await (const event of result) {
    events.push(event.name ?? event.type);
    if (task.variant === 'leave early') break;
  }
  await result.completed;
  return result;
}

export default {
  scenarios: [
    ...Object.values(REAL_USE),
    createVariant('handoff', createScript(buildReadReply('alder'), HAND_OFF, buildReadReply('birch'), ANSWER), {
      ...expectSuccess(4, 3),
      nodes: ['clerk', 'clerk', 'specialist', 'specialist'],
    }),
    {
      ...createVariant(
        'as tool',
        askSpecialist(readNextFile),
        { ...expectSuccess(2, 1), failedToolCalls: 1 },
        { ...expectCapped(3), isChild: true },
      ),
      name: 'agent as a tool, at its cap',
      core: true,
    },
    createVariant('as tool', askSpecialist(createScript(buildReadReply('birch'), ANSWER)), expectSuccess(2, 1), {
      ...expectSuccess(2, 1),
      isChild: true,
    }),
    {
      ...createVariant('error handler', readNextFile, expectCapped(3)),
      settings: { variant: 'error handler', maxTurns: 3 },
    },
    createVariant('input guardrail', createScript(ANSWER), { stopReason: 'policy-blocked', iterations: 0 }),
    createVariant('output guardrail', createScript(buildReadReply('alder'), ANSWER), {
      stopReason: 'policy-blocked',
      iterations: 2,
    }),
    createVariant('chat completions', createScript(buildReadReply('alder'), { ...ANSWER, finish: 'length' }), {
      stopReason: 'budget-exhausted',
      iterations: 2,
      budget: { resource: 'tokens' },
    }),
    createVariant('own processors', createScript(buildCallReply('broken', 'alder'), ANSWER), {
      ...expectSuccess(2, 1),
      failedToolCalls: 1,
    }),
  ],

  async run(task, load) {
    const sdk = await load('@openai/agents');
    // Takes out the SDK's uploader before tracing can be switched on.
    sdk.setTraceProcessors([]);
    sdk.setTracingDisabled(task.variant !== 'own processors');

    const agent = buildAgent(task, sdk, (await load('zod')).z, (await load('openai')).OpenAI);
    const events = [];
    let result = await runOnce(sdk, agent, task.prompt, task, events);
    if (task.resume) {
      // As a server does between two requests.
      const state = await sdk.RunState.fromString(agent, result.state.toString());
      for (const call of state.getInterruptions()) state[task.resume](call);
      result = await runOnce(sdk, agent, state, task, events);
    }
    const details = {
      history: result.history,
      paused: result.interruptions.length,
      cancelled: result.cancelled,
      events,
    };
    return { text: result.finalOutput, details, result };
  },
} satisfies Driver;
