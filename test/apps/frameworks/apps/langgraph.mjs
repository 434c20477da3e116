import { tool } from '@langchain/core/tools';
import { createReactAgent } from '@langchain/langgraph/prebuilt';
import { ChatOpenAI } from '@langchain/openai';
import { z } from 'zod';

const readFile = tool(async ({ path }) => `The text of ${path}.`, {
  name: 'read_file',
  description: 'Reads a file.',
  schema: z.object({ path: z.string() }),
});
const llm = new ChatOpenAI({ model: 'gpt-4o-mini', configuration: { baseURL: process.env.OPENAI_BASE_URL } });

try {
  const input = { messages: [{ role: 'user', content: 'Which invoices are unpaid?' }] };
  const { messages } = await createReactAgent({ llm, tools: [readFile] }).invoke(input, { recursionLimit: 20 });
  console.log(messages.at(-1).content);
} catch (error) {
  console.log(error.name);
}
