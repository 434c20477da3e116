import { createScript } from '../../../examples/support/model-server.ts';
import { ANSWER, buildReadReply, expectSuccess } from '../scenarios.ts';
import type { Driver } from '../types.ts';

export default {
  cannot: {
    approval: 'The runner has no approvals.',
    guardrail: 'The runner has no guardrails.',
    'stop condition': 'The only way to stop the runner is to abort it.',
  },
  differs: {
    'tool error': {
      because: 'A tool that throws fails the runner.',
      runs: [{ stopReason: 'error', iterations: 1, toolCalls: 1 }],
    },
  },
  scenarios: [
    {
      name: 'invalid arguments beside valid ones',
      script: createScript(
        { calls: [{ tool: 'read_file', args: '{"path":' }, ...buildReadReply('alder').calls] },
        ANSWER,
      ),
      runs: [expectSuccess(2, 2)],
    },
    {
      name: 'tools from a schema helper',
      settings: { variant: 'zod' },
      script: createScript(buildReadReply('alder', 'birch'), ANSWER),
      runs: [{ ...expectSuccess(2, 2), deltas: ['evidence-change'] }],
    },
  ],

  async run(task, load) {
    const client = new (await load('openai')).OpenAI();
    const [{ z }, { zodFunction }] = task.variant ? [await load('zod'), await load('openai/helpers/zod')] : [{}, {}];
    const tools = task.tools.map(({ execute, ...definition }) => {
      const invoke = (args) => (definition.name === task.finalTool ? runner.abort() : execute(args));
      return task.variant === 'zod'
        ? zodFunction({ name: definition.name, parameters: z.object({ path: z.string() }), function: invoke })
        : { type: 'function', function: { ...definition, parse: JSON.parse, function: invoke } };
    });
    const runner = client.chat.completions.runTools(
      { model: 'gpt-4o-mini', messages: [{ role: 'user', content: task.prompt }], tools, stream: task.stream },
      { signal: task.signal, maxChatCompletions: task.maxTurns ?? 20 },
    );
    return { text: await runner.finalContent(), details: runner.messages, result: runner };
  },
} satisfies Driver;
