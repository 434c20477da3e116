import OpenAI from 'openai';
import { CAP, PROMPT, readFile, runVariant, stream, TOOL } from './task.mjs';

const client = new OpenAI();
const helpers = client.chat.completions.runTools ? client.chat.completions : client.beta.chat.completions;
const model = 'gpt-4o-mini';
const messages = [{ role: 'user', content: PROMPT }];

async function runResponsesLoop(responses) {
  const input = [...messages];
  for (let turn = 1; turn <= CAP; turn++) {
    let response = await responses.create({ model, input, stream, tools: [{ type: 'function', ...TOOL }] });
    if (stream) response = (await Array.fromAsync(response)).at(-1).response;
    const [item] = response.output;
    if (item.type === 'message') return item.content[0].text;
    input.push(item, {
      type: 'function_call_output',
      call_id: item.call_id,
      output: readFile(JSON.parse(item.arguments)),
    });
  }
}

runVariant({
  async chat() {
    const params = { model, messages, tools: [{ type: 'function', function: TOOL }] };
    for (let turn = 1; turn <= CAP; turn++) {
      const completion = await (stream
        ? helpers.stream(params).finalChatCompletion()
        : client.chat.completions.create(params));
      const { message } = completion.choices[0];
      const [call] = message.tool_calls ?? [];
      if (!call) return message.content;
      messages.push(message, {
        role: 'tool',
        tool_call_id: call.id,
        content: readFile(JSON.parse(call.function.arguments)),
      });
    }
  },
  responses: () => runResponsesLoop(client.responses),
  'beta.responses': () => runResponsesLoop(client.beta.responses),
  async runTools() {
    const tools = [{ type: 'function', function: { ...TOOL, parse: JSON.parse, function: readFile } }];
    const runner = helpers.runTools({ model, messages, tools, stream }, { maxChatCompletions: CAP });
    return `${await runner.finalContent()} outcome: ${runner.loopledger?.status}`;
  },
});
