import { openai } from '@ai-sdk/openai';
import { generateText, isStepCount, jsonSchema, tool } from 'ai';

const inputSchema = jsonSchema({ type: 'object', properties: { path: { type: 'string' } } });

export async function runAgent() {
  const { text } = await generateText({
    model: openai.chat('gpt-4o-mini'),
    prompt: 'Which invoices are unpaid?',
    tools: { read_file: tool({ inputSchema, execute: ({ path }) => `The ledger of ${path}.` }) },
    stopWhen: isStepCount(10),
  });
  return text;
}
