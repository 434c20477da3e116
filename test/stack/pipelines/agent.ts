// An app on the AI SDK that does the tasks in its first argument: [agent, prompt, how often].
import { openai } from '@ai-sdk/openai';
import { isStepCount, ToolLoopAgent, tool } from 'ai';
import { z } from 'zod';

const tools = {
  read_file: tool({
    inputSchema: z.object({ path: z.string() }),
    execute: ({ path }) => `This is all that ${path} has to say about ${path}.`,
  }),
};

for (const [id, prompt, times] of JSON.parse(process.argv[2])) {
  const agent = new ToolLoopAgent({ id, model: openai('gpt-4o-mini'), stopWhen: isStepCount(5), tools });
  for (let time = 0; time < times; time++) await agent.generate({ prompt });
}
