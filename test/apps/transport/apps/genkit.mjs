import { googleAI } from '@genkit-ai/google-genai';
import { genkit, z } from 'genkit';
import { CAP, PROMPT, readFile, runVariant, stream, TOOL } from './task.mjs';

const ai = genkit({ plugins: [googleAI({ baseUrl: process.env.GOOGLE_GEMINI_BASE_URL })] });
const inputSchema = z.object({ path: z.string() });
const tool = ai.defineTool({ name: TOOL.name, description: TOOL.description, inputSchema }, async (input) =>
  readFile(input),
);

runVariant({
  async generate() {
    // `maxTurns` counts rounds of tools, which are one fewer than model calls.
    const options = { model: googleAI.model('gemini-2.5-flash'), prompt: PROMPT, tools: [tool], maxTurns: CAP - 1 };
    return (await ai.generate({ ...options, onChunk: stream ? () => {} : undefined })).text;
  },
});
