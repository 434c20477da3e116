// node openai-agents.mjs plain|stream
import { Agent, run, setTracingDisabled, tool } from '@openai/agents';
import { z } from 'zod';

setTracingDisabled(true);
const readFile = tool({
  name: 'read_file',
  description: 'Reads a file.',
  parameters: z.object({ path: z.string() }),
  execute: async ({ path }) => `The text of ${path}.`,
});
const agent = new Agent({ name: 'clerk', model: 'gpt-4o-mini', tools: [readFile] });

try {
  const stream = process.argv[2] === 'stream';
  const result = await run(agent, 'Which invoices are unpaid?', { stream, maxTurns: 10 });
  if (stream) await Array.fromAsync(result);
  console.log(result.finalOutput);
} catch (error) {
  console.log(error.constructor.name);
}
