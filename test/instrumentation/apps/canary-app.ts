// An app that imports nothing of ours, with a canary text wherever content can stand.
import { openai } from '@ai-sdk/openai';
import { generateText, isStepCount, tool } from 'ai';
import { z } from 'zod';

const canary = process.argv[2];
const inputSchema = z.object({ path: z.string() });
const tools = {
  read_file: tool({ description: canary, inputSchema, execute: ({ path }) => `${path} holds ${canary}` }),
  broken: tool({ inputSchema, execute: () => Promise.reject(new RangeError(canary)) }),
};

for (const job of ['stuck', 'failing']) {
  await generateText({
    model: openai.chat('gpt-4o-mini'),
    instructions: canary,
    prompt: `${job} ${canary}`,
    tools,
    stopWhen: isStepCount(6),
    telemetry: { functionId: job },
  }).catch(() => {});
}
