// An agent on Mastra. It imports nothing from loopledger.
import { openai } from '@ai-sdk/openai';
import { Agent } from '@mastra/core/agent';
import { createTool } from '@mastra/core/tools';
import { z } from 'zod';
import { readFile, TASK } from './support/billing.ts';

const agent = new Agent({
  id: 'reconcile',
  name: 'reconcile',
  instructions: 'You reconcile invoices.',
  model: openai('gpt-4o-mini'),
  tools: {
    read_file: createTool({
      id: 'read_file',
      description: 'Read a file',
      inputSchema: z.object({ path: z.string() }),
      execute: async ({ path }) => readFile(path),
    }),
  },
});

const result = await agent.generate(TASK, { maxSteps: 10 });
// At its cap the agent returns as usual, with no text.
console.log(result.text || `No answer after ${result.steps.length} steps.`);
