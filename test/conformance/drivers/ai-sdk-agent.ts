import { buildReadReply, readNextFile } from '../scenarios.ts';
import type { Driver } from '../types.ts';
import { AI_SDK, buildOptions, toAnswer } from './support/ai-sdk.ts';

export default {
  cannot: AI_SDK.cannot,
  scenarios: [
    {
      name: 'default cap',
      settings: { variant: 'no stop condition' },
      script: ({ turn }) => buildReadReply(`file-${'abcdefghijklmnopqrst'[turn - 1]}`),
      runs: [{ stopReason: 'budget-exhausted', iterations: 20, budget: { resource: 'turns', limit: 20 } }],
    },
    {
      name: 'cap set by prepareCall',
      settings: { variant: 'prepareCall' },
      script: readNextFile,
      runs: [{ stopReason: 'budget-exhausted', iterations: 2, budget: { resource: 'turns', limit: 2 } }],
    },
  ],

  async run(task, load) {
    const { ToolLoopAgent, isStepCount } = await load('ai');
    const errors = [];
    const agent = new ToolLoopAgent({
      ...(await buildOptions(task, load)),
      id: 'clerk',
      onError: ({ error }) => void errors.push(error),
      ...(task.variant === 'prepareCall' && { prepareCall: (call) => ({ ...call, stopWhen: isStepCount(2) }) }),
    });
    const call = { prompt: task.prompt, abortSignal: task.signal };
    return toAnswer(await (task.stream ? agent.stream(call) : agent.generate(call)), errors);
  },
} satisfies Driver;
