// An agent on the Vercel AI SDK. It imports nothing from loopledger.
import { openai } from '@ai-sdk/openai';
import { isStepCount, ToolLoopAgent, tool } from 'ai';
import { z } from 'zod';
import { readFile, TASK } from './support/billing.ts';

const agent = new ToolLoopAgent({
  id: 'reconcile',
  model: openai('gpt-4o-mini'),
  stopWhen: isStepCount(10),
  tools: {
    read_file: tool({
      description: 'Read a file',
      inputSchema: z.object({ path: z.string() }),
      execute: ({ path }) => readFile(path),
    }),
  },
});

const result = await agent.generate({ prompt: TASK });
// At its cap the agent returns as usual, with no text.
console.log(result.text || `No answer after ${result.steps.length} steps.`);
