// An agent on the Claude Agent SDK. It imports nothing from loopledger.
import { createSdkMcpServer, query, tool } from '@anthropic-ai/claude-agent-sdk';
import { z } from 'zod';
import { readFile, TASK } from './support/billing.ts';

const billing = createSdkMcpServer({
  name: 'billing',
  tools: [
    tool('read_file', 'Read a file', { path: z.string() }, async ({ path }) => ({
      content: [{ type: 'text', text: readFile(path) }],
    })),
  ],
});

const messages = query({
  prompt: TASK,
  options: {
    model: 'claude-haiku-4-5',
    maxTurns: 10,
    tools: [],
    mcpServers: { billing },
    allowedTools: ['mcp__billing__read_file'],
    settingSources: [],
  },
});

for await (const message of messages) {
  if (message.type !== 'result') continue;
  console.log(message.subtype === 'success' ? message.result : `No answer: ${message.errors.join(' ')}`);
  // After an error result the iterator would throw.
  break;
}
