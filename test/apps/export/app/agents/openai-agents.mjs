import { Agent, run, tool } from '@openai/agents';

const readFile = tool({
  name: 'read_file',
  description: 'Reads a file.',
  parameters: {
    type: 'object',
    properties: { path: { type: 'string' } },
    required: ['path'],
    additionalProperties: false,
  },
  execute: ({ path }) => `The ledger of ${path}.`,
});

export async function runAgent() {
  const agent = new Agent({ name: 'clerk', model: 'gpt-4o-mini', tools: [readFile] });
  return (await run(agent, 'Which invoices are unpaid?', { maxTurns: 10 })).finalOutput;
}
