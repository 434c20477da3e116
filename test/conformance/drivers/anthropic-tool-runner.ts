import { createScript } from '../../../examples/support/model-server.ts';
import { ANSWER, buildCallReply, buildReadReply, expectSuccess } from '../scenarios.ts';
import type { Driver } from '../types.ts';
import { CLAUDE, extractText } from './support/anthropic.ts';

export default {
  cannot: {
    approval: 'The runner has no approvals.',
    guardrail: 'The runner has no guardrails.',
  },
  scenarios: [
    {
      name: 'unknown tool',
      script: createScript(buildCallReply('missing', 'alder'), buildReadReply('birch'), ANSWER),
      runs: [{ ...expectSuccess(3, 2), failedToolCalls: 1 }],
    },
    {
      name: 'tools that start while the reply streams',
      only: 'streaming',
      settings: { variant: 'eager' },
      script: createScript(buildReadReply('alder', 'birch'), buildReadReply('cedar'), ANSWER),
      runs: [expectSuccess(3, 3)],
    },
  ],

  async run(task, load) {
    const client = new (await load('@anthropic-ai/sdk')).Anthropic();
    const { betaTool } = await load('@anthropic-ai/sdk/helpers/beta/json-schema');
    const params = {
      ...CLAUDE,
      messages: [{ role: 'user', content: task.prompt }],
      tools: task.tools.map(({ name, description, parameters, execute }) =>
        betaTool({ name, description, inputSchema: parameters, run: execute }),
      ),
      max_iterations: task.maxTurns ?? 20,
      stream: task.stream,
      runToolsEagerly: task.variant === 'eager',
    };
    const runner = client.beta.messages.toolRunner(params, { signal: task.signal });

    for await (const turn of runner) {
      const message = task.stream ? await turn.finalMessage() : turn;
      const calls = (tool) => message.content.some((block) => block.type === 'tool_use' && block.name === tool);
      if (calls(task.stopAfterTool)) await runner.generateToolResponse();
      if (calls(task.stopAfterTool) || calls(task.finalTool)) return { text: extractText(message), details: message };
    }
    const message = await runner;
    return { text: extractText(message), details: { message, messages: runner.params.messages }, result: message };
  },
} satisfies Driver;
