import type { Driver } from '../types.ts';
import { HAND_WRITTEN, NO_ERROR_FLAG, runHandWrittenLoop } from './support/hand-written.ts';

export default {
  ...HAND_WRITTEN,
  differs: { ...HAND_WRITTEN.differs, 'tool error': NO_ERROR_FLAG },

  async run(task, load) {
    const { completions } = new (await load('openai')).OpenAI().chat;
    const options = { signal: task.signal };
    const messages = [{ role: 'user', content: task.prompt }];
    const tools = task.tools.map(({ execute, ...definition }) => ({ type: 'function', function: definition }));
    const params = { model: 'gpt-4o-mini', messages, ...(task.variant !== 'no tools' && { tools }) };

    return runHandWrittenLoop(task, async (results) => {
      messages.push(...results.map(({ id, content }) => ({ role: 'tool', tool_call_id: id, content })));
      const completion = await (task.stream
        ? completions.stream(params, options).finalChatCompletion()
        : completions.create(params, options));
      const { message } = completion.choices[0];
      messages.push(message);
      const calls = (message.tool_calls ?? []).map(({ id, function: { name, arguments: json } }) => ({
        id,
        name,
        args: JSON.parse(json),
      }));
      return { text: message.content, details: completion, calls };
    });
  },
} satisfies Driver;
