import { createScript } from '../../../examples/support/model-server.ts';
import { ANSWER, buildCallReply, buildReadReply, expectCapped, expectSuccess, readNextFile } from '../scenarios.ts';
import type { Driver, Task } from '../types.ts';
import { createVariant, REAL_USE, withToolCall } from './support/variants.ts';

const askSpecialist = withToolCall('agent-specialist', 'prompt');

function buildAgent(task: Task, { Agent, createTool, openai, z }) {
  const buildTool = ({ name, description, execute }) =>
    createTool({
      id: name,
      description,
      inputSchema: z.object({ path: z.string() }),
      requireApproval: name === task.approvalTool,
      execute: task.variant === 'client tool' ? undefined : (args) => execute(args),
    });
  const base = {
    instructions: 'Look into it.',
    model: openai.chat('gpt-4o-mini'),
    tools: Object.fromEntries(task.tools.map((tool) => [tool.name, buildTool(tool)])),
  };
  const forbid = {
    id: 'forbid',
    processOutputStep: ({ toolCalls, messages, abort }) =>
      toolCalls?.some(({ toolName }) => toolName === task.forbiddenTool) ? abort('Forbidden.') : messages,
  };
  const variants = {
    'input processor': () => ({ inputProcessors: [{ id: 'block', processInput: ({ abort }) => abort('No.') }] }),
    'output processor': () => ({
      outputProcessors: [{ id: 'block', processOutputResult: ({ abort }) => abort('No.') }],
    }),
    "agent's default options": () => ({ defaultOptions: { maxSteps: 3 } }),
    'tools added by a processor': () => ({
      tools: {},
      inputProcessors: [{ id: 'add', processInputStep: () => ({ tools: base.tools }) }],
    }),
    'model router': () => ({ model: { id: 'openai/gpt-4o-mini', url: process.env.OPENAI_BASE_URL, apiKey: 'none' } }),
    'fallback model': () => ({ model: [{ model: base.model }, { model: openai.chat('gpt-4o') }] }),
    supervisor: () => ({ agents: { specialist: new Agent({ ...base, id: 'specialist', name: 'specialist' }) } }),
  };
  return new Agent({
    ...base,
    id: 'clerk',
    name: 'clerk',
    ...(task.forbiddenTool && { outputProcessors: [forbid] }),
    ...variants[task.variant]?.(),
  });
}

function buildOptions(task: Task, { ai, z }) {
  const stopAt = task.stopAfterTool ?? task.finalTool;
  const variants = {
    'default cap': { maxSteps: undefined },
    "agent's default options": { maxSteps: undefined },
    'step count as a stop condition': { maxSteps: undefined, stopWhen: ai.isStepCount(7) },
    'structured output': { structuredOutput: { schema: z.object({ verdict: z.string() }) } },
    'fallback model': { modelSettings: { maxRetries: 0 } },
    'total timeout': { modelSettings: { timeout: { totalMs: 1000 } } },
    'hook that stops': { maxSteps: 2, onIterationComplete: ({ iteration }) => ({ continue: iteration < 2 }) },
    'hook that goes on': { maxSteps: 2, onIterationComplete: () => ({ continue: true, feedback: 'Again.' }) },
    supervisor: { delegation: { messageFilter: () => [] } },
  };
  return Object.fromEntries(
    Object.entries({
      abortSignal: task.signal,
      maxSteps: task.maxTurns ?? 20,
      modelSettings: { maxRetries: 1 },
      stopWhen: stopAt && ai.hasToolCall(stopAt),
      ...variants[task.variant],
    }).filter(([, value]) => value !== undefined),
  );
}

async function finish(result, task: Task, chunks: string[]) {
  if (!task.stream) return result;
  for await (const { type } of result.fullStream) {
    chunks.push(type);
    if (task.variant === 'leave early') break;
  }
  const full = await result.getFullOutput();
  if (full.error) throw full.error;
  return full;
}

export default {
  scrub: (json) => json.replaceAll(/[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/g, 'ID'),
  scenarios: [
    REAL_USE.invalidArguments,
    REAL_USE.unknownTool,
    REAL_USE.structuredOutput,
    REAL_USE.resultWithGetters,
    // Mastra's loop goes on without a reader.
    { ...REAL_USE.abandonedStream, script: createScript(buildReadReply('alder'), ANSWER), runs: [expectSuccess(2, 1)] },
    createVariant('default cap', readNextFile, expectCapped(5)),
    createVariant("agent's default options", readNextFile, expectCapped(3)),
    createVariant('step count as a stop condition', readNextFile, expectCapped(7)),
    createVariant('input processor', createScript(ANSWER), { stopReason: 'policy-blocked', iterations: 0 }),
    createVariant('output processor', createScript(buildReadReply('alder'), ANSWER), {
      stopReason: 'policy-blocked',
      iterations: 2,
    }),
    createVariant('hook that stops', readNextFile, expectSuccess(2, 2)),
    createVariant('hook that goes on', createScript(ANSWER), { ...expectCapped(2), toolCalls: 0 }),
    createVariant('tools added by a processor', createScript(buildCallReply('broken', 'alder'), ANSWER), {
      ...expectSuccess(2, 1),
      failedToolCalls: 1,
    }),
    createVariant('client tool', createScript(buildCallReply('save_report', 'alder')), expectSuccess(1, 1)),
    createVariant('model router', createScript(buildReadReply('alder'), ANSWER), expectSuccess(2, 1)),
    createVariant(
      'fallback model',
      ({ turn, model }) => (turn === 1 ? buildReadReply('alder') : model === 'gpt-4o' ? ANSWER : { status: 400 }),
      expectSuccess(2, 1),
    ),
    createVariant('total timeout', createScript({ fault: 'hang' }), {
      stopReason: 'budget-exhausted',
      budget: { resource: 'deadline', limit: 1000 },
    }),
    createVariant('supervisor', askSpecialist(createScript(buildReadReply('birch'), ANSWER)), expectSuccess(2, 1), {
      ...expectSuccess(2, 1),
      isChild: true,
    }),
  ],

  async run(task, load) {
    const [{ Agent }, { createTool }, { openai }, ai, { z }] = await Promise.all(
      ['@mastra/core/agent', '@mastra/core/tools', '@ai-sdk/openai', 'ai', 'zod'].map(load),
    );
    const agent = buildAgent(task, { Agent, createTool, openai, z });
    const options = buildOptions(task, { ai, z });
    const chunks = [];
    if (task.resume) new (await load('@mastra/core')).Mastra({ agents: { agent }, logger: false });
    let result = await finish(await agent[task.stream ? 'stream' : 'generate'](task.prompt, options), task, chunks);
    if (task.resume) {
      const method = `${task.resume === 'approve' ? 'approve' : 'decline'}ToolCall${task.stream ? '' : 'Generate'}`;
      result = await finish(await agent[method]({ ...options, runId: result.runId }), task, chunks);
    }
    const { text, finishReason, object, tripwire, totalUsage, steps } = result;
    return { text, details: { finishReason, object, tripwire, totalUsage, steps: steps.length, chunks }, result };
  },
} satisfies Driver;
