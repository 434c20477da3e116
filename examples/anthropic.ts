// An agent on the Anthropic SDK's tool runner. It imports nothing from loopledger.
import Anthropic from '@anthropic-ai/sdk';
import { betaZodTool } from '@anthropic-ai/sdk/helpers/beta/zod';
import { z } from 'zod';
import { readFile, TASK } from './support/billing.ts';

const message = await new Anthropic().beta.messages.toolRunner({
  model: 'claude-haiku-4-5',
  max_tokens: 1024,
  max_iterations: 10,
  messages: [{ role: 'user', content: TASK }],
  tools: [
    betaZodTool({
      name: 'read_file',
      description: 'Read a file',
      inputSchema: z.object({ path: z.string() }),
      run: ({ path }) => readFile(path),
    }),
  ],
});

// At its cap the runner returns as usual, with a message that still asks for tools.
const text = message.content.find((block) => block.type === 'text')?.text;
console.log(message.stop_reason === 'tool_use' ? 'No answer: the agent was stopped.' : text);
