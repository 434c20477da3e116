import { createScript } from '../../../examples/support/model-server.ts';
import { ANSWER, buildCallReply, buildReadReply, expectSuccess, readNextFile } from '../scenarios.ts';
import type { Driver, Task } from '../types.ts';
import { createModelAndTools, LANGCHAIN, runGraph } from './support/langchain.ts';
import { createVariant, REAL_USE } from './support/variants.ts';

const limited = (name: string, iterations: number, resource: string) =>
  createVariant(name, readNextFile, { stopReason: 'budget-exhausted', iterations, budget: { resource, limit: 3 } });

function buildMiddleware(task: Task, langchain, model) {
  if (task.approvalTool) return [langchain.humanInTheLoopMiddleware({ interruptOn: { [task.approvalTool]: true } })];
  if (task.forbiddenTool) return [langchain.piiMiddleware('secret', { detector: 'Look into', strategy: 'block' })];
  const turnAway = { canJumpTo: ['end'], hook: () => ({ jumpTo: 'end', messages: [new langchain.AIMessage('No.')] }) };
  const variants = {
    'model call limit': () => langchain.modelCallLimitMiddleware({ runLimit: 3 }),
    'model call limit that throws': () => langchain.modelCallLimitMiddleware({ runLimit: 3, exitBehavior: 'error' }),
    'tool call limit': () => langchain.toolCallLimitMiddleware({ runLimit: 3, exitBehavior: 'end' }),
    'tool call limit that throws': () => langchain.toolCallLimitMiddleware({ runLimit: 3, exitBehavior: 'error' }),
    'turned away': () => langchain.createMiddleware({ name: 'Doorman', beforeAgent: turnAway }),
    'asks the model itself': () =>
      langchain.createMiddleware({
        name: 'Adviser',
        wrapModelCall: (request, next) => model.invoke(task.prompt).then(() => next(request)),
      }),
    retry: () => langchain.modelRetryMiddleware({ maxRetries: 1, initialDelayMs: 1 }),
  };
  return task.variant in variants ? [variants[task.variant]()] : [];
}

export default {
  ...LANGCHAIN,
  scenarios: [
    ...Object.values(REAL_USE),
    limited('model call limit', 3, 'turns'),
    limited('model call limit that throws', 3, 'turns'),
    limited('tool call limit', 4, 'tool_calls'),
    limited('tool call limit that throws', 4, 'tool_calls'),
    createVariant('asks the model itself', createScript(buildReadReply('alder'), ANSWER), expectSuccess(2, 1)),
    createVariant('tool classes', createScript(buildCallReply('broken', 'alder'), ANSWER), {
      ...expectSuccess(2, 1),
      failedToolCalls: 1,
    }),
    {
      name: 'retry middleware that gives up',
      settings: { variant: 'retry' },
      script: createScript(buildReadReply('alder'), { status: 500 }),
      runs: [{ stopReason: 'error', iterations: 2 }],
    },
    createVariant('turned away', createScript(ANSWER), { stopReason: 'policy-blocked', iterations: 0 }),
    createVariant(
      'output tool',
      createScript(buildReadReply('alder'), { calls: [{ tool: 'verdict', args: { verdict: 'paid' } }] }),
      expectSuccess(2, 2),
    ),
  ],

  async run(task, load) {
    const langchain = await load('langchain');
    const { MemorySaver } = await load('@langchain/langgraph');
    const schema = { title: 'verdict', type: 'object', properties: { verdict: { type: 'string' } } };
    const strategy = { 'structured output': 'providerStrategy', 'output tool': 'toolStrategy' }[task.variant];
    const { model, tools } = await createModelAndTools(task, load);
    const agent = langchain.createAgent({
      name: 'clerk',
      model,
      tools,
      middleware: buildMiddleware(task, langchain, model),
      checkpointer: task.approvalTool && new MemorySaver(),
      responseFormat: strategy && langchain[strategy](schema),
    });
    return runGraph(agent, task, load);
  },
} satisfies Driver;
