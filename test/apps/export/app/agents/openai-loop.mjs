import OpenAI from 'openai';

const MAX_TURNS = 10;
const parameters = { type: 'object', properties: { path: { type: 'string' } } };
const tools = [{ type: 'function', function: { name: 'read_file', parameters } }];

export async function runAgent() {
  const client = new OpenAI();
  const messages = [{ role: 'user', content: 'Which invoices are unpaid?' }];
  for (let turn = 0; turn < MAX_TURNS; turn++) {
    const { message } = (await client.chat.completions.create({ model: 'gpt-4o-mini', messages, tools })).choices[0];
    if (!message.tool_calls?.length) return message.content;
    messages.push(message);
    for (const call of message.tool_calls) {
      const content = `The ledger of ${JSON.parse(call.function.arguments).path}.`;
      messages.push({ role: 'tool', tool_call_id: call.id, content });
    }
  }
  return 'Out of turns.';
}
