import { createScript } from '../../../examples/support/model-server.ts';
import { ANSWER, buildReadReply, expectSuccess } from '../scenarios.ts';
import type { Driver } from '../types.ts';
import { HAND_WRITTEN, NO_ERROR_FLAG, runHandWrittenLoop } from './support/hand-written.ts';

export default {
  ...HAND_WRITTEN,
  differs: { ...HAND_WRITTEN.differs, 'tool error': NO_ERROR_FLAG },
  scenarios: [
    ...HAND_WRITTEN.scenarios,
    {
      name: 'transcript kept by the server',
      settings: { variant: 'previous response' },
      script: createScript(buildReadReply('alder'), buildReadReply('birch'), ANSWER),
      runs: [{ ...expectSuccess(3, 2), deltas: ['evidence-change', 'evidence-change'] }],
    },
  ],

  async run(task, load) {
    const { responses } = new (await load('openai')).OpenAI();
    const tools = task.tools.map(({ execute, ...definition }) => ({ type: 'function', ...definition }));
    let history = { input: [{ role: 'user', content: task.prompt }] };

    async function respond(params) {
      const options = { signal: task.signal };
      if (!task.stream) return responses.create(params, options);
      for await (const event of await responses.create({ ...params, stream: true }, options)) {
        if (event.response && event.response.status !== 'in_progress') return event.response;
      }
      throw new Error('The stream was aborted.');
    }

    return runHandWrittenLoop(task, async (results) => {
      const outputs = results.map(({ id, content }) => ({
        type: 'function_call_output',
        call_id: id,
        output: content,
      }));
      const input = [...history.input, ...outputs];
      const offered = task.variant !== 'no tools' && { tools };
      const response = await respond({ model: 'gpt-4o-mini', ...history, input, ...offered });
      history =
        task.variant === 'previous response'
          ? { input: [], previous_response_id: response.id }
          : { input: [...input, ...response.output] };
      const calls = response.output
        .filter((item) => item.type === 'function_call')
        .map((item) => ({ id: item.call_id, name: item.name, args: JSON.parse(item.arguments) }));
      const text = response.output.find((item) => item.type === 'message')?.content[0].text;
      return { text, details: response, calls };
    });
  },
} satisfies Driver;
