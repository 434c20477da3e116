// An agent on the OpenAI Agents SDK. It imports nothing from loopledger.
import { Agent, MaxTurnsExceededError, run, setTracingDisabled, tool } from '@openai/agents';
import { z } from 'zod';
import { readFile, TASK } from './support/billing.ts';

// The SDK would upload its own traces to OpenAI. loopledger does not need them.
setTracingDisabled(true);

const agent = new Agent({
  name: 'reconcile',
  model: 'gpt-4o-mini',
  tools: [
    tool({
      name: 'read_file',
      description: 'Read a file',
      parameters: z.object({ path: z.string() }),
      execute: ({ path }) => readFile(path),
    }),
  ],
});

try {
  const result = await run(agent, TASK, { maxTurns: 10 });
  console.log(result.finalOutput);
} catch (error) {
  if (!(error instanceof MaxTurnsExceededError)) throw error;
  console.log(`No answer: ${error.message}`);
}
