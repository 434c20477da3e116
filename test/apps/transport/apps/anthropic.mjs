import Anthropic from '@anthropic-ai/sdk';
import { CAP, PROMPT, readFile, runVariant, stream, TOOL } from './task.mjs';

const client = new Anthropic();
const tool = { name: TOOL.name, input_schema: TOOL.parameters };
const params = {
  model: 'claude-haiku-4-5',
  max_tokens: 100,
  messages: [{ role: 'user', content: PROMPT }],
  tools: [tool],
};

runVariant({
  async messages() {
    for (let turn = 1; turn <= CAP; turn++) {
      const { content } = await (stream
        ? client.messages.stream(params).finalMessage()
        : client.messages.create(params));
      const [block] = content;
      if (block.type === 'text') return block.text;
      const result = { type: 'tool_result', tool_use_id: block.id, content: readFile(block.input) };
      params.messages.push({ role: 'assistant', content }, { role: 'user', content: [result] });
    }
  },
  async toolRunner() {
    const tools = [{ ...tool, parse: (input) => input, run: readFile }];
    const message = await client.beta.messages.toolRunner({ ...params, tools, stream, max_iterations: CAP });
    return message.content[0].text;
  },
});
