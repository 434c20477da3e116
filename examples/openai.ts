// A hand-written loop on the OpenAI client. It imports nothing from loopledger.
import OpenAI from 'openai';
import { readFile, TASK } from './support/billing.ts';

const MAX_TURNS = 10;

const client = new OpenAI();
const messages: OpenAI.ChatCompletionMessageParam[] = [{ role: 'user', content: TASK }];
const tools: OpenAI.ChatCompletionTool[] = [
  {
    type: 'function',
    function: {
      name: 'read_file',
      description: 'Read a file',
      parameters: { type: 'object', properties: { path: { type: 'string' } }, required: ['path'] },
    },
  },
];

async function reconcile(): Promise<string | null> {
  for (let turn = 1; turn <= MAX_TURNS; turn++) {
    const { choices } = await client.chat.completions.create({ model: 'gpt-4o-mini', messages, tools });
    const { message } = choices[0] as OpenAI.ChatCompletion.Choice;
    if (!message.tool_calls?.length) return message.content;
    messages.push(message);
    for (const call of message.tool_calls) {
      if (call.type !== 'function') continue;
      const { path } = JSON.parse(call.function.arguments);
      messages.push({ role: 'tool', tool_call_id: call.id, content: readFile(path) });
    }
  }
  return `No answer after ${MAX_TURNS} turns.`;
}

// An enforced stop arrives as an error, since this loop has no cap that the client knows of.
console.log(await reconcile().catch((error) => `No answer: ${error.message}`));
