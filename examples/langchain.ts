// An agent on LangChain's createAgent. It imports nothing from loopledger.
import { GraphRecursionError } from '@langchain/langgraph';
import { ChatOpenAI } from '@langchain/openai';
import { createAgent, tool } from 'langchain';
import { z } from 'zod';
import { readFile, TASK } from './support/billing.ts';

const agent = createAgent({
  name: 'reconcile',
  model: new ChatOpenAI({ model: 'gpt-4o-mini' }),
  tools: [
    tool(({ path }: { path: string }) => readFile(path), {
      name: 'read_file',
      description: 'Read a file',
      schema: z.object({ path: z.string() }),
    }),
  ],
});

try {
  // A turn takes two graph steps: the model's and the tools'.
  const { messages } = await agent.invoke({ messages: [{ role: 'user', content: TASK }] }, { recursionLimit: 20 });
  console.log(messages.at(-1)?.text);
} catch (error) {
  if (!(error instanceof GraphRecursionError)) throw error;
  console.log(`No answer: ${error.message.split('\n')[0]}`);
}
