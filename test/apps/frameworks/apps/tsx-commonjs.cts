// tsx compiles this file, and the ES modules that it imports, to CommonJS.
import { createOpenAI } from '@ai-sdk/openai';
import { generateText, isStepCount, jsonSchema, tool } from 'ai';

const readFile = tool({
  inputSchema: jsonSchema<{ path: string }>({ type: 'object', properties: { path: { type: 'string' } } }),
  execute: async ({ path }) => `The text of ${path}.`,
});

generateText({
  model: createOpenAI({ baseURL: process.env.OPENAI_BASE_URL }).chat('gpt-4o-mini'),
  tools: { read_file: readFile },
  stopWhen: isStepCount(10),
  prompt: 'Which invoices are unpaid?',
}).then(({ text }) => console.log(text));
