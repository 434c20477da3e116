import type { Driver } from '../types.ts';
import { CLAUDE, extractText } from './support/anthropic.ts';
import { HAND_WRITTEN, runHandWrittenLoop } from './support/hand-written.ts';

export default {
  ...HAND_WRITTEN,

  async run(task, load) {
    const client = new (await load('@anthropic-ai/sdk')).Anthropic();
    const options = { signal: task.signal };
    const messages = [{ role: 'user', content: task.prompt }];
    const tools = task.tools.map(({ name, description, parameters }) => ({
      name,
      description,
      input_schema: parameters,
    }));
    const params = { ...CLAUDE, messages, ...(task.variant !== 'no tools' && { tools }) };

    return runHandWrittenLoop(task, async (results) => {
      const blocks = results.map(({ id, content, failed }) => ({
        type: 'tool_result',
        tool_use_id: id,
        content,
        is_error: failed,
      }));
      if (blocks.length) messages.push({ role: 'user', content: blocks });
      const message = await (task.stream
        ? client.messages.stream(params, options).finalMessage()
        : client.messages.create(params, options));
      messages.push({ role: 'assistant', content: message.content });
      const calls = message.content
        .filter((block) => block.type === 'tool_use')
        .map(({ id, name, input }) => ({ id, name, args: input }));
      return { text: extractText(message), details: message, calls };
    });
  },
} satisfies Driver;
