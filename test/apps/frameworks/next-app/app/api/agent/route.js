import { createOpenAI } from '@ai-sdk/openai';
import { isStepCount, jsonSchema, streamText } from 'ai';

const readFile = {
  inputSchema: jsonSchema({ type: 'object', properties: { path: { type: 'string' } } }),
  execute: async ({ path }) => `The text of ${path}.`,
};

export function POST() {
  return streamText({
    model: createOpenAI({ baseURL: process.env.OPENAI_BASE_URL }).chat('gpt-4o-mini'),
    tools: { read_file: readFile },
    stopWhen: isStepCount(10),
    prompt: 'Which invoices are unpaid?',
  }).toTextStreamResponse();
}
